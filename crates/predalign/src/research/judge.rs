//! The rows that the judge and the reader's heads are fitted to.

use std::ops::Range;

use super::{Place, Row};
use crate::aligner::Aligner;
use crate::error::{Error, Result};
use crate::records::{ComparedAs, Effort, Pair, Which, sides};
use crate::verdicts::{self, Request, Table};

/// The names of the judge's questions, each with the names of its features.
pub fn questions() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    Table::questions()
}

/// For each pair, its rows for each of some tables. With `is_check`, its second text is claims.
///
/// Only the passages that `is_wanted` accepts, by their code points, give rows. A place's `offset` is its start, and its
/// `context` its end. The second place is empty for a row that is about one text alone.
pub fn rows(
    aligner: &Aligner,
    tables: &[String],
    (pairs, is_check): (&[Pair], bool),
    is_wanted: impl Fn(&Pair, Which, Range<usize>) -> bool + Sync,
) -> Result<Vec<Vec<Vec<Row>>>> {
    let table = |name: &String| Table::named(name).ok_or_else(|| Error::Option(format!("no table is named {name}")));
    let tables = tables.iter().map(table).collect::<Result<Vec<_>>>()?;
    let effort = if tables.iter().any(|table| table.needs_reader()) { Effort::Careful } else { Effort::Fast };
    let (judge, lexicon, reader) = (aligner.judge(), &aligner.resources().lexicon, aligner.reader(effort)?);
    aligner.for_each_as(if is_check { ComparedAs::Claims } else { ComparedAs::Reports }, pairs, |job| {
        let request = Request { judge, lexicon, reader, is_check, workers: job.workers, progress: &|_| Ok(()) };
        let (outlines, alignment) = (job.outlines(), aligner.alignment(job));
        let place = |side: Which, words: Option<&Range<usize>>| {
            let chars = words.map(|words| outlines[side].extent(words).chars);
            let (offset, context) = chars.map_or((0, 0), |chars| (chars.start.0, chars.end.0));
            Place { side, offset, context }
        };
        let mut found = Vec::from_iter(tables.iter().map(|_| Vec::new()));
        for side in sides() {
            let is_wanted = |words: &Range<usize>| {
                let Place { offset, context, .. } = place(side, Some(words));
                is_wanted(job.pair, side, offset..context)
            };
            let own = verdicts::rows(&tables, (&outlines, side), is_wanted, &alignment, &request);
            for (found, rows) in found.iter_mut().zip(own) {
                for (here, there, features) in rows {
                    found.push(Row {
                        places: [place(side, Some(&here)), place(side.other(), there.as_ref())],
                        features,
                    });
                }
            }
        }
        found
    })
}
