//! Web archives (WARC 1.0 and 1.1, section 4): Common Crawl's WET files of texts, and WARC files of pages such as CC-News.

use predalign::Document;
use predalign_io::{Error, Result};
use predalign_read::{self as read, FileKind, Source};

/// Lines of `Name: value`, as both WARC and HTTP have them.
struct Headers(String);

impl Headers {
    fn get(&self, name: &str) -> Option<&str> {
        let mut fields = self.0.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }
}

struct Record {
    line: usize,
    headers: Headers,
    block: Vec<u8>,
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
            Some(length) if length.max(headers.0.len()) <= limits.record_bytes => length,
            Some(_) => return Err(Error::at(&name, line, limits.record_fault())),
            None => return Err(Error::at(&name, line, "is not the start of a WARC record with a Content-Length")),
        };
        let block = self.source.next_bytes(length)?;
        if block.len() < length {
            return Err(Error::at(&name, line, "the file ends inside this record, so it is cut short"));
        }
        Ok(Some(Record { line, headers, block }))
    }

    /// The page in an HTTP response, if it is one that was served.
    fn page(&self, response: &[u8]) -> Result<Option<Document>> {
        let Some(end) = response.windows(4).position(|bytes| bytes == b"\r\n\r\n") else { return Ok(None) };
        let headers = Headers(String::from_utf8_lossy(&response[..end]).to_lowercase());
        let kind = headers.get("Content-Type").unwrap_or("text/html");
        if headers.0.split(' ').nth(1).is_none_or(|status| !status.starts_with("200")) || !kind.contains("html") {
            return Ok(None);
        }
        // Common Crawl stores each page whole, and renames this header.
        if headers.get("Transfer-Encoding") == Some("chunked") {
            return Err(Error::file("", "is a page that was stored in chunks, which is not read"));
        }
        let mut reading = self.source.reading.clone();
        reading.encoding = kind.split_once("charset=").map(|(_, label)| label.trim_matches(['"', ';']).into());
        let source = Source::new("page", Box::new(std::io::Cursor::new(response[end + 4..].to_vec())), &reading)?;
        read::document(source, Some(FileKind::Html)).map(Some)
    }

    fn article(&mut self) -> Result<Option<(usize, Document)>> {
        while let Some(Record { line, headers, block }) = self.record().inspect_err(|_| self.has_failed = true)? {
            let fault = |cause: String| Error::record(&self.source.name, line, cause);
            let document = match headers.get("WARC-Type") {
                Some("conversion") => {
                    let text = String::from_utf8_lossy(&block);
                    self.source.reading.limits.check_document(&text).map_err(fault)?;
                    Some(Document::from(text.trim_end()))
                }
                Some("response") => self.page(&block).map_err(|error| match error {
                    Error::File { cause, .. } | Error::Record { cause, .. } => fault(cause),
                    other => other,
                })?,
                _ => None,
            };
            let Some(mut document) = document else { continue };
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
