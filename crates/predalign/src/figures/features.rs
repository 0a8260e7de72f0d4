//! What the trees are told of two figures. No feature says which text is the first, or whether the two agree.

use std::ops::Range;

use predalign_nn::features;

use super::candidates::{Candidate, Candidates};
use super::mentions::{Mention, Sort};
use crate::annotation::{Agreement, Dimension, Text, Value};
use crate::records::{Both, Which, sides};

/// No word farther from a figure says what it is a figure of.
const FARTHEST: usize = 12;

/// One candidate, with what its features are worked out from.
#[derive(Clone, Copy)]
struct Seen<'a> {
    among: &'a Candidates<'a>,
    own: &'a Candidate,
    texts: Both<&'a Text>,
    ends: Both<&'a Mention>,
}

fn flag(is_so: Option<bool>) -> f32 {
    is_so.map_or(f32::NAN, f32::from)
}

/// The lesser and the greater.
fn ordered(Both { a, b }: Both<f32>) -> [f32; 2] {
    [a.min(b), a.max(b)]
}

impl Seen<'_> {
    /// A word of each text, if both have one.
    fn words(self, word: impl Fn(&Text, &Mention) -> Option<usize>) -> Option<Both<usize>> {
        Some(Both::new(word(self.texts.a, self.ends.a)?, word(self.texts.b, self.ends.b)?))
    }

    fn cosine(self, words: Option<Both<usize>>) -> f32 {
        words.map_or(f32::NAN, |words| self.texts.a.meaning(words.a).dot(self.texts.b.meaning(words.b)))
    }

    fn same_lemma(self, words: Option<Both<usize>>) -> f32 {
        flag(words.map(|words| self.texts.a.words[words.a].lemma_key == self.texts.b.words[words.b].lemma_key))
    }

    /// For how many of the two something holds.
    fn count(self, holds: impl Fn(&Mention) -> bool) -> f32 {
        self.ends.iter().filter(|mention| holds(mention)).count() as f32
    }

    /// The other candidates that one of the two figures is in.
    fn rivals(&self, side: Which) -> impl Iterator<Item = &Candidate> {
        let all = self.among.of_mention[side][self.own.ends[side]].iter().map(|&at| &self.among.all[at]);
        all.filter(|rival| rival.ends != self.own.ends)
    }

    /// For each figure, how much more alike these two are than it is with its best rival of some kind.
    fn leads(self, counts: impl Fn(&Candidate) -> bool) -> [f32; 2] {
        ordered(Both::each(|side| {
            let best = self.rivals(side).filter(|rival| counts(rival)).map(|rival| rival.likeness).fold(0.0, f32::max);
            self.own.likeness - best
        }))
    }

    /// For each figure, how often its own text gives it, or else how often the other does.
    fn repeats(self, text_of: fn(Which) -> Which) -> [f32; 2] {
        let count = |side: Which| self.among.mentions[text_of(side)].repeats.get(&self.ends[side].key).copied();
        ordered(Both::each(|side| count(side).unwrap_or(0) as f32))
    }

    /// The word so far after each figure, or before it, if their sentences have one there.
    fn beside(self, distance: isize) -> Option<Both<usize>> {
        self.words(|text, end| {
            let edge = if distance < 0 { end.words.start } else { end.words.end - 1 };
            edge.checked_add_signed(distance).filter(|at| text.sentence_of(end.top).contains(at))
        })
    }

    /// How well the content words around each figure are matched by those around the other, the nearest counting most.
    fn coverage(self) -> [f32; 2] {
        let around = Both::each(|side| {
            let (text, end) = (self.texts[side], self.ends[side]);
            let is_near = |at: &usize| at.abs_diff(end.top) <= FARTHEST && !end.words.contains(at);
            Vec::from_iter(text.sentence_of(end.top).filter(|at| is_near(at) && text.terms[*at].is_content))
        });
        ordered(Both::each(|side| {
            let (other, mut sums) = (side.other(), [0.0, 0.0]);
            let nearness = |side: Which, at: usize| 1.0 / (2 + at.abs_diff(self.ends[side].top)) as f32;
            for &at in &around[side] {
                let likeness = |&there: &usize| {
                    self.texts[side].meaning(at).dot(self.texts[other].meaning(there)) * (0.7 + nearness(other, there))
                };
                sums[0] += nearness(side, at) * around[other].iter().map(likeness).fold(0.0, f32::max);
                sums[1] += nearness(side, at);
            }
            sums[0] / sums[1]
        }))
    }

    /// How many of the two figures agree with another that stands in the other one's sentence.
    fn matched_nearby(self) -> f32 {
        let is_matched = |&side: &Which| {
            let sentence = self.ends[side.other()].sentence;
            self.rivals(side).any(|rival| rival.agrees() && self.among.ends(rival)[side.other()].sentence == sentence)
        };
        sides().filter(is_matched).count() as f32
    }
}

