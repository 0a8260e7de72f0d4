//! The flags and the run that `align`, `diff` and `check` share.

mod files;
mod gate;
mod git;
mod task;
mod tolerance;
mod totals;
mod writer;

use clap::Args;
use predalign::{Aligner, ComparedAs, Comparison, Document, Effort, Fragment, Method, Pair};
use predalign_io::Output;
use predalign_io::{Error, Result};
use predalign_show::{Junit, Markdown, Report};

use self::files::Files;
use self::gate::Gate;
pub use self::gate::GateFlags;
pub use self::task::Task;
pub use self::tolerance::Tolerance;
use self::totals::Totals;
use self::writer::{Rows, Writer};
use crate::console::{self, Meter};
use crate::flags::{AlignFlags, Format, OutputFlag, RunFlags, efforts, methods, one_of};
use crate::inputs::{Inputs, Texts};
use crate::usage::usage;

const FORMATS: &[Format] = &[
    Format::Text,
    Format::Markdown,
    Format::Jsonl,
    Format::Html,
    Format::Docx,
    Format::Csv,
    Format::Tsv,
    Format::Junit,
    Format::Pharaoh,
];

#[derive(Args)]
pub struct Comparing {
    /// careful adds a model that reads both texts together; fast leaves it out [default: careful, and fast for align]
    #[arg(long, value_parser = efforts())]
    effort: Option<Effort>,
    /// For diff: whether two texts are versions of one, or independent reports [default: by what they have in common]
    #[arg(long = "as", value_name = "JOB", value_parser = one_of::<ComparedAs>(["versions", "reports"].into_iter()))]
    compared_as: Option<ComparedAs>,
    /// In text and Markdown, list every omission, or for versions the changes of wording and form too. Markdown may
    /// then be longer than a comment on GitHub
    #[arg(long)]
    all: bool,
    /// [default: text for text files, jsonl for --pairs]
    #[arg(long, value_parser = Format::among(FORMATS))]
    format: Option<Format>,
    /// Which table to write as CSV or TSV [default: sentences; for align, links or events]
    #[arg(long, value_name = "ROWS")]
    table: Option<Rows>,
    /// How to align predicates
    #[arg(long, value_parser = methods(), default_value_t)]
    method: Method,
    /// Give each link's four measures from Roth and Frank (2012), and their weights
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    flags: AlignFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Comparing {
    /// Compares the pairs of `--pairs`, or else the documents that `read` gives, and returns the exit status.
    pub fn run(&self, task: Task, gate: &GateFlags, read: impl FnOnce(&Inputs) -> Result<Vec<Document>>) -> Result<u8> {
        self.run_on(task, gate, None, read)
    }

    /// The changed files, if the arguments are two folders, or come from git.
    pub fn files(&self) -> Result<Option<Files>> {
        Files::named_by(&self.inputs.texts, self.output.path())
    }

    pub fn run_on_files(&self, gate: &GateFlags, files: &Files) -> Result<u8> {
        self.run_on(Task::Diff, gate, Some(files), |_| Ok(Vec::new()))
    }

    fn run_on(
        &self,
        task: Task,
        gate: &GateFlags,
        files: Option<&Files>,
        read: impl FnOnce(&Inputs) -> Result<Vec<Document>>,
    ) -> Result<u8> {
        let format = self.format()?;
        let builder = self.run.builder().method(self.method).effort(self.effort).explain(self.explain);
        let options = self.flags.options(builder.compared_as(self.job(task, gate, format, files.is_some())?))?;
        if options.threshold.is_some() && matches!(self.method, Method::Lemma | Method::WordAlign) {
            return Err(usage(format!("the method {} has no threshold", self.method)));
        }
        let documents = if self.inputs.pairs.is_some() { Vec::new() } else { read(&self.inputs)? };
        let writer = self.writer(task, format, gate, documents.len() > 2)?;
        let mut gate = Gate::new(gate, task, documents.len() > 2)?;
        let meter = Meter::new(self.run.quiet);
        let aligner = Aligner::new(options)?.watched(meter.watcher());
        let mut totals = Totals::default();
        let output = self.output.create()?;
        let run = Run { task, aligner: &aligner, meter: &meter, writer, output, totals: &mut totals, gate: &mut gate };
        let written = if let Some(files) = files {
            run.files(&self.inputs, files)
        } else if documents.len() > 2 {
            run.survey(&self.inputs, &documents)
        } else {
            run.pairs(&self.inputs, &documents)
        };
        meter.clear();
        if written.is_ok() && !self.run.quiet && task != Task::Align && self.inputs.pairs.is_some() {
            console::say(&totals.describe(task));
        }
        gate.status(written, self.run.quiet)
    }

    /// The job of `diff`, if the flags settle it.
    fn job(&self, task: Task, gate: &GateFlags, format: Format, are_files: bool) -> Result<Option<ComparedAs>> {
        let is_word = format == Format::Docx;
        match self.compared_as {
            job if is_word && (task != Task::Diff || job == Some(ComparedAs::Reports)) => {
                Err(usage("a .docx file shows tracked changes, which are for diff on two versions of a text"))
            }
            None if self.table == Some(Rows::Figures) && !gate.needs_edits() => Ok(Some(ComparedAs::Reports)),
            Some(ComparedAs::Versions) if self.table == Some(Rows::Figures) => {
                Err(usage("--table figures is for reports; between versions, a changed figure is an edit"))
            }
            Some(_) if task != Task::Diff => Err(usage("--as is for diff")),
            Some(ComparedAs::Reports) if gate.needs_edits() => {
                Err(usage("--fail-on edit is for versions, and not for --as reports"))
            }
            job => Ok(job.or((gate.needs_edits() || is_word || are_files).then_some(ComparedAs::Versions))),
        }
    }

    fn format(&self) -> Result<Format> {
        match (self.table, &self.inputs.pairs) {
            (Some(_), _) => self.output.format(self.format, &[Format::Csv, Format::Tsv], Format::Csv),
            (None, Some(_)) => self.output.format(self.format, FORMATS, Format::Jsonl),
            (None, None) => self.output.format(self.format, FORMATS, Format::Text),
        }
    }

    fn writer(&self, task: Task, format: Format, gate: &GateFlags, is_survey: bool) -> Result<Writer> {
        if is_survey && self.inputs.has_word_links() {
            return Err(usage("--word-links is for two texts"));
        }
        let usual_rows = match task {
            Task::Align if is_survey => Rows::Events,
            Task::Align => Rows::Links,
            Task::Diff | Task::Check => Rows::Sentences,
        };
        let writer = match format {
            Format::Text => Writer::Terminal(self.output.terminal().all(self.all).events(task == Task::Align)),
            Format::Markdown => Writer::Markdown(Markdown::new().all(self.all), (!self.all).then(git::comment)),
            Format::Html => Writer::Html(Box::new(Report::new()?)),
            Format::Docx => Writer::Word(Box::default()),
            Format::Csv | Format::Tsv => Writer::table(self.table.unwrap_or(usual_rows), format == Format::Csv),
            Format::Junit if task == Task::Check => Writer::Junit(Junit::new(gate.rule())),
            Format::Junit => return Err(usage("JUnit's XML is for check")),
            Format::Pharaoh => Writer::Pharaoh,
            _ => Writer::Json,
        };
        writer.check(is_survey).map(|()| writer)
    }
}

/// A run that is ready to compare and to write.
struct Run<'a> {
    task: Task,
    aligner: &'a Aligner,
    meter: &'a Meter,
    writer: Writer,
    output: Output,
    totals: &'a mut Totals,
    gate: &'a mut Gate,
}

