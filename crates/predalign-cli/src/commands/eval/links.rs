use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use predalign::{Aligner, Method, Options, Pair, Parameters};
use predalign_eval::{Gold, Mistake, Reliability, Tally, mistakes, p_values};
use predalign_io::Result;
use predalign_show::{id_text, printable};
use serde_json::json;

use super::results::{ResultFlags, Results, or_dash};
use crate::console::Progress;
use crate::flags::{AlignFlags, RunFlags, is_weighted, methods};
use crate::gold::GoldFlags;
use crate::stream::{Batcher, batch_bytes};
use crate::usage::usage;

/// Scores methods against gold links: precision over sure and possible links, recall over sure ones
#[derive(Args)]
#[command(after_help = "Examples:
  predalign eval links dev.gold.jsonl --method lemma,greedy,word-align,mincut
  predalign eval links dev.gold.jsonl --method mincut --ablation
  predalign eval links dev.gold.jsonl --errors --reliability")]
pub struct Links {
    /// Gold links: corrected output of `align`, word alignments, or event chains. See docs/formats.md
    #[arg(value_name = "GOLD")]
    gold: PathBuf,
    /// The methods. Each is tested against the last, by a paired t-test over the pairs
    #[arg(long, value_parser = methods(), value_delimiter = ',', default_value = "learned")]
    method: Vec<Method>,
    /// Also run the last method without each of its four measures, and with the paper's tuned weights
    #[arg(long)]
    ablation: bool,
    /// List the last method's missed and wrong links in context, and count them by kind
    #[arg(long)]
    errors: bool,
    /// Show how often the last method's links of each score are right
    #[arg(long)]
    reliability: bool,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    input: GoldFlags,
    #[command(flatten)]
    flags: AlignFlags,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(Default)]
struct Outcome {
    tallies: Vec<Tally>,
    mistakes: Vec<Mistake>,
    reliability: Reliability,
}

impl Links {
    /// Each system's name and options. The reference comes last.
    fn systems(&self) -> Result<Vec<(String, Options)>> {
        let weighted = self.method.iter().copied().find(|&method| is_weighted(method));
        let method = weighted.or(self.method.first().copied()).unwrap_or_default();
        let (mut systems, base) = (Vec::new(), self.flags.options(self.run.builder().method(method))?);
        for &method in &self.method {
            let mut options = base.clone();
            // Among several methods, an edge weight means nothing to those with other scores.
            options.threshold =
                base.threshold.filter(|_| is_weighted(method) || !self.method.iter().copied().any(is_weighted));
            options.method = method;
            systems.push((method.to_string(), options));
        }
        let Some((name, mut full)) = systems.pop().filter(|(_, options)| !self.ablation || is_weighted(options.method))
        else {
            return Err(usage("--ablation needs mincut or greedy as the last --method"));
        };
        let mut variant = |label: String, weights: [f32; 4]| {
            let mut options = full.clone();
            options.parameters.weights = weights.into();
            systems.push((format!("{name} {label}"), options));
        };
        if self.ablation {
            let weights = <[f32; 4]>::from(full.parameters.weights);
            for (left_out, measure) in ["WordNet", "VerbNet", "distributional", "arguments"].iter().enumerate() {
                variant(
                    format!("without {measure}"),
                    std::array::from_fn(|at| if at == left_out { 0.0 } else { weights[at] }),
                );
            }
            variant("with the paper's weights".into(), Parameters::preset("tuned")?.weights.into());
        }
        full.explain = self.errors;
        systems.push((name, full));
        Ok(systems)
    }

    fn outcome(options: Options, golds: &[Gold], pairs: &[Pair], mut progress: impl FnMut(u64)) -> Result<Outcome> {
        let (aligner, mut outcome) = (Aligner::new(options)?, Outcome::default());
        let mut batcher = Batcher::new(batch_bytes(&aligner), |pairs: &[Pair]| {
            for comparison in aligner.align_pairs(pairs)? {
                let gold = &golds[outcome.tallies.len()];
                outcome.tallies.push(gold.tally(&comparison));
                outcome.reliability.add(gold, &comparison);
                outcome
                    .mistakes
                    .extend(aligner.options().explain.then(|| mistakes(gold, &comparison)).into_iter().flatten());
            }
            Ok(())
        });
        for pair in pairs {
            batcher.push(pair.clone(), pair.a.text.len() + pair.b.text.len())?;
            progress(batcher.done);
        }
        batcher.flush().map(|()| outcome)
    }

