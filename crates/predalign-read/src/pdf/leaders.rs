//! Rows of dots that lead the eye across a line, and the page numbers of a table of contents.

use super::lines::{Line, Word, text_of};
use super::pages::Page;
use super::sheet::Link;

/// So many dots make a leader.
const LEAST_DOTS: usize = 4;
/// A table of contents has ended after so many lines that are no entries.
const MOST_BETWEEN: usize = 3;

fn is_dots(word: &Word) -> bool {
    word.text.chars().all(|c| matches!(c, '.' | '·' | '…'))
}

/// Removes the leaders that have words on both sides. Dots at a line's end are a blank to fill in, and stay.
fn remove_dots(line: &mut Line) {
    if !line.words.iter().any(|word| word.text.ends_with("..") || is_dots(word)) {
        return;
    }
    let mut kept: Vec<Word> = Vec::new();
    let mut words = std::mem::take(&mut line.words).into_iter().peekable();
    while let Some(mut word) = words.next() {
        let dots = Vec::from_iter(std::iter::from_fn(|| words.next_if(is_dots)));
        let own = word.text.len() - word.text.trim_end_matches('.').len();
        let count = own + dots.iter().map(|dots| dots.text.chars().count()).sum::<usize>();
        // An ellipsis after a full stop has four dots too, but is not as long.
        let is_long = count > LEAST_DOTS || dots.last().is_some_and(|last| last.right - word.right > 3.0 * word.size);
        if count >= LEAST_DOTS && is_long && own < word.text.len() && words.peek().is_some() {
            word.text.truncate(word.text.len() - if own > 1 { own } else { 0 });
            kept.push(Word { has_leader: true, has_space: true, ..word });
        } else {
            kept.push(word);
            kept.extend(dots);
        }
    }
    line.words = kept;
}

/// The page that a line ends by naming, after a leader or a wide gap. Roman numbers count as 0.
fn named_page(line: &Line, pages: usize) -> Option<usize> {
    let [.., before, number] = &line.words[..] else { return None };
    let is_roman = number.text.chars().all(|c| "ivx".contains(c));
    let is_apart = before.has_leader || number.left - before.right > 2.0 * number.size;
    number.text.parse().ok().or(is_roman.then_some(0)).filter(|&page| is_apart && page <= pages)
}

fn is_title_of_contents(line: &Line) -> bool {
    line.words.len() <= 3 && ["contents", "table of contents"].contains(&&*text_of(&line.words).to_lowercase())
}

/// A number goes only if it surely names a page: it is a link within the document, or it stands under "Contents" and is no
/// less than the one before it.
pub(super) fn remove(pages: &mut [Page]) {
    let (count, mut since_contents, mut last_named) = (pages.len(), usize::MAX, 0);
    for line in pages.iter_mut().flat_map(|page| &mut page.lines) {
        remove_dots(line);
        since_contents = since_contents.saturating_add(1);
        if is_title_of_contents(line) {
            (since_contents, last_named) = (0, 0);
        } else if let Some(page) = named_page(line, count) {
            let is_in_contents = since_contents <= MOST_BETWEEN + 1 && page >= last_named;
            if is_in_contents {
                (since_contents, last_named) = (0, page);
            }
            if is_in_contents || line.last().link == Some(Link::Within) && line.words.iter().any(|word| word.has_leader)
            {
                line.words.pop();
                line.words.last_mut().into_iter().for_each(|word| word.has_leader = true);
            }
        }
    }
}
