//! For each link: which arguments correspond, and which of them one side leaves unsaid.

use rustc_hash::FxHashMap;

use super::forest::{Rows, Task};
use super::nearest::joint_vectors;
use super::participants::{Filler, Participant, antecedent_features, likeness, participant_features, role_features};
use super::slots::{Slots, fullest};
use super::{Edge, Resources, one_to_one};
use crate::analysis::{Argument, Key, Kind, Pos};
use crate::discourse::Text;
use crate::lexicon::{Lexicon, Roleset};
use crate::workers::Workers;

/// The least probabilities of a role pair and of an antecedent. Tuned on ecb-excerpts-dev.
const LEAST_ROLE: f32 = 0.62;
const LEAST_ANTECEDENT: f32 = 0.63;
/// A pair of arguments that is at least this likely makes each a candidate for the other's antecedent.
const LEAST_COUNTERPART: f32 = 0.2;
/// How many of the other text's mentions are scored as an argument's antecedent.
const CANDIDATES: usize = 5;
/// The adjuncts that tell something about the event, and so can be left unsaid.
const ADJUNCTS: [&str; 9] =
    ["ARGM-TMP", "ARGM-LOC", "ARGM-CAU", "ARGM-PRP", "ARGM-MNR", "ARGM-DIR", "ARGM-GOL", "ARGM-COM", "ARGM-EXT"];
const CORE: [&str; 6] = ["ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5"];

/// An argument that one side of a link states and the other omits.
pub(crate) struct Gap {
    /// The side that omits it, and its index on the other side.
    pub side: usize,
    pub argument: usize,
    pub role: &'static str,
    /// The head of the phrase that supplies it in the omitting text, and the probability of that.
    pub antecedent: Option<(usize, f32)>,
}

pub(crate) struct Paired {
    /// Between indexes of the two predicates' arguments.
    pub roles: Vec<Edge>,
    pub gaps: Vec<Gap>,
}

/// Feature rows for all pairs of two predicates' participants.
pub(crate) fn role_rows(texts: [&Text; 2], link: &Edge, slots: &Slots<'_>, lexicon: &Lexicon) -> Rows {
    let ends = [link.a, link.b];
    let arguments = |side: usize| {
        texts[side].predicate(ends[side]).arguments.iter().enumerate().filter(|(_, argument)| argument.is_participant())
    };
    let [ours, theirs] = [0, 1].map(|side| {
        let text = texts[side];
        let filler = |(index, argument): (usize, _)| {
            let argument: &Argument = argument;
            let best = arguments(1 - side)
                .map(|(_, other)| likeness([text, texts[1 - side]], [argument.head, other.head]))
                .fold(-1.0, f32::max);
            Filler {
                participant: Participant::new(text, argument.head),
                argument,
                index,
                frame: text.predicate(ends[side]),
                roleset: text.roleset(ends[side]),
                words: text.bag(argument.words.clone()),
                best,
            }
        };
        arguments(side).map(filler).collect::<Vec<_>>()
    });
    let mut rows = Rows::new(Task::Role);
    for one in &ours {
        for two in &theirs {
            let row = rows.add([one.index, two.index]);
            participant_features(&one.participant, &two.participant, lexicon, row);
            let others =
                ours.iter().filter(|other| other.index != one.index).map(|other| other.best).fold(f32::NAN, f32::max);
            role_features(one, two, link.score.min(1.0), others, slots, lexicon, row);
        }
    }
    rows
}

fn likely_pairs(mut scored: Vec<Edge>) -> Vec<Edge> {
    scored.retain(|edge| edge.score >= LEAST_ROLE);
    one_to_one(scored)
}

/// The arguments of two predicates that name one participant.
pub(crate) fn role_pairs(texts: [&Text; 2], link: &Edge, resources: &Resources) -> Vec<Edge> {
    let slots = Slots::new(texts, &[*link], &resources.lexicon);
    likely_pairs(resources.forests.score(&role_rows(texts, link, &slots, &resources.lexicon)))
}

/// What all the links of two texts say of who is who.
pub(crate) struct Cast<'a> {
    slots: Slots<'a>,
    /// For each link, its pairs of arguments with their scores.
    scored: Vec<Vec<Edge>>,
    /// For each text, from the fullest mention of a participant to the words that it may be in the other text.
    counterparts: [FxHashMap<usize, Vec<(usize, f32)>>; 2],
}

