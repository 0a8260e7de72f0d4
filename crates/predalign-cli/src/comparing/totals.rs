//! The verdicts of a whole run, for its last message.

use predalign::{Both, Summary, VerdictCounts, Which};

use super::task::Task;

#[derive(Default)]
pub struct Totals {
    pairs: usize,
    pairs_in_conflict: usize,
    sentences: Both<VerdictCounts>,
}

impl Totals {
    pub fn add(&mut self, summary: &Summary) {
        let verdicts = summary.verdicts.map(Option::unwrap_or_default);
        self.pairs += 1;
        self.pairs_in_conflict += usize::from(verdicts.a.conflict + verdicts.b.conflict > 0);
        for &which in Which::ALL {
            let (total, more) = (&mut self.sentences[which], verdicts[which]);
            total.supported += more.supported;
            total.partial += more.partial;
            total.unsupported += more.unsupported;
            total.conflict += more.conflict;
        }
    }

    pub fn describe(&self, task: Task) -> String {
        let line = |whose: &str, counts: VerdictCounts| {
            let VerdictCounts { supported, partial, unsupported, conflict, .. } = counts;
            format!(
                "\n{whose}: {supported} supported, {partial} partial, {unsupported} unsupported, {conflict} in conflict"
            )
        };
        let lines = match task {
            Task::Check => line("sentences checked", self.sentences.b),
            _ => line("sentences of A", self.sentences.a) + &line("sentences of B", self.sentences.b),
        };
        let plural = if self.pairs == 1 { "" } else { "s" };
        format!("{} pair{plural}, {} with a conflict{lines}", self.pairs, self.pairs_in_conflict)
    }
}
