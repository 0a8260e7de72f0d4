use clap::Args;
use predalign::{Aligner, Pair};
use predalign_io::Output;
use predalign_io::Result;
use predalign_show::Report;

use crate::comparing::{Comparing, GateFlags, Task};
use crate::inputs::Inputs;

/// Finds the events that texts share, who took part, what is left unsaid, and where they conflict
#[derive(Args)]
#[command(after_help = "Examples:
  predalign align a.txt b.txt
  predalign align a.txt b.txt c.txt --output report.html
  predalign align --pairs checks.csv --a-field article --b-field summary --table summary")]
pub struct Align {
    #[command(flatten)]
    comparing: Comparing,
}

/// Writes a section of the HTML report for each pair.
pub fn report_pairs(aligner: &Aligner, pairs: &[Pair], report: &mut Report, output: &mut Output) -> Result<()> {
    let results = aligner.mine_pairs(pairs, |comparison, record| (comparison, record.fragments))?;
    results.iter().try_for_each(|(comparison, fragments)| output.put(report.comparison(comparison, fragments)?))
}

impl Align {
    pub fn run(self) -> Result<()> {
        self.comparing.run(Task::Align, &GateFlags::default(), Inputs::documents).map(drop)
    }
}
