//! For each link, which arguments one side leaves unsaid, and where its text supplies them.

use predalign_nn::Workers;
use rustc_hash::FxHashMap;

use super::edges::Edge;
use super::forests::{FeatureRows, Task};
use super::nearest::joint_vectors;
use super::omissions::{Omission, omission_features};
use super::participants::{Paired, Participant, antecedent_features, likeness, participant_features};
use super::resources::Resources;
use super::role_names::role_there;
use super::roles::Cast;
use super::slots::fullest;
use crate::analysis::{Key, Kind, Pos};
use crate::annotation::Text;
use crate::lexicon::Lexicon;
use crate::records::{Both, Which, sides};

/// The least probability that an antecedent names the stated participant. Tuned on ecb-excerpts-dev.
const LEAST_ANTECEDENT: f32 = 0.63;
/// How many of the other text's mentions are scored as an argument's antecedent.
const CANDIDATES: usize = 5;

/// The phrase that supplies an unsaid argument.
#[derive(Clone, Copy)]
pub(crate) struct Antecedent {
    pub head: usize,
    /// The probability that the clause leaves the argument unsaid, and that this phrase rightly fills it.
    pub score: f32,
    /// Whether the predicate's own clause names the participant. The score is then 0.
    pub is_in_clause: bool,
}

/// An argument that one side of a link states and the other omits.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    /// The side that omits it.
    pub side: Which,
    /// Its index among the other side's arguments.
    pub argument: usize,
    pub role: &'static str,
    pub antecedent: Option<Antecedent>,
}

/// Feature rows for each of some words of the text `side`, against the likeliest mentions in the other.
/// Each row's pair is the stated word, and then the candidate.
pub(crate) fn antecedent_rows(cast: &Cast<'_>, side: Which, heads: &[usize], lexicon: &Lexicon) -> FeatureRows {
    let (stating, omitting) = (cast.texts[side], cast.texts[side.other()]);
    let mut rows = FeatureRows::new(Task::Antecedent);
    if heads.is_empty() {
        return rows;
    }
    let may_supply = |&at: &usize| !omitting.is_boilerplate(at) && omitting.words[at].pos != Pos::Pron;
    let mentions: Vec<usize> = omitting.entities.mentions.iter().copied().filter(may_supply).collect();
    let mut by_name = FxHashMap::<Key, usize>::default();
    for &mention in mentions.iter().rev() {
        by_name
            .extend(omitting.entities.of(mention).iter().flat_map(|entity| &entity.names).map(|&name| (name, mention)));
    }
    let stated =
        joint_vectors(stating, heads.iter().map(|&head| stating.entities.fuller(head).unwrap_or(head)), lexicon);
    stated.cosines(&joint_vectors(omitting, mentions.iter().copied(), lexicon), |at, cosines| {
        let head = heads[at];
        let mut near: Vec<usize> = (0..mentions.len()).filter(|&at| cosines[at] > 0.2).collect();
        near.sort_by(|&x, &y| cosines[y].total_cmp(&cosines[x]));
        let names = stating.entities.of(head).into_iter().flat_map(|entity| &entity.names);
        let named = names.filter_map(|name| by_name.get(name).copied());
        let paired = cast.counterparts(side, head);
        let in_slots = cast.slots.of(side, head).iter().filter(|slot| slot.own == head).take(CANDIDATES);
        let by_links = paired.iter().map(|paired| paired.head).chain(in_slots.map(|slot| slot.other));
        let nearest = near.iter().take(CANDIDATES).map(|&at| mentions[at]);
        let mut candidates: Vec<usize> =
            nearest.chain(named).chain(by_links.filter(|word| mentions.binary_search(word).is_ok())).collect();
        candidates.sort_unstable();
        candidates.dedup();
        let stated = Participant::new(stating, head);
        let alike = |&candidate: &usize| likeness(Both::new(stating, omitting), Both::new(head, candidate));
        let best = candidates.iter().map(alike).fold(-1.0, f32::max);
        let with_any = paired.iter().map(|paired| paired.score).fold(0.0, f32::max);
        for candidate in candidates.into_iter().map(|head| Participant::new(omitting, head)) {
            let row = rows.add(Both::new(head, candidate.head));
            participant_features(&stated, &candidate, lexicon, row);
            let own =
                paired.iter().filter(|paired| fullest(omitting, paired.head) == fullest(omitting, candidate.head));
            let with_it = own.map(|paired| paired.score).fold(0.0, f32::max);
            antecedent_features(&stated, &candidate, best, Paired { with_it, with_any }, side, &cast.slots, row);
        }
    });
    rows
}

