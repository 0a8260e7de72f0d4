use std::path::PathBuf;

use clap::Args;
use predalign_io::Result;
use predalign_read::{self as read, FileKind};
use predalign_show::plain_text;

use crate::console;
use crate::flags::{InputFormat, OutputFlag, ReadFlags};

/// Prints the text that is read from a file, as every other command gets it
#[derive(Args)]
#[command(after_help = "Examples:\n  predalign text contract.pdf\n  git config diff.docx.textconv 'predalign text'")]
pub struct Text {
    /// A document (text, Markdown, Word, PDF, web page, subtitles, CoNLL). - is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// What the file holds [default: by extension, then by content]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    read: ReadFlags,
}

impl Text {
    pub fn run(self) -> Result<()> {
        let document = read::document(self.read.open(&self.file)?, self.input_format.map(FileKind::from))?;
        for message in &document.unread.messages {
            console::warn(&format!("{}: not read: {message}", self.file.display()));
        }
        let mut output = self.output.create()?;
        output.put(plain_text(&document))?;
        output.finish()
    }
}
