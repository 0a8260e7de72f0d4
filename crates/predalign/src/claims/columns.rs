//! Checks "the most" and "the only" against a table's column.

use std::ops::Range;

use super::sums::{Reckoning, Worked};
use super::tables::{Series, peers, series};
use crate::analysis::Pos;
use crate::text::{among, lower_words};

const HIGHEST: &str = "most highest largest biggest greatest longest heaviest dearest priciest";
const LOWEST: &str = "least fewest lowest smallest shortest lightest cheapest";
/// The columns that a word names by itself.
const IMPLIED: [(&str, &str); 3] = [
    ("cheapest dearest priciest expensive", "price cost fee rate rent fare"),
    ("longest shortest", "length duration distance time"),
    ("heaviest lightest", "weight mass"),
];
/// After "the cheapest plan", these narrow the field, so that the whole column does not decide.
const NARROWING: &str = "with that which who among of in under over for apart except after besides";
/// The column is named within so many words after "most" or "only".
const REACH: usize = 6;

pub(super) enum Ruling {
    Right(Worked),
    /// The words of the claim, and those of the cell that belies them.
    Wrong {
        words: Range<usize>,
        cell: Range<usize>,
        shown: String,
    },
}

impl Reckoning<'_> {
    /// The words after one, up to the end of its clause.
    fn after(&self, word: usize) -> Range<usize> {
        let is_end =
            |&at: &usize| matches!(self.script.words[at].pos, Pos::Punct | Pos::Cconj) && self.script.form(at) != "-";
        word + 1..(word + 1..self.words.end).take(REACH).find(is_end).unwrap_or(self.words.end.min(word + 1 + REACH))
    }

    /// How many words of a series' name are said with a word.
    fn naming(&self, word: usize, series: &Series) -> usize {
        let said = word..self.after(word).end;
        let is_said = |name: &String| {
            let is_same = |at: usize| {
                [self.script.form(at), &self.script.words[at].lemma].iter().any(|own| {
                    own.trim_end_matches('s').eq_ignore_ascii_case(name.trim_end_matches('s'))
                        && self.script.carries_meaning(at)
                })
            };
            let is_implied = |at: usize| {
                IMPLIED.iter().any(|(words, names)| among(self.script.form(at), words) && among(name, names))
            };
            said.clone().any(|at| is_same(at) || is_implied(at))
        };
        lower_words(&series.name).filter(is_said).count()
    }

    /// The cell of the thing that is named last before a word, or else first after it.
    fn subject(&self, word: usize, series: &Series) -> Option<usize> {
        let [before, after] = [self.words.start..word, word..self.words.end]
            .map(|words| format!(" {} ", self.script.typed(&words).0.to_lowercase()));
        let places = |text: &str, key: &str| {
            let is_whole = |&(at, _): &(usize, &str)| {
                !text[..at].ends_with(char::is_alphanumeric)
                    && !text[at + key.len()..].starts_with(char::is_alphanumeric)
            };
            Vec::from_iter(text.match_indices(key).filter(is_whole).map(|(at, _)| at))
        };
        let keys = Vec::from_iter(
            series.cells.iter().map(|(key, _)| key.to_lowercase()).enumerate().filter(|it| !it.1.is_empty()),
        );
        let last_before = keys
            .iter()
            .filter_map(|(cell, key)| Some((places(&before, key).pop()? + key.len(), key.len(), *cell)))
            .max();
        let first_after = || keys.iter().filter_map(|(cell, key)| Some((*places(&after, key).first()?, *cell))).min();
        last_before.map(|(.., cell)| cell).or_else(|| Some(first_after()?.1))
    }

    fn right(&self, word: usize, series: &Series, own: usize, shown: String) -> Ruling {
        let (key, cell) = &series.cells[own];
        let said = self.script.typed(&(word..self.after(word).end)).0;
        let offered = format!("{shown}, so the {said} is {key}.");
        Ruling::Right(Worked {
            offered,
            shown,
            words: word..self.after(word).end,
            sentences: vec![self.source.words[cell.start].sentence],
        })
    }

    fn extreme(&self, word: usize, series: &Series, own: usize) -> Option<Ruling> {
        let size = |(_, cell): &(String, Range<usize>)| self.source.values_in(cell).first()?.size();
        let sizes = Option::<Vec<f64>>::from_iter(series.cells.iter().map(size))?;
        let is_cheap =
            self.after(word).next().is_some_and(|next| among(self.script.form(next), "affordable economical"));
        let (sign, name) =
            if among(self.script.form(word), HIGHEST) != is_cheap { (1.0, "highest") } else { (-1.0, "lowest") };
        let best = (0..sizes.len()).max_by(|&x, &y| (sign * sizes[x]).total_cmp(&(sign * sizes[y])))?;
        let best = if sizes[best] == sizes[own] { own } else { best };
        let (key, cell) = &series.cells[best];
        let shown = format!("{key} has the {name} {} of all ({})", series.name, self.source.typed(cell).0);
        let is_narrowed = self.after(word).any(|at| among(self.script.form(at), NARROWING))
            || self.words.clone().take_while(|&at| at < word).any(|at| among(self.script.form(at), "among of not n't"));
        match () {
            () if best == own => Some(self.right(word, series, own, shown)),
            () if is_narrowed => None,
            () => Some(Ruling::Wrong { words: word..word + 1, cell: cell.clone(), shown }),
        }
    }

    /// Only a column of words, such as "yes" and "no", can show that a thing is alone in something.
    fn alone(&self, word: usize, series: &Series, own: usize) -> Option<Ruling> {
        let written = |at: usize| self.source.typed(&series.cells[at].1).0;
        if series.cells[own].1.is_empty() || !self.source.values_in(&series.cells[own].1).is_empty() {
            return None;
        }
        let (key, name, value) = (&series.cells[own].0, &series.name, written(own));
        Some(match (0..series.cells.len()).find(|&at| at != own && written(at).eq_ignore_ascii_case(&value)) {
            Some(other) => {
                let (also, cell) = series.cells[other].clone();
                Ruling::Wrong { words: word..word + 1, cell, shown: format!("{also} has {name}: {value} too") }
            }
            None => self.right(word, series, own, format!("Only {key} has {name}: {value}")),
        })
    }

    fn ruling(&self, word: usize, all: &[Series]) -> Option<Ruling> {
        let namings = Vec::from_iter(all.iter().map(|series| self.naming(word, series)));
        let most = *namings.iter().max().filter(|&&most| most > 0)?;
        let [series] = Vec::from_iter(all.iter().zip(namings).filter(|it| it.1 == most).map(|it| it.0))[..] else {
            return None;
        };
        let own = self.subject(word, series)?;
        if among(self.script.form(word), "only") {
            self.alone(word, series, own)
        } else {
            self.extreme(word, series, own)
        }
    }

    /// A ruling on each "most" or "only" whose column and row are plainly named.
    pub fn rulings(&self) -> Vec<Ruling> {
        let is_ranking = |&at: &usize| {
            let (form, before) =
                (self.script.form(at), if at > self.words.start { self.script.form(at - 1) } else { "" });
            let is_bound = among(before, "at second third next -");
            (among(form, HIGHEST) || among(form, LOWEST)) && !is_bound || among(form, "only") && among(before, "the ")
        };
        let words = Vec::from_iter(self.words.clone().filter(is_ranking));
        let tables = self.evidence.iter().filter(|_| !words.is_empty()).map(|&at| peers(self.source, at));
        let Some(rows) = tables.into_iter().find(|rows| !rows.is_empty()) else { return Vec::new() };
        let [columns, turned] = series(self.source, &rows);
        words
            .into_iter()
            .filter_map(|word| self.ruling(word, &columns).or_else(|| self.ruling(word, &turned)))
            .collect()
    }
}
