//! The numbers that Word shows before paragraphs (ECMA-376, part 1, section 17.9).

use std::collections::{HashMap, HashSet};

use super::styles::Styles;
use super::symbols::Font;
use super::xml::Node;
use crate::numerals::{repeated_letter, roman};

const LEVELS: usize = 9;
const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                     sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
/// How the last word of a number changes when it gives a rank.
const RANKS: [(&str, &str); 8] = [
    ("one", "first"),
    ("two", "second"),
    ("three", "third"),
    ("ve", "fth"),
    ("eight", "eighth"),
    ("nine", "ninth"),
    ("y", "ieth"),
    ("", "th"),
];

fn in_words(number: i64) -> Option<String> {
    let word = |words: &'static str, index: i64| words.split(' ').nth(usize::try_from(index).ok()?);
    Some(match number {
        ..20 => word(UNITS, number)?.into(),
        _ if number % 10 == 0 => word(TENS, number / 10 - 2)?.into(),
        _ => format!("{}-{}", word(TENS, number / 10 - 2)?, word(UNITS, number % 10)?),
    })
}

fn as_rank(words: &str) -> Option<String> {
    RANKS.iter().find_map(|(ending, rank)| Some(format!("{}{rank}", words.strip_suffix(ending)?)))
}

/// A number in one of Word's formats. Those of other scripts are given in digits.
pub(super) fn numeral(number: i64, format: &str) -> String {
    let capitalised = |words: String| words[..1].to_uppercase() + &words[1..];
    let written = match format {
        "none" | "bullet" => Some(String::new()),
        "lowerLetter" => Some(repeated_letter(number)),
        "upperLetter" => Some(repeated_letter(number).to_uppercase()),
        "lowerRoman" => Some(roman(number)),
        "upperRoman" => Some(roman(number).to_uppercase()),
        "decimalZero" => Some(format!("{number:02}")),
        "cardinalText" => in_words(number).map(capitalised),
        "ordinalText" => in_words(number).as_deref().and_then(as_rank).map(capitalised),
        "ordinal" => in_words(number % 100)
            .as_deref()
            .and_then(as_rank)
            .map(|rank| format!("{number}{}", &rank[rank.len() - 2..])),
        _ => None,
    };
    written.unwrap_or_else(|| number.to_string())
}

/// What stands before a paragraph of a list.
pub(super) enum Marker {
    Label(String),
    Bullet,
    TickBox(char),
    /// The paragraph is only indented, as the second one of an item is.
    Nothing,
}

#[derive(Default)]
struct Level {
    start: i64,
    format: String,
    /// Such as "%1.%2", with the numbers of the first and second levels.
    pattern: String,
    /// Whether all its numbers are in digits, as in "4.1" under "IV".
    is_legal: bool,
    /// It starts again after a paragraph of any level below this one.
    restarts_after: Option<usize>,
    style: Option<String>,
}

impl Level {
    fn new(node: &Node) -> Self {
        let font = node.find("rFonts").and_then(|fonts| fonts.attribute("ascii")).map_or(Font::Text, Font::named);
        let format = node.find("numFmt").and_then(|format| format.attribute("val")).unwrap_or("decimal");
        let font = if format == "bullet" { font } else { Font::Text };
        Self {
            start: node.number("start").unwrap_or(0),
            format: format.into(),
            pattern: node.value("lvlText").unwrap_or("").chars().map(|c| font.sign(c)).collect(),
            is_legal: node.switch("isLgl") == Some(true),
            restarts_after: node.number("lvlRestart"),
            style: node.value("pStyle").map(Into::into),
        }
    }
}

/// A list is a definition with some changes. Lists of one definition count together.
#[derive(Default)]
struct List {
    definition: u32,
    levels: HashMap<usize, Level>,
    starts: HashMap<usize, i64>,
}

#[derive(Default)]
pub(super) struct Numbering {
    lists: HashMap<u32, List>,
    definitions: HashMap<u32, HashMap<usize, Level>>,
    /// The last number of each level of each definition.
    counts: HashMap<u32, [Option<i64>; LEVELS]>,
    /// The levels of lists that have had a paragraph.
    begun: HashSet<(u32, usize)>,
}

fn numbered<T: std::str::FromStr>(node: &Node, attribute: &str) -> Option<T> {
    node.attribute(attribute)?.parse().ok()
}

