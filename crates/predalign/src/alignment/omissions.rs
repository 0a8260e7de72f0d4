//! What is measured of an argument that one side of a link omits, to tell whether it is a true implicit argument:
//! one that its clause leaves unsaid, and that its antecedent rightly fills.

use predalign_nn::features;

use super::edges::Edge;
use super::participants::likeness;
use crate::analysis::{Argument, Kind, Pos, Word};
use crate::annotation::Text;
use crate::lexicon::{Lexicon, WordClass, file};
use crate::records::{Both, Which};
use crate::text::among;

/// How many words on each side of a predicate are searched, so that the time does not grow with a sentence's length.
const REACH: usize = 40;
/// How many uses of its lemma are looked at in each text, for the same reason.
const MOST_USES: usize = 12;
/// Two words that are more alike than this are taken to name one participant.
const ALIKE: f32 = 0.7;

/// The word that heads the nearest clause with a subject of its own. "Kim left to catch a train" is one clause.
fn clause(text: &Text, word: usize) -> usize {
    let has_subject = |&at: &usize| ["nsubj", "csubj", "expl"].iter().any(|it| text.child(at, it).is_some());
    let mut upward = std::iter::once(word).chain(text.ancestors(word));
    upward.find(|at| has_subject(at) || text.words[*at].head.is_none()).unwrap_or(word)
}

/// The number of steps in the tree between two words. NaN if they are in two sentences.
fn steps(text: &Text, one: usize, other: usize) -> f32 {
    let upward = |word: usize| std::iter::once(word).chain(text.ancestors(word));
    let meeting = |(up, at): (usize, usize)| Some(up + upward(other).position(|above| above == at)?);
    upward(one).enumerate().find_map(meeting).map_or(f32::NAN, |steps| steps as f32)
}

pub(super) struct Omission<'a> {
    /// The text that omits the argument, and the one that states it.
    pub here: &'a Text,
    pub there: &'a Text,
    /// The side of `here`.
    pub side: Which,
    pub link: &'a Edge,
    /// The link's role pairs, and all its scored pairs of arguments.
    pub roles: &'a [Edge],
    pub scored: &'a [Edge],
    /// The index of the stated argument, and the role that it would have here.
    pub argument: usize,
    pub role: &'static str,
    /// The head of the antecedent, and the probability that it names the stated participant.
    pub antecedent: usize,
    pub naming: f32,
}

impl Omission<'_> {
    fn predicate(&self) -> usize {
        self.here.predicate(self.link[self.side]).word
    }

    fn stated(&self) -> &Argument {
        &self.there.predicate(self.link[self.side.other()]).arguments[self.argument]
    }

    /// The other words of the predicate's sentence.
    fn around(&self) -> impl Iterator<Item = usize> {
        let (word, sentence) = (self.predicate(), self.here.sentence_of(self.predicate()));
        (sentence.start.max(word.saturating_sub(REACH))..sentence.end.min(word + REACH)).filter(move |&at| at != word)
    }

    /// The words of the predicate's sentence that name the participant.
    fn mentions(&self) -> impl Iterator<Item = usize> {
        let (here, entity) = (self.here, self.here.entities.id(self.antecedent));
        self.around().filter(move |&at| {
            at == self.antecedent
                || entity.is_some() && here.entities.id(at) == entity
                || here.terms[at].is_content && here.terms[at].key == here.terms[self.antecedent].key
        })
    }

    /// Whether the predicate's own clause names the participant, or is a relative clause about it.
    pub fn is_in_clause(&self) -> bool {
        let own = clause(self.here, self.predicate());
        let described = self.here.words[own].head.filter(|_| self.here.words[own].relation == "acl:relcl");
        self.mentions().any(|at| clause(self.here, at) == own || Some(at) == described)
    }
}

/// How the other uses of a predicate's lemma, in both texts, treat a participant.
#[derive(Default)]
struct Usage {
    /// They have it in the same role, or in another.
    same_role: u8,
    other_role: u8,
    /// They fill the role with something else, so the lemma may name several events.
    other_filler: u8,
}

impl Omission<'_> {
    fn usage(&self) -> Usage {
        let (key, mut usage) = (self.here.terms[self.predicate()].key, Usage::default());
        for text in [self.here, self.there] {
            let frames = text.uses(key).iter().take(MOST_USES).filter_map(|&word| text.frame_at(word));
            for argument in frames.flat_map(|frame| frame.participants()).map(|(_, argument)| argument) {
                let is_it = likeness(Both::new(self.there, text), Both::new(self.stated().head, argument.head)) > ALIKE;
                let count = match (is_it, argument.role == self.role) {
                    (true, true) => &mut usage.same_role,
                    (true, false) => &mut usage.other_role,
                    (false, true) => &mut usage.other_filler,
                    (false, false) => continue,
                };
                *count = count.saturating_add(1);
            }
        }
        usage
    }
}

