//! Text to the reader's pieces, by a unigram model: a word is split so that its pieces' scores have the highest sum.

use std::ops::Range;

use predalign_nn::{Array, Store, Strings};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::error::Result;

/// The most characters in a piece.
const LONGEST: usize = 16;
const UNKNOWN_SCORE: f32 = -30.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Piece {
    pub number: usize,
    pub bytes: Range<usize>,
}

pub(super) struct Vocabulary {
    pieces: Strings,
    scores: Array<f32>,
    pub start: usize,
    pub end: usize,
    unknown: usize,
}

fn plain(written: char) -> impl Iterator<Item = char> {
    let is_shown = !matches!(written.general_category(), GeneralCategory::Format | GeneralCategory::Control);
    written.nfkc().filter(move |_| is_shown).map(|c| match c {
        '‘' | '’' | '`' => '\'',
        '“' | '”' => '"',
        '‐' | '‑' | '−' => '-',
        _ => c,
    })
}

impl Vocabulary {
    pub fn load(store: &Store) -> Result<Self> {
        let pieces = store.strings("pieces")?;
        let mark = |name: &str| pieces.find(name).ok_or_else(|| store.error(format!("lacks the piece {name}")));
        let (start, end, unknown) = (mark("[CLS]")?, mark("[SEP]")?, mark("[UNK]")?);
        Ok(Self { scores: store.sized("scores", pieces.len())?, pieces, start, end, unknown })
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    fn split(&self, word: &str, offset: usize, found: &mut Vec<Piece>) {
        // For each letter: where it starts among the letters, and the bytes of the word that it comes from.
        let (mut letters, mut places) = (String::from('▁'), vec![(0, offset..offset)]);
        for (at, written) in word.char_indices() {
            for letter in plain(written) {
                places.push((letters.len(), offset + at..offset + at + written.len_utf8()));
                letters.push(letter);
            }
        }
        let mut best = vec![(0.0, 0, self.unknown)];
        for end in 1..=places.len() {
            let until = places.get(end).map_or(letters.len(), |place| place.0);
            let known = (end.saturating_sub(LONGEST)..end).filter_map(|start| {
                let number = self.pieces.find(&letters[places[start].0..until])?;
                let is_mark = [self.start, self.end, self.unknown].contains(&number);
                (!is_mark).then(|| (best[start].0 + self.scores[number], start, number))
            });
            let unknown = (best[end - 1].0 + UNKNOWN_SCORE, end - 1, self.unknown);
            best.push(known.fold(unknown, |kept, option| if option.0 > kept.0 { option } else { kept }));
        }
        let (first, mut end) = (found.len(), if places.len() > 1 { places.len() } else { 0 });
        while end > 0 {
            let (_, start, number) = best[end];
            found.push(Piece { number, bytes: places[start].1.start..places[end - 1].1.end });
            end = start;
        }
        found[first..].reverse();
    }

    pub fn encode(&self, text: &str) -> Vec<Piece> {
        let (mut found, mut offset) = (Vec::new(), 0);
        for word in text.split_inclusive(char::is_whitespace) {
            self.split(word.trim_end(), offset, &mut found);
            offset += word.len();
        }
        found
    }
}
