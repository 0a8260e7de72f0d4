use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use predalign_eval::{Label, SheetFigures, kappa, settle};
use predalign_io::{Error, Result};
use predalign_read::{Row, Rows, Wanted, find, text_of};
use serde_json::json;

use super::results::{ResultFlags, or_dash};
use crate::flags::ReadFlags;

/// Scores sheets from `sample fragments` that raters have labelled, as in section 5.2 of Regneri et al. (2014)
#[derive(Args)]
#[command(
    after_help = "The labels are paraphrase, containment, backwards-containment, related, unrelated and invalid, or 1 to 6.

Example:\n  predalign eval fragments first.csv second.csv third.csv --key key.csv"
)]
pub struct Sheets {
    /// One sheet for each rater. A third settles what the first two disagree on, and may be blank elsewhere
    #[arg(value_name = "SHEET", required = true, num_args = 1..=3)]
    sheets: Vec<PathBuf>,
    /// The key, if the sample hid its methods in one
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    read: ReadFlags,
}

fn cell(row: &Row, column: &str) -> Option<String> {
    find(&row.fields, &[column]).and_then(|(name, value)| text_of(name, value).ok().flatten())
}

fn label(written: &str) -> Option<Label> {
    let name = written.to_lowercase().replace([' ', '_'], "-");
    name.parse::<usize>().map_or_else(
        |_| name.trim_end_matches('s').parse().ok(),
        |number| Label::ALL.get(number.checked_sub(1)?).copied(),
    )
}

#[derive(Default)]
struct Judged {
    labels: Vec<Label>,
    productivity: f64,
    /// The labels of the pairs that the method calls paraphrases.
    claimed: Vec<Label>,
}

impl Sheets {
    /// A sheet's rows by their item.
    fn rows(&self, path: &Path, column: &str) -> Result<BTreeMap<String, Row>> {
        let wanted = Wanted {
            columns: vec![vec!["item".into()], vec![column.into()]],
            description: format!("the columns \"item\" and {column:?} (the methods may be in a --key)"),
        };
        let mut found = BTreeMap::new();
        for row in Rows::new(self.read.open(path)?, &wanted)? {
            let (row, name) = (row?, path.display().to_string());
            let line = row.line;
            if found.insert(cell(&row, "item").ok_or_else(|| Error::at(&name, line, "has no item"))?, row).is_some() {
                return Err(Error::at(&name, line, "repeats an item"));
            }
        }
        Ok(found)
    }

    pub fn run(self) -> Result<()> {
        let (key_path, mut results) = (self.key.as_ref().unwrap_or(&self.sheets[0]), self.results.open()?);
        let (key, sheets) = (
            self.rows(key_path, "method")?,
            self.sheets.iter().map(|path| self.rows(path, "label")).collect::<Result<Vec<_>>>()?,
        );
        let (mut methods, mut agreement) = (BTreeMap::<String, Judged>::new(), BTreeMap::new());
        if let Some((path, row)) = self
            .sheets
            .iter()
            .zip(&sheets)
            .find_map(|(path, sheet)| Some((path, sheet.iter().find(|(item, _)| !key.contains_key(*item))?.1)))
        {
            return Err(Error::at(
                &path.display().to_string(),
                row.line,
                format!("has an item that {} lacks", key_path.display()),
            ));
        }
        for (item, row) in &key {
            let mut labels = Vec::new();
            for (rater, (path, sheet)) in self.sheets.iter().zip(&sheets).enumerate() {
                let fault = |cause: String| Error::File {
                    file: path.display().to_string(),
                    line: sheet.get(item).map(|row| row.line),
                    cause,
                };
                labels.push(match sheet.get(item).and_then(|row| cell(row, "label")) {
                    Some(written) => Some(
                        label(&written).ok_or_else(|| fault(format!("{written:?} is not one of the six labels")))?,
                    ),
                    None if rater < 2 => return Err(fault(format!("item {item} has no label"))),
                    None => None,
                });
            }
            if let [Some(first), Some(second), ..] = labels[..] {
                *agreement.entry([first, second]).or_default() += 1;
            }
            let number = |column| {
                cell(row, column).and_then(|text| text.parse::<f64>().ok()).ok_or_else(|| {
                    Error::at(&key_path.display().to_string(), row.line, format!("has no number in {column:?}"))
                })
            };
            let judged = methods.entry(cell(row, "method").unwrap_or_default()).or_default();
            judged.productivity = number("all_fragments")? / number("all_pairs")?.max(1.0);
            judged.labels.extend(settle(&labels));
            judged.claimed.extend(settle(&labels).filter(|_| cell(row, "relation").as_deref() == Some("paraphrase")));
        }
        let mut rows = Vec::new();
        for (method, judged) in &methods {
            let figures = SheetFigures::new(&judged.labels, judged.productivity);
            let upheld = (!judged.claimed.is_empty()).then(|| SheetFigures::new(&judged.claimed, 0.0).precision);
            results.record(&json!({"method": method, "figures": figures, "claimed_paraphrases": judged.claimed.len(), "upheld": upheld}))?;
            let shares = [
                figures.precision,
                figures.relaxed_precision,
                figures.productivity,
                figures.precision_by_productivity,
                figures.relaxed_by_productivity,
                figures.entailments,
            ];
            let cells = shares.map(Some).into_iter().chain([upheld]).map(|share| or_dash(share, 2));
            rows.push(
                [method.clone(), figures.labelled.to_string()]
                    .into_iter()
                    .chain(cells)
                    .chain([figures.invalid.to_string(), or_dash(Some(figures.relaxed_without_invalid), 2)])
                    .collect(),
            );
        }
        results.table(
            &[
                "method",
                "labelled",
                "precision",
                "relaxed",
                "productivity",
                "pre*pro",
                "rel*pro",
                "entailments",
                "claims upheld",
                "invalid",
                "relaxed without invalid",
            ],
            rows,
        )?;
        let unsettled = key.len() - methods.values().map(|judged| judged.labels.len()).sum::<usize>();
        if sheets.len() > 1 {
            results.record(&json!({"kappa": kappa(&agreement), "unsettled": unsettled}))?;
            let left_out = if unsettled > 0 {
                format!("; {unsettled} items that they disagree on are left out until a third sheet settles them")
            } else {
                String::new()
            };
            results.text([format!("kappa of the first two raters: {}{left_out}", or_dash(kappa(&agreement), 2))])?;
        }
        results.finish()
    }
}
