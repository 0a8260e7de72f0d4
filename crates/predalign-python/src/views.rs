//! A record as people read it.

use predalign::{Comparison, Survey};
use predalign_io::write::{Report, Terminal};
use predalign_io::{Error, Result};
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

fn view(record: &str, as_html: bool) -> Result<String> {
    let mut terminal = Terminal::new(WIDTH, false);
    if read::<Shape>(record)?.texts.is_none() {
        let comparison: Comparison = read(record)?;
        return if as_html { Report::page(&comparison, &[]) } else { Ok(terminal.comparison(&comparison)) };
    }
    let (survey, mut report): (Survey, _) = (read(record)?, Report::new()?);
    Ok(if as_html {
        [report.start(), report.survey(&survey)?, report.end("")?].concat()
    } else {
        terminal.survey(&survey)
    })
}

/// The terminal view or the HTML report of a comparison, or of several texts, from its record in JSON.
#[pyfunction]
pub fn render(record: &str, as_html: bool) -> PyResult<String> {
    view(record, as_html).map_err(raise)
}
