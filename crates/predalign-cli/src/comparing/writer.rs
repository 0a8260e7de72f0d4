//! Comparisons, in the format that was asked for.

use clap::ValueEnum;
use predalign::{Comparison, Fragment, Survey};
use predalign_io::Output;
use predalign_io::Result;
use predalign_show::tables::{self, Row, Table};
use predalign_show::{
    Comment, Delimited, Junit, Markdown, Report, Terminal, TrackedChanges, file_title, id_text, pharaoh,
};

use crate::usage::usage;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Rows {
    /// A row for each judged sentence, with its verdict and evidence
    Sentences,
    /// A row for each judged text, with how many of its sentences have each verdict
    Verdicts,
    /// A row for each link
    Links,
    /// A row for each pair, with its counts of events and its shares
    Summary,
    /// A row for each conflict
    Conflicts,
    /// A row for each amount, time or date that two reports give for one thing
    Figures,
    /// A row for each argument that one text leaves out
    Implicit,
    /// For three texts or more: a row for each mention of each event
    Events,
}

impl Rows {
    fn columns(self) -> Vec<&'static str> {
        let table = match self {
            Self::Sentences => return tables::SENTENCE_COLUMNS.into(),
            Self::Verdicts => return tables::VERDICT_COLUMNS.into(),
            Self::Figures => return tables::FIGURE_COLUMNS.into(),
            Self::Links => Table::Links,
            Self::Summary => Table::Summary,
            Self::Conflicts => Table::Conflicts,
            Self::Implicit => Table::Implicit,
            Self::Events => Table::Events,
        };
        table.columns().map(|(name, _)| name).collect()
    }

    pub fn for_pairs(self) -> Result<fn(&Comparison) -> Vec<Row>> {
        Ok(match self {
            Self::Sentences => tables::sentences,
            Self::Verdicts => tables::verdicts,
            Self::Figures => tables::figures,
            Self::Links => tables::links,
            Self::Summary => tables::summary,
            Self::Conflicts => tables::conflicts,
            Self::Implicit => |comparison| tables::implicit(comparison, None),
            Self::Events => return Err(usage("--table events is for three texts or more")),
        })
    }

    pub fn for_survey(self) -> Result<fn(&Survey) -> Vec<Row>> {
        match self {
            Self::Sentences => Ok(tables::survey_sentences),
            Self::Verdicts => Ok(tables::survey_verdicts),
            Self::Events => Ok(tables::events),
            _ => Err(usage("that table is for two texts; for more, there are sentences, verdicts and events")),
        }
    }
}

pub enum Writer {
    Terminal(Terminal),
    /// With a comment, the parts wait in that until it is known how much room each can have.
    Markdown(Markdown, Option<Comment>),
    Html(Box<Report>),
    Word(Box<TrackedChanges>),
    Table(Rows, Delimited),
    Junit(Junit),
    Pharaoh,
    Json,
}

fn put_markdown(part: String, comment: &mut Option<Comment>, output: &mut Output) -> Result<()> {
    let Some(comment) = comment else { return output.put(part) };
    comment.push(part);
    Ok(())
}

impl Writer {
    pub fn table(rows: Rows, is_csv: bool) -> Self {
        Self::Table(rows, Delimited::new(is_csv, rows.columns()))
    }

    /// Refuses, before any work is done, what cannot show two texts, or cannot show more.
    pub fn check(&self, is_survey: bool) -> Result<()> {
        match self {
            Self::Table(rows, _) if is_survey => rows.for_survey().map(drop),
            Self::Table(rows, _) => rows.for_pairs().map(drop),
            Self::Word(_) if is_survey => Err(usage("tracked changes are for two versions of a text")),
            Self::Junit(_) if is_survey => Err(usage("JUnit's XML is for check")),
            Self::Pharaoh if is_survey => Err(usage("--format pharaoh is for two texts")),
            _ => Ok(()),
        }
    }

    pub fn start(&self, output: &mut Output) -> Result<()> {
        if let Self::Html(report) = self { output.put(report.start()) } else { Ok(()) }
    }

    /// Says what the comparisons of two folders are, in the formats that people read.
    pub fn introduce(&mut self, title: &str, summary: &str, output: &mut Output) -> Result<()> {
        match self {
            Self::Terminal(_) => output.put(format!("{summary}\n")),
            Self::Markdown(_, comment) => put_markdown(format!("{summary}\n"), comment, output),
            Self::Html(report) => {
                report.introduce(title, summary);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// `has_title` sets a pair apart from the one before it, in the formats that people read from top to bottom.
    pub fn comparison(
        &mut self,
        comparison: &Comparison,
        fragments: &[Fragment],
        has_title: bool,
        output: &mut Output,
    ) -> Result<()> {
        let (id, file) = (&comparison.id, file_title(comparison));
        match self {
            Self::Terminal(view) => {
                let title = has_title.then(|| if let Some(file) = file { view.title(&file) } else { view.rule(id) });
                output.put(title.unwrap_or_default() + &view.comparison(comparison))
            }
            Self::Markdown(view, comment) => {
                let title = has_title.then(|| if let Some(file) = file { view.title(&file) } else { view.rule(id) });
                put_markdown(title.unwrap_or_default() + &view.comparison(comparison), comment, output)
            }
            Self::Word(changes) => {
                if has_title {
                    changes.title(&file.unwrap_or_else(|| format!("Pair {}", id_text(id))));
                }
                changes.comparison(comparison)
            }
            Self::Html(report) => output.put(report.comparison(comparison, fragments)?),
            Self::Table(rows, table) => table.write(&rows.for_pairs()?(comparison), &comparison.fields, output),
            Self::Junit(tests) => {
                tests.add(comparison);
                Ok(())
            }
            Self::Pharaoh => output.put(pharaoh(comparison)),
            Self::Json => output.json(comparison),
        }
    }

    pub fn survey(&mut self, survey: &Survey, output: &mut Output) -> Result<()> {
        match self {
            Self::Terminal(view) => output.put(view.survey(survey)),
            Self::Markdown(view, comment) => put_markdown(view.survey(survey), comment, output),
            Self::Html(report) => output.put(report.survey(survey)?),
            Self::Table(rows, table) => table.write(&rows.for_survey()?(survey), &serde_json::Map::new(), output),
            Self::Junit(_) | Self::Pharaoh | Self::Word(_) => self.check(true),
            Self::Json => output.json(survey),
        }
    }

    pub fn finish(self, mut output: Output) -> Result<()> {
        match self {
            Self::Html(report) => output.put(report.end()?)?,
            Self::Markdown(_, Some(comment)) => output.put(comment.finish())?,
            Self::Junit(tests) => output.put(tests.finish())?,
            Self::Word(changes) => output.put(changes.finish()?)?,
            Self::Table(_, mut table) => table.finish(&mut output)?,
            _ => {}
        }
        output.finish()
    }
}
