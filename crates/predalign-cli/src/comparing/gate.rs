//! The gate of `diff` and `check`. With one, status 0 means that everything was judged and passed.

use std::collections::BTreeSet;

use clap::{Args, ValueEnum};
use predalign::{Change, Comparison, Matters, Sentence, Skipped, Survey, Verdict, Which};
use predalign_io::{Error, Result};
use predalign_show::{conflicts_in_pair, conflicts_in_survey, counted};

use super::task::Task;
use super::tolerance::Tolerance;
use crate::console;
use crate::usage::usage;

/// The exit status of a run that does not pass.
const FAILED: u8 = 3;

/// Each fails on all that those before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum FailOn {
    Conflict,
    Unsupported,
    Partial,
    Edit,
}

impl FailOn {
    /// The most lenient setting that fails a sentence, if any does.
    fn first_to_fail(sentence: &Sentence) -> Option<Self> {
        match sentence.verdict {
            Some(Verdict::Conflict) => Some(Self::Conflict),
            Some(Verdict::Unsupported) => Some(Self::Unsupported),
            Some(Verdict::Partial) => Some(Self::Partial),
            _ if sentence.skipped == Some(Skipped::Boilerplate) => None,
            _ => is_reworded(sentence).then_some(Self::Edit),
        }
    }

    fn name(self) -> &'static str {
        ["conflict", "unsupported", "partial", "edit"][self as usize]
    }
}

/// Whether more than the form of a sentence differs between two versions.
fn is_reworded(sentence: &Sentence) -> bool {
    matches!(sentence.change, Some(Change::New | Change::Moved))
        || sentence.edits.iter().flatten().any(|edit| edit.matters >= Matters::Wording)
}

#[derive(Args, Clone, Default)]
pub struct GateFlags {
    /// Exit with status 3 if a sentence has this verdict, or one before it in this list. edit is for two versions, and
    /// adds any change of wording
    #[arg(long, value_name = "VERDICT")]
    fail_on: Option<FailOn>,
    #[arg(skip)]
    pub tolerance: Tolerance,
}

impl GateFlags {
    pub fn is_on(&self) -> bool {
        self.fail_on.is_some() || self.tolerance.min_support.is_some()
    }

    /// The rule for a checked text. With no flag it is the usual one, by which a report of tests still marks failures.
    pub fn rule(&self) -> predalign::Gate {
        let verdict =
            |it: FailOn| [Verdict::Conflict, Verdict::Unsupported, Verdict::Partial, Verdict::Partial][it as usize];
        if self.is_on() {
            predalign::Gate::new(self.fail_on.map(verdict), self.tolerance.min_support)
        } else {
            predalign::Gate::default()
        }
    }

    pub fn fails(&self, sentence: &Sentence) -> bool {
        FailOn::first_to_fail(sentence).is_some_and(|first| Some(first) <= self.fail_on)
            || self.is_on() && self.rule().fails(sentence)
    }

    /// Whether the gate needs the edits, which only two versions have.
    pub fn needs_edits(&self) -> bool {
        self.fail_on == Some(FailOn::Edit)
    }

    /// What keeps one pair from passing.
    pub fn faults(&self, comparison: &Comparison) -> Faults {
        if !self.is_on() {
            return Faults::default();
        }
        let sentences = comparison.a.sentences.iter().chain(&comparison.b.sentences);
        let is_check = comparison.summary.verdicts.a.is_none();
        let is_all_unread = [&comparison.a, &comparison.b]
            .iter()
            .any(|side| side.sentences.is_empty() && side.unread.checksum.is_some());
        let differ_unread = comparison.a.unread.checksum != comparison.b.unread.checksum;
        let is_conflict = |sentence: &&Sentence| sentence.verdict == Some(Verdict::Conflict) && self.fails(sentence);
        Faults {
            conflicts: match self.fail_on {
                Some(_) => conflicts_in_pair(comparison),
                None => comparison.b.sentences.iter().filter(is_conflict).count(),
            },
            sentences: sentences.filter(|sentence| self.fails_otherwise(sentence)).count(),
            empty_texts: usize::from(is_check && comparison.b.sentences.is_empty()),
            unread_parts: usize::from(
                comparison.summary.unread_change || differ_unread && (self.needs_edits() || is_all_unread),
            ),
            ..Faults::default()
        }
    }

    /// A sentence counts once, however many of the other texts it fails against.
    fn faults_of_survey(&self, survey: &Survey) -> Faults {
        if !self.is_on() {
            return Faults::default();
        }
        let mut places = BTreeSet::new();
        for pair in &survey.pairs {
            for (which, text) in [(Which::A, pair.a), (Which::B, pair.b)] {
                let failing = pair.sentences[which].iter().filter(|sentence| self.fails_otherwise(sentence));
                places.extend(failing.map(|sentence| (text, sentence.start)));
            }
        }
        Faults { conflicts: conflicts_in_survey(survey), sentences: places.len(), ..Faults::default() }
    }