    pub fn run(self) -> Result<()> {
        let (systems, mut results, (golds, pairs)) =
            (self.systems()?, self.results.open()?, self.input.load(&self.gold)?);
        let (mut outcomes, mut progress, total) =
            (Vec::new(), Progress::new(self.run.quiet), systems.len() * pairs.len());
        for (name, options) in systems {
            let before = (outcomes.len() * pairs.len()) as u64;
            outcomes.push((
                name,
                Self::outcome(options, &golds, &pairs, |done| {
                    progress.update("pairs", before + done, Some((before + done) as f64 / total as f64))
                })?,
            ));
        }
        drop(progress);
        let Some((reference_name, reference)) = outcomes.last() else { return Ok(()) };
        let mut rows = Vec::new();
        for (name, outcome) in &outcomes {
            let (figures, p) = (
                outcome.tallies.iter().copied().sum::<Tally>().figures(),
                p_values(&outcome.tallies, &reference.tallies),
            );
            let marked = |at: usize, value: f64| {
                format!(
                    "{value:.1}{:<2}",
                    p[at].map_or("", |p| if p < 0.01 {
                        "**"
                    } else if p < 0.05 {
                        "*"
                    } else {
                        ""
                    })
                )
            };
            let others = [Some(figures.reworded_recall), figures.link_f1, figures.stray]
                .into_iter()
                .flatten()
                .map(|value| format!("{value:.1}"));
            rows.push(
                [name.clone(), marked(0, figures.precision), marked(1, figures.recall), marked(2, figures.f1)]
                    .into_iter()
                    .chain(others)
                    .collect::<Vec<_>>(),
            );
            let mut record =
                json!({"method": name, "pairs": pairs.len(), "p": {"precision": p[0], "recall": p[1], "f1": p[2]}});
            json!(figures).as_object().into_iter().flatten().for_each(|(figure, value)| record[figure] = value.clone());
            results.record(&record)?;
        }
        results.table(
            &["method", "precision  ", "recall  ", "F1  ", "reworded recall", "link F1", "stray"][..rows[0].len()],
            rows,
        )?;
        results.text((outcomes.len() > 1).then(|| {
            format!("* p < 0.05, ** p < 0.01 against {reference_name}, by a paired t-test over {} pairs", pairs.len())
        }))?;
        if self.reliability {
            let bins = reference.reliability.rows();
            bins.iter().try_for_each(|(from, links, mean, right)| {
                results.record(&json!({"scores_from": from, "links": links, "mean_score": mean, "right": right}))
            })?;
            let row = |&(from, links, mean, right): &(f64, usize, f64, f64)| {
                vec![
                    format!("{from:.1} to {:.1}", from + 0.1),
                    links.to_string(),
                    or_dash(Some(mean), 2),
                    or_dash(Some(right), 2),
                ]
            };
            results.table(&["score", "links", "mean score", "share right"], bins.iter().map(row).collect())?;
        }
        if self.errors {
            errors(&reference.mistakes, &mut results)?;
        }
        results.finish()
    }
}

fn errors(mistakes: &[Mistake], results: &mut Results) -> Result<()> {
    let mut kinds = BTreeMap::<_, Vec<&Mistake>>::new();
    mistakes.iter().for_each(|mistake| kinds.entry((mistake.error, mistake.kind)).or_default().push(mistake));
    let share = |error: &str, count: usize| {
        format!(
            "{:.0}%",
            100.0 * count as f64 / mistakes.iter().filter(|mistake| mistake.error == error).count() as f64
        )
    };
    results.table(
        &["error", "links", "share"],
        kinds
            .iter()
            .map(|((error, kind), found)| {
                vec![format!("{error}: {kind}"), found.len().to_string(), share(error, found.len())]
            })
            .collect(),
    )?;
    for mistake in kinds.values().flatten() {
        results.record(&json!(mistake))?;
        let heading = format!("{}: {} (pair {})", mistake.error, mistake.kind, printable(&id_text(&mistake.id)));
        results.text([heading, format!("  A {}", printable(&mistake.a)), format!("  B {}", printable(&mistake.b))])?;
    }
    Ok(())
}
