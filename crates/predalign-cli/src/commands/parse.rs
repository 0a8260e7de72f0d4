use std::path::PathBuf;

use clap::Args;
use predalign::{Aligner, Document};
use predalign_io::Result;
use predalign_read::{self as read, FileKind, LanguageCheck};

use crate::console::Progress;
use crate::flags::{DocumentFieldFlags, Format, InputFormat, OutputFlag, ReadFlags, RunFlags};
use crate::stream::{Batcher, Skipper, batch_bytes, check_language};

const FORMATS: &[Format] = &[Format::Conllu, Format::Jsonl];

/// Analyses texts: words, tags, lemmas, dependency trees, predicates and their arguments
#[derive(Args)]
#[command(after_help = "Examples:\n  predalign parse a.txt\n  predalign parse articles.jsonl --format jsonl")]
pub struct Parse {
    /// Documents (text, Markdown, Word, PDF, web pages, subtitles, CoNLL), or files of document records. - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// What the files hold [default: by extension, then by content]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
    /// [default: conllu]
    #[arg(long, value_parser = Format::among(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    fields: DocumentFieldFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Parse {
    pub fn run(self) -> Result<()> {
        let format = self.output.format(self.format, FORMATS, Format::Conllu)?;
        let mut options = self.run.options();
        options.cache_words = 0;
        let (aligner, mut output) = (Aligner::new(options)?, self.output.create()?);
        let mut batcher = Batcher::new(batch_bytes(&aligner), |documents: &[Document]| {
            for parse in aligner.parse(documents)? {
                if format == Format::Conllu {
                    output.put(predalign_show::conllu(&parse))?
                } else {
                    output.json(&parse)?
                }
            }
            output.flush()
        });
        let (mut language, mut skipper, mut progress) =
            (LanguageCheck::default(), Skipper::new(&self.read), Progress::new(self.run.quiet));
        for path in &self.files {
            let mut is_web_page = false;
            let opened = self.read.open(path).and_then(|mut source| {
                let (format, names) = (self.input_format.map(FileKind::from), self.fields.names());
                is_web_page = matches!(FileKind::of(&mut source, format, &names), FileKind::Html | FileKind::Mhtml);
                read::documents_in(source, format, &names)
            });
            for record in batcher.unless(opened)? {
                let Some((line, document)) = batcher.unless(skipper.check(record))? else { continue };
                let document = if is_web_page { document.without_margins() } else { document };
                check_language(&mut language, || format!("{}:{line}", path.display()), &document);
                let bytes = document.text.len();
                if batcher.push(document, bytes)? {
                    progress.update("texts", batcher.done, None);
                }
            }
        }
        progress.aside(|| batcher.flush())?;
        output.finish()
    }
}
