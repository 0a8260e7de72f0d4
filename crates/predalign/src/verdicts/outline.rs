//! One text as the judge sees it: in passages, each a sentence or a part of a very long one.

use std::ops::{Deref, Range};

use predalign_nn::Vectors;
use rustc_hash::FxHashSet;

use super::context::{Above, Role, chains, spell_plainly};
use super::governors::governors;
use super::passages::{claims, cut};
use super::wording::{Twins, Wording};
use crate::alignment::learned::push_mean;
use crate::analysis::{Key, Pos};
use crate::annotation::{Bag, Text, Value};
use crate::reader::Script;

pub(super) struct Passage {
    pub words: Range<usize>,
    pub sentence: usize,
    pub is_judged: bool,
    /// Its content words, and those of the names that its pronouns stand for.
    pub bag: Bag,
    /// What it stands under, the outermost first.
    pub context: Vec<Above>,
    pub wording: Wording,
    pub predicates: Range<usize>,
    pub values: Range<usize>,
}

pub(crate) struct Outline<'a> {
    text: &'a Text,
    pub(super) passages: Vec<Passage>,
    pub(super) vectors: Vectors,
    /// The text's values, with "yesterday" and the like resolved.
    pub(super) values: Vec<Value>,
    /// For each word.
    pub(super) passage_of: Vec<usize>,
    pub(super) value_of: Vec<Option<usize>>,
    /// For each word, the predicate that it tells about most nearly.
    pub(super) governor: Vec<Option<usize>>,
    pub(super) attachments: FxHashSet<Key>,
    pub(super) sequences: FxHashSet<Key>,
    pub(super) twins: Twins,
}

impl Deref for Outline<'_> {
    type Target = Text;

    fn deref(&self) -> &Text {
        self.text
    }
}

/// A passage as it reads with its lead-ins, and its headings.
fn wording(text: &Text, passages: &[Passage], own: &Passage) -> Wording {
    let (mut said, mut headings) = (Script::default(), Script::default());
    for above in &own.context {
        match above.role {
            Role::Heading => spell_plainly(&mut headings, text, &passages[above.passage].words),
            Role::LeadIn => spell_plainly(&mut said, text, &passages[above.passage].words),
            Role::Title | Role::Header => {}
        }
    }
    spell_plainly(&mut said, text, &own.words);
    Wording::new(said.text(), headings.text())
}

/// Gives each passage its context and its wording.
fn set_in_context(text: &Text, passages: &mut [Passage]) -> Twins {
    let (mut last_of, mut twins) = (vec![None; text.blocks.len().max(1)], Twins::default());
    for (at, passage) in passages.iter().enumerate() {
        last_of[text.block_of(passage.sentence)] = Some(at);
    }
    let chains = chains(&text.blocks, &last_of);
    for at in 0..passages.len() {
        passages[at].context = chains.get(text.block_of(passages[at].sentence)).cloned().unwrap_or_default();
        passages[at].wording = wording(text, passages, &passages[at]);
        twins.add(&passages[at].wording, at);
    }
    twins
}

impl<'a> Outline<'a> {
    /// `date` is when the text was written, as a document gives it.
    pub fn new(text: &'a Text, date: Option<&str>) -> Self {
        let day = date.and_then(|date| date.get(..10)?.parse().ok());
        let predicates: Vec<usize> = text.predicates().map(|frame| frame.word).collect();
        let (mut passages, mut vectors, mut passage_of) = (Vec::new(), Vectors::default(), Vec::new());
        for (sentence, whole) in text.sentences.iter().enumerate() {
            let is_judged = !text.boilerplate[sentence] && claims(text, whole);
            for words in cut(text, whole.clone()) {
                let resolved = words.clone().flat_map(|at| text.referent(at).unwrap_or(0..0));
                let ends = [words.start, words.end];
                let [first, last] = ends.map(|end| predicates.partition_point(|&word| word < end));
                let values = ends.map(|end| text.values.partition_point(|value| value.core.start < end));
                push_mean(&mut vectors, text, words.clone().filter(|&at| text.words[at].pos != Pos::Punct));
                passage_of.resize(words.end, passages.len());
                passages.push(Passage {
                    sentence,
                    is_judged,
                    bag: text.bag(words.clone().chain(resolved)),
                    context: Vec::new(),
                    wording: Wording::default(),
                    predicates: first..last,
                    values: values[0]..values[1],
                    words,
                });
            }
        }
        let mut value_of = vec![None; text.words.len()];
        text.values.iter().enumerate().for_each(|(at, value)| value_of[value.words.clone()].fill(Some(at)));
        let content = || (0..text.words.len()).filter(|&at| text.terms[at].is_content);
        Self {
            text,
            values: text.values.iter().map(|value| value.written_on(day)).collect(),
            governor: governors(text),
            attachments: content().filter_map(|at| attachment(text, at)).collect(),
            sequences: content().filter_map(|at| sequence(text, at)).collect(),
            twins: set_in_context(text, &mut passages),
            passages,
            vectors,
            passage_of,
            value_of,
        }
    }

    /// The term of the word so many places from another, within its passage.
    pub(super) fn beside(&self, word: usize, places: isize) -> Option<Key> {
        let at =
            word.checked_add_signed(places).filter(|at| self.passages[self.passage_of[word]].words.contains(at))?;
        Some(self.terms[at].key)
    }

    pub(super) fn head_term(&self, word: usize) -> Option<Key> {
        self.words[word].head.map(|head| self.terms[head].key)
    }

    /// For a text that is known to have nothing but claims.
    pub fn judge_all(&mut self) {
        self.passages.iter_mut().for_each(|passage| passage.is_judged = true);
    }

    /// How much a word tells, by its rarity.
    pub(super) fn rarity(&self, word: usize) -> f32 {
        self.terms[word].idf + 0.5
    }
}

/// A content word with the content word that it depends on, in either order, so that voice does not matter.
pub(super) fn attachment(text: &Text, word: usize) -> Option<Key> {
    let head = text.ancestors(word).find(|&above| text.terms[above].is_content)?;
    Some(text.terms[word].key.wrapping_add(text.terms[head].key))
}

/// A content word with the content word before it.
pub(super) fn sequence(text: &Text, word: usize) -> Option<Key> {
    let before = (text.sentence_of(word).start..word).rfind(|&at| text.terms[at].is_content)?;
    Some(text.terms[before].key.rotate_left(1) ^ text.terms[word].key)
}