/// The noun that a predicate modifies, as in "questions that she cannot answer", with its other modifiers.
fn modified(text: &Text, predicate: usize) -> impl Iterator<Item = usize> {
    let is_modifier = |at: &usize| matches!(text.words[*at].base_relation(), "compound" | "amod" | "acl");
    let top =
        std::iter::once(predicate).chain(text.ancestors(predicate)).find(|&at| text.words[at].relation != "xcomp");
    let noun = top.filter(is_modifier).and_then(|top| text.words[top].head);
    noun.into_iter().flat_map(move |noun| text.children(noun).filter(is_modifier).chain([noun]))
}

/// The unpaired arguments of the other side whose role this side leaves empty.
fn gaps_on(side: Which, texts: Both<&Text>, link: &Edge, roles: &[Edge], lexicon: &Lexicon) -> Vec<Gap> {
    predalign_nn::stop_point();
    let (other, here, there) = (side.other(), texts[side], texts[side.other()]);
    let (omitting, mut gaps) = (here.predicate(link[side]), Vec::new());
    for (index, argument) in there.predicate(link[other]).arguments.iter().enumerate() {
        let (word, stated) = (&there.words[argument.head], there.terms[argument.head]);
        let is_paired = roles.iter().any(|pair| pair[other] == index);
        let role = role_there(&argument.role, there.roleset(link[other]), here.roleset(link[side]), lexicon)
            .or((argument.role == "ARG0").then_some("ARGM-CAU"));
        // A role that is filled by something else is a difference and no omission, unless that has its own partner.
        // The filler must be of the same kind, too: "after the storm" does not give the day.
        let is_filled = |role: &str| {
            omitting.arguments.iter().enumerate().any(|(at, own)| {
                let is_alike = here.words[own.head].kind == word.kind;
                own.role == role && (own.is_core() || is_alike && roles.iter().all(|pair| pair[side] != at))
            })
        };
        // The labeller may have given the same words another role, or none.
        let own = omitting.arguments.iter().map(|own| own.head);
        let mut beside = here.children(omitting.word).chain(own).chain(modified(here, omitting.word));
        let is_said = stated.is_content && beside.any(|at| here.terms[at].key == stated.key);
        // "Security aid" names a kind of aid, and neither "for the second time" nor "when" gives a time.
        let is_no_participant = argument.is_core() && word.relation == "compound" && word.kind != Kind::Human
            || word.lemma == "time"
            || word.tag.starts_with('W') && there.entities.fuller(argument.head).is_none();
        let role = role.filter(|role| !is_paired && !is_said && !is_no_participant && !is_filled(role));
        gaps.extend(role.map(|role| Gap { side, argument: index, role, antecedent: None }));
    }
    gaps
}

/// For some heads that the other text states, the words of this side that may supply them. An edge runs from the
/// stated head to the antecedent, and the edges are in the order of the heads.
fn antecedents(
    cast: &Cast<'_>,
    side: Which,
    heads: &[usize],
    links: &[Edge],
    resources: &Resources,
    workers: Workers,
) -> Vec<Edge> {
    let rows = |part: std::ops::Range<usize>| antecedent_rows(cast, side.other(), &heads[part], &resources.lexicon);
    let mut found = workers.in_parts(heads.len(), |part| resources.forests.score(&rows(part))).concat();
    // A noun that names an event is supplied by the nouns that it is linked to.
    for link in links {
        let words = Both::each(|side| cast.texts[side].predicate(link[side]).word);
        if heads.binary_search(&words[side.other()]).is_ok() && cast.texts[side].words[words[side]].pos == Pos::Noun {
            found.push(Edge { a: words[side.other()], b: words[side], score: link.score.min(1.0) });
        }
    }
    found.retain(|edge| edge.score >= LEAST_ANTECEDENT);
    found.sort_by_key(|edge| edge.a);
    found
}

