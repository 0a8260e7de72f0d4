//! What differs between two phrases: the words that stand in each other's place, those that are added, and grammar.
//!
//! Side `a` is the phrase with more words of meaning, whichever text it is from.

use predalign_nn::features;

use super::kinship::{are_opposed, are_other_people, is_person_and_other, lemma_cosine};
use super::phrases::Phrase;
use super::ties::Tie;
use crate::alignment::{Edge, one_to_one};
use crate::analysis::{Pos, Word};
use crate::annotation::{Agreement, Text, Value, is_hedging_modal, is_negator};
use crate::lexicon::Lexicon;
use crate::records::{Both, Which, sides};
use crate::text::among;

/// Two different words in one place.
pub(super) struct Change {
    pub at: Both<usize>,
    /// The mean of their cosines as lemmas and in context.
    likeness: f32,
}

pub(super) struct Rewording<'a> {
    texts: Both<&'a Text>,
    phrases: Both<&'a Phrase>,
    /// The ties inside both phrases.
    ties: Vec<Tie>,
    /// The least alike first.
    pub changes: Vec<Change>,
    /// The words of meaning that are neither kept nor changed.
    added: Both<Vec<usize>>,
    /// Whether an exact comparison shows that neither phrase follows from the other.
    pub clashes: bool,
}

impl<'a> Rewording<'a> {
    pub fn new(texts: Both<&'a Text>, phrases: Both<&'a Phrase>, ties: Vec<Tie>, lexicon: &Lexicon) -> Self {
        let mut added: Both<Vec<usize>> = Both::each(|side| {
            let (here, there) = (texts[side], texts[side.other()]);
            let is_kept = |at: usize| {
                let is_same = |other: usize| {
                    there.terms[other].key == here.terms[at].key
                        || there.form(other).eq_ignore_ascii_case(here.form(at))
                };
                phrases[side.other()].words.clone().any(is_same)
                    || ties.iter().any(|tie| tie.is_exact && tie.edge[side] == at)
            };
            phrases[side].words.clone().filter(|&at| here.carries_meaning(at) && !is_kept(at)).collect()
        });
        let edge = |a: usize, b: usize| {
            let tied = ties.iter().find(|tie| tie.edge.ends() == Both::new(a, b)).map_or(0.0, |tie| tie.edge.score);
            Edge { a, b, score: tied + texts.a.meaning(a).dot(texts.b.meaning(b)) }
        };
        let pairs = added.a.iter().flat_map(|&a| added.b.iter().map(move |&b| (a, b)));
        let change = |edge: Edge| {
            let meaning = texts.a.meaning(edge.a).dot(texts.b.meaning(edge.b));
            let lemmas = Some(lemma_cosine(texts, edge.ends(), lexicon)).filter(|cosine| !cosine.is_nan());
            Change { at: edge.ends(), likeness: (meaning + lemmas.unwrap_or(meaning - 0.2)) / 2.0 }
        };
        let mut changes = Vec::from_iter(one_to_one(pairs.map(|(a, b)| edge(a, b)).collect()).into_iter().map(change));
        changes.sort_by(|x, y| x.likeness.total_cmp(&y.likeness));
        sides().for_each(|side| added[side].retain(|&at| changes.iter().all(|change| change.at[side] != at)));
        let found = Self { texts, phrases, ties, changes, added, clashes: false };
        Self { clashes: found.has_clash(lexicon), ..found }
    }

    fn count(&self, side: Which, test: impl Fn(&Text, usize) -> bool) -> usize {
        self.phrases[side].words.clone().filter(|&at| test(self.texts[side], at)).count()
    }

    /// Whether the subject of one verb is its object in the other phrase, and the other way round.
    fn is_swapped(&self) -> bool {
        let fills = |side: Which, tie: &Tie, relation: &str| {
            let word = &self.texts[side].words[tie.edge[side]];
            word.relation == relation && word.head == Some(self.phrases[side].head)
        };
        let moves =
            |side: Which| self.ties.iter().any(|tie| fills(side, tie, "nsubj") && fills(side.other(), tie, "obj"));
        sides().all(moves) && self.texts.a.terms[self.phrases.a.head].key == self.texts.b.terms[self.phrases.b.head].key
    }

    /// How the worst matched value of one phrase stands to the other's values. None if either has none.
    fn agreement(&self, side: Which) -> Option<Agreement> {
        let values = Both::each(|side| self.texts[side].values_in(&self.phrases[side].words));
        values[side].iter().filter_map(|own| values[side.other()].iter().map(|other| own.against(other)).min()).max()
    }