impl Numbering {
    pub fn new(part: &Node, styles: &Styles) -> Self {
        let (mut numbering, mut borrowed) = (Self::default(), HashMap::new());
        for node in part.all("num") {
            let mut list = List { definition: node.number("abstractNumId").unwrap_or(0), ..List::default() };
            for change in node.all("lvlOverride") {
                let level = numbered(change, "ilvl").unwrap_or(0);
                list.levels.extend(change.child("lvl").map(|own| (level, Level::new(own))));
                list.starts.extend(change.number("startOverride").map(|start| (level, start)));
            }
            numbering.lists.insert(numbered(node, "numId").unwrap_or(0), list);
        }
        for node in part.all("abstractNum") {
            let id = numbered(node, "abstractNumId").unwrap_or(0);
            let levels = node.all("lvl").map(|level| (numbered(level, "ilvl").unwrap_or(0), Level::new(level)));
            numbering.definitions.insert(id, levels.collect());
            // A definition may only name a style, whose list has the real one.
            let lender = node.value("numStyleLink").and_then(|style| numbering.lists.get(&styles.get(style).list?));
            borrowed.extend(lender.map(|list| (id, list.definition)));
        }
        for list in numbering.lists.values_mut() {
            list.definition = borrowed.get(&list.definition).copied().unwrap_or(list.definition);
        }
        numbering
    }

    fn level(&self, list: u32, level: usize) -> Option<&Level> {
        let list = self.lists.get(&list)?;
        list.levels.get(&level).or_else(|| self.definitions.get(&list.definition)?.get(&level))
    }

    /// The level of a list that belongs to a style.
    pub fn level_of_style(&self, list: u32, style: &str) -> Option<usize> {
        (0..LEVELS).find(|&level| self.level(list, level).is_some_and(|own| own.style.as_deref() == Some(style)))
    }

    /// Counts a paragraph, and gives the numbers of all the levels.
    fn count(&mut self, id: u32, level: usize) -> Option<[Option<i64>; LEVELS]> {
        let list = self.lists.get(&id)?;
        let start = |level: usize| list.starts.get(&level).copied().or(self.level(id, level).map(|own| own.start));
        let mut counts = self.counts.get(&list.definition).copied().unwrap_or_default();
        for (other, count) in counts.iter_mut().enumerate() {
            let restarts =
                || self.level(id, other).and_then(|own| own.restarts_after).is_none_or(|after| level < after);
            let is_set_anew = list.starts.contains_key(&other) && !self.begun.contains(&(id, other));
            *count = match *count {
                _ if other > level => count.filter(|_| !restarts()),
                Some(last) if other == level && !is_set_anew => Some(last.saturating_add(1)),
                Some(last) if other < level => Some(last),
                _ => start(other),
            };
        }
        self.counts.insert(list.definition, counts);
        self.begun.insert((id, level));
        Some(counts)
    }

    /// Counts a paragraph of a list, and gives what stands before it. None if there is no such list.
    pub fn next(&mut self, list: u32, level: usize) -> Option<Marker> {
        self.level(list, level).filter(|_| level < LEVELS)?;
        let (counts, own) = (self.count(list, level)?, self.level(list, level)?);
        let mut label = own.pattern.trim().to_owned();
        for (at, count) in counts.iter().enumerate() {
            let format = self.level(list, at).map_or("decimal", |level| &level.format);
            let format = if own.is_legal && format != "decimalZero" { "decimal" } else { format };
            label = label.replacen(
                &format!("%{}", at + 1),
                &count.map(|count| numeral(count, format)).unwrap_or_default(),
                2,
            );
        }
        Some(match label.chars().next() {
            None => Marker::Nothing,
            Some(sign @ ('☐' | '☑' | '☒')) => Marker::TickBox(sign),
            Some(_) if own.format == "bullet" => Marker::Bullet,
            Some(_) => Marker::Label(label),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_in_words_and_as_ranks() {
        let written = |format| [1, 12, 20, 23, 111].map(|number| numeral(number, format));
        assert_eq!(written("cardinalText"), ["One", "Twelve", "Twenty", "Twenty-three", "111"]);
        assert_eq!(written("ordinalText"), ["First", "Twelfth", "Twentieth", "Twenty-third", "111"]);
        assert_eq!(written("ordinal"), ["1st", "12th", "20th", "23rd", "111th"]);
    }
}
