//! Bytes to lines of text: decompression, encodings, and any line ends.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Reading;
use crate::{Error, Result};

const SAMPLE: u64 = 4096;
/// Files that are not text, by their first bytes, with what to do about each.
const FOREIGN: [(&[u8], &str); 7] = [
    (b"%PDF-", "is a PDF file; convert it to plain text first, for instance with pdftotext"),
    (b"PK\x03\x04", "is a Word, Excel or zip file; save a document as plain text (.txt), and a sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "is a Word or Excel file; save a document as plain text (.txt), and a sheet as CSV"),
    (b"{\\rtf", "is a Rich Text file; save it as plain text (.txt)"),
    (b"PAR1\x15", "is a Parquet file; here it must be JSON Lines or CSV"),
    (b"\xfd7zXZ\0", "is compressed with xz; decompress it, or use gzip or zstd"),
    (b"BZh91AY", "is compressed with bzip2; decompress it, or use gzip or zstd"),
];

/// A path's extension in lower case, less any `.gz` or `.zst` after it.
pub fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.trim_end_matches(".gz").trim_end_matches(".zst").trim_end_matches(".zstd");
    name.rsplit_once('.').map(|(_, extension)| extension.to_owned()).unwrap_or_default()
}

struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Ordering::Relaxed))
    }
}

/// Another encoding, as UTF-8. A malformed sequence becomes a byte that UTF-8 lacks, so that its line is reported.
struct Transcoded {
    input: BufReader<Box<dyn Read + Send>>,
    decoder: Option<encoding_rs::Decoder>,
    ready: VecDeque<u8>,
}

impl Read for Transcoded {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| self.ready.is_empty()) {
            let (input, mut output) = (self.input.fill_buf()?, [0; 4096]);
            let is_last = input.is_empty();
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(input, &mut output, is_last);
            self.input.consume(read);
            self.ready.extend(&output[..written]);
            match result {
                DecoderResult::Malformed(..) => self.ready.push_back(0xff),
                DecoderResult::InputEmpty if is_last => self.decoder = None,
                _ => {}
            }
        }
        self.ready.read(buffer)
    }
}

fn sample(mut input: Box<dyn Read + Send>) -> std::io::Result<(Vec<u8>, Box<dyn Read + Send>)> {
    let mut start = Vec::new();
    input.by_ref().take(SAMPLE).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// UTF-16 with no mark shows in its zero bytes, as most English characters have one.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset: usize| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let is_mostly = |ours: usize, others: usize| ours * 3 > start.len() && others * 20 < start.len();
    [(UTF_16LE, 1), (UTF_16BE, 0)]
        .into_iter()
        .find(|&(_, high)| is_mostly(zeros(high), zeros(1 - high)))
        .map(|(encoding, _)| encoding)
}

/// An open file of text.
pub struct Source {
    pub name: String,
    pub extension: String,
    pub reading: Reading,
    /// The number of the line that the next byte is on.
    pub line: usize,
    input: BufReader<Box<dyn Read + Send>>,
    /// Unknown until a byte outside ASCII settles it.
    encoding: Option<&'static Encoding>,
    start: Vec<u8>,
    consumed: Arc<AtomicU64>,
    size: Option<u64>,
}