    fn has_clash(&self, lexicon: &Lexicon) -> bool {
        let negations = Both::each(|side| self.count(side, |text, at| is_negator(text, at)) % 2);
        let is_opposed = |at| are_opposed(self.texts, at, lexicon) || is_person_and_other(self.texts, at, lexicon);
        negations.a != negations.b
            || self.changes.iter().any(|change| is_opposed(change.at) || are_other_people(self.texts, change.at))
            || self.is_swapped()
            || sides().all(|side| self.agreement(side) >= Some(Agreement::Differs))
            || sides().all(|side| self.has_own_number(side))
    }

    /// Whether both phrases have values, or times of day, and not the same ones. One may still follow from the other.
    pub fn has_other_values(&self) -> bool {
        let part_of_day = |side: Which| {
            let has = |words: &&str| self.count(side, |text, at| among(text.form(at), words)) > 0;
            ["morning", "afternoon", "evening night tonight"].iter().position(has)
        };
        part_of_day(Which::A).zip(part_of_day(Which::B)).is_some_and(|(a, b)| a != b)
            || sides().any(|side| self.agreement(side) > Some(Agreement::Same))
    }

    /// Whether a phrase has digits that the other lacks, and that are in no value which the other bears out.
    fn has_own_number(&self, side: Which) -> bool {
        let (here, there, theirs) = (self.texts[side], self.texts[side.other()], &self.phrases[side.other()].words);
        let is_matched = |value: &Value| {
            let is_near = |other: &Value| value.against(other).min(other.against(value)) <= Agreement::Follows;
            there.values_in(theirs).iter().any(is_near)
        };
        let is_own = |at: usize| {
            let values = here.values_in(&self.phrases[side].words);
            here.form(at).contains(char::is_numeric)
                && theirs.clone().all(|other| there.form(other) != here.form(at))
                && !values.iter().any(|value| value.words.contains(&at) && is_matched(value))
        };
        self.phrases[side].words.clone().any(is_own)
    }

    /// Whether a phrase's head has meaning, and answers to no word of the other phrase.
    fn has_loose_head(&self, side: Which) -> bool {
        let head = self.phrases[side].head;
        self.texts[side].carries_meaning(head) && self.ties.iter().all(|tie| tie.edge[side] != head)
    }

    /// The product of the probabilities of the ties between words of meaning, or 0 if a head is loose.
    pub fn fit(&self) -> f32 {
        let meaningful = self.ties.iter().filter(|tie| self.texts.a.carries_meaning(tie.edge.a));
        if sides().any(|side| self.has_loose_head(side)) { 0.0 } else { meaningful.map(|tie| tie.edge.score).product() }
    }

    /// How many words of some kind have a lemma that the other phrase lacks.
    fn own(&self, side: Which, test: impl Fn(&Word) -> bool) -> f32 {
        let is_there =
            |word: &Word| self.count(side.other(), |text, at| text.words[at].lemma_key == word.lemma_key) > 0;
        self.count(side, |text, at| test(&text.words[at]) && !is_there(&text.words[at])) as f32
    }
}