impl<'a> Cast<'a> {
    pub fn new(texts: [&'a Text; 2], links: &[Edge], resources: &Resources, workers: Workers) -> Self {
        let slots = Slots::new(texts, links, &resources.lexicon);
        let score = |link: &Edge| resources.forests.score(&role_rows(texts, link, &slots, &resources.lexicon));
        let mut cast = Self { scored: workers.map_small(links, score), slots, counterparts: Default::default() };
        for (link, edges) in links.iter().zip(&cast.scored) {
            for edge in edges.iter().filter(|edge| edge.score >= LEAST_COUNTERPART) {
                let heads = [
                    texts[0].predicate(link.a).arguments[edge.a].head,
                    texts[1].predicate(link.b).arguments[edge.b].head,
                ];
                for (own, other) in [(0, 1), (1, 0)] {
                    let known = cast.counterparts[own].entry(fullest(texts[own], heads[own])).or_default();
                    let head = texts[other].entities.fuller(heads[other]).unwrap_or(heads[other]);
                    match known.iter_mut().find(|(word, _)| *word == head) {
                        Some((_, best)) => *best = best.max(edge.score),
                        None => known.push((head, edge.score)),
                    }
                }
            }
        }
        cast
    }
}

/// Feature rows for each of some words of the text `side`, against the likeliest mentions in the other.
pub(crate) fn antecedent_rows(
    texts: [&Text; 2],
    side: usize,
    heads: &[usize],
    cast: &Cast<'_>,
    lexicon: &Lexicon,
) -> Rows {
    let (stating, omitting) = (texts[side], texts[1 - side]);
    let mut rows = Rows::new(Task::Antecedent);
    if heads.is_empty() {
        return rows;
    }
    let mentions: Vec<usize> = omitting
        .entities
        .mentions
        .iter()
        .copied()
        .filter(|&at| !omitting.is_boilerplate(at) && omitting.words[at].pos != Pos::Pron)
        .collect();
    let mut by_name = FxHashMap::<Key, usize>::default();
    for &mention in mentions.iter().rev() {
        by_name
            .extend(omitting.entities.of(mention).iter().flat_map(|entity| &entity.names).map(|&name| (name, mention)));
    }
    let stated =
        joint_vectors(stating, heads.iter().map(|&head| stating.entities.fuller(head).unwrap_or(head)), lexicon);
    stated.cosines(&joint_vectors(omitting, mentions.iter().copied(), lexicon), |at, cosines| {
        let mut near: Vec<usize> = (0..mentions.len()).filter(|&at| cosines[at] > 0.2).collect();
        near.sort_by(|&x, &y| cosines[y].total_cmp(&cosines[x]));
        let named = stating
            .entities
            .of(heads[at])
            .iter()
            .flat_map(|entity| &entity.names)
            .filter_map(|name| by_name.get(name).copied())
            .collect::<Vec<_>>();
        let paired = cast.counterparts[side].get(&fullest(stating, heads[at])).map_or(&[][..], Vec::as_slice);
        let in_slots = cast.slots.of(side, heads[at]).iter().filter(|slot| slot.own == heads[at]).take(CANDIDATES);
        let nominal = paired
            .iter()
            .map(|&(word, _)| word)
            .chain(in_slots.map(|slot| slot.other))
            .filter(|word| mentions.binary_search(word).is_ok());
        let nearest = near.iter().take(CANDIDATES).map(|&at| mentions[at]);
        let mut candidates: Vec<usize> = nearest.chain(named).chain(nominal).collect();
        candidates.sort_unstable();
        candidates.dedup();
        let stated = Participant::new(stating, heads[at]);
        let best = candidates
            .iter()
            .map(|&candidate| likeness([stating, omitting], [stated.head, candidate]))
            .fold(-1.0, f32::max);
        for candidate in candidates.into_iter().map(|head| Participant::new(omitting, head)) {
            let row = rows.add([stated.head, candidate.head]);
            participant_features(&stated, &candidate, lexicon, row);
            let is_it = |(word, _): &&(usize, f32)| fullest(omitting, *word) == fullest(omitting, candidate.head);
            let [own, any] = [paired.iter().filter(is_it).collect::<Vec<_>>(), paired.iter().collect()]
                .map(|some| some.iter().map(|(_, score)| *score).fold(0.0, f32::max));
            antecedent_features(&stated, &candidate, best, [own, any], side, &cast.slots, row);
        }
    });
    rows
}

/// The role that another roleset gives to a role of this one: "buyer" is ARG2 of sell.01, but ARG0 of buy.01.
pub(crate) fn role_there(
    role: &str,
    here: Option<Roleset>,
    there: Option<Roleset>,
    lexicon: &Lexicon,
) -> Option<&'static str> {
    let (rolesets, same) = (&lexicon.rolesets, CORE.into_iter().chain(ADJUNCTS).find(|known| *known == role)?);
    if here == there || here.is_none() || there.is_none() || !CORE.contains(&same) {
        return Some(same);
    }
    let fit = |other: &&'static str| {
        let function = rolesets.function(there, other)?;
        let has_theme = rolesets.themes(here, role).iter().any(|theme| rolesets.themes(there, other).contains(theme));
        let has_gloss =
            rolesets.gloss(here, role).is_some() && rolesets.gloss(here, role) == rolesets.gloss(there, other);
        let evidence =
            [(has_gloss, 8), (has_theme, 3), (rolesets.function(here, role) == Some(function), 2), (*other == role, 1)];
        Some((evidence.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<u8>(), *other))
    };
    CORE.iter().rev().filter_map(fit).filter(|(fit, _)| *fit > 0).max_by_key(|(fit, _)| *fit).map(|(_, role)| role)
}

