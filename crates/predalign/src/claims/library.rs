//! Looks claims up in a long source, so that only the passages that may bear on them need be analysed.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::sources::narrowed;
use crate::annotation::Text;
use crate::blocks::{Structured, places};
use crate::lexicon::{Lexeme, Vocabulary};
use crate::records::{Block, BlockKind, Comparison, Document, Sentence, Skipped, rounded};
use crate::text::FUNCTION_WORDS;

/// The words and marks that are taken for each claim.
const WORDS_A_CLAIM: usize = 800;
/// A source is analysed whole unless it is so many times as long as what is taken: one analysis serves every answer.
const LEAST_GAIN: usize = 4;
/// Two words that are less alike than this have nothing to do with each other.
const LEAST_COSINE: f32 = 0.4;
/// What a word counts in the next sentence, or the last.
const NEIGHBOUR: f32 = 0.6;
/// What a word still counts after each sentence that was taken for it.
const FADING: f32 = 0.8;

/// A sentence of the source.
struct Shelf {
    chars: Range<usize>,
    words: usize,
    block: usize,
}

/// A source's sentences, and where each of its words is used.
pub(crate) struct Library<'a> {
    source: Structured<'a>,
    sentences: Vec<Shelf>,
    uses: Vec<(Lexeme, Vec<usize>)>,
    vocabulary: Vocabulary<'a>,
}

/// Whether a source is long enough to look up the claims of a script in it, at four bytes a word or mark.
pub(crate) fn is_long(source: &Document, script: &Text) -> bool {
    source.parse.is_none() && source.text.len() > 4 * LEAST_GAIN * WORDS_A_CLAIM * script.sentences.len().max(1)
}

fn is_telling(word: &str) -> bool {
    word.contains(char::is_alphanumeric) && !FUNCTION_WORDS.has(word)
}

impl<'a> Library<'a> {
    pub fn new(source: &'a Document, vocabulary: Vocabulary<'a>) -> Self {
        let source = Structured::of(source);
        let segments = source.segments(&|word| vocabulary.lexicon.knows_form(word));
        let (mut sentences, mut uses) = (Vec::new(), FxHashMap::<String, Vec<usize>>::default());
        for own in segments.sentences.iter().map(|words| &segments.words[words.clone()]) {
            for word in own.iter().map(|word| word.of(&source.text)).filter(|word| is_telling(word)) {
                uses.entry(word.to_lowercase()).or_default().push(sentences.len());
            }
            let chars = own[0].chars.start.0..own[own.len() - 1].chars.end.0;
            let block = Block::holding(&source.blocks, chars.start).unwrap_or(0);
            sentences.push(Shelf { chars, words: own.len(), block });
        }
        let uses = uses.into_iter().map(|(word, sentences)| (vocabulary.lexeme(&word), sentences)).collect();
        Self { source, sentences, uses, vocabulary }
    }

    /// For each sentence, how far it has a word or one like it. A word that few sentences have counts more.
    fn presence(&self, word: &str) -> Vec<f32> {
        predalign_nn::stop_point();
        let (word, mut own) = (self.vocabulary.lexeme(&word.to_lowercase()), vec![0.0f32; self.sentences.len()]);
        for (theirs, sentences) in &self.uses {
            let cosine = if theirs.lower == word.lower { 1.0 } else { self.vocabulary.cosine(&word, theirs) };
            for &at in sentences.iter().take_while(|_| cosine >= LEAST_COSINE) {
                own[at] = own[at].max(cosine * cosine);
            }
        }
        let rarity = (own.len() as f32 / (1.0 + own.iter().map(|it| it * it).sum::<f32>())).ln_1p();
        let beside = |at: usize| own.get(at).map_or(0.0, |it| NEIGHBOUR * it);
        (0..own.len()).map(|at| rarity * own[at].max(beside(at.wrapping_sub(1))).max(beside(at + 1))).collect()
    }

