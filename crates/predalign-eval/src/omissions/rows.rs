//! The table's rows as numbered traits, and the model that all of them teach.

use std::collections::{BTreeMap, HashMap};

use predalign::research::{Factor, model_file, traits};
use predalign::{Context, Result};
use serde::Deserialize;

use super::regression::{Example, fit};

/// A trait that fewer rows have is left out of the model's file.
const LEAST_ROWS: u32 = 5;

/// The columns that are read. Nothing else of a row reaches a model.
#[derive(Deserialize)]
pub struct RealisationRow {
    id: String,
    story: u32,
    item: u64,
    stated: bool,
    #[serde(flatten)]
    context: Context,
}

pub(super) struct Known {
    pub traits: Vec<u32>,
    pub is_omitted: bool,
    /// Whether another sentence of its text mentions the participant.
    pub is_recoverable: bool,
}

/// One participant of one link.
pub(super) struct Item {
    pub story: u32,
    pub sides: [Known; 2],
}

#[derive(Default)]
pub struct Realisations {
    numbers: HashMap<String, u32>,
    /// For each trait, its factors and its number of rows.
    pub(super) traits: Vec<(&'static [Factor], u32)>,
    pub(super) items: Vec<Item>,
    /// The rows whose other side is still to come.
    open: HashMap<(String, u64), Known>,
}

impl Realisations {
    pub fn add(&mut self, RealisationRow { id, story, item, stated, context }: RealisationRow) {
        let mut numbers = Vec::new();
        for (factors, name) in traits(&context) {
            let number = *self.numbers.entry(name.into()).or_insert_with(|| {
                self.traits.push((factors, 0));
                self.traits.len() as u32 - 1
            });
            self.traits[number as usize].1 += 1;
            numbers.push(number);
        }
        let is_recoverable = context.earlier_mentions + context.later_mentions > 0;
        let (key, own) = ((id, item), Known { traits: numbers, is_omitted: !stated, is_recoverable });
        match self.open.remove(&key) {
            Some(first) => self.items.push(Item { story, sides: [first, own] }),
            None => _ = self.open.insert(key, own),
        }
    }

    /// The name and the bytes of a file for `omissible`. It learns from every row, and so knows how rare omissions are.
    pub fn model(&self) -> Result<(&'static str, Vec<u8>)> {
        // The bias is one more trait, which every row has.
        let (rows, bias) = (self.items.iter().flat_map(|item| &item.sides), self.traits.len());
        let rows = Vec::from_iter(rows.map(|row| ([&row.traits[..], &[bias as u32]].concat(), row.is_omitted)));
        let examples = rows.iter().map(|(plus, is_yes)| Example { plus, minus: &[], is_yes: *is_yes }).collect();
        let is_given = Vec::from_iter(self.traits.iter().map(|&(_, rows)| rows >= LEAST_ROWS).chain([true]));
        let weights = fit(examples, &is_given);
        let kept = self.numbers.iter().map(|(name, &at)| (name.as_str(), at as usize)).filter(|&(_, at)| is_given[at]);
        model_file(&BTreeMap::from_iter(kept.map(|(name, at)| (name, weights[at]))), weights[bias])
    }
}