/// The noun that a predicate modifies, as in "questions that she cannot answer", with its other modifiers.
fn modified(text: &Text, predicate: usize) -> impl Iterator<Item = usize> {
    let is_modifier = |at: &usize| matches!(text.words[*at].base_relation(), "compound" | "amod" | "acl");
    let top =
        std::iter::once(predicate).chain(text.ancestors(predicate)).find(|&at| text.words[at].relation != "xcomp");
    let noun = top.filter(is_modifier).and_then(|top| text.words[top].head);
    noun.into_iter().flat_map(move |noun| text.children(noun).filter(is_modifier).chain([noun]))
}

/// The unpaired arguments of each side whose role the other side leaves empty.
fn gaps(texts: [&Text; 2], link: &Edge, roles: &[Edge], lexicon: &Lexicon) -> Vec<Gap> {
    let ends = [link.a, link.b];
    let mut gaps = Vec::new();
    for (side, other) in [(0, 1), (1, 0)] {
        let (omitting, rolesets) =
            (texts[side].predicate(ends[side]), [other, side].map(|at| texts[at].roleset(ends[at])));
        for (index, argument) in texts[other].predicate(ends[other]).arguments.iter().enumerate() {
            let is_paired = roles.iter().any(|pair| [pair.a, pair.b][other] == index);
            let role = role_there(&argument.role, rolesets[0], rolesets[1], lexicon)
                .or((argument.role == "ARG0").then_some("ARGM-CAU"));
            // A role that is filled by something else is a difference and no omission, unless that has its own partner.
            // "After the storm" does not give the day.
            let is_filled = |role: &str| {
                omitting.arguments.iter().enumerate().any(|(at, own)| {
                    let is_alike = texts[side].words[own.head].kind == texts[other].words[argument.head].kind;
                    own.role == role
                        && (own.is_core() || is_alike && roles.iter().all(|pair| [pair.a, pair.b][side] != at))
                })
            };
            // The labeller may have given the same words another role, or none.
            let (here, stated) = (texts[side], texts[other].terms[argument.head]);
            let own = omitting.arguments.iter().map(|own| own.head);
            let mut beside = here.children(omitting.word).chain(own).chain(modified(here, omitting.word));
            let is_said = stated.is_content && beside.any(|at| here.terms[at].key == stated.key);
            // "Security aid" names a kind of aid, and neither "for the second time" nor "when" gives a time.
            let word = &texts[other].words[argument.head];
            let is_no_participant = argument.is_core() && word.relation == "compound" && word.kind != Kind::Human
                || word.lemma == "time"
                || word.tag.starts_with('W') && texts[other].entities.fuller(argument.head).is_none();
            let role = role.filter(|role| !is_paired && !is_said && !is_no_participant && !is_filled(role));
            gaps.extend(role.map(|role| Gap { side, argument: index, role, antecedent: None }));
        }
    }
    gaps
}

