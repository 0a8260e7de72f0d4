//! The citations in an answer, and the sources that they name.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::sources::{NOUNS, own_number};
use crate::records::Document;
use crate::text::CharIndex;

/// A longer range, as in "[1-400]", is not spelled out.
const LONGEST_RANGE: usize = 50;
const SAYS: &str =
    "state|say|note|mention|report|explain|indicate|suggest|show|add|confirm|specifie|specify|advise|claim";
const LEADS: &str =
    r"according to|based on(?: the information (?:\w+ )?(?:in|from))?|(?:as )?per|as (?:\w+ )?(?:in|by)|see|from|in";

#[derive(Clone, Debug)]
pub(super) struct Citation {
    /// Its code points, with the words and commas that only serve it.
    pub chars: Range<usize>,
    /// The code points that name the sources.
    pub name: Range<usize>,
    /// Indexes among the parts. An author and a year name none.
    pub parts: Vec<usize>,
    /// Whether it names a source that is not there.
    pub is_dangling: bool,
    /// Whether it is words of the sentence, which may open it. A mark in brackets belongs to what it follows.
    pub is_prose: bool,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is fixed")
}

/// "Source 2", "passages 1 and 3", "doc1, doc2", "Source [2]".
fn numbered() -> String {
    let number = r"\[?[0-9]{1,3}\b\]?";
    format!(r"(?:{NOUNS})s?[ _#:]*{number}(?:(?:,? and |, ?|; ?| & | ?[-–] ?)(?:(?:{NOUNS})[ _#]*)?{number})*")
}

fn in_prose(name: &str) -> Regex {
    let led = format!(r"(?:, )?\b(?:{LEADS}) (?:the |both )?({name})(?:,|\b|$)");
    pattern(&format!(r"(?i){led}|\b(?:as |both )?({name}) (?:also |both )?(?:{SAYS})s?\b(?: that\b|[,:])?"))
}

static BRACKETED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\[([^\[\]\n]{1,200})\](\([^()\s]*\))?|【([^】\n]{1,80})】|\(([^()\n]{1,200})\)"));
static NUMBERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\^?[0-9]{1,3}(?:(?:, ?|; ?| ?[-–] ?)\^?[0-9]{1,3})*(?:†.*)?$"));
static NAMED: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"(?i)^(?:(?:{LEADS}|also|cf\.|sources?:) )*(?:{}|s[0-9]{{1,2}})$", numbered())));
static BY_ID: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)^(?:(?:{NOUNS}|id)s?: ?|(?:see|from|per) )")));
static AUTHORS: LazyLock<Regex> = LazyLock::new(|| {
    let work = r"\p{Lu}[\p{L}'’-]+(?:(?:,| and| &|, &) \p{Lu}[\p{L}'’-]+)*(?: et al\.?,?|,) (?:19|20)[0-9]{2}[a-z]?(?:, pp?\. ?[0-9–-]+)?";
    pattern(&format!(r"^(?:see |e\.g\.,? )?{work}(?:; {work})*$"))
});
static PROSE: LazyLock<Regex> = LazyLock::new(|| in_prose(&format!(r"{}|\[[0-9]{{1,3}}\]", numbered())));
static NUMBER_OR_RANGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"([0-9]+)(?: ?[-–] ?([0-9]+))?"));

/// What each source may be called.
struct Names<'a> {
    source: &'a Document,
    numbers: Vec<usize>,
    ids: Vec<(&'a str, usize)>,
}

impl<'a> Names<'a> {
    fn new(source: &'a Document) -> Self {
        let (chars, parts) = (CharIndex::new(&source.text), &source.parts);
        let own = Option::from_iter(parts.iter().map(|part| own_number(chars.slice(part.start..part.end))));
        let numbers = own.unwrap_or_else(|| Vec::from_iter(1..=parts.len()));
        let alone = || vec![own_number(&source.text).unwrap_or(1)];
        let mut ids = Vec::new();
        for (at, id) in parts.iter().map(|part| &part.id).enumerate().chain(parts.is_empty().then_some((0, &source.id)))
        {
            let Some(id) = id.as_str().filter(|id| !id.is_empty()) else { continue };
            let file = id.rsplit(['/', '\\']).next().filter(|file| !file.is_empty()).unwrap_or(id);
            ids.extend([(id, at), (file, at)]);
        }
        Self { source, numbers: if parts.is_empty() { alone() } else { numbers }, ids }
    }

    fn by_id(&self, name: &str) -> Option<usize> {
        self.ids.iter().find(|(id, _)| id.eq_ignore_ascii_case(name.trim().trim_matches('`'))).map(|&(_, at)| at)
    }

    /// A source's own id goes before its place in the list.
    fn by_number(&self, number: usize) -> Option<usize> {
        let has_id = self
            .source
            .parts
            .iter()
            .position(|part| part.id == number || part.id.as_str() == Some(&number.to_string()));
        let is_relabelled = !self.numbers.iter().copied().eq(1..=self.numbers.len());
        has_id.filter(|_| !is_relabelled).or_else(|| self.numbers.iter().position(|&own| own == number))
    }

