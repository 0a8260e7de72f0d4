//! Gigaword's SGML. It is not XML: it has no root, and its ampersands may be bare.

use predalign::Document;
use predalign_io::{Error, Result};
use predalign_read::Source;

const ENTITIES: [(&str, &str); 5] = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];

pub struct Gigaword {
    pub source: Source,
    pub not_stories: u64,
    all_types: bool,
    /// What is left of the last line that was read, and its number.
    rest: (usize, String),
    has_failed: bool,
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = tag.split_once(&format!(" {name}="))?;
    rest.trim_start_matches(['"', '\'']).split(['"', '\'', ' ', '>']).next()
}

fn element<'a>(body: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = body.split_once(&format!("<{name}>"))?;
    Some(rest.split_once(&format!("</{name}>")).map_or(rest, |(inside, _)| inside))
}

/// Hard-wrapped text as one line, with its entities spelled out.
fn unwrapped(text: &str) -> String {
    ENTITIES.iter().fold(text.split_whitespace().collect::<Vec<_>>().join(" "), |text, (entity, letter)| {
        text.replace(entity, letter).replace(&entity.to_uppercase(), letter)
    })
}

/// An id such as `AFP_ENG_19940512.0003` holds the agency and the day.
fn document(tag: &str, body: &str) -> Option<Document> {
    let paragraphs = element(body, "TEXT")?.replace("</P>", "<P>");
    let mut document = Document::from(
        paragraphs
            .split("<P>")
            .map(unwrapped)
            .filter(|paragraph| !paragraph.is_empty())
            .collect::<Vec<_>>()
            .join("\n\n"),
    );
    document.title = element(body, "HEADLINE").map(unwrapped).filter(|title| !title.is_empty());
    if let Some(id) = attribute(tag, "id") {
        let digits = id.find(|c: char| c.is_ascii_digit()).unwrap_or(id.len());
        document.source = id[..digits].split('_').next().filter(|agency| !agency.is_empty()).map(Into::into);
        (document.date, document.id) = (id.get(digits..digits + 8).map(Into::into), id.into());
    }
    Some(document)
}

impl Gigaword {
    pub fn is_start(bytes: &[u8]) -> bool {
        bytes.starts_with(b"<DOC ") || bytes.starts_with(b"<DOC>")
    }

    pub fn new(source: Source, all_types: bool) -> Self {
        Self { source, not_stories: 0, all_types, rest: (1, String::new()), has_failed: false }
    }

    /// The text from one `<DOC` to its `</DOC>`, and the line that it starts on.
    fn next_element(&mut self) -> Result<Option<(usize, String)>> {
        let (mut start, mut element) = (0, String::new());
        loop {
            let next = if self.rest.1.trim().is_empty() {
                self.source.next_line()?
            } else {
                Some(std::mem::take(&mut self.rest))
            };
            let is_new = next.as_ref().is_none_or(|(_, line)| Self::is_start(line.trim_start().as_bytes()));
            if is_new && !element.is_empty() {
                self.rest = next.unwrap_or_default();
                return Err(Error::record(&self.source.name, start, "this <DOC> has no </DOC>"));
            }
            let Some((number, line)) = next else { return Ok(None) };
            if is_new {
                start = number;
            } else if element.is_empty() && !line.trim().is_empty() {
                return Err(Error::record(&self.source.name, number, "has text outside any <DOC>"));
            } else if element.is_empty() {
                continue;
            }
            let (inside, rest) =
                line.split_once("</DOC>").map_or((line.as_str(), None), |(inside, rest)| (inside, Some(rest)));
            element.push_str(inside);
            if element.len() > self.source.reading.limits.record_bytes {
                return Err(Error::at(&self.source.name, start, self.source.reading.limits.record_fault()));
            }
            if let Some(rest) = rest {
                self.rest = (number, rest.into());
                return Ok(Some((start, element)));
            }
        }
    }

    fn next_document(&mut self) -> Result<Option<(usize, Document)>> {
        while let Some((line, element)) = self.next_element()? {
            let (tag, body) = element.split_once('>').unwrap_or((&element, ""));
            if self.all_types || attribute(tag, "type").is_none_or(|kind| kind == "story") {
                let fault = |cause: String| Error::record(&self.source.name, line, cause);
                let document = document(tag, body).ok_or_else(|| fault("this <DOC> has no <TEXT>".into()))?;
                self.source.reading.limits.check_document(&document.text).map_err(fault)?;
                return Ok(Some((line, document)));
            }
            self.not_stories += 1;
        }
        Ok(None)
    }
}

impl Iterator for Gigaword {
    type Item = Result<(usize, Document)>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.has_failed { None } else { self.next_document().transpose() };
        self.has_failed |= matches!(next, Some(Err(Error::File { .. })));
        next
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &str) -> Vec<Result<(usize, Document)>> {
        Gigaword::new(
            Source::new("x", Box::new(std::io::Cursor::new(text.to_owned())), &Default::default()).unwrap(),
            false,
        )
        .collect()
    }

    #[test]
    fn a_story_is_read_with_its_agency_day_and_bare_ampersands() {
        let text = "<DOC id=\"HBR_ENG_19990203.0007\" type=\"story\" >\n<HEADLINE>\nBrill & Sons\nsold\n</HEADLINE>\n<TEXT>\n<P>\nBrill & Sons was\nsold &amp; shut.\n</P>\n<P>\nStaff left.\n</P>\n</TEXT>\n</DOC>\n\
                    <DOC id=\"HBR_ENG_19990203.0008\" type=\"advis\" >\n<TEXT>\nEditors: hold.\n</TEXT>\n</DOC>\n";
        let [Ok((1, story))] = &read(text)[..] else { panic!() };
        assert_eq!(story.text, "Brill & Sons was sold & shut.\n\nStaff left.");
        assert_eq!(
            [&story.title, &story.source, &story.date].map(Option::as_deref),
            ["Brill & Sons sold", "HBR", "19990203"].map(Some)
        );
    }

    #[test]
    fn an_unclosed_document_costs_only_itself() {
        let found = read("<DOC id=\"a\">\n<TEXT>one\n<DOC id=\"b\"><TEXT>two</TEXT></DOC>");
        assert!(matches!(&found[..], [Err(Error::Record { line: 1, .. }), Ok((3, second))] if second.text == "two"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_more_documents_come_out_than_went_in(text in "(<DOC id=\"é1\">|<DOC>|</DOC>|<TEXT>|</TEXT>|<P>|\n|&|é| ){0,30}") {
            prop_assert!(read(&text).iter().flatten().count() <= text.matches("</DOC>").count());
        }
    }
}
