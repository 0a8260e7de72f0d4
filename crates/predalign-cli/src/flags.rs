//! The flags that several commands share.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use predalign::{Effort, FragmentMethod, Method, Options, OptionsBuilder, Parameters};
use predalign_io::Output;
use predalign_io::{Error, Result};
use predalign_read::{DocumentFields, FileKind, Limits, PairFields, Reading, Source};
use predalign_show::Terminal;

use crate::console;
use crate::usage::usage;

/// A parser for one of the library's named enums.
pub fn one_of<T: FromStr<Err = predalign::Error> + Clone + Send + Sync + 'static>(
    names: impl Iterator<Item = &'static str>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub fn methods() -> impl TypedValueParser<Value = Method> {
    one_of(Method::ALL.iter().map(|method| method.name()))
}

pub fn efforts() -> impl TypedValueParser<Value = Effort> {
    one_of(Effort::ALL.iter().map(|effort| effort.name()))
}

pub fn fragment_methods() -> impl TypedValueParser<Value = FragmentMethod> {
    one_of(FragmentMethod::ALL.iter().map(|method| method.name()))
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// A folder of model files to use in place of the built-in ones
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    /// Show no progress and no closing summary
    #[arg(long, short)]
    pub quiet: bool,
}

impl RunFlags {
    /// Enough for the texts that neighbouring pairs share, and small beside the models.
    pub const CACHE_WORDS: usize = 40_000;

    pub fn builder(&self) -> OptionsBuilder {
        let builder = Options::builder().threads(self.threads.map_or(0, usize::from)).cache_words(Self::CACHE_WORDS);
        self.model.iter().fold(builder, OptionsBuilder::model)
    }

    /// The options of a command that has no others.
    pub fn options(&self) -> Options {
        // These flags alone cannot contradict each other.
        self.builder().build().unwrap_or_default()
    }
}

fn megabytes(text: &str) -> std::result::Result<f64, String> {
    text.parse()
        .ok()
        .filter(|size: &f64| (1e-6..=1e6).contains(size))
        .ok_or_else(|| "expected a number of megabytes above 0".into())
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading")]
pub struct ReadFlags {
    /// Report an invalid record and go on
    #[arg(long)]
    pub skip_invalid: bool,
    #[command(flatten)]
    source: SourceFlags,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading")]
pub struct SourceFlags {
    /// The files' encoding [default: UTF-8, UTF-16 or Windows-1252, as detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The largest text, in megabytes
    #[arg(long, value_name = "MB", value_parser = megabytes, default_value_t = Limits::default().document_bytes as f64 / 1e6)]
    max_document_mb: f64,
    /// The largest record or web page, in megabytes after decompression
    #[arg(long, value_name = "MB", value_parser = megabytes, default_value_t = Limits::default().record_bytes as f64 / 1e6)]
    max_record_mb: f64,
    /// The deepest nesting of JSON or HTML
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=2000), default_value_t = Limits::default().depth as u16)]
    max_depth: u16,
}

impl SourceFlags {
    pub fn reading(&self) -> Reading {
        let [document_bytes, record_bytes] =
            [self.max_document_mb, self.max_record_mb].map(|size| (size * 1e6) as usize);
        Reading {
            limits: Limits { document_bytes, record_bytes, depth: self.max_depth.into() },
            encoding: self.encoding.clone(),
            warn: Arc::new(console::warn),
            ..Reading::default()
        }
    }
}

impl ReadFlags {
    pub fn reading(&self) -> Reading {
        self.source.reading()
    }