impl Run<'_> {
    fn survey(mut self, inputs: &Inputs, documents: &[Document]) -> Result<()> {
        self.meter.expect_texts(documents);
        let survey = self.task.survey(self.aligner, documents)?;
        self.meter.clear();
        survey.pairs.iter().for_each(|pair| self.totals.add(&pair.summary));
        self.gate.judge_survey(&survey);
        self.gate.count_invalid(inputs.invalid_records());
        self.writer.start(&mut self.output)?;
        self.writer.survey(&survey, &mut self.output)?;
        self.writer.finish(self.output)
    }

    /// Only the report of `align` lists paraphrases. That of `diff` and `check` is made from the record alone.
    fn compare(&self, pairs: &[Pair]) -> predalign::Result<Vec<(Comparison, Vec<Fragment>)>> {
        if self.task == Task::Align && matches!(self.writer, Writer::Html(_)) {
            return self.aligner.mine_pairs(pairs, |comparison, record| (comparison, record.fragments));
        }
        Ok(self.task.compare(self.aligner, pairs)?.into_iter().map(|comparison| (comparison, Vec::new())).collect())
    }

    /// Compares, judges and writes some pairs. `has_titles` says that more may follow them.
    fn batch(&mut self, pairs: &[Pair], has_titles: bool) -> Result<()> {
        let results = self.compare(pairs)?;
        for (comparison, _) in &results {
            self.totals.add(&comparison.summary);
            self.gate.judge(comparison);
        }
        self.meter.aside(|| {
            for (comparison, fragments) in &results {
                self.writer.comparison(comparison, fragments, has_titles, &mut self.output)?;
            }
            self.output.flush()
        })
    }

    fn files(mut self, inputs: &Inputs, files: &Files) -> Result<()> {
        self.writer.start(&mut self.output)?;
        if let Some(summary) = files.summary() {
            self.writer.introduce(&files.title(), &summary, &mut self.output)?;
        }
        inputs.for_files(&files.paired, self.aligner, self.meter, |pairs| self.batch(pairs, true))?;
        self.meter.clear();
        self.writer.finish(self.output)
    }

    fn pairs(mut self, inputs: &Inputs, documents: &[Document]) -> Result<()> {
        self.writer.start(&mut self.output)?;
        let (meter, texts) = (self.meter, Texts { documents, several_sources: self.task == Task::Check });
        inputs.for_batches(texts, self.aligner, meter, |pairs| self.batch(pairs, documents.is_empty()))?;
        meter.clear();
        if let Some(path) = inputs.pairs.as_ref().filter(|_| self.gate.is_unused()) {
            return Err(Error::file(path, "has no pairs to judge, so the run does not pass"));
        }
        self.gate.count_invalid(inputs.invalid_records());
        self.writer.finish(self.output)
    }
}
