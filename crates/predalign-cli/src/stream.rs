//! Input in batches: large enough to keep every thread busy, and small enough that memory does not follow the input.

use std::path::PathBuf;

use clap::Args;
use predalign::{Aligner, Document, Pair};
use predalign_io::read::{self, DocumentFields, LanguageCheck, Pairs, TextFormat};
use predalign_io::{Error, Result};

use crate::console::{self, Progress};
use crate::flags::{InputFormat, PairFieldFlags, ReadFlags};
use crate::usage;

/// Bytes of text in a batch, for each thread.
const BATCH_BYTES: usize = 120_000;
/// What a record costs beside its text.
const RECORD_BYTES: usize = 100;

pub fn batch_bytes(aligner: &Aligner) -> usize {
    if aligner.learns_from_input() { usize::MAX } else { BATCH_BYTES * aligner.threads() }
}

/// Reports and counts the records that `--skip-invalid` passes over.
pub struct Skipper {
    is_on: bool,
    count: usize,
}

impl Skipper {
    pub fn new(flags: &ReadFlags) -> Self {
        Self { is_on: flags.skip_invalid, count: 0 }
    }

    pub fn check<T>(&mut self, record: Result<T>) -> Result<Option<T>> {
        match record {
            Err(error @ Error::Record { .. }) if self.is_on => {
                console::say(&format!("skipped {error}"));
                self.count += 1;
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}

impl Drop for Skipper {
    fn drop(&mut self) {
        if self.count > 0 {
            console::say(&format!("skipped {} invalid record{}", self.count, if self.count == 1 { "" } else { "s" }));
        }
    }
}

pub fn check_language(check: &mut LanguageCheck, place: impl FnOnce() -> String, document: &Document) {
    check.warning(place, &document.text).iter().for_each(|warning| console::warn(warning));
}

/// Gathers items, and hands them over in batches.
pub struct Batcher<T, F> {
    items: Vec<T>,
    bytes: usize,
    most_bytes: usize,
    work: F,
    pub done: u64,
}

impl<T, F: FnMut(&[T]) -> Result<()>> Batcher<T, F> {
    pub fn new(most_bytes: usize, work: F) -> Self {
        Self { items: Vec::new(), bytes: 0, most_bytes, work, done: 0 }
    }

    /// Whether that completed a batch.
    pub fn push(&mut self, item: T, bytes: usize) -> Result<bool> {
        self.items.push(item);
        self.bytes += bytes + RECORD_BYTES;
        let is_full = self.bytes >= self.most_bytes;
        if is_full { self.flush().map(|()| true) } else { Ok(false) }
    }

    pub fn flush(&mut self) -> Result<()> {
        let items = std::mem::take(&mut self.items);
        (self.bytes, self.done) = (0, self.done + items.len() as u64);
        if items.is_empty() { Ok(()) } else { (self.work)(&items) }
    }

    /// An error from reading, after the results of the records before it.
    pub fn unless<V>(&mut self, read: Result<V>) -> Result<V> {
        if read.is_err() {
            self.flush()?;
        }
        read
    }
}

/// Calls `visit` with each valid pair of a file.
pub fn each_pair(
    path: &std::path::Path,
    fields: &PairFieldFlags,
    read: &ReadFlags,
    mut visit: impl FnMut(Pair) -> Result<()>,
) -> Result<()> {
    let mut skipper = Skipper::new(read);
    Pairs::new(read.open(path)?, fields.names())?
        .try_for_each(|record| skipper.check(record)?.map_or(Ok(()), &mut visit))
}

/// The texts of `align` and `fragments`: files, or a file of pairs.
#[derive(Args)]
pub struct Inputs {
    /// Text files: plain text, Markdown, saved web pages, or parses in CoNLL-U or CoNLL-2009. - is standard input
    #[arg(value_name = "TEXT", required_unless_present = "pairs", conflicts_with = "pairs")]
    pub texts: Vec<PathBuf>,
    /// A file of pairs: JSON Lines, a JSON array, CSV or TSV. - is standard input
    #[arg(long, value_name = "FILE")]
    pub pairs: Option<PathBuf>,
    /// What the text files hold [default: by extension, then by content]
    #[arg(long, value_name = "FORMAT", conflicts_with = "pairs")]
    input_format: Option<InputFormat>,
    /// Another aligner's word links for word-align, giza and vp, in Pharaoh format: a line for each pair
    #[arg(long, value_name = "FILE")]
    word_links: Option<PathBuf>,
    #[command(flatten)]
    fields: PairFieldFlags,
    #[command(flatten)]
    read: ReadFlags,
}

impl Inputs {
    /// The documents of the text files. A file of records gives all that it holds.
    pub fn documents(&self) -> Result<Vec<Document>> {
        if self.texts.iter().filter(|path| path.as_os_str() == "-").count() > 1 {
            return Err(usage("standard input can be read only once"));
        }
        let (mut documents, mut language, mut skipper) =
            (Vec::new(), LanguageCheck::default(), Skipper::new(&self.read));
        for path in &self.texts {
            let source = self.read.open(path)?;
            let name = source.name.clone();
            for record in
                read::documents_in(source, self.input_format.map(TextFormat::from), &DocumentFields::default())
                    .map_err(advise_pairs)?
            {
                if let Some((_, document)) = skipper.check(record).map_err(advise_pairs)? {
                    check_language(&mut language, || name.clone(), &document);
                    documents.push(document);
                }
            }
        }
        if self.pairs.is_none() && documents.len() < 2 {
            return Err(usage("two texts are needed, or --pairs FILE"));
        }
        Ok(documents)
    }

    /// Calls `work` with batches of pairs: the first two `documents`, or else the pairs of the file.
    pub fn for_batches(
        &self,
        documents: &[Document],
        aligner: &Aligner,
        quiet: bool,
        work: impl FnMut(&[Pair]) -> Result<()>,
    ) -> Result<()> {
        if self.word_links.is_some() && !aligner.learns_from_input() {
            return Err(usage("--word-links is for the methods word-align, giza and vp"));
        }
        let mut links = self
            .word_links
            .as_ref()
            .map(|path| read::word_links(self.read.open(path)?))
            .transpose()?
            .map(Vec::into_iter);
        let uneven = |more_or_fewer: &str| {
            Error::file(
                self.word_links.clone().unwrap_or_default(),
                format!("has {more_or_fewer} lines than there are pairs"),
            )
        };
        let mut next_links = || links.as_mut().map(|lines| lines.next().ok_or_else(|| uneven("fewer"))).transpose();
        let (mut batcher, mut progress) = (Batcher::new(batch_bytes(aligner), work), Progress::new(quiet));
        if let [a, b, ..] = documents {
            let mut pair = Pair::new(a.clone(), b.clone());
            pair.word_links = next_links()?;
            batcher.push(pair, 0)?;
        } else if let Some(path) = &self.pairs {
            let (mut pairs, mut language, mut skipper) = (
                Pairs::new(self.read.open(path)?, self.fields.names())?,
                LanguageCheck::default(),
                Skipper::new(&self.read),
            );
            while let Some(record) = pairs.next() {
                let word_links = next_links()?;
                let Some(mut pair) = batcher.unless(skipper.check(record))? else { continue };
                [&pair.a, &pair.b].into_iter().for_each(|side| {
                    check_language(&mut language, || format!("{}:{}", pairs.rows.source.name, pairs.line), side)
                });
                pair.word_links = word_links;
                let bytes = pair.a.text.len() + pair.b.text.len();
                if batcher.push(pair, bytes)? {
                    progress.update("pairs", batcher.done, pairs.rows.source.progress());
                }
            }
        }
        if links.is_some_and(|mut rest| rest.any(|line| !line.is_empty())) {
            return Err(uneven("more"));
        }
        progress.aside(|| batcher.flush())
    }

    pub fn has_word_links(&self) -> bool {
        self.word_links.is_some()
    }
}

/// A file of pairs that is given as a text lacks the field "text".
fn advise_pairs(mut error: Error) -> Error {
    if let Error::Record { cause, .. } | Error::File { cause, .. } = &mut error
        && cause.contains("\"text\"")
    {
        cause.push_str("\nFor a file of pairs, use --pairs FILE. To read it as plain text, use --input-format text.");
    }
    error
}
