//! The HTML report: one page with its style and script inside, which asks for nothing.

use minijinja::{AutoEscape, Environment, context};
use predalign::{Comparison, Fragment, Side, Survey};
use serde::Serialize;

use super::digest::{Digest, Status, letter, name, telling};
use super::id_text;
use crate::{Error, Result};

/// A run of a text that is marked in one way.
#[derive(Default, Serialize)]
struct Run {
    text: String,
    /// The entry of the event that it names.
    entry: Option<usize>,
    telling: String,
    is_disputed: bool,
    is_boilerplate: bool,
}

#[derive(Serialize)]
struct Column {
    letter: String,
    name: String,
    only: usize,
    runs: Vec<Run>,
}

#[derive(Serialize)]
struct IndexRow {
    id: String,
    names: Vec<String>,
    conflicts: usize,
    shared: usize,
}

/// How one character is shown.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mark {
    /// Its entry and its predicate.
    event: Option<(usize, usize)>,
    is_disputed: bool,
    is_boilerplate: bool,
}

fn runs(side: &Side, text: usize, digest: &Digest<'_>) -> Vec<Run> {
    let mut marks = vec![Mark::default(); side.text.chars().count()];
    for sentence in side.sentences.iter().filter(|sentence| sentence.boilerplate) {
        marks[sentence.start..sentence.end].iter_mut().for_each(|mark| mark.is_boilerplate = true);
    }
    for (number, entry) in digest.entries.iter().enumerate() {
        for (_, _, [start, end], ..) in
            entry.points.iter().flat_map(|point| &point.values).filter(|value| value.0 == text)
        {
            marks[*start..*end].iter_mut().for_each(|mark| mark.is_disputed = true);
        }
        for &at in &entry.told[text].mentions {
            marks[side.predicates[at].start..side.predicates[at].end]
                .iter_mut()
                .for_each(|mark| mark.event = Some((number, at)));
        }
    }
    let mut letters = side.text.chars();
    let run = |marks: &[Mark]| {
        let Mark { event, is_disputed, is_boilerplate } = marks[0];
        let telling = event.map(|(_, at)| telling(&side.predicates[at])).unwrap_or_default();
        Run {
            text: letters.by_ref().take(marks.len()).collect(),
            entry: event.map(|(entry, _)| entry),
            telling,
            is_disputed,
            is_boilerplate,
        }
    };
    marks.chunk_by(|a, b| a == b).map(run).collect()
}

/// Writes a page in parts: [`start`](Self::start), a section for each comparison, and [`end`](Self::end).
pub struct Report {
    templates: Environment<'static>,
    index: Vec<IndexRow>,
}

fn failed(error: minijinja::Error) -> Error {
    Error::file("the HTML report", error)
}

impl Report {
    pub fn new() -> Result<Self> {
        let mut templates = Environment::new();
        templates.set_auto_escape_callback(|_| AutoEscape::Html);
        templates.add_template("section", include_str!("section.html")).map_err(failed)?;
        templates.add_template("index", include_str!("index.html")).map_err(failed)?;
        Ok(Self { templates, index: Vec::new() })
    }

    /// A whole page for one comparison.
    pub fn page(comparison: &Comparison, fragments: &[Fragment]) -> Result<String> {
        let mut report = Self::new()?;
        Ok([report.start(), report.comparison(comparison, fragments)?, report.end("")?].concat())
    }

    pub fn start(&self) -> String {
        include_str!("start.html").replace("/* style */", include_str!("report.css"))
    }

    pub fn comparison(&mut self, comparison: &Comparison, fragments: &[Fragment]) -> Result<String> {
        self.section(&Digest::of_pair(comparison, fragments), id_text(&comparison.id))
    }

    pub fn survey(&mut self, survey: &Survey) -> Result<String> {
        self.section(&Digest::of_survey(survey), String::new())
    }

    fn section(&mut self, digest: &Digest<'_>, id: String) -> Result<String> {
        let column = |(text, side): (usize, &&Side)| Column {
            letter: letter(text),
            name: name(side),
            only: digest.only_in(text).count(),
            runs: runs(side, text, digest),
        };
        let columns: Vec<_> = digest.sides.iter().enumerate().map(column).collect();
        let opening = |side: &&Side| {
            Some(name(side)).filter(|name| !name.is_empty()).unwrap_or_else(|| side.text.chars().take(120).collect())
        };
        let (conflicts, shared) = (digest.count(Status::Conflict), digest.count(Status::Shared));
        self.index.push(IndexRow { id, names: digest.sides.iter().map(opening).collect(), conflicts, shared });
        let top_score = digest.entries.iter().filter_map(|entry| entry.score).fold(1.0, f64::max).ceil();
        let (columns, entries) = (minijinja::value::Serde(&columns), minijinja::value::Serde(&digest.entries));
        let values = context! { number => self.index.len(), columns, entries, conflicts, shared, top_score, support => digest.support() };
        self.templates.get_template("section").and_then(|template| template.render(values)).map_err(failed)
    }

    /// The index, with a note above it, if there is not just one section; and the script.
    pub fn end(&self, note: &str) -> Result<String> {
        let index = self
            .templates
            .get_template("index")
            .and_then(|template| template.render(context! { rows => minijinja::value::Serde(&self.index), note }))
            .map_err(failed)?;
        Ok(format!("{index}</main>\n<script>\n{}</script>\n</body>\n</html>\n", include_str!("report.js")))
    }
}
