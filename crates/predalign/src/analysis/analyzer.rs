//! Runs the encoder over texts: windows, batches, threads, and back to one analysis a text.

use std::ops::Range;

use predalign_nn::Workers;
use rustc_hash::FxHashMap;

use super::analysed::Analysis;
use super::encoder::{Batch, Encoded, Encoder};
use super::heads::{HeadScratch, Heads, Settings};
use super::pieces::{Pieces, Vocabulary};
use super::window::{ParsedWindow, Window};
use super::word::Pos;
use crate::blocks::{Segments, Structured};
use crate::error::Result;
use crate::lexicon::Lexicon;
use crate::models::{File, ModelFolder};
use crate::text::{self, Extent};

/// Large enough for the matrix kernels, and small enough for the cache. Tuned on the news crawl.
const BATCH_PIECES: usize = 256;

/// It is told each further share of the work that is done, from any thread, and its error ends the work.
pub(crate) type Advance<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);

pub(crate) struct Analyzer {
    vocabulary: Vocabulary,
    encoder: Encoder,
    heads: Heads,
}

/// A text that is split, but not yet analysed.
struct Split<'a> {
    text: &'a str,
    extents: Vec<Extent>,
    sentences: Vec<Range<usize>>,
    /// For each sentence, its first word after any dateline.
    openings: Vec<usize>,
    pieces: Pieces,
}

/// The words of one text that the encoder reads together.
struct Place {
    text: usize,
    sentence: usize,
    words: Range<usize>,
}

impl Place {
    fn window<'a>(&self, texts: &'a [Split<'_>]) -> Window<'a> {
        let (split, words) = (&texts[self.text], self.words.clone());
        Window { text: split.text, first: words.start, extents: &split.extents[words], sentence: self.sentence }
    }
}

impl Analyzer {
    pub fn load(folder: &ModelFolder, workers: Workers) -> Result<Self> {
        let (embeddings, store) = (folder.open(File::Embeddings)?, folder.open(File::Analyser)?);
        let settings: Settings = store.settings()?;
        let encoder = Encoder::load(&embeddings, &store, workers)?;
        store.require(
            (1..encoder.window().saturating_sub(2)).contains(&settings.word_pieces),
            "has a window too small for one word",
        )?;
        let vocabulary = Vocabulary::load(&embeddings, settings.word_pieces)?;
        Ok(Self { heads: Heads::load(&store, settings, encoder.width)?, vocabulary, encoder })
    }

    pub fn analyse(
        &self,
        texts: &[Structured<'_>],
        lexicon: &Lexicon,
        workers: Workers,
        advance: Advance<'_>,
    ) -> Result<Vec<Analysis>> {
        let segments = workers.map(texts, |text| text.segments(&|word| lexicon.knows_form(word)))?;
        self.analyse_segments(texts.iter().zip(segments).collect(), lexicon, workers, advance)
    }

    /// Analyses only some words and sentences of each text. Their offsets stay those of the whole.
    pub fn analyse_segments(
        &self,
        parts: Vec<(&Structured<'_>, Segments)>,
        lexicon: &Lexicon,
        workers: Workers,
        advance: Advance<'_>,
    ) -> Result<Vec<Analysis>> {
        let texts = Vec::from_iter(parts.iter().map(|(text, _)| *text));
        let split = workers
            .map_owned(parts, |(text, Segments { words, sentences })| self.split(&text.text, words, sentences))?;
        let mut analyses = self.read(&split, lexicon, workers, advance)?;
        analyses.iter_mut().zip(texts).for_each(|(analysis, text)| analysis.blocks = text.blocks.to_vec());
        Ok(analyses)
    }

    /// Gives a parse from elsewhere what it lacks, from the encoder's reading of its words.
    pub fn complete(&self, parse: &mut Analysis, lexicon: &Lexicon, workers: Workers) -> Result<()> {
        let extents = parse.words.iter().map(|word| word.extent.clone()).collect();
        let split = self.split(&parse.text, extents, parse.sentences.clone());
        for ours in self.read(&[split], lexicon, workers, &|_| Ok(()))? {
            parse.adopt(ours);
        }
        Ok(())
    }

    fn split<'a>(&self, text: &'a str, extents: Vec<Extent>, sentences: Vec<Range<usize>>) -> Split<'a> {
        let pieces = self.vocabulary.split(extents.iter().map(|extent| extent.of(text)));
        let opening = |sentence: &Range<usize>| {
            let own = &extents[sentence.clone()];
            let is_joined = |at: usize| own.get(at + 1).is_some_and(|next| next.bytes.start == own[at].bytes.end);
            sentence.start + text::dateline(own.iter().map(|extent| extent.of(text)), is_joined)
        };
        let openings = sentences.iter().map(opening).collect();
        Split { text, extents, sentences, openings, pieces }
    }

    /// A sentence in parts that fit the encoder, cut after punctuation where there is any.
    fn windows(&self, split: &Split<'_>, sentence: &Range<usize>) -> Vec<Range<usize>> {
        let room = self.encoder.window() - 2;
        let (mut windows, mut start) = (Vec::new(), sentence.start);
        while split.pieces.of(&(start..sentence.end)).len() > room {
            let ends = start + 1
                ..(start + 1..sentence.end)
                    .take_while(|&end| split.pieces.of(&(start..end)).len() <= room)
                    .last()
                    .unwrap_or(start + 1)
                    + 1;
            let strength = |&end: &usize| match split.extents[end - 1].of(split.text) {
                _ if 2 * (end - start) < ends.len() => 0,
                ";" | ":" | "." | "!" | "?" | "—" | "--" => 3,
                "," => 2,
                _ => 1,
            };
            let end = ends.clone().max_by_key(strength).unwrap_or(start + 1);
            windows.push(start..end);
            start = end;
        }
        windows.push(start..sentence.end);
        windows
    }

