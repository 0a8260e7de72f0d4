//! The figures of one text, each with what it is a figure of.

use std::ops::Range;

use predalign_nn::Vectors;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::alignment::learned::push_mean;
use crate::analysis::{Key, Kind, Pos, Word};
use crate::annotation::{Agreement, Bag, Dimension, Text, Value};
use crate::records::Document;
use crate::text::among;

/// The words on each side of a figure that count as its neighbours.
const REACH: usize = 6;
/// Two amounts that are not the same agree only if they are within this share of each other.
const NEAR: f64 = 0.12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Amount,
    Duration,
    /// A date or a time of day.
    Moment,
    /// A time with no value, such as "last week" or "the autumn".
    Period,
}

pub(super) struct Mention {
    pub words: Range<usize>,
    pub sort: Sort,
    pub value: Option<Value>,
    /// The word of the figure on which its other words depend.
    pub top: usize,
    /// The noun that it counts or describes, or else `top`.
    pub noun: usize,
    /// The nearest predicate above it.
    pub predicate: Option<usize>,
    pub sentence: usize,
    pub neighbours: Bag,
    pub sentence_bag: Bag,
    /// Its value in any spelling, or else its first word.
    pub key: Key,
}

pub(super) struct Mentions<'a> {
    pub text: &'a Text,
    /// In text order.
    pub all: Vec<Mention>,
    /// The meaning of each one's neighbours, and of its sentence.
    pub neighbours: Vectors,
    pub sentences: Vectors,
    /// How many have each key.
    pub repeats: FxHashMap<Key, usize>,
}

fn neighbours(text: &Text, words: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    let sentence = text.sentence_of(words.start);
    let before = words.start.saturating_sub(REACH).max(sentence.start)..words.start;
    before.chain(words.end..(words.end + REACH).min(sentence.end))
}

impl Mention {
    fn new(text: &Text, words: Range<usize>, value: Option<Value>) -> Self {
        let core = value.as_ref().map_or(words.clone(), |value| value.core.clone());
        let hangs_outside = |&at: &usize| text.words[at].head.is_none_or(|head| !core.contains(&head));
        let top = core.clone().rfind(hangs_outside).unwrap_or(core.start);
        let describes = matches!(text.words[top].base_relation(), "nummod" | "amod" | "compound" | "appos");
        let noun = text.words[top].head.filter(|_| describes).unwrap_or(top);
        let sort = match value.as_ref().map(Value::dimension) {
            None => Sort::Period,
            Some(None) => Sort::Moment,
            Some(Some(Dimension::Duration)) => Sort::Duration,
            Some(Some(_)) => Sort::Amount,
        };
        let value_word =
            value.as_ref().and_then(|value| value.numeral(text)).map_or(core.start, |numeral| numeral.start);
        let others = text.sentence_of(top).filter(|at| !words.contains(at));
        Self {
            sort,
            value,
            top,
            noun,
            predicate: text.ancestors(noun).find_map(|above| text.predicate_at(above)),
            sentence: text.words[top].sentence,
            neighbours: text.bag(neighbours(text, &words)),
            sentence_bag: text.bag(others),
            key: text.terms[value_word].key,
            words,
        }
    }

    /// The word of its predicate.
    pub fn verb(&self, text: &Text) -> Option<usize> {
        self.predicate.map(|predicate| text.predicate(predicate).word)
    }

    /// Whether the two could be figures of one thing, whatever the words around them.
    pub fn can_pair_with(&self, other: &Self) -> bool {
        let is_amount = |mention: &Self| matches!(mention.sort, Sort::Amount | Sort::Duration);
        let is_time = |mention: &Self| mention.sort != Sort::Amount;
        is_amount(self) && is_amount(other) || is_time(self) && is_time(other)
    }
}

/// The phrases that name a time and hold no value.
fn periods(text: &Text) -> Vec<Range<usize>> {
    let is_time = |at: usize| text.words[at].kind == Kind::Time;
    let mut found = Vec::<Range<usize>>::new();
    for at in (0..text.words.len()).filter(|&at| is_time(at) && text.words[at].pos == Pos::Noun) {
        let words = text.short_phrase(at);
        let is_part = text.words[at].base_relation() == "compound";
        let is_new = found.last().is_none_or(|last| last.end <= words.start);
        if !is_part && is_new && text.values_in(&words).is_empty() {
            found.push(words);
        }
    }
    found
}

impl<'a> Mentions<'a> {
    pub fn of(text: &'a Text, document: &Document) -> Self {
        let day = document.date.as_ref().and_then(|date| date.get(..10)?.parse().ok());
        let values =
            text.values.iter().map(|value| Mention::new(text, value.words.clone(), Some(value.written_on(day))));
        let periods = periods(text).into_iter().map(|words| Mention::new(text, words, None));
        let mut all = Vec::from_iter(values.chain(periods));
        all.retain(|mention| !text.boilerplate[mention.sentence] && !is_label(text, mention));
        all.sort_by_key(|mention| mention.words.start);
        let (mut near, mut sentences) = (Vectors::default(), Vectors::default());
        for mention in &all {
            push_mean(&mut near, text, neighbours(text, &mention.words).chain([mention.noun]));
            push_mean(&mut sentences, text, text.sentence_of(mention.top));
        }
        let mut repeats = FxHashMap::default();
        all.iter().for_each(|mention| *repeats.entry(mention.key).or_default() += 1);
        Self { text, all, neighbours: near, sentences, repeats }
    }

    /// How one of these figures stands to one of another text's, whichever says more.
    pub fn agreement(&self, ours: &Mention, others: &Self, theirs: &Mention) -> Agreement {
        let (Some(one), Some(other)) = (&ours.value, &theirs.value) else {
            let [one, other] = [(self, ours), (others, theirs)].map(|(own, mention)| own.lemmas(mention));
            return if one.is_subset(&other) || other.is_subset(&one) {
                Agreement::Follows
            } else {
                Agreement::Incomparable
            };
        };
        let agreement = one.against(other).min(other.against(one));
        // "At least 20" and "31" can both be right, but whoever compares two reports wants to see them.
        let size = |value: &Value| value.figure().and(value.size()).filter(|_| one.dimension() == other.dimension());
        let is_far = size(one).zip(size(other)).is_some_and(|(x, y)| (x - y).abs() > NEAR * x.abs().max(y.abs()));
        if is_far && agreement != Agreement::Same { agreement.max(Agreement::Differs) } else { agreement }
    }

    /// The words of a figure, less any article or preposition.
    fn lemmas(&self, mention: &Mention) -> FxHashSet<Key> {
        let words = mention.words.clone().map(|at| &self.text.words[at]);
        let is_idle = |word: &Word| word.pos == Pos::Adp || among(&word.lemma, "the a an");
        words.filter(|word| !is_idle(word)).map(|word| word.lemma_key).collect()
    }

    /// A figure's words, with the noun that it counts if that follows at once: "12 rifles".
    pub fn shown(&self, mention: &Mention) -> Range<usize> {
        let is_counted = mention.sort == Sort::Amount && mention.noun == mention.words.end;
        mention.words.start..mention.words.end + usize::from(is_counted)
    }
}

/// Whether it is the number of a clause or of an item.
fn is_label(text: &Text, mention: &Mention) -> bool {
    let label = text.blocks.get(text.block_of(mention.sentence)).and_then(|block| block.label_range());
    label.is_some_and(|label| label.contains(&text.offset(mention.words.start)))
}
