//! What a model puts around its answer: its thoughts, and fences.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::blocks::Structured;
use crate::records::BlockKind;
use crate::text::{CharIndex, among};

/// Some templates put the opening tag in the prompt, so that the answer has only the closing one.
static THOUGHT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<think>.*?</think>|<thinking>.*?</thinking>|<reasoning>.*?</reasoning>|\A.*?\n</think>")
        .expect("the pattern is fixed")
});

/// A text with spaces in place of some code points, so that all else keeps its place.
pub(super) fn blanked(text: &str, stretches: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut letters = Vec::from_iter(text.chars());
    for stretch in stretches {
        let blanks = letters.iter_mut().take(stretch.end).skip(stretch.start);
        blanks.filter(|letter| **letter != '\n').for_each(|letter| *letter = ' ');
    }
    String::from_iter(letters)
}

/// The code points of each block of thoughts. A text that has nothing else is its own answer.
pub(super) fn thoughts(text: &str) -> Vec<Range<usize>> {
    if !text.contains("</") || THOUGHT.split(text).all(|rest| rest.trim().is_empty()) {
        return Vec::new();
    }
    let chars = CharIndex::new(text);
    THOUGHT.find_iter(text).map(|found| chars.at(found.start())..chars.at(found.end())).collect()
}

fn is_program(line: &str) -> bool {
    let line = line.trim();
    line.contains(['=', '{', '}', '\\'])
        || line.contains(" --")
        || line.ends_with(';')
        || line.starts_with(['$', '/', '<'])
        || line.match_indices('(').any(|(at, _)| line[..at].ends_with(char::is_alphanumeric))
}

/// The code points of the fences that hold text or data, and no program.
pub(super) fn fences_around_text(text: &Structured<'_>) -> Vec<Range<usize>> {
    let (chars, mut fences) = (CharIndex::new(&text.text), Vec::new());
    for block in text.blocks.iter().filter(|block| block.kind == BlockKind::Code) {
        let (opening, body) = chars.slice(block.start..block.end).split_once('\n').unwrap_or_default();
        let language = opening.trim_start_matches(['`', '~']).trim();
        let is_whole = text.blocks.len() == 1;
        let has_sentence = body.lines().any(|line| line.trim_end().ends_with('.') && !is_program(line));
        let is_text = match language {
            _ if among(language, "text txt plaintext markdown md") => true,
            _ if among(language, "json jsonl csv yaml") => is_whole,
            "" => is_whole || has_sentence,
            _ => is_whole && has_sentence,
        };
        if is_text {
            fences.extend(block.marks.iter().cloned());
        }
    }
    fences
}