features! {
    pub(crate) const FEATURES;
    fn omission_features(it: &Omission<'_>, lexicon: &Lexicon) {
        let &Omission { here, there, side, link, roles, scored, antecedent, role, .. } = it;
        let frames = Both::new(here.predicate(link[side]), there.predicate(link[side.other()]));
        let rolesets = Both::new(here.roleset(link[side]), there.roleset(link[side.other()]));
        let (at, stated) = (frames.a.word, it.stated());
        let (predicate, head, filler) = (&here.words[at], &there.words[stated.head], &here.words[antecedent]);
        let unpaired = Vec::from_iter(frames.a.participants().filter(|(index, _)| roles.iter().all(|pair| pair[side] != *index)).map(|(_, own)| own));
        let unpaired_there = frames.b.participants().filter(|(index, own)| own.is_core() && *index != it.argument && roles.iter().all(|pair| pair[side.other()] != *index)).count();
        let is_loose = |&child: &usize| here.words[child].pos.is_nominal() && frames.a.arguments.iter().all(|own| !own.words.contains(&child));
        let has = |relation: &str| here.child(at, relation).is_some();
        let (own_clause, bag) = (clause(here, at), there.bag(stated.words.clone()));
        let in_clause = Vec::from_iter(it.around().filter(|&word| clause(here, word) == own_clause));
        let alike = |word: usize| likeness(Both::new(there, here), Both::new(stated.head, word));
        let is_of_kind = |word: &Word| word.pos.is_nominal() && word.kind == head.kind;
        let phrase = here.bag(here.short_phrase(antecedent));
        let sentences = here.bag(here.sentence_of(at)).overlap(&there.bag(there.sentence_of(frames.b.word)));
        let glosses = lexicon.rolesets.gloss(rolesets.a, role).zip(lexicon.rolesets.gloss(rolesets.b, &stated.role));
        let speaks = lexicon.file(here.terms[at].entry, WordClass::Verb) == Some(file::COMMUNICATION_VERB);
        let (usage, marker) = (it.usage(), there.case_of(stated.head).unwrap_or_default());
        let tellings = Both::new(&here.tellings[link[side]], &there.tellings[link[side.other()]]);
        let extent = here.short_phrase(antecedent);
        let is_bare = predicate.pos == Pos::Noun && !has("det") && !has("nmod:poss");
        let is_own_dependent = head.head == Some(frames.b.word);
        [
            "uses_same_role+" => usage.same_role,
            "uses_other_role-" => usage.other_role,
            "uses_other_filler-" => usage.other_filler,
            "uses_agree+" => f32::from(usage.same_role) / (1.0 + f32::from(usage.same_role) + f32::from(usage.other_role) + f32::from(usage.other_filler)),
            "same_modality+" => tellings.a.modality() == tellings.b.modality() && tellings.a.negation.is_some() == tellings.b.negation.is_some(),
            "is_fact" => tellings.a.modality.is_none(),
            "is_bare-" => is_bare,
            "is_indefinite-" => here.child(at, "det").is_some_and(|det| among(here.form(det), "a an another any no")),
            "is_capitalised" => here.form(at).starts_with(char::is_uppercase) && at > here.sentence_of(at).start,
            "same_lemma+" => here.terms[at].key == there.terms[frames.b.word].key,
            "stating_eventive+" => there.words[frames.b.word].eventive,
            "stating_is_modifier-" => matches!(there.words[frames.b.word].base_relation(), "compound" | "amod"),
            "stated_is_direct+" => is_own_dependent && matches!(head.base_relation(), "nsubj" | "obj" | "iobj"),
            "stated_is_owner" => head.relation == "nmod:poss",
            "marker_fits+" => match role { "ARG0" => among(marker, "by 's ’s"), "ARG1" => among(marker, "of into"), "ARGM-LOC" => among(marker, "in at"), "ARGM-TMP" => among(marker, "on in"), _ => among(marker, "to from with") },
            "marker_misfits-" => !marker.is_empty() && (role == "ARG0" && !among(marker, "by 's ’s of") || role == "ARGM-TMP" && !among(marker, "on in at until")),
            "role_is_vague-" => role.starts_with("ARGM") && !matches!(role, "ARGM-TMP" | "ARGM-LOC"),
            "antecedent_is_date+" => filler.kind == Kind::Time && filler.pos == Pos::Propn,
            "antecedent_is_cut-" => matches!(here.words[extent.end - 1].pos, Pos::Adp | Pos::Part | Pos::Punct) || here.words[extent.start].pos == Pos::Adp,
            "antecedent_length" => extent.len().min(10) as f32,
            "naming+" => it.naming,
            "link+" => link.score.min(1.0),
            "sentences_alike+" => sentences.dice,
            "predicates_alike+" => here.meaning(at).dot(there.meaning(frames.b.word)),
            "same_roleset+" => rolesets.a.is_some() && rolesets.a == rolesets.b,
            "same_role+" => stated.role == role,
            "same_gloss+" => glosses.map_or(f32::NAN, |(x, y)| f32::from(x == y)),
            "role_pairs" => roles.len() as f32,
            "unpaired-" => unpaired.len() as f32,
            "unpaired_core-" => unpaired.iter().filter(|own| own.is_core()).count() as f32,
            "unpaired_of_kind-" => unpaired.iter().filter(|own| is_of_kind(&here.words[own.head])).count() as f32,
            "unpaired_there" => unpaired_there as f32,
            "nearly_paired-" => scored.iter().filter(|pair| pair[side.other()] == it.argument).map(|pair| pair.score).fold(0.0, f32::max),
            "role_taken-" => frames.a.argument(role).is_some(),
            "role_number" => role.strip_prefix("ARG").and_then(|number| number.parse::<u8>().ok()).map_or(f32::NAN, f32::from),
            "role_is_time" => role == "ARGM-TMP",
            "role_is_place" => role == "ARGM-LOC",
            "role_fits_kind+" => match role { "ARGM-TMP" => f32::from(filler.kind == Kind::Time), "ARGM-LOC" => f32::from(filler.kind == Kind::Place), "ARG0" => f32::from(filler.kind == Kind::Human), _ => f32::NAN },
            "is_verb" => predicate.pos == Pos::Verb,
            "is_noun" => predicate.pos == Pos::Noun,
            "is_plural" => predicate.tag == "NNS",
            "is_passive" => has("aux:pass") || predicate.tag == "VBN" && !has("aux"),
            "is_modifier" => matches!(predicate.base_relation(), "compound" | "amod"),
            "is_subordinate" => matches!(predicate.base_relation(), "acl" | "xcomp" | "advcl" | "conj"),
            "is_speech" => speaks,
            "is_definite" => here.child(at, "det").map_or(f32::NAN, |det| f32::from(here.words[det].lemma != "a")),
            "eventive+" => predicate.eventive,
            "in_propbank" => frames.a.in_propbank,
            "rarity" => here.terms[at].idf.floor(),
            "has_subject" => has("nsubj"),
            "has_owner" => has("nmod:poss"),
            "has_complement" => ["ccomp", "xcomp", "acl", "parataxis"].into_iter().any(has),
            "loose_dependents-" => here.children(at).filter(is_loose).count() as f32,
            "stating_is_verb" => there.words[frames.b.word].pos == Pos::Verb,
            "stated_is_inherited" => stated.is_inherited,
            "stated_is_pronoun" => head.pos == Pos::Pron,
            "stated_is_name" => head.pos == Pos::Propn,
            "stated_is_human" => head.kind == Kind::Human,
            "stated_is_modifier" => matches!(head.base_relation(), "compound" | "amod" | "nummod"),
            "stated_has_marker" => there.child(stated.head, "case").is_some(),
            "stated_steps-" => steps(there, frames.b.word, stated.head),
            "stated_rivals-" => frames.b.arguments.iter().filter(|own| own.role == stated.role).count() as f32,
            "stated_length" => stated.words.len().min(20) as f32,
            "stated_in_antecedent+" => bag.share_in(&phrase),
            "antecedent_in_stated+" => phrase.share_in(&bag),
            "same_head+" => here.terms[antecedent].key == there.terms[stated.head].key,
            "antecedent_is_name" => filler.pos == Pos::Propn,
            "antecedent_is_modifier" => filler.relation == "compound",
            "antecedent_is_event" => filler.eventive,
            "antecedent_mentions" => here.entities.of(antecedent).map_or(0.0, |entity| entity.mentions.min(10) as f32),
            "sentences_back" => (predicate.sentence as f32 - filler.sentence as f32).clamp(-10.0, 10.0),
            "in_clause" => it.is_in_clause(),
            "mention_steps" => it.mentions().map(|word| steps(here, at, word)).fold(20.0, f32::min),
            "said_in_clause" => bag.share_in(&here.bag(in_clause.iter().copied())),
            "said_in_sentence" => bag.share_in(&here.bag(it.around())),
            "like_own_argument" => frames.a.participants().map(|(_, own)| alike(own.head)).fold(0.0, f32::max),
            "like_in_clause" => in_clause.iter().filter(|&&word| here.words[word].pos.is_nominal()).map(|&word| alike(word)).fold(0.0, f32::max),
            "kind_in_clause" => in_clause.iter().filter(|&&word| is_of_kind(&here.words[word])).count() as f32,
            "pronouns_in_clause" => in_clause.iter().filter(|&&word| here.words[word].tag.starts_with("PRP")).count() as f32,
            "clause_steps" => steps(here, at, own_clause),
        ]
    }
}