/// Role pairs and implicit arguments, for each link.
pub(crate) fn pair_arguments(
    texts: [&Text; 2],
    links: &[Edge],
    resources: &Resources,
    workers: Workers,
) -> Vec<Paired> {
    let cast = Cast::new(texts, links, resources, workers);
    let linked: FxHashMap<_, _> = links.iter().map(|link| ([link.a, link.b], link.score.min(1.0))).collect();
    let pair = |(link, scored): (&Edge, &Vec<Edge>)| {
        // Arguments that are themselves linked events correspond: "the blast killed" and "died in the explosion".
        let as_events = |edge: &Edge| {
            let event = |side: usize, predicate: usize, argument: usize| {
                texts[side].predicate_at(texts[side].predicate(predicate).arguments[argument].head)
            };
            let score = linked.get(&[event(0, link.a, edge.a)?, event(1, link.b, edge.b)?])?;
            Some(Edge { score: *score, ..*edge })
        };
        let mut roles = likely_pairs(scored.clone());
        let left = scored.iter().filter(|edge| roles.iter().all(|pair| pair.a != edge.a && pair.b != edge.b));
        roles.extend(likely_pairs(left.filter_map(as_events).collect()));
        roles.sort_unstable_by_key(|pair| pair.a);
        Paired { gaps: gaps(texts, link, &roles, &resources.lexicon), roles }
    };
    let mut paired: Vec<Paired> = links.iter().zip(&cast.scored).map(pair).collect();
    for (side, other) in [(0, 1), (1, 0)] {
        let stated =
            |link: &Edge, gap: &Gap| texts[other].predicate([link.a, link.b][other]).arguments[gap.argument].head;
        let of_link = |(link, paired): (&Edge, &Paired)| {
            paired.gaps.iter().filter(|gap| gap.side == side).map(|gap| stated(link, gap)).collect::<Vec<_>>()
        };
        let mut heads: Vec<usize> = links
            .iter()
            .zip(&paired)
            .flat_map(of_link)
            .filter(|&head| texts[other].words[head].pos.is_nominal())
            .collect();
        heads.sort_unstable();
        heads.dedup();
        let rows =
            |part: std::ops::Range<usize>| antecedent_rows(texts, other, &heads[part], &cast, &resources.lexicon);
        let mut found = workers.in_parts(heads.len(), |part| resources.forests.score(&rows(part))).concat();
        // A noun that names an event is supplied by the nouns that it is linked to.
        for link in links {
            let [own, stated] = [side, other].map(|at| texts[at].predicate([link.a, link.b][at]).word);
            if heads.binary_search(&stated).is_ok() && texts[side].words[own].pos == Pos::Noun {
                found.push(Edge { a: stated, b: own, score: link.score.min(1.0) });
            }
        }
        found.retain(|edge| edge.score >= LEAST_ANTECEDENT);
        found.sort_by_key(|edge| edge.a);
        for (link, paired) in links.iter().zip(&mut paired) {
            let frame = texts[side].predicate([link.a, link.b][side]);
            let entity = |word: usize| texts[side].entities.id(word);
            paired.gaps.retain_mut(|gap| {
                if gap.side != side {
                    return true;
                }
                let head = stated(link, gap);
                let candidates =
                    &found[found.partition_point(|edge| edge.a < head)..found.partition_point(|edge| edge.a <= head)];
                // A reader looks back, and not far.
                let worth = |edge: &&Edge| {
                    edge.score
                        - 0.02 * (edge.b.abs_diff(frame.word) as f32).ln_1p()
                        - if edge.b > frame.word { 0.03 } else { 0.0 }
                };
                gap.antecedent = candidates
                    .iter()
                    .filter(|edge| edge.b != frame.word)
                    .max_by(|x, y| worth(x).total_cmp(&worth(y)))
                    .map(|edge| (edge.b, edge.score));
                // If the participant is one of the predicate's own arguments, it is stated after all, in another role.
                !gap.antecedent
                    .is_some_and(|(word, _)| frame.arguments.iter().any(|own| entity(own.head) == entity(word)))
            });
        }
    }
    paired
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_is_carried_across_converse_verbs() {
        let lexicon = crate::lexicon::built_in();
        let there = |role, from, to| role_there(role, lexicon.rolesets.find(from), lexicon.rolesets.find(to), &lexicon);
        assert_eq!(
            ["ARG0", "ARG1", "ARG2", "ARGM-LOC"].map(|role| there(role, "sell.01", "buy.01")),
            ["ARG2", "ARG1", "ARG0", "ARGM-LOC"].map(Some)
        );
        assert_eq!([there("ARG0", "kill.01", "die.01"), there("ARGM-DIS", "kill.01", "kill.01")], [None, None]);
    }
}
