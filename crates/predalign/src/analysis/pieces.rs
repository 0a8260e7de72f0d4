//! Words to the encoder's pieces. `training/recipe/pieces.py` does the same for training.

use std::ops::Range;

use predalign_nn::{Store, Strings};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::error::Result;
use crate::text::{clean, is_invisible};

/// WordPiece gives up on a longer run of letters.
const LONGEST_RUN: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub id: u32,
    pub case: u8,
}

pub(super) struct Vocabulary {
    pieces: Strings,
    unknown: u32,
    pub start: Piece,
    pub end: Piece,
    word_pieces: usize,
}

/// The pieces of a text's words.
#[derive(Default)]
pub(super) struct Pieces {
    pub all: Vec<Piece>,
    /// Where each word's pieces start, and where the last one's end.
    pub starts: Vec<usize>,
}

impl Pieces {
    pub fn of(&self, words: &Range<usize>) -> &[Piece] {
        &self.all[self.starts[words.start]..self.starts[words.end]]
    }
}

/// 0 for no letters of either case, then lower, capitalised, upper and mixed.
fn letter_case(word: &str) -> u8 {
    let (upper, lower) = (word.chars().filter(|c| c.is_uppercase()).count(), word.contains(char::is_lowercase));
    match upper {
        0 => u8::from(lower),
        1 if word.starts_with(char::is_uppercase) => 2,
        _ => 3 + u8::from(lower),
    }
}

fn stands_alone(c: char) -> bool {
    let is_han = matches!(c, '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{2fa1f}');
    c.is_ascii_punctuation()
        || is_han
        || (!c.is_ascii() && c.general_category_group() == GeneralCategoryGroup::Punctuation)
}

/// Lower case, with plain quotes and with no accents or invisible characters.
fn normalise(word: &str, plain: &mut String) {
    plain.clear();
    if word.is_ascii() {
        plain.extend(word.chars().filter(|c| !c.is_control()).map(|c| c.to_ascii_lowercase()));
    } else {
        let kept = word.nfd().filter(|&c| {
            !is_invisible(c) && c != '\u{fffd}' && c.general_category() != GeneralCategory::NonspacingMark
        });
        plain.extend(kept.flat_map(char::to_lowercase).map(|c| match c {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            _ => c,
        }));
    }
    let spelled = match plain.as_str() {
        "``" | "''" if word.is_ascii() => "\"",
        "`" => "'",
        "-lrb-" => "(",
        "-rrb-" => ")",
        "-lsb-" => "[",
        "-rsb-" => "]",
        _ => return,
    };
    spelled.clone_into(plain);
}

impl Vocabulary {
    pub fn load(store: &Store, word_pieces: usize) -> Result<Self> {
        let pieces = store.strings("pieces")?;
        let mark = |name| {
            pieces
                .find(name)
                .map(|id| Piece { id: id as u32, case: 0 })
                .ok_or_else(|| store.error(format!("has no piece {name}")))
        };
        Ok(Self { unknown: mark("[UNK]")?.id, start: mark("[CLS]")?, end: mark("[SEP]")?, pieces, word_pieces })
    }

    /// Every word gets at least one piece. A very long word is represented by its first pieces and its last.
    pub fn split<'a>(&self, words: impl Iterator<Item = &'a str>) -> Pieces {
        let mut pieces = Pieces { all: Vec::new(), starts: vec![0] };
        let (mut plain, mut probe, mut ids) = (String::new(), String::new(), Vec::new());
        for word in words {
            normalise(&clean(word), &mut plain);
            ids.clear();
            let mut rest = plain.as_str();
            while let Some(first) = rest.chars().next() {
                let length =
                    if stands_alone(first) { first.len_utf8() } else { rest.find(stands_alone).unwrap_or(rest.len()) };
                self.split_run(&rest[..length], &mut probe, &mut ids);
                rest = &rest[length..];
            }
            if ids.is_empty() {
                ids.push(self.unknown);
            } else if ids.len() > self.word_pieces {
                ids.drain(self.word_pieces - 1..ids.len() - 1);
            }
            let case = letter_case(word);
            pieces.all.extend(ids.iter().map(|&id| Piece { id, case }));
            pieces.starts.push(pieces.all.len());
        }
        pieces
    }

    /// Takes the longest known piece again and again; if none fits, the whole run is unknown.
    fn split_run(&self, run: &str, probe: &mut String, ids: &mut Vec<u32>) {
        let (before, mut rest) = (ids.len(), run);
        while !rest.is_empty() && run.len() <= LONGEST_RUN {
            probe.clear();
            probe.push_str(if rest.len() < run.len() { "##" } else { "" });
            let marked = probe.len();
            probe.push_str(rest);
            let mut ends = (marked + 1..=probe.len()).rev().filter(|&end| probe.is_char_boundary(end));
            let Some((id, end)) = ends.find_map(|end| Some((self.pieces.find(&probe[..end])?, end))) else { break };
            ids.push(id as u32);
            rest = &rest[end - marked..];
        }
        if !rest.is_empty() {
            ids.truncate(before);
            ids.push(self.unknown);
        }
    }
}