impl Source {
    /// `-` is standard input.
    pub fn open(path: &Path, reading: &Reading) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new("standard input", Box::new(std::io::stdin()), reading);
        }
        let file = File::open(path).map_err(|error| Error::io(path, &error))?;
        let metadata = file.metadata().map_err(|error| Error::io(path, &error))?;
        if metadata.is_dir() {
            return Err(Error::file(path, "is a folder, not a file"));
        }
        let source = Self::new(&path.display().to_string(), Box::new(file), reading)?;
        Ok(Self { size: metadata.is_file().then_some(metadata.len()), ..source })
    }

    pub fn new(name: &str, input: Box<dyn Read + Send>, reading: &Reading) -> Result<Self> {
        let failed = |error: std::io::Error| Error::io(name, &error);
        let consumed = Arc::new(AtomicU64::new(0));
        let (start, input) = sample(Box::new(Counted(input, consumed.clone()))).map_err(failed)?;
        let (start, input) = match start[..] {
            [0x1f, 0x8b, ..] => sample(Box::new(flate2::read::MultiGzDecoder::new(input))),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => zstd::Decoder::new(input).and_then(|input| sample(Box::new(input))),
            _ => Ok((start, input)),
        }
        .map_err(|error| Error::file(name, format!("cannot be decompressed: {error}")))?;
        if let Some((_, advice)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(Error::file(name, advice));
        }
        let named = reading.encoding.as_ref().map(|label| {
            Encoding::for_label(label.as_bytes())
                .ok_or_else(|| Error::file(name, format!("no encoding is called {label}")))
        });
        let encoding = Encoding::for_bom(&start)
            .map(|(encoding, _)| encoding)
            .or(named.transpose()?)
            .or_else(|| unmarked_utf16(&start));
        let (start, input) = match encoding {
            Some(encoding) => sample(Box::new(Transcoded {
                input: BufReader::new(input),
                decoder: Some(encoding.new_decoder_with_bom_removal()),
                ready: VecDeque::new(),
            }))
            .map_err(failed)?,
            None => (start, input),
        };
        let controls = start.iter().filter(|&&byte| byte < 0x20 && !b"\t\n\r\x0b\x0c\x1b".contains(&byte)).count();
        if start.contains(&0) || controls * 20 > start.len().max(40) {
            return Err(Error::file(name, "is a binary file, not text"));
        }
        let input = BufReader::with_capacity(1 << 16, input);
        let (extension, encoding) = (extension(Path::new(name)), encoding.map(|_| UTF_8));
        Ok(Self {
            name: name.into(),
            extension,
            reading: reading.clone(),
            line: 1,
            input,
            encoding,
            start,
            consumed,
            size: None,
        })
    }

    /// The first few thousand bytes, less white space before them, to tell the format by.
    pub fn start(&self) -> &[u8] {
        self.start.trim_ascii_start()
    }

    /// The share of the file that has been read, if its size is known.
    pub fn progress(&self) -> Option<f64> {
        self.size.map(|size| self.consumed.load(Ordering::Relaxed) as f64 / size.max(1) as f64)
    }

    /// The bytes that are ready; none at the end.
    pub(super) fn peek(&mut self) -> Result<&[u8]> {
        let (name, line) = (&self.name, self.line);
        self.input.fill_buf().map_err(|error| Error::at(name, line, format!("cannot be read further: {error}")))
    }

    pub(super) fn consume(&mut self, count: usize) {
        self.input.consume(count);
    }

    /// The next line's bytes, with its line end. A line over the limit of a record is an error.
    pub(super) fn line_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let ready = self.peek()?;
            let end = ready.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let count = end.map_or(ready.len(), |end| end + 1);
            line.extend_from_slice(&ready[..count]);
            self.consume(count);
            if line.len() > self.reading.limits.record_bytes {
                return Err(Error::at(&self.name, self.line, self.reading.limits.record_fault()));
            }
            if end.is_some() || count == 0 {
                if line.ends_with(b"\r") && self.peek()?.starts_with(b"\n") {
                    line.push(b'\n');
                    self.consume(1);
                }
                self.line += usize::from(end.is_some());
                return Ok((!line.is_empty()).then_some(line));
            }
        }
    }

    /// UTF-8, unless the first bytes outside ASCII are not: then the whole file is Windows-1252.
    pub(super) fn decode(&mut self, bytes: Vec<u8>, line: usize) -> Result<String> {
        if self.encoding.is_none() && !bytes.is_ascii() {
            let has_utf8 = bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
            if !has_utf8 {
                (self.reading.warn)(&format!(
                    "{}:{line}: not UTF-8, so it is read as Windows-1252; --encoding names another",
                    self.name
                ));
            }
            self.encoding = Some(if has_utf8 { UTF_8 } else { WINDOWS_1252 });
        }
        if self.encoding == Some(WINDOWS_1252) {
            return Ok(WINDOWS_1252.decode_without_bom_handling(&bytes).0.into_owned());
        }
        String::from_utf8(bytes).map_err(|_| {
            Error::record(
                &self.name,
                line,
                "has bytes that do not fit the file's encoding; save it as UTF-8, or name its encoding with --encoding",
            )
        })
    }

    /// The next line with its line end, and its number.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>> {
        let number = self.line;
        self.line_bytes()?.map(|bytes| Ok((number, self.decode(bytes, number)?))).transpose()
    }

    /// All that is left, unchanged but for its encoding. `fault` is the message if that is over `most` bytes.
    pub fn read_all(&mut self, most: usize, fault: &str) -> Result<String> {
        self.reading.limits.record_bytes = self.reading.limits.record_bytes.max(most);
        let mut text = String::new();
        let is_too_long =
            |error: &Error| matches!(error, Error::File { cause, .. } if cause.contains("--max-record-mb"));
        while let Some((number, line)) = self
            .next_line()
            .map_err(|error| if is_too_long(&error) { Error::file(&self.name, fault) } else { error })?
        {
            if line.contains('\0') {
                return Err(Error::at(&self.name, number, "has a zero byte, so it is a binary file, not text"));
            }
            text.push_str(&line);
            if text.len() > most {
                return Err(Error::file(&self.name, fault));
            }
        }
        Ok(text)
    }
}
