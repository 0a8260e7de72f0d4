//! A word in its context as the annotation's networks see it, and the network that reads such a portrait.
//! `training/recipe/annotation/network.py` defines the same one.

use std::ops::Range;

use compact_str::{CompactString, format_compact};
use predalign_nn::kernels::vectorised;
use predalign_nn::{Array, Linear, LinearScratch, Store, Strings, Vector};

use super::terms::Term;
use crate::analysis::{Analysis, Kind};
use crate::error::Result;
use crate::lexicon::{Lexicon, WordClass};

/// The widths of a meaning vector and of a lemma vector.
const MEANING: usize = 192;
const LEMMA: usize = 128;
/// The meanings of a word, of its phrase and of its governor, and then its lemma's vector.
const WIDTH: usize = 3 * MEANING + LEMMA;

/// A text that is analysed, and whose words are looked up.
#[derive(Clone, Copy)]
pub(crate) struct Page<'a> {
    pub text: &'a Analysis,
    pub terms: &'a [Term],
    pub lexicon: &'a Lexicon,
}

impl Page<'_> {
    /// WordNet's lexicographer file for a word as a noun: person, artefact, act and so on.
    pub fn noun_file(&self, word: usize) -> Option<u8> {
        self.lexicon.file(self.terms[word].entry, WordClass::Noun)
    }
}

/// Some words' portraits.
#[derive(Default)]
pub(crate) struct Portraits {
    /// Each one's vectors, end to end.
    pub vectors: Vec<f32>,
    /// Each one's traits, such as `relation=nsubj`. A network passes over those that it has not learned.
    pub traits: Vec<Vec<CompactString>>,
}

/// The names of the traits that hold.
pub(super) fn holding<const N: usize>(traits: [(&'static str, bool); N]) -> impl Iterator<Item = CompactString> {
    traits.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| CompactString::const_new(name))
}

impl Portraits {
    /// Adds the head of a phrase, with the traits that every word has and some more.
    pub fn add(
        &mut self,
        page: Page<'_>,
        head: usize,
        phrase: Range<usize>,
        more: impl Iterator<Item = CompactString>,
    ) {
        let (text, word, start) = (page.text, &page.text.words[head], self.vectors.len());
        self.vectors.resize(start + WIDTH, 0.0);
        let row = &mut self.vectors[start..];
        vectorised(
            #[inline(always)]
            || {
                let mut add = |part: usize, vector: Vector<'_>, weight: f32| {
                    vector.add_to(&mut row[part * MEANING..WIDTH.min((part + 1) * MEANING)], weight);
                };
                add(0, text.meaning(head), 1.0);
                phrase.clone().for_each(|at| add(1, text.meaning(at), 1.0 / phrase.len() as f32));
                word.head.into_iter().for_each(|governor| add(2, text.meaning(governor), 1.0));
                add(3, page.lexicon.vector(page.terms[head].entry), 1.0);
            },
        );
        let lemma = |relation| {
            text.child(head, relation).map_or_else(CompactString::default, |at| text.words[at].lemma.to_lowercase())
        };
        let kind = match word.kind {
            Kind::Human => "human",
            Kind::Place => "place",
            Kind::Time => "time",
            Kind::Thing => "thing",
        };
        let governor = word.head.map(|governor| &text.words[governor]);
        let mut traits = vec![
            format_compact!("pos={}", word.pos.name()),
            format_compact!("tag={}", word.tag),
            format_compact!("relation={}", word.relation),
            format_compact!("kind={kind}"),
            format_compact!("file={}", page.noun_file(head).unwrap_or(0)),
            format_compact!("det={}", lemma("det")),
            format_compact!("case={}", lemma("case")),
            format_compact!("above={}", governor.map_or("", |governor| governor.base_relation())),
            format_compact!("under={}", governor.map_or("", |governor| governor.pos.name())),
            format_compact!("rarity={}", page.terms[head].idf.min(8.0) as u8),
        ];
        let children = text.children(head).filter(|&child| text.words[child].relation != "punct");
        traits.extend(children.take(8).map(|child| format_compact!("has={}", text.words[child].relation)));
        traits.extend(more);
        self.traits.push(traits);
    }
}

/// One hidden layer over a portrait.
pub(super) struct PortraitNetwork {
    vectors: Linear,
    traits: Strings,
    trait_vectors: Array<f32>,
    out: Linear,
}

impl PortraitNetwork {
    pub fn load(store: &Store) -> Result<Self> {
        let (vectors, traits) = (Linear::load(store, "portrait.vectors", WIDTH)?, store.strings("portrait.traits")?);
        Ok(Self {
            trait_vectors: store.sized("portrait.trait_vectors", traits.len() * vectors.outputs)?,
            out: Linear::load(store, "portrait.out", vectors.outputs)?,
            vectors,
            traits,
        })
    }

    pub fn outputs(&self) -> usize {
        self.out.outputs
    }

    /// The outputs for each item, end to end. `portray` adds an item's portrait.
    pub fn read<T>(&self, items: &[T], portray: impl Fn(&T, &mut Portraits)) -> Vec<f32> {
        // Portraits are wide, so only a few are held at a time.
        const BATCH: usize = 128;
        let (mut hidden, mut out, mut scratch) = (Vec::new(), Vec::new(), LinearScratch::default());
        let (mut all, width) = (Vec::with_capacity(items.len() * self.outputs()), self.vectors.outputs);
        for batch in items.chunks(BATCH) {
            let mut portraits = Portraits::default();
            batch.iter().for_each(|item| portray(item, &mut portraits));
            let hidden = self.vectors.apply(&portraits.vectors, &mut hidden, &mut scratch);
            for (row, traits) in hidden.chunks_mut(width).zip(&portraits.traits) {
                for known in traits.iter().filter_map(|name| self.traits.find(name)) {
                    row.iter_mut().zip(&self.trait_vectors[known * width..]).for_each(|(sum, value)| *sum += value);
                }
                row.iter_mut().for_each(|sum| *sum = sum.max(0.0));
            }
            all.extend_from_slice(self.out.apply(hidden, &mut out, &mut scratch));
        }
        all
    }
}