    /// Whether a sentence fails though it is in no conflict.
    fn fails_otherwise(&self, sentence: &Sentence) -> bool {
        sentence.verdict != Some(Verdict::Conflict) && self.fails(sentence)
    }

    /// The flags, as they were typed.
    fn describe(&self) -> String {
        let verdict = self.fail_on.map(|setting| format!("--fail-on {}", setting.name()));
        let support = self.tolerance.min_support.map(|least| format!("--min-support {least}"));
        Vec::from_iter(verdict.into_iter().chain(support)).join(" ")
    }
}

/// What fails, in one record or in a whole run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Faults {
    /// As a view's header counts them: two sentences that contradict each other are one.
    conflicts: usize,
    /// Those that are in no conflict.
    sentences: usize,
    /// Texts under `check` that have no words.
    empty_texts: usize,
    /// Pairs of versions that differ in what was not read, such as a picture.
    unread_parts: usize,
    /// Records that `--skip-invalid` kept from being judged.
    invalid_records: usize,
}

impl Faults {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn add(&mut self, more: Self) {
        self.conflicts += more.conflicts;
        self.sentences += more.sentences;
        self.empty_texts += more.empty_texts;
        self.unread_parts += more.unread_parts;
        self.invalid_records += more.invalid_records;
    }

    /// "1 conflict and 2 other sentences fail".
    pub fn describe(&self) -> String {
        let counts = [
            (self.conflicts, "conflict"),
            (self.sentences, if self.conflicts > 0 { "other sentence" } else { "sentence" }),
            (self.empty_texts, "empty text"),
            (self.unread_parts, "unread difference"),
            (self.invalid_records, "invalid record"),
        ];
        let total: usize = counts.iter().map(|(count, _)| count).sum();
        let parts: Vec<_> =
            counts.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)).collect();
        format!("{} {}", parts.join(" and "), if total == 1 { "fails" } else { "fail" })
    }
}

/// Judges each record of a run, and gives the exit status.
pub struct Gate {
    flags: GateFlags,
    records: usize,
    failing_records: usize,
    faults: Faults,
}

impl Gate {
    /// Refuses a gate that could miss what it is set to stop.
    pub fn new(flags: &GateFlags, task: Task, is_survey: bool) -> Result<Self> {
        if flags.needs_edits() && (task != Task::Diff || is_survey) {
            return Err(usage("--fail-on edit is for diff on two versions of a text"));
        }
        if flags.tolerance.allow_failing.is_some() && !flags.is_on() {
            return Err(usage("--allow-failing needs --fail-on or --min-support, which say what fails"));
        }
        Ok(Self { flags: flags.clone(), records: 0, failing_records: 0, faults: Faults::default() })
    }

    /// Counts a pair, and returns what keeps it from passing.
    pub fn judge(&mut self, comparison: &Comparison) -> Faults {
        self.count(self.flags.faults(comparison))
    }

    pub fn judge_survey(&mut self, survey: &Survey) -> Faults {
        self.count(self.flags.faults_of_survey(survey))
    }

    /// A record that was never judged has not passed.
    pub fn count_invalid(&mut self, records: usize) {
        for _ in 0..if self.flags.is_on() { records } else { 0 } {
            self.count(Faults { invalid_records: 1, ..Faults::default() });
        }
    }

    fn count(&mut self, faults: Faults) -> Faults {
        self.records += 1;
        self.failing_records += usize::from(!faults.is_empty());
        self.faults.add(faults);
        faults
    }

    /// Whether there is a gate, and nothing has come before it.
    pub fn is_unused(&self) -> bool {
        self.flags.is_on() && self.records == 0
    }

    fn has_failed(&self) -> bool {
        !self.flags.tolerance.allows(self.failing_records, self.records)
    }

    /// The exit status of a run that ended so.
    pub fn status(&self, ended: Result<()>, quiet: bool) -> Result<u8> {
        match ended {
            // `head` closes the pipe, and the pairs after that are never judged.
            Err(Error::ClosedPipe) if self.flags.is_on() && !self.has_failed() => {
                let cause = format!("was closed before the end, so the run does not pass {}", self.flags.describe());
                return Err(Error::file("the output", cause));
            }
            Err(Error::ClosedPipe) if self.flags.is_on() => return Ok(FAILED),
            other => other?,
        }
        if !self.faults.is_empty() && !quiet {
            console::say(&format!("{} {}", self.faults.describe(), self.flags.describe()));
            self.flags
                .tolerance
                .describe_share(self.failing_records, self.records)
                .iter()
                .for_each(|it| console::say(it));
        }
        Ok(if self.has_failed() { FAILED } else { 0 })
    }
}
