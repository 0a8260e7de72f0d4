//! The last step: adds up the shards' paraphrases, on disk, and writes them with the best first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use predalign::{Fragments, Relation};
use predalign_io::Result;
use predalign_io::write::id_text;
use predalign_io::write::tables::Row;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::job::Job;
use super::parts;
use super::work::{evidence_path, work};
use crate::spill::{Spill, read_lines};
use crate::watcher::Watcher;

/// The evidence is added up in groups of about this many bytes, but in no more groups than can be open at once.
const GROUP_BYTES: u64 = 32_000_000;
const MOST_GROUPS: u64 = 200;
const PART_ROWS: usize = 100_000;
/// Scores are added as whole numbers of this size, so that no sum depends on its order.
const UNIT: f64 = 1e-4;

/// One sighting of a paraphrase.
#[derive(Serialize, Deserialize)]
pub(super) struct Evidence {
    /// `fragment` or `pattern`, then its two sides.
    key: [String; 3],
    story: u32,
    score: u64,
    /// The pair's id, and the two fragments as they stand there.
    example: [String; 3],
}

/// In lower case, with no article in front and one kind of apostrophe.
fn normal(phrase: &str) -> String {
    let lower = phrase.to_lowercase().replace('’', "'");
    let words: Vec<&str> = lower.split_whitespace().collect();
    words[usize::from(words.len() > 1 && matches!(words[0], "the" | "a" | "an"))..].join(" ")
}

/// The two sides in a fixed order, with their slots named in the order of the first.
fn normal_pattern(a: &str, b: &str) -> [String; 2] {
    let is_slot = |c: &char| matches!(c, 'W'..='Z');
    let renamed = |[first, second]: [&str; 2]| {
        let slots: Vec<char> = first.chars().filter(is_slot).collect();
        [first, second].map(|side| {
            side.replace('’', "'")
                .chars()
                .map(|c| slots.iter().position(|slot| *slot == c).and_then(|at| "XYZW".chars().nth(at)).unwrap_or(c))
                .collect::<String>()
        })
    };
    renamed([a, b]).min(renamed([b, a]))
}

/// "Calder said" and "Calder told" are everywhere, and only introduce what was said.
fn is_speech_tag(phrase: &str) -> bool {
    const VERBS: [&str; 9] = ["said", "says", "say", "told", "tells", "added", "wrote", "tweeted", "announced"];
    phrase.split_whitespace().any(|word| VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(word)))
}

/// A pair's paraphrases. Those that differ only in inflection, as "said" and "says" do, are not worth listing.
pub(super) fn evidence(record: &Fragments, story: u32) -> Vec<Evidence> {
    let mut found = Vec::new();
    for fragment in record.fragments.iter().filter(|fragment| {
        fragment.reworded
            && !(is_speech_tag(&fragment.a.text) && is_speech_tag(&fragment.b.text))
            && fragment.relation.is_none_or(|relation| relation == Relation::Paraphrase)
    }) {
        let mut sides = [normal(&fragment.a.text), normal(&fragment.b.text)];
        sides.sort();
        let pattern = fragment
            .pattern
            .iter()
            .filter(|pattern| pattern.reworded)
            .map(|pattern| ("pattern", normal_pattern(&pattern.a, &pattern.b)));
        for (kind, [a, b]) in pattern.chain([("fragment", sides)]) {
            let example = [id_text(&record.id), fragment.a.text.clone(), fragment.b.text.clone()];
            found.push(Evidence {
                key: [kind.into(), a, b],
                story,
                score: (fragment.score / UNIT).round() as u64,
                example,
            });
        }
    }
    found
}

/// In the order of the table: the best score first, then by the words.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Total {
    score: Reverse<u64>,
    key: [String; 3],
    stories: usize,
    count: u64,
    example: [String; 3],
}

