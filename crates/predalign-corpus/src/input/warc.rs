//! Web archives (WARC 1.0 and 1.1, section 4): Common Crawl's WET files of texts, and WARC files of pages such as CC-News.

use predalign::Document;
use predalign_io::{Error, Result};
use predalign_read::{self as read, FileKind, Reading, Source};

use super::response::{Headers, Page};

/// How many bytes of a record that is not kept are taken at once. Any response's headers fit.
const STEP: usize = 1 << 18;

struct Record {
    line: usize,
    headers: Headers,
    /// Of a record that is over the limit, only the start.
    block: Vec<u8>,
    is_over_limit: bool,
}

/// The articles of an archive, each with the line that its record starts on.
pub(super) struct WebArchive {
    pub source: Source,
    has_failed: bool,
}

impl WebArchive {
    pub fn new(source: Source) -> Self {
        Self { source, has_failed: false }
    }

    fn record(&mut self) -> Result<Option<Record>> {
        let (limits, mut line, mut headers) = (self.source.reading.limits, self.source.line, Headers(String::new()));
        while let Some(bytes) = self.source.line_bytes()? {
            match (bytes.trim_ascii().is_empty(), headers.0.is_empty()) {
                (true, true) => line = self.source.line,
                (true, false) => break,
                _ if headers.0.len() > limits.record_bytes => break,
                _ => headers.0.push_str(&String::from_utf8_lossy(&bytes)),
            }
        }
        let name = self.source.name.clone();
        let length = headers.get("Content-Length").and_then(|length| length.parse::<usize>().ok());
        let length = match length.filter(|_| headers.0.starts_with("WARC/")) {
            _ if headers.0.is_empty() => return Ok(None),
            Some(_) if headers.0.len() > limits.record_bytes => {
                return Err(Error::at(&name, line, limits.record_fault()));
            }
            Some(length) => length,
            None => return Err(Error::at(&name, line, "is not the start of a WARC record with a Content-Length")),
        };
        let is_over_limit = length > limits.record_bytes;
        let block = self.source.next_bytes(if is_over_limit { length.min(STEP) } else { length })?;
        let mut left = length - block.len();
        while left > 0 {
            match self.source.next_bytes(left.min(STEP))?.len() {
                0 => return Err(Error::at(&name, line, "the file ends inside this record, so it is cut short")),
                count => left -= count,
            }
        }
        Ok(Some(Record { line, headers, block, is_over_limit }))
    }

    fn page(&self, page: &Page<'_>) -> Result<Document> {
        let reading = Reading { encoding: page.encoding(), ..self.source.reading.clone() };
        let body = page.body().map_err(|cause| Error::file("page", cause))?;
        read::document(Source::new("page", body, &reading)?, Some(FileKind::Html))
    }

    fn article(&mut self) -> Result<Option<(usize, Document)>> {
        while let Some(Record { line, headers, block, is_over_limit }) =
            self.record().inspect_err(|_| self.has_failed = true)?
        {
            let fault = |cause: String| Error::record(&self.source.name, line, cause);
            let kind = headers.get("WARC-Type");
            let mut document = match Page::of(&block).filter(|_| kind == Some("response")) {
                None if kind != Some("conversion") => continue,
                _ if is_over_limit => return Err(fault(self.source.reading.limits.record_fault())),
                Some(page) => self.page(&page).map_err(|error| match error {
                    Error::File { cause, .. } | Error::Record { cause, .. } => fault(cause),
                    other => other,
                })?,
                None => {
                    let text = String::from_utf8_lossy(&block);
                    self.source.reading.limits.check_document(&text).map_err(fault)?;
                    Document::from(text.trim_end())
                }
            };
            // WARC 1.0 puts angle brackets around an address, though few programs do.
            let address = headers.get("WARC-Target-URI").map(|address| address.trim_matches(['<', '>']));
            (document.id, document.source) = (address.into(), address.and_then(read::outlet_of));
            document.date = document.date.or(headers.get("WARC-Date").map(Into::into));
            return Ok(Some((line, document)));
        }
        Ok(None)
    }
}

impl Iterator for WebArchive {
    type Item = Result<(usize, Document)>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed { None } else { self.article().transpose() }
    }
}
