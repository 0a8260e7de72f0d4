//! What stands between the two lines of a wrap: a space, or nothing if it falls inside a word or an address.

use rustc_hash::FxHashSet;

use super::lines::{Line, text_of};
use super::pages::Page;
use super::sheet::Link;

const HYPHENS: [char; 3] = ['-', '‐', '\u{ad}'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Join {
    Space,
    Nothing,
    /// The hyphen at the line's end is no part of the word.
    LessHyphen,
    /// Only a dictionary can tell "con-firmed" from "well-known", so the break stays for the analysis.
    Undecided,
}

/// How a document breaks its lines.
pub(super) struct Habits {
    /// Its words, in lower case.
    words: FxHashSet<String>,
    /// Whether it breaks words that have no hyphen of their own.
    hyphenates: bool,
    /// Whether it draws the space at which a line wraps.
    draws_spaces: bool,
}

fn bare(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

/// The last word of a line and the first of the next, as spaces part them.
fn halves(line: &Line, next: &Line) -> (String, String) {
    let start = line.words.windows(2).rposition(|pair| pair[0].is_spaced_from(&pair[1])).map_or(0, |at| at + 1);
    let end =
        next.words.windows(2).position(|pair| pair[0].is_spaced_from(&pair[1])).map_or(next.words.len(), |at| at + 1);
    (text_of(&line.words[start..]), text_of(&next.words[..end]))
}

impl Habits {
    pub fn of(pages: &[Page]) -> Self {
        let wraps =
            || pages.iter().flat_map(|page| page.lines.windows(2)).filter(|pair| pair[1].starts_in_lower_case());
        let is_broken = |pair: &&[Line]| pair[0].last().text.ends_with(HYPHENS);
        let (all, broken) = (wraps().count(), wraps().filter(is_broken).count());
        let spaced = wraps().filter(|pair| pair[0].last().has_space).count();
        let distinct = FxHashSet::from_iter(
            pages.iter().flat_map(|page| &page.lines).flat_map(|line| &line.words).map(|word| &word.text),
        );
        let words = FxHashSet::from_iter(distinct.into_iter().map(|word| bare(word)));
        let is_known_whole = |pair: &[Line]| {
            let (first, second) = halves(&pair[0], &pair[1]);
            words.contains(&(bare(&first) + &bare(&second)))
        };
        let mended = wraps().filter(is_broken).filter(|pair| is_known_whole(pair)).count();
        // A short text gives too little to go by.
        let hyphenates = all < 30 || mended * 3 > broken || broken * 12 > all;
        Self { hyphenates, draws_spaces: spaced * 10 >= (all - broken) * 9 && spaced >= 3, words }
    }

    pub fn join(&self, line: &Line, next: &Line) -> Join {
        let (end, start) = (line.last(), next.first());
        let may_be_inside =
            end.link.is_some() || end.text.contains(['/', '.', '_', '—', '–']) || end.text.ends_with(HYPHENS);
        if !may_be_inside {
            return Join::Space;
        }
        let (first, second) = halves(line, next);
        let whole = format!("{first}{second}");
        let is_in_target = end.link == start.link
            && matches!(&end.link, Some(Link::Out(target)) if whole.contains(['/', '.']) && target.contains(whole.trim_matches(|c: char| !c.is_alphanumeric())));
        match first.strip_suffix(HYPHENS).filter(|stem| stem.ends_with(char::is_alphanumeric)) {
            _ if is_in_target => Join::Nothing,
            Some(_) if first.ends_with('\u{ad}') => Join::LessHyphen,
            Some(_) if self.draws_spaces && end.has_space => Join::Space,
            Some(stem) => self.at_hyphen(stem, &second),
            None if self.draws_spaces && end.has_space || first.chars().count() == 1 => Join::Space,
            None if first.ends_with(['/', '—', '–', '_']) && (self.draws_spaces || !first.contains("://")) => {
                Join::Nothing
            }
            None if first.contains("://")
                && second.starts_with(|c: char| !c.is_uppercase())
                && second.contains(['/', '_', '=']) =>
            {
                Join::Nothing
            }
            None => Join::Space,
        }
    }

    fn at_hyphen(&self, stem: &str, second: &str) -> Join {
        let is_known = |between: &str| self.words.contains(&bare(&format!("{stem}{between}{second}")));
        let is_plain = stem.ends_with(char::is_lowercase) && second.starts_with(char::is_lowercase);
        match () {
            () if is_known("-") => Join::Nothing,
            () if self.hyphenates && is_known("") && stem.ends_with(char::is_alphabetic) => Join::LessHyphen,
            () if ["and", "or"].contains(&second) => Join::Space,
            () if self.hyphenates && is_plain => Join::Undecided,
            () => Join::Nothing,
        }
    }
}
