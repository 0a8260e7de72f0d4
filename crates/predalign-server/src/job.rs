//! A request's body, to the very bytes that its command would write.

use predalign::{Aligner, ComparedAs, Comparison, Document, Fragment, Gate, Pair};
use predalign_read::{self as read, LanguageCheck, Limits, PairFields};
use predalign_show::{Junit, Report, TrackedChanges, id_text};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::fault::Fault;
use crate::query::{Command, Format, TWO_VERSIONS};

enum Texts {
    Pair(Box<Pair>),
    Several(Vec<Document>),
}

pub struct Job {
    command: Command,
    texts: Texts,
}

/// The record, the report, the Word file and the test case. Those that the format does not need are empty.
#[derive(Default)]
pub struct Answer {
    pub json: String,
    pub html: String,
    /// Only two versions have one.
    pub docx: Option<Vec<u8>>,
    pub junit: String,
}

/// The texts of `{"texts": […]}`, taken as the command takes its files.
fn listed(command: Command, items: &Value, limits: &Limits) -> Result<Texts, String> {
    let items = items.as_array().ok_or("\"texts\" must be a list")?;
    let mut documents = read::documents_from(items, limits).map_err(|cause| format!("in \"texts\": {cause}"))?;
    for (number, document) in (1..).zip(&mut documents).filter(|(_, document)| document.id.is_null()) {
        document.id = Value::from(number);
    }
    let pair = |a: Document, b: Document| Ok(Texts::Pair(Box::new(Pair::new(a, b))));
    match (command, documents.len()) {
        (_, 0 | 1) => Err("\"texts\" must have two texts or more".into()),
        (_, 2) => pair(documents.remove(0), documents.remove(0)),
        (Command::Fragments, count) => Err(format!("fragments takes two texts, not {count}")),
        (Command::Check, count) => {
            let text = documents.remove(count - 1);
            pair(read::joined_sources(documents, limits)?, text)
        }
        _ => Ok(Texts::Several(documents)),
    }
}

fn texts(command: Command, fields: &Map<String, Value>, limits: &Limits) -> Result<Texts, String> {
    if let Some(items) = fields.get("texts") {
        let mut texts = listed(command, items, limits)?;
        if let Texts::Pair(pair) = &mut texts {
            pair.question = read::question_from(fields)?;
        }
        return Ok(texts);
    }
    let pair_from = if command == Command::Check { read::check_from } else { read::pair_from };
    // The readers point to a flag that names another field, and a client has no flags.
    let less_advice =
        |cause: String| cause.replace(" (--a-field names another)", "").replace(" (--b-field names another)", "");
    pair_from(fields, 1, &PairFields::default(), limits).map(|pair| Texts::Pair(Box::new(pair))).map_err(less_advice)
}

fn answer(
    format: Format,
    record: &impl Serialize,
    page: impl FnOnce() -> predalign_io::Result<String>,
) -> Result<Answer, Fault> {
    let json = if matches!(format, Format::Html | Format::Docx) {
        String::new()
    } else {
        serde_json::to_string(record).map_err(Fault::internal)? + "\n"
    };
    let html =
        if matches!(format, Format::Json | Format::Docx) { String::new() } else { page().map_err(Fault::internal)? };
    Ok(Answer { json, html, ..Answer::default() })
}

impl Job {
    pub fn read(command: Command, body: &[u8], limits: &Limits) -> Result<Self, Fault> {
        let text = str::from_utf8(body)
            .map_err(|error| Fault::bad_request(format!("the body is not JSON in UTF-8: {error}")))?;
        let texts = read::record_from_json(text, limits).and_then(|fields| texts(command, &fields, limits));
        Ok(Self { command, texts: texts.map_err(|cause| Fault::unreadable(format!("the body: {cause}"), limits))? })
    }

    fn documents(&self) -> Vec<&Document> {
        match &self.texts {
            Texts::Pair(pair) => vec![&pair.a, &pair.b],
            Texts::Several(documents) => documents.iter().collect(),
        }
    }

    /// The bytes of text to compare. Each text counts once for every other that it meets, and an empty one counts too.
    pub fn size(&self) -> usize {
        let documents = self.documents();
        let bytes: usize = documents.iter().map(|document| document.text.len() + 1).sum();
        bytes.saturating_mul(documents.len() - 1)
    }

    /// What the command would warn of: texts that are not in English.
    pub fn warnings(&self) -> Vec<String> {
        let mut language = LanguageCheck::default();
        let warning = |(number, document): (usize, &Document)| {
            let name = || if document.id.is_string() { id_text(&document.id) } else { format!("text {number}") };
            language.warning(name, &document.text)
        };
        (1..).zip(self.documents()).filter_map(warning).collect()
    }

    pub fn run(&self, aligner: &Aligner, format: Format, gate: Gate) -> Result<Answer, Fault> {
        match &self.texts {
            Texts::Pair(pair) if format == Format::Junit => {
                let mut tests = Junit::new(gate);
                tests.add(&aligner.check_pairs(std::slice::from_ref(pair))?[0]);
                Ok(Answer { junit: tests.finish(), ..Answer::default() })
            }
            Texts::Pair(pair) => self.compare(aligner, std::slice::from_ref(pair), format),
            Texts::Several(_) if format == Format::Docx => Err(Fault::bad_request(TWO_VERSIONS)),
            Texts::Several(documents) => {
                let survey = if self.command == Command::Diff {
                    aligner.diff_survey(documents)
                } else {
                    aligner.survey(documents)
                }?;
                answer(format, &survey, || {
                    let mut report = Report::new()?;
                    Ok([report.start(), report.survey(&survey)?, report.end()?].concat())
                })
            }
        }
    }

    fn compare(&self, aligner: &Aligner, pair: &[Pair], format: Format) -> Result<Answer, Fault> {
        let compared = |comparison: &Comparison, fragments: &[Fragment]| {
            let is_wanted =
                matches!(format, Format::Docx | Format::Progress) && comparison.compared_as == ComparedAs::Versions;
            let docx = is_wanted.then(|| TrackedChanges::file(comparison)).transpose().map_err(Fault::internal)?;
            Ok(Answer { docx, ..answer(format, comparison, || Report::page(comparison, fragments))? })
        };
        match (self.command, format) {
            (Command::Diff, _) => compared(&aligner.diff_pairs(pair)?[0], &[]),
            (Command::Check, _) => compared(&aligner.check_pairs(pair)?[0], &[]),
            (Command::Align, Format::Json) => compared(&aligner.align_pairs(pair)?[0], &[]),
            (Command::Fragments, Format::Json) => {
                answer(format, &aligner.fragment_pairs(pair)?[0], || Ok(String::new()))
            }
            // These two share a report, which shows the links and the paraphrases.
            (Command::Align | Command::Fragments, _) => {
                let (comparison, record) = &aligner.mine_pairs(pair, |comparison, record| (comparison, record))?[0];
                if self.command == Command::Align {
                    return compared(comparison, &record.fragments);
                }
                answer(format, record, || Report::page(comparison, &record.fragments))
            }
        }
    }
}
