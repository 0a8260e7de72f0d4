//! A record as people read it.

use predalign::{Comparison, Gate, Survey};
use predalign_io::{Error, Result};
use predalign_show::{COMMENT_LIMIT, Comment, Markdown, Report, Terminal, TrackedChanges};
use pyo3::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::errors::raise;

const WIDTH: usize = 100;

/// As much of a record as tells a survey from a comparison.
#[derive(Deserialize)]
struct Shape {
    texts: Option<IgnoredAny>,
}

fn read<'a, T: Deserialize<'a>>(record: &'a str) -> Result<T> {
    serde_json::from_str(record)
        .map_err(|error| Error::from(predalign::Error::Input(format!("not a record from align: {error}"))))
}

fn fitted(markdown: String, all: bool) -> String {
    let mut comment = Comment::new(if all { usize::MAX } else { COMMENT_LIMIT });
    comment.push(markdown);
    comment.finish()
}

fn view(record: &str, format: &str, all: bool) -> Result<String> {
    let (terminal, mut markdown) = (Terminal::new(WIDTH, false).all(all), Markdown::new().all(all));
    if read::<Shape>(record)?.texts.is_none() {
        let comparison: Comparison = read(record)?;
        return match format {
            "html" => Report::page(&comparison, &[]),
            "markdown" => Ok(fitted(markdown.comparison(&comparison), all)),
            _ => Ok(terminal.events(format == "events").comparison(&comparison)),
        };
    }
    let (survey, mut report): (Survey, _) = (read(record)?, Report::new()?);
    Ok(match format {
        "html" => [report.start(), report.survey(&survey)?, report.end()?].concat(),
        "markdown" => fitted(markdown.survey(&survey), all),
        _ => terminal.events(format == "events").survey(&survey),
    })
}

/// A view of a comparison, or of several texts, from its record in JSON. `events` is the terminal view of `align`.
#[pyfunction]
pub fn render(record: &str, format: &str, all: bool) -> PyResult<String> {
    view(record, format, all).map_err(raise)
}

/// The Word file of two versions, from their record in JSON.
#[pyfunction]
pub fn tracked_changes(record: &str) -> PyResult<Vec<u8>> {
    read(record).and_then(|comparison| TrackedChanges::file(&comparison)).map_err(raise)
}

/// Why the text of a check does not pass, from its record in JSON. None if it does.
#[pyfunction]
pub fn failures(record: &str, fail_on: Option<&str>, min_support: Option<f64>) -> PyResult<Option<String>> {
    if fail_on.is_none() && min_support.is_none() || min_support.is_some_and(|least| !(0.0..=1.0).contains(&least)) {
        return Err(raise(predalign::Error::Option("a gate needs fail_on, or a min_support from 0 to 1".into())));
    }
    let gate = Gate::new(fail_on.map(str::parse::<predalign::Verdict>).transpose().map_err(raise)?, min_support);
    Ok(predalign_show::failures(&read(record).map_err(raise)?, &gate))
}
