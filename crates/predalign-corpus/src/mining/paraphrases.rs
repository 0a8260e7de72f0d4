//! The last step: adds up the shards' paraphrases, on disk, and writes them with the best first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use predalign::Relation;
use predalign_io::Result;
use predalign_show::tables::{Row, Table};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::job::Job;
use super::parts;
use super::sightings::{Sighting, UNIT};
use super::work::{evidence_path, work};
use crate::spill::{Spill, read_lines};
use crate::watcher::Watcher;

/// The evidence is added up in groups of about this many bytes, but in no more groups than can be open at once.
const GROUP_BYTES: u64 = 32_000_000;
const MOST_GROUPS: u64 = 200;
const PART_ROWS: usize = 100_000;

/// In the order of the table: the paraphrases by their score, then the entailments by theirs, and last the
/// pairs that differ only in spelling.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Total {
    is_respelled: bool,
    is_entailment: bool,
    score: Reverse<u64>,
    outlets: Reverse<usize>,
    key: [String; 3],
    stories: usize,
    count: u64,
    example: [String; 3],
}

impl Total {
    /// Each story votes once for a relation, by its best sighting. The score is the winner's mean over all the stories,
    /// times n / (n + 1), where n is the number of stories or of outlets, whichever is less.
    /// None if the wordings are only related.
    fn new(mut key: [String; 3], sightings: Vec<Sighting>) -> Option<Self> {
        let votes = |relation: Relation| {
            let mut best = BTreeMap::<u32, u64>::new();
            for sighting in sightings.iter().filter(|sighting| sighting.relation == relation) {
                let own = best.entry(sighting.story).or_default();
                *own = sighting.score.max(*own);
            }
            (relation, best.values().sum::<u64>())
        };
        // Of equal sums, the last wins.
        let relations = [Relation::BackwardsContainment, Relation::Containment, Relation::Paraphrase];
        let (relation, sum) = relations.map(votes).into_iter().max_by_key(|(_, sum)| *sum)?;
        let own = sightings.iter().filter(|sighting| sighting.relation == relation);
        let mut example = own.min_by_key(|sighting| (Reverse(sighting.score), &sighting.example))?.example.clone();
        if relation == Relation::BackwardsContainment {
            key.swap(1, 2);
            example.swap(1, 2);
        }
        let stories = BTreeSet::from_iter(sightings.iter().map(|sighting| sighting.story)).len();
        // An unnamed outlet is taken to be another in each story.
        let users = |side: usize| {
            BTreeSet::from_iter(sightings.iter().map(|it| it.outlets[side].as_deref().ok_or(it.story))).len()
        };
        let outlets = users(0).min(users(1));
        let witnesses = stories.min(outlets) as u64;
        Some(Self {
            is_respelled: 2 * sightings.iter().filter(|sighting| sighting.is_respelled).count() >= sightings.len(),
            is_entailment: relation != Relation::Paraphrase,
            score: Reverse(sum * witnesses / (stories as u64 * (witnesses + 1))),
            outlets: Reverse(outlets),
            key,
            stories,
            count: sightings.len() as u64,
            example,
        })
    }

    fn row(self) -> Row {
        let score = self.score.0 as f64 / UNIT.recip().round();
        let (relation, paraphrase, entailment) =
            if self.is_entailment { ("entailment", 0.0, Some(score)) } else { ("paraphrase", score, None) };
        let numbers = [self.stories.into(), self.count.into(), paraphrase.into()];
        let ranking = [relation.into(), self.outlets.0.into(), entailment.into(), self.is_respelled.into()];
        self.key.into_iter().map(Into::into).chain(numbers).chain(self.example.map(Into::into)).chain(ranking).collect()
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
        for item in read_lines::<Sighting>(path)? {
            let item = item?;
            grouped.add((xxh3_64(item.key.concat().as_bytes()) % groups) as i64, &item)?;
        }
        watcher("shards added up", done as u64 + 1, Some((done + 1) as f64 / shards as f64))?;
    }
    for group in grouped.parts()? {
        let mut sightings = BTreeMap::<_, Vec<Sighting>>::new();
        for item in grouped.read::<Sighting>(group)? {
            let mut item = item?;
            sightings.entry(std::mem::take(&mut item.key)).or_default().push(item);
        }
        sightings
            .into_iter()
            .filter_map(|(key, sightings)| Total::new(key, sightings))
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
        parts::write(&job.out, job.format, Table::Paraphrases, part, rows)?;
        if heads.is_empty() {
            break;
        }
    }
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The total of some sightings of "kill" beside "murder", each with its story and the outlet that said "kill".
    fn total(sightings: &[(Relation, u32, Option<&str>)]) -> Option<Total> {
        let key = ["fragment", "kill", "murder"].map(String::from);
        let sighting = |&(relation, story, outlet): &(Relation, u32, Option<&str>)| Sighting {
            key: Default::default(),
            relation,
            is_respelled: false,
            story,
            outlets: [outlet.map(Into::into), None],
            score: 9000,
            example: ["1", "killed", "murdered"].map(Into::into),
        };
        Total::new(key, sightings.iter().map(sighting).collect())
    }

    #[test]
    fn a_story_counts_once_and_so_does_an_outlet() {
        let counts = |seen: &[(u32, Option<&str>)]| {
            let found =
                total(&Vec::from_iter(seen.iter().map(|&(story, outlet)| (Relation::Paraphrase, story, outlet))));
            found.map(|total| (total.stories, total.outlets.0, total.count, total.score.0)).unwrap()
        };
        assert_eq!(counts(&[(7, Some("post")), (7, Some("mail")), (7, Some("star"))]), (1, 1, 3, 4500));
        assert_eq!(counts(&[(7, Some("wire")), (8, Some("wire")), (9, Some("wire"))]), (3, 1, 3, 4500));
        assert_eq!(counts(&[(7, Some("post")), (8, Some("mail"))]), (2, 2, 2, 6000));
        assert_eq!(counts(&[(7, None), (8, None)]), (2, 2, 2, 6000));
    }

    #[test]
    fn an_entailment_has_the_wording_that_says_more_first_and_follows_every_paraphrase() {
        let entailment = total(&[7, 8].map(|story| (Relation::BackwardsContainment, story, None))).unwrap();
        assert!(total(&[(Relation::Paraphrase, 7, None)]).unwrap() < entailment);
        let row = serde_json::json!([
            "fragment",
            "murder",
            "kill",
            2,
            2,
            0.0,
            "1",
            "murdered",
            "killed",
            "entailment",
            2,
            0.6,
            false
        ]);
        assert_eq!(serde_json::Value::from(entailment.row()), row);
    }

    #[test]
    fn wordings_that_are_only_related_are_no_row_and_count_against_one() {
        assert!(total(&[(Relation::Related, 7, None)]).is_none());
        assert_eq!(total(&[(Relation::Paraphrase, 7, None), (Relation::Related, 8, None)]).unwrap().score.0, 3000);
    }
}