    fn by_numbers(&self, written: &str) -> Vec<Option<usize>> {
        let mut found = Vec::new();
        for range in NUMBER_OR_RANGE.captures_iter(written.split('†').next().unwrap_or(written)) {
            let first: usize = range[1].parse().unwrap_or(0);
            let last = range.get(2).and_then(|last| last.as_str().parse().ok()).unwrap_or(first);
            found.extend((first..=last.clamp(first, first + LONGEST_RANGE)).map(|number| self.by_number(number)));
        }
        found
    }

    /// The sources that the words in some brackets name, if they are a citation.
    fn in_brackets(&self, inner: &str, is_round: bool) -> Option<Vec<Option<usize>>> {
        let listed = BY_ID.replace(inner, "");
        let ids = Vec::from_iter(listed.split([',', ';']).map(|name| self.by_id(name)));
        let is_number = NUMBERS.is_match(inner);
        let looks_like_id = |name: &str| name.contains(['-', '_', '.']) && !name.trim().contains(' ');
        let names_an_id = !self.ids.is_empty() && self.source.parts.len() > 1 && looks_like_id(&listed);
        match () {
            () if is_round && is_number => None,
            () if ids.iter().any(Option::is_some) => Some(ids),
            () if is_number || NAMED.is_match(inner) && !(is_round && inner.len() < 4) => Some(self.by_numbers(inner)),
            () if names_an_id && (!is_round || listed != inner) => Some(vec![None]),
            () if AUTHORS.is_match(inner) && !is_place_or_month(inner, &self.source.text) => Some(Vec::new()),
            () => None,
        }
    }

    /// Words that the source itself has, such as its own note's mark or "result 7", are quoted, and cite nothing.
    fn is_quoted(&self, written: &str, named: &[Option<usize>]) -> bool {
        named.contains(&None) && self.source.text.contains(written)
    }
}

/// "(March, 2021)" is a date, and "(Oslo, 2021)" tells of a place that the source has.
fn is_place_or_month(inner: &str, source: &str) -> bool {
    let months = "January February March April May June July August September October November December";
    let name = inner.split(',').next().unwrap_or(inner);
    months.split(' ').any(|month| month == name) || source.contains(&format!("in {name}"))
}

/// In text order.
pub(super) fn citations(text: &str, source: &Document) -> Vec<Citation> {
    let (names, chars) = (Names::new(source), CharIndex::new(text));
    let citation = |whole: Range<usize>, name: Range<usize>, named: Vec<Option<usize>>, is_prose| Citation {
        chars: chars.at(whole.start)..chars.at(whole.end),
        name: chars.at(name.start)..chars.at(name.end),
        is_dangling: named.contains(&None),
        parts: named.into_iter().flatten().collect(),
        is_prose,
    };
    let mut found = Vec::new();
    let is_file = |id: &&(&str, usize)| id.0.contains(|c: char| !c.is_alphabetic() && c != ' ') && id.0.len() > 3;
    let ids =
        Vec::from_iter(names.ids.iter().filter(is_file).filter(|id| text.contains(id.0)).map(|id| regex::escape(id.0)));
    let by_id = (!ids.is_empty()).then(|| in_prose(&format!("`?(?:{})`?", ids.join("|"))));
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    for words in by_id.iter().chain(has_digit.then(|| &*PROSE)).flat_map(|pattern| pattern.captures_iter(text)) {
        let Some(name) = words.get(1).or(words.get(2)) else { continue };
        let named = names.by_id(name.as_str()).map_or_else(|| names.by_numbers(name.as_str()), |at| vec![Some(at)]);
        let is_measure =
            text[name.end()..].starts_with(['%', '.', ',']) && text[name.end() + 1..].starts_with(char::is_numeric);
        if !names.is_quoted(name.as_str(), &named) && !is_measure {
            found.push(citation(words.get_match().range(), name.range(), named, true));
        }
    }
    let (mut ticks, mut counted) = (0, 0);
    for brackets in BRACKETED.captures_iter(text) {
        let (whole, inner) = (brackets.get_match(), brackets.get(1).or(brackets.get(3)).or(brackets.get(4)));
        ticks += text[std::mem::replace(&mut counted, whole.start())..whole.start()].matches('`').count();
        let named = inner.and_then(|inner| names.in_brackets(inner.as_str().trim(), brackets.get(4).is_some()));
        if let Some(named) = named.filter(|named| ticks % 2 == 0 && !names.is_quoted(whole.as_str(), named)) {
            found.push(citation(whole.range(), whole.range(), named, false));
        }
    }
    found.sort_by_key(|citation| citation.chars.start);
    found.dedup_by(|next, last| next.chars.end <= last.chars.end);
    found
}
