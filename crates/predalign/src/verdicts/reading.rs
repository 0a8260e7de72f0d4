//! What the reader makes of a passage and its evidence.

use std::ops::Range;

use super::case::Case;
use super::contrast::Contrast;
use super::view::highest;
use crate::annotation::Agreement;
use crate::reader::{Output, Reader, Scratch, Script};

#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub lacking: f32,
    pub differing: f32,
}

pub(super) struct Reading {
    /// Supported, partial, unsupported and conflict.
    pub verdicts: [f32; 4],
    /// For each word of the passage.
    pub marks: Vec<Mark>,
    /// The words of the evidence, each with the probability that it differs.
    pub theirs: Vec<(usize, f32)>,
}

/// The passage, with each value that the evidence bears out spelled as it is there: the network cannot do sums.
fn passage(case: &Case<'_>) -> Script {
    let (here, there, mut script, mut next) =
        (case.view.here, case.view.there, Script::default(), case.own.words.start);
    for (value, found) in here.values[case.own.values.clone()].iter().zip(&case.values) {
        if let Some((partner, _)) = found.partner.filter(|_| found.with_partner <= Agreement::Follows)
            && value.words.start >= next
            && value.words.end <= case.own.words.end
            && here.typed(&value.words).0 != there.typed(&there.values[partner].words).0
        {
            script.add(here, next..value.words.start, None);
            script.add(there, there.values[partner].words.clone(), Some(&value.words));
            next = value.words.end;
        }
    }
    script.add(here, next..case.own.words.end, None);
    script
}

fn evidence(case: &Case<'_>) -> Script {
    let (there, mut script) = (case.view.there, Script::default());
    let mut passages = Vec::from_iter(case.evidence.iter().map(|candidate| candidate.passage));
    passages.sort_unstable();
    for passage in passages {
        script.space();
        script.add(there, there.passages[passage].words.clone(), None);
    }
    script
}

/// Equal parts of at most some size. There is always one.
fn parts(count: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let parts = count.div_ceil(most).max(1);
    (0..parts).map(move |part| count * part / parts..count * (part + 1) / parts)
}

impl Reading {
    /// What is too long is read in parts. Each part of the passage goes by the part of the evidence that says most
    /// about it, and the passage by its least supported part.
    pub fn new(reader: &Reader, case: &Case<'_>, scratch: &mut Scratch) -> Self {
        let ((ours, our_words), (theirs, their_words)) = (passage(case).pieces(reader), evidence(case).pieces(reader));
        let marks = vec![Mark::default(); case.own.words.len()];
        let mut reading = Self { verdicts: [f32::MAX; 4], marks, theirs: Vec::new() };
        for own in parts(ours.len(), reader.room.saturating_sub(theirs.len()).max(reader.room / 2)) {
            let outputs = parts(theirs.len(), reader.room - own.len())
                .map(|other| (reader.run(&theirs[other.clone()], &ours[own.clone()], scratch), other));
            let tells = |output: &Output| output.verdicts[0] + output.verdicts[3];
            let Some((output, other)) = outputs.max_by(|x, y| tells(&x.0).total_cmp(&tells(&y.0))) else { continue };
            if output.verdicts[0] < reading.verdicts[0] {
                reading.verdicts = output.verdicts;
            }
            for (words, &[_, lacking, differing]) in our_words[own].iter().zip(&output.marks[1]) {
                for mark in words.clone().map(|at| at - case.own.words.start) {
                    let old = reading.marks[mark];
                    reading.marks[mark] =
                        Mark { lacking: old.lacking.max(lacking), differing: old.differing.max(differing) };
                }
            }
            let marked = their_words[other].iter().zip(&output.marks[0]);
            reading.theirs.extend(marked.flat_map(|(words, marks)| words.clone().map(|at| (at, marks[2]))));
        }
        reading
    }

    /// How likely a contrast is the difference, by its own score and by the marks on its words.
    pub fn weigh(&self, case: &Case<'_>, contrast: &Contrast) -> f32 {
        let own = &case.own.words;
        let here = contrast.here.clone().filter(|at| own.contains(at)).map(|at| self.marks[at - own.start].differing);
        let there = self.theirs.iter().filter(|(at, _)| contrast.there.contains(at)).map(|&(_, differing)| differing);
        0.35 * contrast.score.sqrt() + 0.45 * highest(here).max(0.0) + 0.2 * highest(there).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_cover_everything_and_fit() {
        for (count, most) in [(0, 5), (5, 5), (6, 5), (1000, 126)] {
            let found = Vec::from_iter(parts(count, most));
            assert!(found.iter().all(|part| part.len() <= most));
            assert_eq!(Vec::from_iter(found.into_iter().flatten()), Vec::from_iter(0..count));
        }
    }
}
