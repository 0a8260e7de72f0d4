//! The texts of the commands that compare: files, or a file of pairs.

use std::cell::Cell;
use std::path::PathBuf;

use clap::Args;
use predalign::{Aligner, Document, Pair};
use predalign_io::{Error, Result};
use predalign_read::{self as read, DocumentFields, FileKind, LanguageCheck, Limits, PairedFiles, Pairs};

use crate::console::Meter;
use crate::flags::{InputFormat, PairFieldFlags, ReadFlags};
use crate::stream::{Batcher, Skipper, batch_bytes, check_language};
use crate::usage::usage;

/// What there is to compare.
#[derive(Clone, Copy)]
pub struct Texts<'a> {
    /// The two that the text files gave, or none with `--pairs`.
    pub documents: &'a [Document],
    /// Whether side a of a pair record may be a list.
    pub several_sources: bool,
}

#[derive(Args)]
pub struct Inputs {
    /// Plain text, Markdown, Word, PDF, saved web pages, subtitles, or parses in a CoNLL format. - is standard input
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
    /// The question of each pair that has none.
    #[arg(skip)]
    pub question: Option<String>,
    #[command(flatten)]
    fields: PairFieldFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[arg(skip)]
    invalid_records: Cell<usize>,
}

impl Inputs {
    pub fn limits(&self) -> Limits {
        self.read.reading().limits
    }

    /// How many records `--skip-invalid` has passed over.
    pub fn invalid_records(&self) -> usize {
        self.invalid_records.get()
    }

    /// The documents of the text files, of which there must be two or more.
    pub fn documents(&self) -> Result<Vec<Document>> {
        let documents: Vec<Document> = self.documents_by_file()?.into_iter().flatten().collect();
        if self.pairs.is_none() && documents.len() < 2 {
            return Err(usage("two texts are needed, or --pairs FILE"));
        }
        Ok(documents)
    }

    /// The documents of each text file. A file of records gives all that it holds.
    pub fn documents_by_file(&self) -> Result<Vec<Vec<Document>>> {
        if self.texts.iter().filter(|path| path.as_os_str() == "-").count() > 1 {
            return Err(usage("standard input can be read only once"));
        }
        let (mut files, mut language, mut skipper) = (Vec::new(), LanguageCheck::default(), Skipper::new(&self.read));
        for path in &self.texts {
            let source = self.read.open(path)?;
            let (name, mut documents) = (source.name.clone(), Vec::new());
            for record in read::documents_in(source, self.input_format.map(FileKind::from), &DocumentFields::default())
                .map_err(advise_pairs)?
            {
                if let Some((_, document)) = skipper.check(record).map_err(advise_pairs)? {
                    check_language(&mut language, || name.clone(), &document);
                    documents.push(document);
                }
            }
            files.push(documents);
        }
        self.invalid_records.set(skipper.count);
        Ok(files)
    }

    /// Calls `work` with batches of pairs, and tells `meter` of each before it starts.
    pub fn for_batches(
        &self,
        Texts { documents, several_sources }: Texts<'_>,
        aligner: &Aligner,
        meter: &Meter,
        mut work: impl FnMut(&[Pair]) -> Result<()>,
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
        let share_read = Cell::new(None);
        let mut batcher = Batcher::new(batch_bytes(aligner), |pairs: &[Pair]| {
            if documents.is_empty() {
                meter.expect_pairs(pairs.len(), share_read.get())
            } else {
                meter.expect_texts(documents)
            }
            work(pairs)
        });
        if let [a, b, ..] = documents {
            let mut pair = Pair::new(a.clone(), b.clone());
            (pair.word_links, pair.question) = (next_links()?, self.question.clone());
            batcher.push(pair, 0)?;
        } else if let Some(path) = &self.pairs {
            let (mut pairs, mut language, mut skipper) = (
                (if several_sources { Pairs::for_check } else { Pairs::new })(
                    self.read.open(path)?,
                    self.fields.names(),
                )?,
                LanguageCheck::default(),
                Skipper::new(&self.read),
            );
            while let Some(record) = pairs.next() {
                let word_links = next_links()?;
                let Some(mut pair) = batcher.unless(skipper.check(record))? else { continue };
                [&pair.a, &pair.b].into_iter().for_each(|side| {
                    check_language(&mut language, || format!("{}:{}", pairs.rows.source.name, pairs.line), side)
                });
                (pair.word_links, pair.question) = (word_links, pair.question.or_else(|| self.question.clone()));
                let bytes = pair.a.text.len() + pair.b.text.len();
                share_read.set(pairs.rows.source.progress());
                batcher.push(pair, bytes)?;
            }
            self.invalid_records.set(skipper.count);
        }
        if links.is_some_and(|mut rest| rest.any(|line| !line.is_empty())) {
            return Err(uneven("more"));
        }
        batcher.flush()
    }

    /// Calls `work` with batches of the files that differ, and tells `meter` of each before it starts.
    pub fn for_files(
        &self,
        files: &PairedFiles,
        aligner: &Aligner,
        meter: &Meter,
        mut work: impl FnMut(&[Pair]) -> Result<()>,
    ) -> Result<()> {
        let (mut done, mut language) = (0, LanguageCheck::default());
        let mut batcher = Batcher::new(batch_bytes(aligner), |pairs: &[Pair]| {
            done += pairs.len();
            meter.expect_pairs(pairs.len(), Some(done as f64 / files.pairs.len() as f64));
            work(pairs)
        });
        for file in &files.pairs {
            let pair = batcher.unless(files.read(file, self.input_format.map(FileKind::from), &self.read.reading()))?;
            check_language(&mut language, || file.name().into(), &pair.b);
            let bytes = pair.a.text.len() + pair.b.text.len();
            batcher.push(pair, bytes)?;
        }
        batcher.flush()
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
