//! Gold links, in three layouts: event chains, word alignments, and the records of `align` itself.

use std::collections::{BTreeMap, BTreeSet};

use predalign::{Certainty, Error, Pair, Result};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Offsets {
    start: usize,
    end: usize,
    text: Option<String>,
}

#[derive(Deserialize)]
struct LinksSide {
    text: String,
    predicates: Vec<Offsets>,
}

#[derive(Deserialize)]
struct OwnLink {
    a: usize,
    b: usize,
    certainty: Option<Certainty>,
}

#[derive(Deserialize)]
struct LinksRecord {
    a: LinksSide,
    b: LinksSide,
    links: Vec<OwnLink>,
}

#[derive(Deserialize)]
struct WordsSide {
    text: String,
    tokens: Vec<[usize; 2]>,
    predicates: BTreeSet<usize>,
}

#[derive(Deserialize)]
struct WordsRecord {
    a: WordsSide,
    b: WordsSide,
    sure: Vec<[usize; 2]>,
    possible: Vec<[usize; 2]>,
}

#[derive(Deserialize)]
struct ChainsSide {
    judged: Vec<[usize; 2]>,
    events: Vec<(usize, usize, String, String)>,
}

#[derive(Deserialize)]
struct ChainsRecord {
    a: ChainsSide,
    b: ChainsSide,
}

/// A stretch of text that a link can end on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unit {
    pub start: usize,
    pub end: usize,
    /// What it spells, as the record has it.
    pub text: Option<String>,
    /// Whether links on it are judged.
    pub is_listed: bool,
    pub chain: Option<String>,
}

impl Unit {
    fn new([start, end]: [usize; 2], text: Option<String>) -> Self {
        Self { start, end, text, is_listed: true, chain: None }
    }
}

/// One pair's gold links.
pub struct Gold {
    pub id: Value,
    pub(crate) texts: [Option<String>; 2],
    pub(crate) units: [Vec<Unit>; 2],
    pub(crate) links: BTreeMap<[usize; 2], Certainty>,
    /// The annotated sentences. Only event chains have them; there, recall is over events and not over links.
    pub(crate) judged: Option<[Vec<[usize; 2]>; 2]>,
}

fn parse<'a, T: Deserialize<'a>>(record: &'a Value) -> Result<T> {
    T::deserialize(record).map_err(|error| Error::Input(format!("is not a gold record: {error}")))
}

impl Gold {
    /// `id` is used if the record has none.
    pub fn new(record: &Value, id: Value) -> Result<Self> {
        let mut gold = Self {
            id: record.get("id").cloned().unwrap_or(id),
            texts: [None, None],
            units: Default::default(),
            links: BTreeMap::new(),
            judged: None,
        };
        if record.get("links").is_some() {
            let LinksRecord { a, b, links } = parse(record)?;
            gold.links =
                links.iter().map(|link| ([link.a, link.b], link.certainty.unwrap_or(Certainty::Sure))).collect();
            gold.units = [a.predicates, b.predicates]
                .map(|units| units.into_iter().map(|unit| Unit::new([unit.start, unit.end], unit.text)).collect());
            gold.texts = [Some(a.text), Some(b.text)];
        } else if record.get("sure").is_some() {
            let WordsRecord { a, b, sure, possible } = parse(record)?;
            gold.links.extend(
                possible
                    .into_iter()
                    .map(|link| (link, Certainty::Possible))
                    .chain(sure.into_iter().map(|link| (link, Certainty::Sure))),
            );
            gold.units = [&a, &b].map(|side| {
                side.tokens
                    .iter()
                    .enumerate()
                    .map(|(at, &token)| Unit { is_listed: side.predicates.contains(&at), ..Unit::new(token, None) })
                    .collect()
            });
            gold.texts = [Some(a.text), Some(b.text)];
        } else if record["a"].get("events").is_some() {
            let ChainsRecord { a, b } = parse(record)?;
            gold.units = [a.events, b.events].map(|events| {
                events
                    .into_iter()
                    .map(|(start, end, chain, text)| Unit { chain: Some(chain), ..Unit::new([start, end], Some(text)) })
                    .collect()
            });
            let pairs = (0..gold.units[0].len()).flat_map(|a| (0..gold.units[1].len()).map(move |b| [a, b]));
            gold.links = pairs
                .filter(|&[a, b]| gold.units[0][a].chain == gold.units[1][b].chain)
                .map(|link| (link, Certainty::Sure))
                .collect();
            gold.judged = Some([a.judged, b.judged]);
        } else {
            return Err(Error::Input(
                "is not a gold record: it has neither \"links\", nor \"sure\", nor sides with \"events\"".into(),
            ));
        }
        if let Some([a, b]) = gold.links.keys().find(|link| (0..2).any(|side| link[side] >= gold.units[side].len())) {
            return Err(gold.fault(format!(
                "has the link {a}-{b}, but only {} and {} words to link",
                gold.units[0].len(),
                gold.units[1].len()
            )));
        }
        let Self { units, links, .. } = &mut gold;
        links.retain(|link, _| (0..2).all(|side| units[side][link[side]].is_listed));
        Ok(gold)
    }

