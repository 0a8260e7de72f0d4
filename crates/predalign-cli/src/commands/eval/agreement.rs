use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use predalign::{Aligner, Certainty, Method};
use predalign_eval::{Agreement, GoldStatistics, kappa};
use predalign_io::Output;
use predalign_io::{Error, Result};
use predalign_show::{id_text, printable};
use serde_json::json;

use super::results::{ResultFlags, or_dash};
use crate::flags::RunFlags;
use crate::gold::GoldFlags;

/// Compares two annotators' links: Cohen's kappa with the null category, their disagreements, and their merged links
#[derive(Args)]
#[command(after_help = "Example:\n  predalign eval agreement first.jsonl second.jsonl --merged gold.jsonl")]
pub struct Agree {
    /// One annotator's links
    first: PathBuf,
    /// The other's, for the same pairs and predicates
    second: PathBuf,
    /// Write the merged links here: sure where both are sure, and possible where either has a link
    #[arg(long, value_name = "FILE")]
    merged: Option<PathBuf>,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    input: GoldFlags,
}

impl Agree {
    pub fn run(self) -> Result<()> {
        let (first, second, mut results) =
            (self.input.load(&self.first)?.0, self.input.load(&self.second)?.0, self.results.open()?);
        let mut others: BTreeMap<_, _> = second.iter().map(|gold| (id_text(&gold.id), gold)).collect();
        let (mut agreement, mut merged) =
            (Agreement::default(), self.merged.as_deref().map(|path| Output::create(Some(path))).transpose()?);
        for gold in &first {
            let other = others
                .remove(&id_text(&gold.id))
                .ok_or_else(|| Error::file(&self.second, format!("has no record {}", gold.id)))?;
            let record = agreement.add(gold, other).map_err(|error| Error::file(&self.second, error))?;
            merged.iter_mut().try_for_each(|merged| merged.json(&record))?;
        }
        if let Some(extra) = others.values().next() {
            return Err(Error::file(&self.first, format!("has no record {}", extra.id)));
        }
        let (kappa, made) = (
            kappa(&agreement.counts),
            [0, 1]
                .map(|annotator| [Certainty::Sure, Certainty::Possible].map(|label| agreement.made(annotator, label))),
        );
        results.record(&json!({"kappa": kappa, "sure": [made[0][0], made[1][0]], "possible": [made[0][1], made[1][1]], "disagreements": agreement.disagreements.len()}))?;
        let row = |(path, [sure, possible]): (&PathBuf, [usize; 2])| {
            vec![path.display().to_string(), sure.to_string(), possible.to_string()]
        };
        results.table(
            &["annotator", "sure", "possible"],
            [&self.first, &self.second].into_iter().zip(made).map(row).collect(),
        )?;
        results.text([format!("kappa {}; {} disagreements", or_dash(kappa, 2), agreement.disagreements.len())])?;
        for (id, labels, [a, b]) in &agreement.disagreements {
            let [first, second] = labels.map(|label| label.map_or("no link", Certainty::name));
            let advice = if labels.contains(&Some(Certainty::Sure)) {
                "; merged as possible, to be settled by discussion"
            } else {
                ""
            };
            results.record(&json!({"id": id, "labels": labels, "a": a, "b": b}))?;
            results.text([
                format!("pair {}: {first} against {second}{advice}", printable(&id_text(id))),
                format!("  A {}", printable(a)),
                format!("  B {}", printable(b)),
            ])?;
        }
        merged.map(Output::finish).transpose()?;
        results.finish()
    }
}

/// Gives the statistics of a gold standard, as in section 3.2 of Roth and Frank (2012)
#[derive(Args)]
#[command(after_help = "Example:\n  predalign eval gold gold.jsonl")]
pub struct Describe {
    /// Gold links, in any layout that `eval links` reads
    #[arg(value_name = "GOLD")]
    gold: PathBuf,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    input: GoldFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Describe {
    pub fn run(self) -> Result<()> {
        let mut options = self.run.options();
        options.method = Method::Nearest;
        let (aligner, mut results, (golds, pairs), mut all) =
            (Aligner::new(options)?, self.results.open()?, self.input.load(&self.gold)?, GoldStatistics::default());
        for (golds, pairs) in golds.chunks(64).zip(pairs.chunks(64)) {
            golds.iter().zip(aligner.align_pairs(pairs)?).for_each(|(gold, comparison)| all.add(gold, &comparison));
        }
        let each = |count: usize| format!("{count} ({:.1} a pair)", count as f64 / all.pairs as f64);
        let share = |count: usize| format!("{count} ({:.1}%)", 100.0 * count as f64 / all.analysed.max(1) as f64);
        results.record(&json!(all))?;
        results.text([
            format!(
                "{} pairs, with {} predicates; the analyser finds {} nouns and {} verbs among them",
                all.pairs, all.predicates, all.nouns, all.verbs
            ),
            format!("sure links: {}; possible links: {}", each(all.sure), each(all.possible)),
            format!("of the {} links between words that it takes for predicates:", all.analysed),
            format!(
                "  one part of speech: {}, of which {} are nouns and {} verbs",
                share(all.same_pos),
                all.noun_pairs,
                all.verb_pairs
            ),
            format!("  one lemma: {}", share(all.same_lemma)),
            format!("  diverging numbers of arguments: {}", share(all.diverging_arguments)),
        ])?;
        results.finish()
    }
}