    /// Takes the likeliest sentences in turn, each with the one before it, which may say who "she" is.
    fn look_up(&self, words: &[&str], is_taken: &mut [bool]) {
        let mut presences = Vec::from_iter(words.iter().map(|word| (self.presence(word), 1.0)));
        let (mut is_own, mut taken) = (vec![false; is_taken.len()], 0);
        while taken < WORDS_A_CLAIM {
            let score = |at: usize| presences.iter().map(|(own, weight)| own[at] * weight).sum::<f32>();
            let open = (0..is_own.len()).rev().filter(|&at| !is_own[at]).map(|at| (at, score(at)));
            let Some((best, _)) = open.max_by(|x, y| x.1.total_cmp(&y.1)) else { return };
            for (own, weight) in &mut presences {
                *weight *= FADING.powf(own[best] / own.iter().copied().fold(f32::MIN_POSITIVE, f32::max));
            }
            for at in best.saturating_sub(1)..=best {
                taken += if is_own[at] { 0 } else { self.sentences[at].words };
                (is_own[at], is_taken[at]) = (true, true);
            }
        }
    }

    /// Adds what the sentences stand under. A sum or a count goes by all of a list or a table, so those stay whole.
    fn complete(&self, is_taken: &mut [bool]) {
        let blocks = &self.source.blocks;
        let (mut is_above, mut lists) = (vec![false; blocks.len()], vec![false; blocks.len() + 1]);
        let list = |block: &Block| (block.kind == BlockKind::Item).then(|| block.under.unwrap_or(blocks.len()));
        for (sentence, _) in self.sentences.iter().zip(&*is_taken).filter(|(_, is_taken)| **is_taken) {
            lists[list(&blocks[sentence.block]).unwrap_or(sentence.block)] = true;
        }
        for (sentence, is_taken) in self.sentences.iter().zip(is_taken).rev() {
            let block = &blocks[sentence.block];
            *is_taken |= is_above[sentence.block] || !block.cells.is_empty() || list(block).is_some_and(|it| lists[it]);
            block.under.filter(|_| *is_taken).into_iter().for_each(|under| is_above[under] = true);
        }
    }

    /// The source with only what may bear on a script's claims, if that is much less than all of it.
    pub fn excerpt(&self, source: &Document, script: &Text) -> Option<Document> {
        // The first sentence often names what the rest is about.
        let mut is_taken = Vec::from_iter((0..self.sentences.len()).map(|at| at == 0));
        for claim in &script.sentences {
            let words = claim.clone().map(|at| script.form(at)).filter(|word| is_telling(word));
            self.look_up(&Vec::from_iter(words), &mut is_taken);
        }
        self.complete(&mut is_taken);
        let taken = Vec::from_iter(self.sentences.iter().zip(is_taken).filter(|it| it.1).map(|it| it.0));
        let [some, all]: [usize; 2] =
            [taken.iter().map(|it| it.words).sum(), self.sentences.iter().map(|it| it.words).sum()];
        (LEAST_GAIN * some < all).then(|| {
            let kept = Vec::from_iter(taken.iter().map(|it| it.chars.clone()));
            let Document { text, blocks, .. } = narrowed(&self.source.text, &self.source.blocks, &kept);
            Document { text, blocks, ..source.clone() }
        })
    }

    /// Puts the whole source into a record that was made with an excerpt.
    pub fn restore(&self, Comparison { a, b, summary, .. }: &mut Comparison) {
        let holding = |own: &Sentence| self.sentences.partition_point(|it| it.chars.start <= own.start).max(1) - 1;
        let in_whole = Vec::from_iter(a.sentences.iter().map(holding));
        a.predicates.iter_mut().for_each(|predicate| predicate.sentence = in_whole[predicate.sentence]);
        for sentence in &mut b.sentences {
            sentence.evidence.iter_mut().for_each(|at| *at = in_whole[*at]);
            sentence.evidence.dedup();
        }
        let length = |sentences: &[Sentence]| sentences.iter().map(|it| (it.end - it.start) as f64).sum::<f64>();
        let (analysed, places) = (length(&a.sentences), places(&self.source.text, &self.source.blocks));
        let sentence = |own: &Shelf| Sentence {
            place: places[own.block].clone(),
            skipped: Some(Skipped::Source),
            ..Sentence::unjudged(own.chars.start, own.chars.end, false)
        };
        a.sentences = self.sentences.iter().map(sentence).collect();
        (a.text, a.blocks) = (self.source.text.to_string(), self.source.blocks.to_vec());
        summary.a_supported = summary.a_supported.map(|it| rounded((it * analysed / length(&a.sentences)) as f32));
    }
}
