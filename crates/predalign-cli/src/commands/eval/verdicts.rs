use std::path::PathBuf;

use clap::Args;
use predalign::{Aligner, Effort, Gate, Pair, Verdict};
use predalign_io::{Error, Result};
use predalign_read::Pairs;
use serde_json::{Value, json};

use super::results::{ResultFlags, or_dash};
use crate::console::Meter;
use crate::flags::{PairFieldFlags, ReadFlags, RunFlags, efforts};
use crate::stream::{Batcher, Skipper, batch_bytes};

/// Counts how many of your sound and faulty texts each setting of `check` would stop
#[derive(Args)]
#[command(after_help = "Example:\n  predalign eval verdicts labelled.jsonl")]
pub struct Verdicts {
    /// Pairs as for `check --pairs`, each with a field "supported" that is true or false
    #[arg(value_name = "LABELLED")]
    file: PathBuf,
    /// [default: careful]
    #[arg(long, value_parser = efforts())]
    effort: Option<Effort>,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    fields: PairFieldFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    run: RunFlags,
}

/// A setting, with how many faulty texts it stops and how many sound ones.
struct Setting {
    flags: String,
    gate: Gate,
    stopped: [usize; 2],
}

fn settings() -> Vec<Setting> {
    let by_verdict = |verdict| (format!("--fail-on {verdict}"), Gate::new(Some(verdict), None));
    let by_support = |least: f64| (format!("--min-support {least}"), Gate::new(None, Some(least)));
    let verdicts = [Verdict::Conflict, Verdict::Unsupported, Verdict::Partial].map(by_verdict);
    let supports = (1..10).map(|tenths| by_support(f64::from(tenths) / 10.0));
    verdicts.into_iter().chain(supports).map(|(flags, gate)| Setting { flags, gate, stopped: [0; 2] }).collect()
}

/// A table spells a label as text.
fn is_sound(pair: &Pair) -> Option<bool> {
    let (_, label) = pair.fields.iter().find(|(name, _)| name.eq_ignore_ascii_case("supported"))?;
    let spelled = if let Value::String(text) = label { text.trim().to_lowercase() } else { label.to_string() };
    match spelled.as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

impl Verdicts {
    /// Checks every pair, and gives the numbers of faulty and of sound texts.
    fn count(&self, settings: &mut [Setting]) -> Result<[usize; 2]> {
        let meter = Meter::new(self.run.quiet);
        let aligner = Aligner::new(self.run.builder().effort(self.effort).build()?)?.watched(meter.watcher());
        let (mut names, mut totals) = (self.fields.names(), [0; 2]);
        names.keep.push("*".into());
        let mut batcher = Batcher::new(batch_bytes(&aligner), |pairs: &[Pair]| {
            meter.expect_pairs(pairs.len(), None);
            for (pair, check) in pairs.iter().zip(aligner.check_pairs(pairs)?) {
                let kind = usize::from(is_sound(pair) == Some(true));
                totals[kind] += 1;
                settings.iter_mut().for_each(|it| it.stopped[kind] += usize::from(!it.gate.passes(&check)));
            }
            Ok(())
        });
        let (mut pairs, mut skipper) =
            (Pairs::for_check(self.read.open(&self.file)?, names)?, Skipper::new(&self.read));
        while let Some(record) = pairs.next() {
            let unlabelled =
                || Error::record(&pairs.rows.source.name, pairs.line, "\"supported\" must be there, and true or false");
            let labelled = record.and_then(|pair| is_sound(&pair).map(|_| pair).ok_or_else(unlabelled));
            if let Some(pair) = skipper.check(labelled)? {
                let bytes = pair.a.text.len() + pair.b.text.len();
                batcher.push(pair, bytes)?;
            }
        }
        batcher.flush()?;
        meter.clear();
        Ok(totals)
    }

    pub fn run(self) -> Result<()> {
        let (mut results, mut settings, mut rows) = (self.results.open()?, settings(), Vec::new());
        let [faulty, sound] = self.count(&mut settings)?;
        if faulty + sound == 0 {
            return Err(Error::file(&self.file, "has no pairs"));
        }
        for Setting { flags, stopped: [caught, lost], .. } in settings {
            let accuracy = 50.0 * (caught as f64 / faulty as f64 + 1.0 - lost as f64 / sound as f64);
            let accuracy = accuracy.is_finite().then_some((10.0 * accuracy).round() / 10.0);
            results.record(&json!({
                "setting": flags, "faulty": faulty, "faulty_stopped": caught, "sound": sound, "sound_stopped": lost,
                "balanced_accuracy": accuracy,
            }))?;
            rows.push(vec![flags, format!("{caught} of {faulty}"), format!("{lost} of {sound}"), or_dash(accuracy, 1)]);
        }
        results.table(&["setting", "faulty stopped", "sound stopped", "balanced accuracy"], rows)?;
        results.finish()
    }
}
