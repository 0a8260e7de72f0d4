//! Messages and progress, on standard error.

use std::io::{IsTerminal, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use predalign::Document;
use predalign_show::printable;

/// Work that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(1500);
const STEPS: u64 = 10_000;

/// Prints a message. File names and users' text in it cannot restyle the terminal.
pub fn say(message: &str) {
    // Clears any progress bar from the line.
    let clear = if std::io::stderr().is_terminal() && has_colour() { "\r\x1b[2K" } else { "" };
    let lines: Vec<String> = message.lines().map(printable).collect();
    _ = writeln!(std::io::stderr(), "{clear}predalign: {}", lines.join("\n  "));
}

pub fn warn(message: &str) {
    say(&format!("warning: {message}"));
}

/// Whether the environment allows escape sequences.
pub fn has_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// A bar with a rate and the time left. It shows only on a terminal, and only once the work has taken a while.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    is_wanted: bool,
    stage: &'static str,
    stage_started: Instant,
}

impl Progress {
    pub fn new(quiet: bool) -> Self {
        let (bar, now) = (ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden()), Instant::now());
        Self { bar, started: now, is_wanted: !quiet && std::io::stderr().is_terminal(), stage: "", stage_started: now }
    }

    /// `unit` names what was done, as in "pairs aligned"; `share` is how much of it, if that is known.
    pub fn update(&mut self, unit: &'static str, done: u64, share: Option<f64>) {
        if unit != self.stage {
            let template =
                if share.is_some() { "{bar:24} {percent:>3}%  {msg}, {eta} left" } else { "{spinner} {msg}" };
            self.bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
            self.bar.reset();
            (self.stage, self.stage_started) =
                (unit, if self.stage.is_empty() { self.started } else { Instant::now() });
        }
        if self.is_wanted && self.started.elapsed() >= PATIENCE {
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_message(format!(
                "{done} {unit}, {:.1} a second",
                done as f64 / self.stage_started.elapsed().as_secs_f64().max(0.1)
            ));
        }
        self.bar.set_position((share.unwrap_or(0.0) * STEPS as f64) as u64);
    }

    /// As a watcher of the corpus stages.
    pub fn watcher(&mut self) -> impl FnMut(&'static str, u64, Option<f64>) -> predalign_io::Result<()> {
        |unit, done, share| {
            self.update(unit, done, share);
            Ok(())
        }
    }

    /// Takes the bar off the screen while results are printed.
    pub fn aside<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// A bar that an aligner moves from its own threads, so that it also moves within one long pair.
#[derive(Clone)]
pub struct Meter(Arc<Mutex<Stretch>>);

/// The part of the whole job that the aligner's present call covers.
struct Stretch {
    progress: Progress,
    unit: &'static str,
    count: Range<usize>,
    /// None if the input's size is not known.
    share: Option<Range<f64>>,
}

impl Meter {
    pub fn new(quiet: bool) -> Self {
        Self(Arc::new(Mutex::new(Stretch { progress: Progress::new(quiet), unit: "", count: 0..0, share: None })))
    }

    fn stretch(&self) -> MutexGuard<'_, Stretch> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next call is the whole job.
    pub fn expect_texts(&self, documents: &[Document]) {
        let words = documents.iter().map(|document| document.text.split_whitespace().count()).sum();
        let mut stretch = self.stretch();
        (stretch.unit, stretch.count, stretch.share) = ("words", 0..words, Some(0.0..1.0));
    }

    /// The next call is a batch of pairs, which ends at this share of its file.
    pub fn expect_pairs(&self, count: usize, share: Option<f64>) {
        let mut stretch = self.stretch();
        let (done, share_done) = (stretch.count.end, stretch.share.as_ref().map_or(0.0, |share| share.end));
        (stretch.unit, stretch.count, stretch.share) = ("pairs", done..done + count, share.map(|end| share_done..end));
    }

    /// For [`predalign::Aligner::watched`].
    pub fn watcher(&self) -> impl Fn(f64) -> bool + Send + Sync + 'static {
        let meter = self.clone();
        move |part| {
            let Stretch { progress, unit, count, share } = &mut *meter.stretch();
            let done = count.start + (part * count.len() as f64) as usize;
            progress.update(
                unit,
                done as u64,
                share.as_ref().map(|share| share.start + part * (share.end - share.start)),
            );
            true
        }
    }

    /// Takes the bar off the screen while results are printed.
    pub fn aside<R>(&self, print: impl FnOnce() -> R) -> R {
        self.stretch().progress.aside(print)
    }

    /// Takes the bar off the screen for good.
    pub fn clear(&self) {
        self.stretch().progress.bar.finish_and_clear();
    }
}
