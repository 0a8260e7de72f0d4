//! The HTML report: one page with its style and script inside, which asks for nothing.
//!
//! The counts, the lists and the texts are plain HTML, so they read without a script. What the script shows on request
//! lies beside them as JSON.

mod assets;
mod detail;
mod heading;
mod prose;
mod section;
mod sheet;

use heading::{Heading, Name, Tile};
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Value, context, escape_formatter};
use predalign::{ComparedAs, Comparison, Fragment, Survey};
use section::PairSection;
use sheet::Sheet;

use super::digest::wording::{counted, file_title};
use super::digest::{Changes, Digest, Overview};
use super::redline::Redline;
use super::{id_text, spelled_out};
use predalign_io::{Error, Result};

/// Writes a page in parts: [`start`](Self::start), a section for each comparison, and [`end`](Self::end).
pub struct Report {
    templates: Environment<'static>,
    title: Option<String>,
    note: String,
    index: Vec<Heading>,
    /// The first section is held back until it is known whether more follow, since the page's title depends on that.
    first_section: String,
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::file("the HTML report", error.to_string())
}

fn spell_out_strings(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::String(text) => *text = spelled_out(text),
        serde_json::Value::Array(items) => items.iter_mut().for_each(spell_out_strings),
        serde_json::Value::Object(fields) => fields.values_mut().for_each(spell_out_strings),
        _ => {}
    }
}

impl Report {
    pub fn new() -> Result<Self> {
        let mut templates = Environment::new();
        templates.set_auto_escape_callback(|_| AutoEscape::Html);
        templates.set_formatter(|out, state, value| match value.as_str().filter(|_| !value.is_safe()) {
            Some(text) => escape_formatter(out, state, &Value::from(spelled_out(text))),
            None => escape_formatter(out, state, value),
        });
        for (name, source) in assets::TEMPLATES {
            templates.add_template(name, source).map_err(failed)?;
        }
        Ok(Self { templates, title: None, note: String::new(), index: Vec::new(), first_section: String::new() })
    }

    /// Gives the page an index, however few its pairs, with a title and a note above it.
    pub fn introduce(&mut self, title: &str, note: &str) {
        (self.title, self.note) = (Some(title.into()), note.into());
    }

    /// A whole page for one comparison.
    pub fn page(comparison: &Comparison, fragments: &[Fragment]) -> Result<String> {
        let mut report = Self::new()?;
        Ok([report.start(), report.comparison(comparison, fragments)?, report.end()?].concat())
    }

    pub fn start(&self) -> String {
        assets::start()
    }

    pub fn comparison(&mut self, comparison: &Comparison, fragments: &[Fragment]) -> Result<String> {
        let name = Name { id: id_text(&comparison.id), file: file_title(comparison) };
        self.section(&Digest::of_pair(comparison), name, fragments)
    }

    pub fn survey(&mut self, survey: &Survey) -> Result<String> {
        self.section(&Digest::of_survey(survey), Name::default(), &[])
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

    /// The counts of two versions, and all else that their section shows.
    fn versions(digest: &Digest<'_>) -> (Vec<Tile>, Value) {
        let changes = Changes::of(digest);
        let (redline, Changes { all_clear, remarks, .. }) = (Redline::new(digest, &changes), &changes);
        let values = context! { mode => "versions", all_clear => Serde(all_clear), remarks => Serde(remarks), sheet => Serde(&Sheet::of(&redline)) };
        (Tile::of_changes(&changes), values)
    }

    /// The same for reports, or for a check.
    fn findings(digest: &Digest<'_>, fragments: &[Fragment]) -> Result<(Vec<Tile>, Value)> {
        let Overview { counts, sections, figures, all_clear } = Overview::of(digest);
        let mut detail = serde_json::to_value(detail::of(digest, fragments)).map_err(failed)?;
        spell_out_strings(&mut detail);
        // Without a "<", no text can end the script element that holds the JSON.
        let detail = detail.to_string().replace('<', r"\u003c");
        let pair = PairSection::new(digest, sections, figures);
        let values =
            context! { mode => Serde(&digest.mode), all_clear => Serde(&all_clear), pair => Serde(&pair), detail };
        Ok((counts.into_iter().map(Tile::of_sentences).collect(), values))
    }

    fn section(&mut self, digest: &Digest<'_>, name: Name, fragments: &[Fragment]) -> Result<String> {
        let is_versions = digest.compared_as == ComparedAs::Versions;
        let (counts, values) = if is_versions { Self::versions(digest) } else { Self::findings(digest, fragments)? };
        let heading = Heading::new(digest, self.index.len() + 1, name, counts);
        let html =
            self.render("pair", context! { heading => Serde(&heading), caveats => Serde(&digest.notes()), ..values })?;
        self.index.push(heading);
        match self.index.len() {
            1 => {
                self.first_section = html;
                Ok(String::new())
            }
            2 => Ok(self.opening(true)? + &html),
            _ => Ok(html),
        }
    }

    /// The index, unless there is just one section and no introduction; and the script.
    pub fn end(&self) -> Result<String> {
        let (has_index, note) = (self.index.len() != 1 || self.title.is_some(), &self.note);
        let opening = if self.index.len() < 2 { self.opening(has_index)? } else { String::new() };
        let title = self.title.clone().unwrap_or_else(|| counted(self.index.len(), "pair") + " of texts compared");
        let is_mixed = self.index.iter().any(|heading| !heading.counts_like(&self.index[0]));
        let values =
            context! { has_index, is_mixed, title, note, rows => Serde(&self.index), script => assets::script() };
        Ok(opening + &self.render("closing", values)? + "\n")
    }
}
