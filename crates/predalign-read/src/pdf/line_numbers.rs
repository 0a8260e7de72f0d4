//! The numbers that bills, pleadings and manuscripts have beside their lines.

use super::lines::{Line, Word};
use super::pages::Page;

/// Every line has a number, or every fifth or tenth.
const STEPS: [u32; 3] = [1, 5, 10];

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

/// The number that stands apart at one end of a line.
fn number_of(line: &Line, side: Side) -> Option<(u32, &Word)> {
    let (word, gap) = match side {
        Side::Left => (line.first(), line.gap(1)),
        Side::Right => (line.last(), line.gap(line.words.len() - 1)),
    };
    Some((word.text.parse().ok()?, word)).filter(|_| gap.is_none_or(|gap| gap > 0.6))
}

/// The lines that have numbers in a series, in a strip of the page that holds nothing else.
fn series(lines: &[Line], side: Side) -> Option<Vec<usize>> {
    let numbered = Vec::from_iter(lines.iter().enumerate().filter_map(|(at, line)| Some((at, number_of(line, side)?))));
    let (_, (_, middle)) = *numbered.get(numbered.len() / 2)?;
    let is_in_strip =
        |word: &Word| word.left < middle.right + word.size / 2.0 && word.right > middle.left - word.size / 2.0;
    let numbered = Vec::from_iter(numbered.into_iter().filter(|(_, (_, word))| is_in_strip(word)));
    let [(first, (one, _)), (_, (two, _)), .., (last, _)] = numbered[..] else { return None };
    let step = two.checked_sub(one).filter(|step| STEPS.contains(step))?;
    let is_series = numbered.windows(2).all(|pair| pair[1].1.0.checked_sub(pair[0].1.0) == Some(step));
    let in_strip = lines[first..=last].iter().flat_map(|line| &line.words).filter(|word| is_in_strip(word)).count();
    (is_series && in_strip == numbered.len()).then(|| numbered.iter().map(|(at, _)| *at).collect())
}

/// Clauses and a table's rows are numbered in series too, but their numbers never stand in the middle of a sentence.
fn numbers_lines(lines: &[Line], numbered: &[usize], side: Side) -> bool {
    let text = |at: usize| match (side, &lines[at].words) {
        (Side::Left, words) => &words[1..],
        (Side::Right, words) => &words[..words.len() - 1],
    };
    let is_inside_sentence = |&&at: &&usize| {
        let words = text(at);
        words.len() >= 4 && words[0].text.starts_with(char::is_lowercase) && lines[at].pieces().len() <= 2
    };
    let opens_sentence = |&at: &usize| text(at).first().is_some_and(|word| word.text.starts_with(char::is_uppercase));
    let inside = numbered.iter().filter(is_inside_sentence).count();
    let alone = numbered.iter().filter(|&&at| text(at).is_empty()).count();
    // A list that is all in lower case has no sentences to be inside.
    let is_prose = numbered.iter().any(opens_sentence) || numbered[1] - numbered[0] > 2 || numbered.len() >= 20;
    is_prose && inside >= 2 && inside * 6 >= numbered.len() - alone
        || numbered.len() >= 20 && alone * 4 >= numbered.len()
}

/// The numbers of a page that has too few to tell by: those in the strip that other pages have theirs in.
fn in_strip(lines: &[Line], side: Side, (left, right): (f32, f32)) -> Vec<usize> {
    let is_numbered =
        |&at: &usize| number_of(&lines[at], side).is_some_and(|(_, word)| word.left < right && word.right > left);
    (0..lines.len()).filter(is_numbered).collect()
}

pub(super) fn remove(pages: &mut [Page]) {
    for side in [Side::Left, Side::Right] {
        let of_page =
            |page: &Page| series(&page.lines, side).filter(|numbered| numbers_lines(&page.lines, numbered, side));
        let found = Vec::from_iter(pages.iter().map(of_page));
        let strip_of = |(page, numbered): (&Page, &Option<Vec<usize>>)| {
            number_of(&page.lines[*numbered.as_ref()?.last()?], side).map(|(_, word)| (word.left, word.right))
        };
        let is_habit = found.iter().flatten().count() * 3 >= pages.len();
        let strip = pages.iter().zip(&found).find_map(strip_of).filter(|_| is_habit);
        for (Page { lines, .. }, numbered) in pages.iter_mut().zip(found) {
            for at in numbered.or_else(|| Some(in_strip(lines, side, strip?))).unwrap_or_default() {
                let words = &mut lines[at].words;
                words.remove(if matches!(side, Side::Left) { 0 } else { words.len() - 1 });
            }
            lines.retain(|line| !line.words.is_empty());
        }
    }
}