    pub fn open(&self, path: &Path) -> Result<Source> {
        Source::open(path, &self.reading())
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum InputFormat {
    Text,
    Markdown,
    Html,
    /// CoNLL-U or CoNLL-2009
    Conll,
    /// JSON Lines, a JSON array, CSV or TSV
    Records,
}

impl From<InputFormat> for FileKind {
    fn from(format: InputFormat) -> Self {
        [Self::Plain, Self::Markdown, Self::Html, Self::Conll, Self::Records][format as usize]
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Fields of pair records")]
pub struct PairFieldFlags {
    /// The field or column with the first text [default: a]
    #[arg(long, value_name = "NAME")]
    a_field: Option<String>,
    /// The field or column with the second text [default: b]
    #[arg(long, value_name = "NAME")]
    b_field: Option<String>,
    /// The field or column with the id [default: id]
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,
    /// Pass these other fields through to the output; * for all
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    keep_fields: Vec<String>,
}

impl PairFieldFlags {
    pub fn names(&self) -> PairFields {
        PairFields {
            a: self.a_field.clone(),
            b: self.b_field.clone(),
            id: self.id_field.clone(),
            keep: self.keep_fields.clone(),
        }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Fields of document records")]
pub struct DocumentFieldFlags {
    /// The field with the text [default: text, body, content, …]
    #[arg(long, value_name = "NAME")]
    text_field: Option<String>,
    /// The field with the id [default: id, …]
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,
    /// The field with the headline [default: title, headline, …]
    #[arg(long, value_name = "NAME")]
    title_field: Option<String>,
    /// The field with the date [default: date, published, …]
    #[arg(long, value_name = "NAME")]
    date_field: Option<String>,
    /// The field with the outlet [default: source, outlet, …]
    #[arg(long, value_name = "NAME")]
    source_field: Option<String>,
}

impl DocumentFieldFlags {
    pub fn names(&self) -> DocumentFields {
        let Self { text_field: text, id_field: id, title_field: title, date_field: date, source_field: source } =
            self.clone();
        DocumentFields { id, text, title, date, source }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    #[value(alias = "json")]
    Jsonl,
    Html,
    Csv,
    Tsv,
    Pharaoh,
    Conllu,
    Parquet,
    Junit,
    Markdown,
    Docx,
}

impl Format {
    fn name(self) -> &'static str {
        ["text", "jsonl", "html", "csv", "tsv", "pharaoh", "conllu", "parquet", "junit", "markdown", "docx"]
            [self as usize]
    }

    fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "txt" => Some(Self::Text),
            "md" => Some(Self::Markdown),
            "htm" => Some(Self::Html),
            "xml" => Some(Self::Junit),
            "ndjson" => Some(Self::Jsonl),
            "conll" => Some(Self::Conllu),
            name => <Self as ValueEnum>::from_str(name, false).ok(),
        }
    }

    /// A parser for some of the formats.
    pub fn among(allowed: &'static [Self]) -> impl TypedValueParser<Value = Self> {
        let value = |format: &Self| {
            clap::builder::PossibleValue::new(format.name()).aliases((*format == Self::Jsonl).then_some("json"))
        };
        PossibleValuesParser::new(allowed.iter().map(value)).try_map(|name| <Self as ValueEnum>::from_str(&name, false))
    }
}

#[derive(Args, Clone)]
pub struct OutputFlag {
    /// Write to this file, which is replaced only by a complete one. Its extension sets the format
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputFlag {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn create(&self) -> Result<Output> {
        Output::create(self.output.as_deref())
    }

    /// The format that was asked for, or else the one of the output's extension. A name with no extension has the default.
    pub fn format(&self, asked: Option<Format>, allowed: &[Format], default: Format) -> Result<Format> {
        self.chosen(asked, allowed, default, ", or choose one with --format")
    }

    /// The same, for a command that has no `--format`.
    pub fn format_by_name(&self, allowed: &[Format], default: Format) -> Result<Format> {
        self.chosen(None, allowed, default, "")
    }

    fn chosen(&self, asked: Option<Format>, allowed: &[Format], default: Format, advice: &str) -> Result<Format> {
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        let names = allowed.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ");
        let implied = match extension.as_str() {
            "" => Some(default),
            // An output that has no Markdown form may still be saved under such a name.
            "md" | "markdown" if !allowed.contains(&Format::Markdown) => Some(default),
            "gz" | "zst" | "xlsx" | "pdf" => {
                return Err(usage(format!("predalign does not write .{extension} files")));
            }
            other => Format::of_extension(other),
        };
        match asked.or(implied) {
            Some(format) if allowed.contains(&format) => Ok(format),
            Some(format) => Err(usage(format!("this output cannot be {}; it can be {names}", format.name()))),
            None => Err(usage(format!(
                "the extension .{extension} names no format, and this output can be {names}; rename it{advice}"
            ))),
        }
    }

    /// As wide as the terminal and in colour, if the output is one. In a pipe it is plain, and as wide as `COLUMNS`.
    pub fn terminal(&self) -> Terminal {
        let is_terminal =
            self.output.as_ref().is_none_or(|path| path == Path::new("-")) && std::io::stdout().is_terminal();
        let measured = terminal_size::terminal_size().filter(|_| is_terminal).map(|(width, _)| usize::from(width.0));
        let width = measured.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(100);
        Terminal::new(width, is_terminal && console::has_colour())
    }
}

fn weights(text: &str) -> std::result::Result<[f32; 4], String> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| "expected four numbers with commas between them".into())
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Alignment")]
pub struct AlignFlags {
    /// The least edge weight for mincut and greedy (0 keeps every edge), cosine for nearest, or probability for learned
    #[arg(long, value_name = "X")]
    threshold: Option<f32>,
    /// Leave out links with a lower score. With learned, 0.8 keeps only the sure ones
    #[arg(long, value_name = "X")]
    min_score: Option<f32>,
    /// Keep only the best link of each event
    #[arg(long)]
    one_to_one: bool,
    /// The paper's settings for mincut and greedy [default: texts, or sentences with --threshold 0]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Parameters::PRESETS), conflicts_with = "parameters")]
    preset: Option<String>,
    /// Settings for mincut and greedy, from `predalign tune`
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,
    /// The weights of the WordNet, VerbNet, distributional and argument measures
    #[arg(long, value_name = "W,W,W,W", value_parser = weights)]
    weights: Option<[f32; 4]>,
    /// Also take sentences that match this regular expression as boilerplate. May be repeated
    #[arg(long, value_name = "REGEX")]
    boilerplate: Vec<String>,
}

impl AlignFlags {
    /// The options that these flags make, with those of `builder`.
    pub fn options(&self, builder: OptionsBuilder) -> Result<Options> {
        let builder = builder
            .threshold(self.threshold)
            .min_score(self.min_score)
            .one_to_one(self.one_to_one)
            .preset(self.preset.as_deref())
            .parameters(self.parameters.as_deref().map(read_parameters).transpose()?)
            .weights(self.weights)
            .boilerplate(&self.boilerplate);
        Ok(builder.build()?)
    }
}

/// The settings in a file from `predalign tune`.
pub fn read_parameters(path: &Path) -> Result<Parameters> {
    let text = Source::open(path, &Reading::default())?.read_all(1 << 20, "is too large for a parameters file")?;
    let parameters: Parameters =
        serde_json::from_str(&text).map_err(|error| Error::file(path, format!("is not a parameters file: {error}")))?;
    parameters.check().map_err(|error| Error::file(path, error))?;
    Ok(parameters)
}

pub fn is_weighted(method: Method) -> bool {
    matches!(method, Method::Mincut | Method::Greedy)
}
