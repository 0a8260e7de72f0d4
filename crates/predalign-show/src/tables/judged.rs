//! The rows for verdicts.

use predalign::{Both, Comparison, Sentence, Share, Side, Summary, Survey, Which};
use serde_json::Value;

use super::row::{Row, id, row};
use crate::id_text;

/// The columns of [`sentences`] and [`survey_sentences`].
pub const SENTENCE_COLUMNS: &[&str] =
    &["id", "side", "sentence", "text", "verdict", "support", "weight", "evidence", "lacking", "kind", "here", "there"];
/// The columns of [`verdicts`] and [`survey_verdicts`].
pub const VERDICT_COLUMNS: &[&str] =
    &["id", "side", "text_id", "supported", "partial", "unsupported", "conflict", "least_support"];

/// Two texts that were judged against each other, alone or among several.
struct Judged<'a> {
    id: Value,
    sides: Both<&'a Side>,
    sentences: Both<&'a Vec<Sentence>>,
    summary: &'a Summary,
}

/// Several values in one cell.
fn joined<'a>(values: impl IntoIterator<Item = &'a str>) -> String {
    values.into_iter().collect::<Vec<_>>().join(" | ")
}

impl<'a> Judged<'a> {
    fn of(comparison: &'a Comparison) -> Self {
        let sides = Both::each(|which| comparison.side(which));
        Self {
            id: id(&comparison.id),
            sides,
            sentences: sides.map(|side| &side.sentences),
            summary: &comparison.summary,
        }
    }

    /// Each pair's id names both of its texts.
    fn among(survey: &'a Survey) -> impl Iterator<Item = Self> {
        survey.pairs.iter().map(|pair| {
            let sides = Both::new(&survey.texts[pair.a], &survey.texts[pair.b]);
            let names = sides.map(|side| id_text(&side.id));
            Self {
                id: joined([&*names.a, &*names.b]).into(),
                sides,
                sentences: pair.sentences.as_ref(),
                summary: &pair.summary,
            }
        })
    }

    fn sentence_rows(self) -> Vec<Row> {
        let (texts, mut rows) = (self.sides.map(Side::sentence_texts), Vec::new());
        for &which in Which::ALL {
            for (number, sentence) in self.sentences[which].iter().enumerate() {
                let Some(verdict) = sentence.verdict else { continue };
                rows.push(row![
                    self.id.clone(),
                    which.name(),
                    number,
                    texts[which][number],
                    verdict.name(),
                    sentence.support.map(Share::get),
                    sentence.weight.map(Share::get),
                    joined(sentence.evidence.iter().map(|&at| texts[which.other()][at])),
                    joined(sentence.lacking.iter().map(|span| &*span.text)),
                    joined(sentence.differences.iter().map(|difference| difference.kind.name())),
                    joined(sentence.differences.iter().map(|difference| &*difference.here.text)),
                    joined(sentence.differences.iter().map(|difference| &*difference.there.text)),
                ]);
            }
        }
        rows
    }

    fn verdict_rows(self) -> Vec<Row> {
        let row = |&which: &Which| {
            let counts = self.summary.verdicts[which]?;
            let least_support = self.sentences[which].iter().filter_map(|sentence| sentence.support).min();
            Some(row![
                self.id.clone(),
                which.name(),
                id(&self.sides[which].id),
                counts.supported,
                counts.partial,
                counts.unsupported,
                counts.conflict,
                least_support.map(Share::get),
            ])
        };
        Which::ALL.iter().filter_map(row).collect()
    }
}

/// A row for each judged sentence.
pub fn sentences(comparison: &Comparison) -> Vec<Row> {
    Judged::of(comparison).sentence_rows()
}

/// A row for each judged text.
pub fn verdicts(comparison: &Comparison) -> Vec<Row> {
    Judged::of(comparison).verdict_rows()
}

pub fn survey_sentences(survey: &Survey) -> Vec<Row> {
    Judged::among(survey).flat_map(Judged::sentence_rows).collect()
}

pub fn survey_verdicts(survey: &Survey) -> Vec<Row> {
    Judged::among(survey).flat_map(Judged::verdict_rows).collect()
}