    pub(crate) fn fault(&self, cause: String) -> Error {
        Error::Input(format!("record {} {cause}", self.id))
    }

    /// The pair to align: the given one, or else the record's own texts. The record must fit it.
    pub fn pair(&mut self, given: Option<Pair>) -> Result<Pair> {
        let mut pair = match (given, &self.texts) {
            (Some(pair), _) => pair,
            (None, [Some(a), Some(b)]) => Pair::new(a.as_str(), b.as_str()),
            _ => {
                return Err(
                    self.fault("has no texts of its own, and no pair has its id; give the texts with --pairs".into())
                );
            }
        };
        pair.id = self.id.clone();
        for (side, (letter, document)) in [("a", &pair.a), ("b", &pair.b)].into_iter().enumerate() {
            if self.texts[side].get_or_insert_with(|| document.text.clone()) != &document.text {
                return Err(self.fault(format!("has another text {letter} than its pair")));
            }
            let letters: Vec<char> = document.text.chars().collect();
            for at in 0..self.units[side].len() {
                let Unit { start, end, text, .. } = &self.units[side][at];
                let spelled = letters.get(*start..*end).map(String::from_iter);
                if spelled.is_none() || text.is_some() && *text != spelled {
                    let [found, wanted] = [(&spelled, "nothing"), (text, "a word")]
                        .map(|(text, otherwise)| text.as_ref().map_or(otherwise.into(), |text| format!("{text:?}")));
                    return Err(self.fault(format!(
                        "does not match its text {letter}: offsets {start} to {end} hold {found}, not {wanted}"
                    )));
                }
                self.units[side][at].text = spelled;
            }
        }
        Ok(pair)
    }

    /// The shortest unit that holds an offset, if links on it are judged.
    pub(crate) fn unit_at(&self, side: usize, offset: usize) -> Option<usize> {
        let units = &self.units[side];
        (0..units.len())
            .filter(|&at| (units[at].start..units[at].end).contains(&offset))
            .min_by_key(|&at| units[at].end - units[at].start)
            .filter(|&at| units[at].is_listed)
    }

    pub(crate) fn word(&self, side: usize, unit: usize) -> &str {
        self.units[side][unit].text.as_deref().unwrap_or("")
    }

    /// A unit in brackets, with some words on each side.
    pub(crate) fn in_context(&self, side: usize, unit: usize) -> String {
        const REACH: usize = 45;
        let (Unit { start, end, .. }, text) = (&self.units[side][unit], self.texts[side].as_deref().unwrap_or(""));
        let part = |from: usize, to: usize| text.chars().take(to).skip(from).collect::<String>();
        let [before, after] =
            [(*start > REACH), text.chars().count() > end + REACH].map(|is_cut| if is_cut { "…" } else { "" });
        format!(
            "{before}{}[{}]{}{after}",
            part(start.saturating_sub(REACH), *start),
            self.word(side, unit),
            part(*end, end + REACH)
        )
    }

    pub(crate) fn sure(&self) -> impl Iterator<Item = [usize; 2]> {
        self.links.iter().filter(|(_, certainty)| **certainty == Certainty::Sure).map(|(link, _)| *link)
    }
}
