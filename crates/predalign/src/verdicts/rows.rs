//! The feature rows that the judge is trained on. They come from the code that uses its trees.

use std::ops::Range;

use super::findings::Request;
use super::judge::Question;
use super::opinion::{examined, fast_row, is_worth_reading};
use super::outline::Outline;
use super::reading::Reading;
use super::view::View;
use super::{contrasts, evidence, features, lacking, weight};
use crate::alignment::Alignment;
use crate::reader::Scratch;
use crate::records::{Both, Effort, Which};

/// Words here, words there or none, and their features.
pub(crate) type Row = (Range<usize>, Option<Range<usize>>, Vec<f32>);

/// The rows of a side's passages that a test accepts. A row for `Weight` ends with its passage's vector.
pub(crate) fn rows(
    question: Question,
    (outlines, side): (&Both<Outline<'_>>, Which),
    is_wanted: impl Fn(&Range<usize>) -> bool,
    alignment: &Alignment,
    request: &Request<'_>,
) -> Vec<Row> {
    let (here, width, mut found) = (&outlines[side], question.features().len(), Vec::new());
    let judged = here.passages.iter().enumerate().filter(|(_, own)| own.is_judged);
    if question == Question::Weight {
        let row = |((at, _), row): ((usize, _), &[f32])| {
            (here.passages[at].words.clone(), None, [row, &weight::meaning(here, at)].concat())
        };
        return judged.zip(weight::rows(here).chunks(width)).map(row).filter(|row| is_wanted(&row.0)).collect();
    }
    let wanted = Vec::from_iter(judged.filter(|(_, own)| is_wanted(&own.words)));
    if wanted.is_empty() {
        return found;
    }
    let (view, mut scratch) =
        (View::new(outlines, side, alignment, request.lexicon, request.workers), Scratch::default());
    for (at, own) in wanted.into_iter().filter(|(_, own)| !view.there.by_wording.contains_key(&own.wording)) {
        let candidates = evidence::candidates(&view, at..at + 1).concat();
        let case = || examined(&view, at, candidates.clone(), request.judge);
        let (places, rows): (Vec<_>, _) = match question {
            Question::Evidence | Question::Weight => {
                let places = candidates
                    .iter()
                    .map(|it| (own.words.clone(), Some(view.there.passages[it.passage].words.clone())));
                (places.collect(), evidence::rows(&view, own, &candidates))
            }
            Question::Lacking => {
                let case = case();
                (case.claiming().map(|word| (word..word + 1, None)).collect(), lacking::rows(&case))
            }
            Question::Contrast => {
                let case = case();
                let places = case.contrasts.iter().map(|it| (it.here.clone(), Some(it.there.clone())));
                (places.collect(), contrasts::rows(&case, &case.contrasts))
            }
            Question::Fast => (vec![(own.words.clone(), None)], fast_row(&case())),
            Question::Careful => {
                let case = case();
                let mut row = fast_row(&case);
                let odds = request.judge.odds(Effort::Fast, &row);
                let Some(reader) = request.reader.filter(|_| is_worth_reading(&case, odds)) else { continue };
                features::read(&case, odds, &Reading::new(reader, &case, &mut scratch), &mut row);
                (vec![(own.words.clone(), None)], row)
            }
        };
        found.extend(places.into_iter().zip(rows.chunks(width)).map(|((here, there), row)| (here, there, row.into())));
    }
    found
}
