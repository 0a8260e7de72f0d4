//! The HTML report: one page with its style and script inside, which asks for nothing.
//!
//! The counts, the lists and the texts are plain HTML, so they read without a script. What the script shows on request
//! lies beside them as JSON.

mod assets;
mod detail;
mod prose;
mod section;

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Value, context};
use predalign::{Comparison, Fragment, Survey};
use section::{Heading, PairSection};

use super::digest::Digest;
use super::digest::wording::counted;
use super::id_text;
use predalign_io::{Error, Result};

/// Writes a page in parts: [`start`](Self::start), a section for each comparison, and [`end`](Self::end).
pub struct Report {
    templates: Environment<'static>,
    title: Option<String>,
    index: Vec<Heading>,
    /// The first section is held back until it is known whether more follow, since the page's title depends on that.
    first_section: String,
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::file("the HTML report", error.to_string())
}

impl Report {
    pub fn new() -> Result<Self> {
        let mut templates = Environment::new();
        templates.set_auto_escape_callback(|_| AutoEscape::Html);
        for (name, source) in assets::TEMPLATES {
            templates.add_template(name, source).map_err(failed)?;
        }
        Ok(Self { templates, title: None, index: Vec::new(), first_section: String::new() })
    }

    /// Names the page's index of pairs.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// A whole page for one comparison.
    pub fn page(comparison: &Comparison, fragments: &[Fragment]) -> Result<String> {
        let mut report = Self::new()?;
        Ok([report.start(), report.comparison(comparison, fragments)?, report.end("")?].concat())
    }

    pub fn start(&self) -> String {
        assets::start()
    }

    pub fn comparison(&mut self, comparison: &Comparison, fragments: &[Fragment]) -> Result<String> {
        self.section(&Digest::of_pair(comparison), id_text(&comparison.id), fragments)
    }

    pub fn survey(&mut self, survey: &Survey) -> Result<String> {
        self.section(&Digest::of_survey(survey), String::new(), &[])
    }

    fn render(&self, template: &str, values: Value) -> Result<String> {
        self.templates.get_template(template).and_then(|template| template.render(values)).map_err(failed)
    }

    /// From the title to the end of the first section.
    fn opening(&self, has_index: bool) -> Result<String> {
        let title = match (&self.title, self.index.first()) {
            (Some(title), _) => title,
            (None, Some(first)) if has_index => &format!("{}, and more pairs", first.title),
            (None, Some(first)) => &first.title,
            (None, None) => "No pairs",
        };
        Ok(self.render("opening", context! { title, has_index })? + &self.first_section)
    }

    fn section(&mut self, digest: &Digest<'_>, id: String, fragments: &[Fragment]) -> Result<String> {
        let section = PairSection::new(digest, self.index.len() + 1, id);
        // Without a "<", no text can end the script element that holds the JSON.
        let detail = serde_json::to_string(&detail::of(digest, fragments)).map_err(failed)?.replace('<', r"\u003c");
        let html = self.render("pair", context! { pair => Serde(&section), detail })?;
        self.index.push(section.heading);
        match self.index.len() {
            1 => {
                self.first_section = html;
                Ok(String::new())
            }
            2 => Ok(self.opening(true)? + &html),
            _ => Ok(html),
        }
    }

    /// The index, with a note above it, unless there is just one section and no note; and the script.
    pub fn end(&self, note: &str) -> Result<String> {
        let has_index = self.index.len() != 1 || !note.is_empty();
        let opening = if self.index.len() < 2 { self.opening(has_index)? } else { String::new() };
        let title = self.title.clone().unwrap_or_else(|| counted(self.index.len(), "pair") + " of texts compared");
        let values = context! { has_index, title, note, rows => Serde(&self.index), script => assets::script() };
        Ok(opening + &self.render("closing", values)? + "\n")
    }
}