    fn read(
        &self,
        texts: &[Split<'_>],
        lexicon: &Lexicon,
        workers: Workers,
        advance: Advance<'_>,
    ) -> Result<Vec<Analysis>> {
        let mut places = Vec::new();
        for (text, split) in texts.iter().enumerate() {
            for (sentence, (words, &opening)) in split.sentences.iter().zip(&split.openings).enumerate() {
                // A dateline is read by itself, or it would be taken for the subject or for part of its name.
                let parts = [words.start..opening, opening..words.end].into_iter().filter(|part| !part.is_empty());
                let windows = parts.flat_map(|part| self.windows(split, &part));
                places.extend(windows.map(|words| Place { text, sentence, words }));
            }
        }
        let parts = self.read_distinct(texts, &places, lexicon, workers, advance)?;
        let mut by_text: Vec<(&Split<'_>, Vec<ParsedWindow>)> = texts.iter().map(|split| (split, Vec::new())).collect();
        places.iter().zip(parts).for_each(|(place, part)| by_text[place.text].1.push(part));
        Ok(workers.map_owned(by_text, |(split, parts)| join(split, parts))?)
    }

    /// A result for each place. Words that stand in several places, as in two versions of a text, are read once.
    fn read_distinct(
        &self,
        texts: &[Split<'_>],
        places: &[Place],
        lexicon: &Lexicon,
        workers: Workers,
        advance: Advance<'_>,
    ) -> Result<Vec<ParsedWindow>> {
        let mut first_with = FxHashMap::default();
        let first = |(at, place): (usize, &Place)| {
            let Window { text, extents, .. } = place.window(texts);
            *first_with.entry(Vec::from_iter(extents.iter().map(|extent| extent.of(text)))).or_insert(at)
        };
        let originals = Vec::from_iter(places.iter().enumerate().map(first));
        drop(first_with);
        let mut distinct = Vec::from_iter((0..places.len()).filter(|&at| originals[at] == at));
        // The longest go first, so that the threads finish together.
        let length = |&at: &usize| texts[places[at].text].pieces.of(&places[at].words).len() + 2;
        distinct.sort_by_key(|at| std::cmp::Reverse(length(at)));
        let limit = BATCH_PIECES.min(distinct.iter().map(length).sum::<usize>().div_ceil(workers.count()));
        let (mut batches, mut size) = (Vec::<Vec<&Place>>::new(), limit);
        for at in &distinct {
            match batches.last_mut().filter(|_| size < limit) {
                Some(batch) => batch.push(&places[*at]),
                None => {
                    batches.push(vec![&places[*at]]);
                    size = 0;
                }
            }
            size += length(at);
        }
        if batches.is_empty() {
            advance(1.0)?;
        }
        let read = workers.map_with(&batches, |scratch, batch| {
            advance(0.0)?;
            let parts = self.read_batch(texts, batch, lexicon, scratch);
            advance(1.0 / batches.len() as f64).map(|()| parts)
        })?;
        let read = read.into_iter().collect::<Result<Vec<_>>>()?;
        let mut parts = Vec::from_iter(places.iter().map(|_| ParsedWindow::default()));
        distinct.into_iter().zip(read.into_iter().flatten()).for_each(|(at, part)| parts[at] = part);
        for (at, &original) in originals.iter().enumerate().filter(|&(at, &original)| at != original) {
            parts[at] = parts[original].moved(places[original].words.start, &places[at].window(texts));
        }
        Ok(parts)
    }

    fn read_batch(
        &self,
        texts: &[Split<'_>],
        places: &[&Place],
        lexicon: &Lexicon,
        (encoded, scratch): &mut (Encoded, HeadScratch),
    ) -> Vec<ParsedWindow> {
        let mut batch = Batch::default();
        for Place { text, words, .. } in places {
            let (split, start) = (&texts[*text], batch.pieces.len());
            let place = |word: usize| start + 1 + split.pieces.starts[word] - split.pieces.starts[words.start];
            batch.words.push([start, start]);
            batch.words.extend(words.clone().map(|word| [place(word), place(word + 1) - 1]));
            batch.pieces.push(self.vocabulary.start);
            batch.pieces.extend_from_slice(split.pieces.of(words));
            batch.pieces.push(self.vocabulary.end);
            batch.sentences.push(start..batch.pieces.len());
        }
        self.encoder.encode(&batch, encoded);
        self.heads.read(&Vec::from_iter(places.iter().map(|place| place.window(texts))), encoded, lexicon, scratch)
    }
}

/// Joins a text's windows. A sentence's other parts hang from the root of the first after its dateline.
fn join(split: &Split<'_>, parts: Vec<ParsedWindow>) -> Analysis {
    let words = Vec::with_capacity(split.extents.len());
    let mut analysis =
        Analysis { text: split.text.into(), sentences: split.sentences.clone(), words, ..Analysis::default() };
    for part in parts {
        analysis.words.extend(part.words);
        analysis.frames.extend(part.frames);
        analysis.meanings.append(&part.meanings);
    }
    for (sentence, &opening) in split.sentences.iter().zip(&split.openings) {
        let root = (opening..sentence.end).find(|&at| analysis.words[at].head.is_none());
        for (at, word) in sentence.clone().zip(&mut analysis.words[sentence.clone()]) {
            word.is_dateline = at < opening;
            if word.head.is_none() && root != Some(at) {
                (word.head, word.relation) = (root, if word.pos == Pos::Punct { "punct" } else { "parataxis" }.into());
            }
        }
    }
    analysis.frames.retain(|frame| !analysis.words[frame.word].is_dateline);
    analysis.finish()
}