impl Total {
    /// Each story counts once, by its best sighting. The score is their mean, times n / (n + 1) for n stories.
    fn new(key: [String; 3], sightings: Vec<Evidence>) -> Self {
        let mut best = BTreeMap::new();
        sightings.iter().for_each(|sighting| {
            _ = best
                .entry(sighting.story)
                .and_modify(|score: &mut u64| *score = sighting.score.max(*score))
                .or_insert(sighting.score)
        });
        let (stories, count) = (best.len(), sightings.len() as u64);
        let example = sightings
            .into_iter()
            .map(|sighting| (Reverse(sighting.score), sighting.example))
            .min()
            .map(|(_, example)| example)
            .unwrap_or_default();
        Self { score: Reverse(best.values().sum::<u64>() / (stories as u64 + 1)), key, stories, count, example }
    }

    fn row(self) -> Row {
        let numbers = [self.stories.into(), self.count.into(), (self.score.0 as f64 / UNIT.recip().round()).into()];
        self.key.into_iter().map(Into::into).chain(numbers).chain(self.example.map(Into::into)).collect()
    }
}

/// Writes the table, and returns its number of rows.
pub(super) fn merge(job: &Job, shards: usize, watcher: Watcher<'_>) -> Result<u64> {
    let paths: Vec<_> = (0..shards).map(|shard| evidence_path(&job.out, shard)).collect();
    let groups = paths
        .iter()
        .filter_map(|path| path.metadata().ok())
        .map(|found| found.len())
        .sum::<u64>()
        .div_ceil(GROUP_BYTES)
        .clamp(1, MOST_GROUPS);
    let [mut grouped, mut sorted] = ["grouped", "sorted"].map(|name| Spill::new(&work(&job.out), name));
    for (done, path) in paths.iter().enumerate() {
        for item in read_lines::<Evidence>(path)? {
            let item = item?;
            grouped.add((xxh3_64(item.key.concat().as_bytes()) % groups) as i64, &item)?;
        }
        watcher("shards added up", done as u64 + 1, Some((done + 1) as f64 / shards as f64))?;
    }
    for group in grouped.parts()? {
        let mut sightings = BTreeMap::<_, Vec<Evidence>>::new();
        for item in grouped.read::<Evidence>(group)? {
            let mut item = item?;
            sightings.entry(std::mem::take(&mut item.key)).or_default().push(item);
        }
        sightings
            .into_iter()
            .map(|(key, sightings)| Total::new(key, sightings))
            .collect::<BTreeSet<_>>()
            .iter()
            .try_for_each(|total| sorted.add(group, total))?;
        grouped.remove(group)?;
    }
    let mut runs = sorted.parts()?.into_iter().map(|group| sorted.read::<Total>(group)).collect::<Result<Vec<_>>>()?;
    let mut heads = BinaryHeap::new();
    for (run, totals) in runs.iter_mut().enumerate() {
        heads.extend(totals.next().transpose()?.map(|total| Reverse((total, run))));
    }
    let mut count = 0;
    for part in 0.. {
        let mut rows = Vec::new();
        while let Some(Reverse((total, run))) = if rows.len() < PART_ROWS { heads.pop() } else { None } {
            heads.extend(runs[run].next().transpose()?.map(|total| Reverse((total, run))));
            rows.push(total.row());
        }
        count += rows.len() as u64;
        parts::write(&job.out, job.format, 4, part, rows)?;
        if heads.is_empty() {
            break;
        }
    }
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_the_same_from_either_side() {
        assert_eq!(
            normal_pattern("X sold Y to Z", "Z bought Y from X"),
            normal_pattern("X bought Y from Z", "Z sold Y to X")
        );
    }

    #[test]
    fn a_speech_tag_is_told_from_a_phrase() {
        assert_eq!(["Calder said", "told the court", "an essay"].map(is_speech_tag), [true, true, false]);
    }

    #[test]
    fn a_story_counts_once_however_often_it_says_a_thing() {
        let total = |stories: &[u32]| {
            Total::new(
                Default::default(),
                stories
                    .iter()
                    .map(|&story| Evidence { key: Default::default(), story, score: 9000, example: Default::default() })
                    .collect(),
            )
        };
        assert_eq!(
            [total(&[7, 7, 7]), total(&[7, 8])].map(|total| (total.stories, total.count, total.score.0)),
            [(1, 3, 4500), (2, 2, 6000)]
        );
    }
}
