//! Whether two texts are versions of one, or independent reports.

use rustc_hash::FxHashSet;

use super::version::key_of;
use crate::blocks::Structured;
use crate::records::{BlockKind, Both};
use crate::text::CharIndex;

/// Texts are versions if the longer has such a share of the shorter one's runs of so many words. News reports that
/// quote one statement or one agency stay below these.
const SHARES: [(usize, f32); 2] = [(4, 0.45), (2, 0.7)];
/// The same for short texts and for texts with lists and headings, which have less in common by chance.
const LOWER_SHARE: (usize, f32) = (2, 0.4);
const SHORT_WORDS: usize = 80;
const LEAST_STRUCTURE: usize = 4;
/// In a sentence or two, one edit breaks most runs.
const TINY_SHARE: (usize, f32) = (1, 0.4);
const TINY_WORDS: usize = 30;

/// All numbers count as one word, since a new price list may change every one.
fn words(text: &str) -> Vec<u64> {
    let key = |word: &str| {
        if word.contains(char::is_numeric) { 0 } else { key_of(word.chars().flat_map(char::to_lowercase)) }
    };
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(key).collect()
}

/// The lines that give a text its frame: its marked headings, its tables' headers and its metadata.
fn frame<'a>(text: &'a Structured<'_>) -> FxHashSet<&'a str> {
    let (chars, mut lines) = (CharIndex::new(&text.text), FxHashSet::default());
    for (at, block) in text.blocks.iter().enumerate() {
        let is_header =
            block.kind == BlockKind::Row && text.blocks.get(at + 1).is_some_and(|next| next.under == Some(at));
        if is_header || matches!(block.kind, BlockKind::Heading | BlockKind::Metadata) {
            let own = chars.slice(block.start..block.end).lines().filter(|line| line.contains(char::is_alphabetic));
            lines.extend(own.map(|line| line.trim_matches(['#', ' '])));
        }
    }
    lines
}

pub(crate) fn are_versions(texts: Both<&Structured<'_>>) -> bool {
    let [mut shorter, mut longer] = texts.map(|text| words(&text.text)).into();
    if shorter.len() > longer.len() {
        std::mem::swap(&mut shorter, &mut longer);
    }
    let shares = |(length, least): (usize, f32)| {
        let theirs = FxHashSet::from_iter(longer.windows(length));
        let shared = shorter.windows(length).filter(|run| theirs.contains(run)).count();
        shared > 0 && shared as f32 >= least * shorter.windows(length).len() as f32
    };
    let is_structured = |text: &&Structured<'_>| {
        text.blocks.iter().filter(|block| !matches!(block.kind, BlockKind::Paragraph | BlockKind::Margin)).count()
            >= LEAST_STRUCTURE
    };
    let share_frame = || {
        let Both { a, b } = texts.map(frame);
        let shared = a.intersection(&b).count();
        shared >= 2 && 2 * shared > a.len().min(b.len())
    };
    shorter.is_empty()
        || longer.len() <= 2
        || SHARES.into_iter().any(shares)
        || (longer.len() <= SHORT_WORDS || texts.iter().all(is_structured)) && shares(LOWER_SHARE)
        || longer.len() <= TINY_WORDS && shares(TINY_SHARE)
        || share_frame()
}
