//! An open file, as lines of UTF-8 with any line ends, which can be looked into before they are taken.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{Encoding, UTF_8};

use super::bytes::{self, Content, Input, SAMPLE};
use super::reading::Reading;
use predalign_io::{Error, Result};

/// How many bytes are read at once.
const CHUNK: usize = 1 << 16;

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

/// The number of line ends in some bytes, of which a carriage return and a line feed together are one.
fn line_ends(bytes: &[u8]) -> usize {
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n')).count();
    memchr::memchr_iter(b'\n', bytes).count() + lone_returns
}

/// An open file.
pub struct Source {
    pub name: String,
    pub extension: String,
    pub reading: Reading,
    /// The number of the line that the next byte is on.
    pub line: usize,
    pub(super) content: Content,
    input: Input,
    /// What has been read from the input. The bytes before `taken` are used up.
    buffer: Vec<u8>,
    taken: usize,
    /// Unknown until a byte outside ASCII settles it, which in a large table may be far down.
    encoding: Option<&'static Encoding>,
    has_warned_of_damage: bool,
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
        let (consumed, extension) = (Arc::new(AtomicU64::new(0)), extension(Path::new(name)));
        let (start, input) = bytes::decompressed(Box::new(Counted(input, consumed.clone())))
            .map_err(|error| Error::file(name, format!("cannot be read or decompressed: {error}")))?;
        let content = bytes::content(&start, &extension).map_err(|advice| Error::file(name, advice))?;
        let named = reading.encoding.as_ref().map(|label| {
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| Error::file(name, format!("no encoding is called {label}")))
        });
        let marked = Encoding::for_bom(&start).map(|(encoding, _)| encoding);
        let (encoding, input) = match marked.or(named.transpose()?) {
            _ if content != Content::Text => (Some(UTF_8), input),
            Some(encoding) => (Some(encoding), bytes::as_utf8(input, encoding)),
            None => (None, input),
        };
        let mut source = Self {
            name: name.into(),
            extension,
            reading: reading.clone(),
            line: 1,
            content,
            input,
            buffer: Vec::new(),
            taken: 0,
            encoding,
            has_warned_of_damage: false,
            start: Vec::new(),
            consumed,
            size: None,
        };
        source.ahead(SAMPLE - 1)?;
        source.start = source.buffer[..source.buffer.len().min(SAMPLE)].to_vec();
        if content == Content::Text && bytes::is_binary(&source.start) {
            return Err(Error::file(
                name,
                "is a binary file of a kind that is not read, or a text with zero bytes in it; save it as plain text, .docx or PDF, or for UTF-16 give --encoding utf-16le",
            ));
        }
        Ok(source)
    }

    /// A text that is already in memory, such as a field of a record. Its name says what kind it is.
    pub(super) fn of_text(name: &str, text: &str, reading: &Reading) -> Result<Self> {
        let reading = Reading { encoding: Some(UTF_8.name().into()), ..reading.clone() };
        Self::new(name, Box::new(Cursor::new(text.to_owned())), &reading)
    }

    /// The first few thousand bytes, less white space before them, to tell the format by.
    pub fn start(&self) -> &[u8] {
        self.start.trim_ascii_start()
    }

    /// The share of the file that has been read, if its size is known.
    pub fn progress(&self) -> Option<f64> {
        self.size.map(|size| self.consumed.load(Ordering::Relaxed) as f64 / size.max(1) as f64)
    }

    /// Refuses a file that is one document, where lines or records are wanted.
    pub(super) fn require_text(&self) -> Result<()> {
        let kind = match self.content {
            Content::Text => return Ok(()),
            Content::Pdf => "a PDF file",
            Content::Zip => "a Word, Excel or zip file",
            Content::WebArchive => "a web archive, which only pair, mine and counts read",
        };
        Err(Error::file(&self.name, format!("is {kind}; here it must be text, such as JSON Lines or CSV")))
    }

    /// Adds the input's next bytes to the buffer, and returns how many. Only the end of the input gives none.
    fn fill(&mut self) -> std::io::Result<usize> {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        let mut chunk = vec![0; CHUNK];
        let count = loop {
            match self.input.read(&mut chunk) {
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                other => break other?,
            }
        };
        chunk.truncate(count);
        if self.encoding.is_none() && !chunk.is_ascii() {
            // A few more bytes complete a character that the chunk cut in two.
            let is_all = self.input.by_ref().take(4).read_to_end(&mut chunk)? < 4;
            let encoding = *self.encoding.insert(bytes::detect(&chunk, is_all));
            if encoding != UTF_8 && !bytes::is_binary(&chunk) {
                let line =
                    self.line + line_ends(&self.buffer) + line_ends(&chunk[..Encoding::ascii_valid_up_to(&chunk)]);
                let advice = format!("not UTF-8, so it is read as {}; --encoding names another", encoding.name());
                (self.reading.warn)(&format!("{}:{line}: {advice}", self.name));
            }
            let rest = std::mem::replace(&mut self.input, Box::new(std::io::empty()));
            self.input = bytes::as_utf8(Cursor::new(chunk).chain(rest), encoding);
            return self.fill();
        }
        self.buffer.extend_from_slice(&chunk);
        Ok(count)
    }

    /// The bytes that are ready, from `offset` bytes after the next one; none at the end. They are not taken.
    pub(super) fn ahead(&mut self, offset: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.taken <= offset {
            self.reading.go_on().map_err(|cause| Error::file(&self.name, cause))?;
            match self.fill() {
                Ok(0) => return Ok(&[]),
                Ok(_) => {}
                Err(error) => {
                    let line = self.line + line_ends(&self.buffer);
                    return Err(Error::at(&self.name, line, format!("cannot be read further: {error}")));
                }
            }
        }
        Ok(&self.buffer[self.taken + offset..])
    }

    /// Bytes that [`Self::ahead`] has shown.
    pub(super) fn seen(&self, range: std::ops::Range<usize>) -> &[u8] {
        &self.buffer[self.taken..][range]
    }

    /// Where the line that holds an offset ends, after its line end; none if that is past the limit of a record.
    pub(super) fn line_end(&mut self, offset: usize) -> Result<Option<usize>> {
        let (mut end, most) = (offset, self.reading.limits.record_bytes);
        while end <= most {
            let ready = self.ahead(end)?;
            match memchr::memchr2(b'\n', b'\r', ready) {
                None if ready.is_empty() => break,
                None => end += ready.len(),
                Some(at) => {
                    let is_return = ready[at] == b'\r';
                    end += at + 1;
                    end += usize::from(is_return && self.ahead(end)?.starts_with(b"\n"));
                    break;
                }
            }
        }
        Ok(Some(end).filter(|&end| end <= most))
    }

    /// Takes bytes that [`Self::ahead`] has shown. They must not end between a carriage return and its line feed.
    pub(super) fn take(&mut self, count: usize) -> Vec<u8> {
        let bytes = self.seen(0..count).to_vec();
        (self.taken, self.line) = (self.taken + count, self.line + line_ends(&bytes));
        bytes
    }

    pub(super) fn too_long(&self) -> Error {
        Error::at(&self.name, self.line, self.reading.limits.record_fault())
    }

    /// The next bytes, as they are. There are fewer than `count` only at the end.
    pub fn next_bytes(&mut self, count: usize) -> Result<Vec<u8>> {
        self.ahead(count.saturating_sub(1))?;
        Ok(self.take(count.min(self.buffer.len() - self.taken)))
    }

    /// The next line's bytes, with its line end. A line over the limit of a record is an error.
    pub fn line_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let end = self.line_end(0)?.ok_or_else(|| self.too_long())?;
        Ok((end > 0).then(|| self.take(end)))
    }

    /// Checks bytes that were taken, and that start on `line`.
    pub(super) fn decode(&mut self, bytes: Vec<u8>, line: usize) -> Result<String> {
        let text = String::from_utf8(bytes).map_err(|error| {
            Error::record(
                &self.name,
                line + line_ends(&error.as_bytes()[..error.utf8_error().valid_up_to()]),
                "has bytes that do not fit the file's encoding; save it as UTF-8, or name its encoding with --encoding",
            )
        })?;
        if let Some(encoding) = self.encoding.filter(|&encoding| encoding != UTF_8 && !self.has_warned_of_damage)
            && let Some(at) = text.find(char::REPLACEMENT_CHARACTER)
        {
            let line = line + line_ends(&text.as_bytes()[..at]);
            (self.reading.warn)(&format!(
                "{}:{line}: what does not fit {} is read as U+FFFD",
                self.name,
                encoding.name()
            ));
            self.has_warned_of_damage = true;
        }
        Ok(text)
    }

    /// The next line with its line end, and its number.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>> {
        let number = self.line;
        self.line_bytes()?.map(|bytes| Ok((number, self.decode(bytes, number)?))).transpose()
    }

    /// All the bytes that are left. `fault` is the message if there are over `most`.
    pub(super) fn all_bytes(&mut self, most: usize, fault: &str) -> Result<Vec<u8>> {
        if self.ahead(most)?.is_empty() { self.next_bytes(most) } else { Err(Error::file(&self.name, fault)) }
    }

    /// All that is left, unchanged but for its encoding. `fault` is the message if that is over `most` bytes.
    pub fn read_all(&mut self, most: usize, fault: &str) -> Result<String> {
        self.require_text()?;
        let (line, bytes) = (self.line, self.all_bytes(most, fault)?);
        match memchr::memchr(0, &bytes) {
            Some(at) => Err(Error::at(
                &self.name,
                line + line_ends(&bytes[..at]),
                "has a zero byte, so it is a binary file, not text",
            )),
            None => self.decode(bytes, line),
        }
    }
}
