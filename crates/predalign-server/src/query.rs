//! Which command a request asks for, and the options in its address.

use std::str::FromStr;

use axum::extract::Query;
use axum::http::Uri;
use predalign::{ComparedAs, Gate, Options, Verdict};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::fault::Fault;

pub const TWO_VERSIONS: &str = "format=docx is for /v1/diff on two versions of a text";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Diff,
    Check,
    Align,
    Fragments,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    #[serde(alias = "jsonl")]
    Json,
    Html,
    /// Tracked changes, for which two texts are compared as versions.
    Docx,
    /// For `check`: a test case, which fails if the text does not pass the gate.
    Junit,
    /// Lines that tell how far the work has come, and a last one with both the record and the report.
    Progress,
}

/// The query of a route that compares.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    #[serde(default)]
    pub format: Format,
    effort: Option<String>,
    #[serde(rename = "as")]
    compared_as: Option<String>,
    method: Option<String>,
    min_score: Option<String>,
    fail_on: Option<String>,
    min_support: Option<String>,
}

/// The query of the route that reads a file. The name's extension tells the file's format.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub name: Option<String>,
}

pub fn parse<T: DeserializeOwned>(uri: &Uri) -> Result<T, Fault> {
    let Query(query) = Query::try_from_uri(uri).map_err(|error| {
        let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
        Fault::bad_request(format!("in the query: {cause}"))
    })?;
    Ok(query)
}

fn value<T: FromStr<Err: std::fmt::Display>>(name: &str, text: &Option<String>) -> Result<Option<T>, Fault> {
    let invalid = |error| Fault::bad_request(format!("in the query: {name}: {error}"));
    text.as_deref().map(str::parse).transpose().map_err(invalid)
}

impl Asked {
    /// With neither setting, every verdict but `supported` fails.
    pub fn gate(&self, command: Command) -> Result<Gate, Fault> {
        let (fail_on, least) = (value("fail_on", &self.fail_on)?, value::<f64>("min_support", &self.min_support)?);
        let is_set = fail_on.is_some() || least.is_some();
        let cause = match () {
            () if self.format == Format::Junit && command != Command::Check => "format=junit is for /v1/check",
            () if is_set && self.format != Format::Junit => "fail_on and min_support are for format=junit",
            () if fail_on == Some(Verdict::Supported) => "fail_on must be partial, unsupported or conflict",
            () if least.is_some_and(|least| !(0.0..=1.0).contains(&least)) => "min_support must be from 0 to 1",
            () => return Ok(if is_set { Gate::new(fail_on, least) } else { Gate::default() }),
        };
        Err(Fault::bad_request(format!("in the query: {cause}")))
    }

    /// The server's options with these. As in the commands, `fragments` has its own methods and scores.
    pub fn options(&self, command: Command, mut options: Options) -> Result<Options, Fault> {
        options.effort = value("effort", &self.effort)?.or(options.effort);
        options.compared_as = value("as", &self.compared_as)?;
        if self.format == Format::Docx {
            if command != Command::Diff || options.compared_as == Some(ComparedAs::Reports) {
                return Err(Fault::bad_request(TWO_VERSIONS));
            }
            options.compared_as = Some(ComparedAs::Versions);
        }
        if command == Command::Fragments {
            options.fragment_method = value("method", &self.method)?.unwrap_or_default();
            options.min_fragment_score = value("min_score", &self.min_score)?;
        } else {
            options.method = value("method", &self.method)?.unwrap_or_default();
            options.min_score = value("min_score", &self.min_score)?;
        }
        Ok(options)
    }
}