features! {
    pub(crate) const FEATURES;
    fn describe(seen: Seen<'_>) {
        let Seen { among, own, texts, ends } = seen;
        let mentions = &among.mentions;
        let dimensions = ends.map(|end| end.value.as_ref().and_then(Value::dimension));
        let has = |dimension: Dimension| dimensions.iter().filter(|own| **own == Some(dimension)).count() as f32;
        let sizes = ends.map(|end| end.value.as_ref().and_then(Value::size).unwrap_or(f64::NAN).abs() as f32);
        let tops = seen.words(|_, end| Some(end.top));
        let nouns = seen.words(|_, end| Some(end.noun));
        let counted = seen.words(|text, end| text.child(end.noun, "nmod").or((end.noun != end.top).then_some(end.noun)));
        let heads = seen.words(|text, end| text.words[end.noun].head);
        let verbs = seen.words(|text, end| end.verb(text));
        let relations = Both::each(|side| texts[side].words[ends[side].noun].base_relation());
        let predicates = ends.a.predicate.zip(ends.b.predicate).map(|(a, b)| Both::new(a, b));
        let [least_lead, most_lead] = seen.leads(|_| true);
        let [least_comparable_lead, most_comparable_lead] = seen.leads(|rival| rival.agreement != Agreement::Incomparable);
        let [least_agreeing_lead, most_agreeing_lead] = seen.leads(Candidate::agrees);
        let [least_own, most_own] = seen.repeats(|side| side);
        let [least_other, most_other] = seen.repeats(Which::other);
        let [least_covered, most_covered] = seen.coverage();
        let lengths = Both::each(|side| texts[side].form(ends[side].top).len() as f32);
        let [fewer_rivals, more_rivals] = ordered(Both::each(|side| seen.rivals(side).filter(|rival| rival.agreement != Agreement::Incomparable).count() as f32));
        let [earlier, later] = ordered(ends.map(|end| end.sentence as f32));
        let [neighbours, sentences] = [ends.map(|end| &end.neighbours), ends.map(|end| &end.sentence_bag)];
        [
            "amounts" => seen.count(|end| end.sort == Sort::Amount),
            "durations" => seen.count(|end| end.sort == Sort::Duration),
            "moments" => seen.count(|end| end.sort == Sort::Moment),
            "periods" => seen.count(|end| end.sort == Sort::Period),
            "counts" => has(Dimension::Count),
            "ranks" => has(Dimension::Rank),
            "comparable+" => own.agreement != Agreement::Incomparable,
            "same_dimension+" => dimensions.a == dimensions.b,
            "size_gap-" => (sizes.a / sizes.b).ln().abs(),
            "exact" => seen.count(|end| end.value.as_ref().is_some_and(Value::is_exact)),
            "top_cosine+" => seen.cosine(tops),
            "noun_cosine+" => seen.cosine(nouns),
            "same_noun+" => seen.same_lemma(nouns),
            "counted_cosine+" => seen.cosine(counted),
            "head_cosine+" => seen.cosine(heads),
            "verb_cosine+" => seen.cosine(verbs),
            "same_verb+" => seen.same_lemma(verbs),
            "same_preposition+" => seen.same_lemma(seen.words(|text, end| text.child(end.noun, "case"))),
            "same_relation+" => relations.a == relations.b,
            "link+" => predicates.map_or(f32::NAN, |own| among.predicate_links.get(&own).copied().unwrap_or(0.0)),
            "sentence_links+" => among.sentence_links.get(&ends.map(|end| end.sentence)).copied().unwrap_or(0.0),
            "neighbours_cosine+" => mentions.a.neighbours.get(own.ends.a).dot(mentions.b.neighbours.get(own.ends.b)),
            "neighbours_dice+" => neighbours.a.overlap(neighbours.b).dice,
            "sentence_cosine+" => mentions.a.sentences.get(own.ends.a).dot(mentions.b.sentences.get(own.ends.b)),
            "sentence_within+" => sentences.a.overlap(sentences.b).within,
            "likeness+" => own.likeness,
            "least_lead+" => least_lead,
            "most_lead+" => most_lead,
            "least_comparable_lead+" => least_comparable_lead,
            "most_comparable_lead+" => most_comparable_lead,
            "least_agreeing_lead+" => least_agreeing_lead,
            "most_agreeing_lead+" => most_agreeing_lead,
            "matched_nearby-" => seen.matched_nearby(),
            "least_own_repeats" => least_own,
            "most_own_repeats" => most_own,
            "least_other_repeats-" => least_other,
            "most_other_repeats" => most_other,
            "least_covered+" => least_covered,
            "most_covered+" => most_covered,
            "before_cosine+" => seen.cosine(seen.beside(-1)),
            "second_before_cosine+" => seen.cosine(seen.beside(-2)),
            "after_cosine+" => seen.cosine(seen.beside(1)),
            "second_after_cosine+" => seen.cosine(seen.beside(2)),
            "length_gap" => (lengths.a - lengths.b).abs(),
            "fewer_rivals-" => fewer_rivals,
            "more_rivals-" => more_rivals,
            "earlier_sentence-" => earlier,
            "later_sentence-" => later,
        ]
    }
}

impl Candidates<'_> {
    /// The features of some candidates, end to end.
    pub fn rows(&self, some: Range<usize>) -> Vec<f32> {
        let (texts, mut rows) = (self.mentions.as_ref().map(|own| own.text), Vec::new());
        for own in &self.all[some] {
            describe(Seen { among: self, own, texts, ends: self.ends(own) }, &mut rows);
        }
        rows
    }
}