features! {
    pub(super) const FEATURES;
    fn rewording_features(it: &Rewording<'_>, lexicon: &Lexicon) {
        let Rewording { texts, phrases, ties, changes, added, clashes } = it;
        let heads = Both::each(|side| &texts[side].words[phrases[side].head]);
        let all_added = || sides().flat_map(|side| added[side].iter().map(move |&at| (side, at)));
        let count_added = |test: &dyn Fn(&Word) -> bool| all_added().filter(|&(side, at)| test(&texts[side].words[at])).count() as f32;
        let tied = |(side, at): (Which, usize)| ties.iter().filter(|tie| tie.edge[side] == at).map(|tie| tie.edge.score).fold(0.0, f32::max);
        // An added word that is like one of the other phrase says little that is new: "lethal" beside "killing".
        let echo = |(side, at): (Which, usize)| phrases[side.other()].words.clone().map(|other| lemma_cosine(*texts, Both::seen_from(side, at, other), lexicon)).fold(0.0, f32::max);
        let leans_on_change = |&(side, at): &(Which, usize)| changes.iter().any(|change| texts[side].words[at].head == Some(change.at[side]) || texts[side].words[change.at[side]].head == Some(at));
        let is_synonym = |change: &&Change| lexicon.synonyms(texts.a.full_entry(change.at.a, lexicon), texts.b.full_entry(change.at.b, lexicon));
        let markers = Both::each(|side| it.own(side, |word| matches!(word.pos, Pos::Adp | Pos::Sconj)));
        let pronouns = Both::each(|side| it.own(side, |word| word.pos == Pos::Pron && word.tag.starts_with("PRP")));
        let has = |side: Which, relation: &str| texts[side].child(phrases[side].head, relation).is_some_and(|child| phrases[side].words.contains(&child));
        let lead = |relation: &str| f32::from(has(Which::A, relation)) - f32::from(has(Which::B, relation));
        let hedges = Both::each(|side| it.count(side, |text, at| is_hedging_modal(text, at)));
        let sizes = Both::each(|side| it.count(side, Text::carries_meaning) as f32);
        let values = Both::each(|side| texts[side].values_in(&phrases[side].words).len() as f32);
        let agreement = |side: Which| it.agreement(side).map_or(f32::NAN, |agreement| f32::from(agreement as u8));
        let is_plural = |side: Which, tie: &Tie| texts[side].words[tie.edge[side]].tag.ends_with('S');
        let count_heads = |pos: &[Pos]| heads.iter().filter(|head| pos.contains(&head.pos)).count() as f32;
        [
            "clashes" => *clashes,
            "changes" => changes.len() as f32,
            "changes_unlisted" => (changes.len() - changes.iter().filter(is_synonym).count()) as f32,
            "second_change" => changes.get(1).map_or(1.0, |change| change.likeness),
            "change_is_head" => changes.first().map_or(f32::NAN, |change| sides().filter(|&side| change.at[side] == phrases[side].head).count() as f32),
            "kept" => sizes.b - (changes.len() + added.b.len()) as f32,
            "added_a" => added.a.len() as f32,
            "added_b" => added.b.len() as f32,
            "added_names" => count_added(&|word| word.pos == Pos::Propn),
            "added_to_names" => all_added().filter(|&(side, at)| texts[side].words[at].head.is_some_and(|head| texts[side].words[head].pos == Pos::Propn)).count() as f32,
            "added_numbers" => count_added(&|word| word.pos == Pos::Num),
            "added_nouns" => count_added(&|word| word.pos == Pos::Noun),
            "added_verbs" => count_added(&|word| word.pos == Pos::Verb),
            "added_adjectives" => count_added(&|word| word.pos == Pos::Adj),
            "added_adverbs" => count_added(&|word| word.pos == Pos::Adv),
            "added_arguments" => count_added(&|word| matches!(word.base_relation(), "conj" | "obl" | "nsubj" | "obj" | "nmod")),
            "added_rarity" => all_added().map(|(side, at)| texts[side].terms[at].idf).fold(0.0, f32::max),
            "added_tied" => all_added().map(tied).fold(1.0, f32::min),
            "added_echo" => all_added().map(echo).fold(1.0, f32::min),
            "added_apart" => all_added().filter(|word| !leans_on_change(word)).count() as f32,
            "markers_changed" => markers.a.min(markers.b),
            "markers_a" => markers.a - markers.b,
            "pronouns_changed" => pronouns.a.min(pronouns.b),
            "pronouns_a" => pronouns.a - pronouns.b,
            "subject_a" => lead("nsubj"),
            "object_a" => lead("obj"),
            "particle_a" => lead("compound:prt"),
            "passive_a" => lead("aux:pass"),
            "hedge_differs" => (hedges.a > 0) != (hedges.b > 0),
            "plural_differs" => ties.iter().any(|tie| is_plural(Which::A, tie) != is_plural(Which::B, tie) && texts.a.words[tie.edge.a].pos == texts.b.words[tie.edge.b].pos),
            "values_a" => values.a - values.b,
            "agreement_a" => agreement(Which::A),
            "agreement_b" => agreement(Which::B),
            "heads_tied" => ties.iter().find(|tie| tie.edge.ends() == phrases.map(|phrase| phrase.head)).map_or(0.0, |tie| tie.edge.score),
            "heads_loose" => sides().filter(|&side| it.has_loose_head(side)).count() as f32,
            "heads_verbs" => count_heads(&[Pos::Verb]),
            "heads_nouns" => count_heads(&[Pos::Noun, Pos::Propn]),
            "heads_names" => count_heads(&[Pos::Propn]),
            "open" => u8::from(phrases.a.is_open) + u8::from(phrases.b.is_open),
            "marked" => phrases.a.has_marker,
        ]
    }
}