/// The best of some antecedents for an argument of a predicate. A reader looks back rather than ahead, and not far.
fn nearest_good(candidates: &[Edge], predicate: usize) -> Option<Edge> {
    let worth = |edge: &&Edge| {
        edge.score - 0.02 * (edge.b.abs_diff(predicate) as f32).ln_1p() - if edge.b > predicate { 0.03 } else { 0.0 }
    };
    candidates.iter().filter(|edge| edge.b != predicate).max_by(|x, y| worth(x).total_cmp(&worth(y))).copied()
}

/// A gap whose antecedent is still to be scored.
pub(crate) struct Draft {
    /// The index of its link.
    pub link: usize,
    pub gap: Gap,
    /// Empty if it has no antecedent.
    pub features: Vec<f32>,
}

/// The gaps of all links, each with its likeliest antecedent.
pub(crate) fn drafts(
    cast: &Cast<'_>,
    links: &[Edge],
    roles: &[Vec<Edge>],
    resources: &Resources,
    workers: Workers,
) -> Vec<Draft> {
    let mut all = Vec::new();
    for side in sides() {
        let (here, there) = (cast.texts[side], cast.texts[side.other()]);
        let of_link = |at: usize| {
            gaps_on(side, cast.texts, &links[at], &roles[at], &resources.lexicon).into_iter().map(move |gap| (at, gap))
        };
        let gaps = Vec::from_iter((0..links.len()).flat_map(of_link));
        let stated = |at: usize, gap: &Gap| there.predicate(links[at][side.other()]).arguments[gap.argument].head;
        let heads = gaps.iter().map(|(at, gap)| stated(*at, gap));
        let mut heads: Vec<usize> = heads.filter(|&head| there.words[head].pos.is_nominal()).collect();
        heads.sort_unstable();
        heads.dedup();
        let found = antecedents(cast, side, &heads, links, resources, workers);
        for (at, gap) in gaps {
            let (link, head, Gap { argument, role, .. }) = (&links[at], stated(at, &gap), gap);
            let own = found.partition_point(|edge| edge.a < head)..found.partition_point(|edge| edge.a <= head);
            let (frame, mut draft) = (here.predicate(link[side]), Draft { link: at, gap, features: Vec::new() });
            if let Some(Edge { b: antecedent, score: naming, .. }) = nearest_good(&found[own], frame.word) {
                let (roles, scored) = (&roles[at], &cast.scored[at]);
                let omission = Omission { here, there, side, link, roles, scored, argument, role, antecedent, naming };
                // If the participant is one of the predicate's own arguments, it is stated after all, in another role.
                if frame.arguments.iter().any(|own| here.entities.id(own.head) == here.entities.id(antecedent)) {
                    continue;
                }
                omission_features(&omission, &resources.lexicon, &mut draft.features);
                draft.gap.antecedent =
                    Some(Antecedent { head: antecedent, score: 0.0, is_in_clause: omission.is_in_clause() });
            }
            all.push(draft);
        }
    }
    all
}

/// The gaps of each link, given its role pairs.
pub(super) fn gaps(
    cast: &Cast<'_>,
    links: &[Edge],
    roles: &[Vec<Edge>],
    resources: &Resources,
    workers: Workers,
) -> Vec<Vec<Gap>> {
    let drafts = drafts(cast, links, roles, resources, workers);
    let rows = Vec::from_iter(drafts.iter().flat_map(|draft| &draft.features).copied());
    let mut scores = resources.implicit.unread.probabilities(&rows).into_iter();
    let mut all = Vec::from_iter(links.iter().map(|_| Vec::new()));
    for Draft { link, gap, .. } in drafts {
        let is_taken = cast.texts[gap.side].predicate(links[link][gap.side]).argument(gap.role).is_some();
        let antecedent = gap.antecedent.and_then(|antecedent| {
            let score = scores.next()?;
            Some(Antecedent { score: if antecedent.is_in_clause || is_taken { 0.0 } else { score }, ..antecedent })
        });
        all[link].push(Gap { antecedent, ..gap });
    }
    all
}
