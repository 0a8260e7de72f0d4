//! Given the two contexts of one participant, which of them left it out?

use std::collections::BTreeMap;

use predalign::research::Factor;
use serde::Serialize;

use super::regression::{Example, fit};
use super::rows::{Item, Realisations};

const FOLDS: usize = 5;
const RESAMPLES: usize = 1000;
const OF_PARTICIPANT: [Factor; 5] =
    [Factor::Distance, Factor::LastRole, Factor::Frequency, Factor::Newness, Factor::LaterMentions];

/// How well a model with some of the factors does, in per cent.
#[derive(Serialize)]
pub struct Outcome {
    pub factors: String,
    pub accuracy: f64,
    /// The 95% interval, from resampling the stories.
    pub low: f64,
    pub high: f64,
}

pub struct Experiment<'a> {
    realisations: &'a Realisations,
    /// Each story's omissions, and its fold.
    stories: Vec<(Vec<Example<'a>>, usize)>,
}

/// An omission is only ever found where its text mentions the participant elsewhere. So the side that states it must
/// do so too, or the lack of a mention would give that side away.
fn question(Item { sides: [one, other], .. }: &Item) -> Option<Example<'_>> {
    let is_fair = one.is_omitted != other.is_omitted && one.is_recoverable && other.is_recoverable;
    is_fair.then_some(Example { plus: &one.traits, minus: &other.traits, is_yes: one.is_omitted })
}

impl<'a> Experiment<'a> {
    /// The fewest stories that can be split into folds.
    pub const LEAST_STORIES: usize = FOLDS;

    pub fn new(realisations: &'a Realisations) -> Self {
        let mut by_story = BTreeMap::<_, Vec<_>>::new();
        for item in &realisations.items {
            question(item).into_iter().for_each(|example| by_story.entry(item.story).or_default().push(example));
        }
        let (mut stories, mut sizes) = (Vec::from_iter(by_story.into_values().map(|own| (own, 0))), [0; FOLDS]);
        stories.sort_by_key(|(own, _)| std::cmp::Reverse(own.len()));
        for (own, fold) in &mut stories {
            *fold = (0..FOLDS).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
            sizes[*fold] += own.len();
        }
        Self { realisations, stories }
    }

    pub fn stories(&self) -> usize {
        self.stories.len()
    }

    pub fn omissions(&self) -> usize {
        self.stories.iter().map(|(own, _)| own.len()).sum()
    }

    /// For each story, how many it gets right from the other folds. A tie counts half.
    fn right(&self, has: &dyn Fn(&Factor) -> bool) -> Vec<f64> {
        let is_given = Vec::from_iter(self.realisations.traits.iter().map(|(factors, _)| factors.iter().all(has)));
        let without = |fold: usize| self.stories.iter().filter(move |it| it.1 != fold).flat_map(|it| &it.0).copied();
        let models = Vec::from_iter((0..FOLDS).map(|fold| fit(without(fold).collect(), &is_given)));
        let credit = |example: &Example<'_>, fold: usize| match example.log_odds(&models[fold]) {
            0.0 => 0.5,
            log_odds => f64::from((log_odds > 0.0) == example.is_yes),
        };
        self.stories.iter().map(|(own, fold)| own.iter().map(|example| credit(example, *fold)).sum()).collect()
    }

    fn outcome(&self, name: impl Into<String>, has: &dyn Fn(&Factor) -> bool) -> Outcome {
        let (right, mut random) = (self.right(has), fastrand::Rng::with_seed(0));
        let accuracy = |stories: Vec<usize>| {
            let asked: usize = stories.iter().map(|&at| self.stories[at].0.len()).sum();
            (1000.0 * stories.iter().map(|&at| right[at]).sum::<f64>() / asked as f64).round() / 10.0
        };
        let mut resample = || accuracy(right.iter().map(|_| random.usize(..right.len())).collect());
        let mut drawn = Vec::from_iter((0..RESAMPLES).map(|_| resample()));
        drawn.sort_by(f64::total_cmp);
        let (low, high) = (drawn[RESAMPLES / 40], drawn[RESAMPLES - 1 - RESAMPLES / 40]);
        Outcome { factors: name.into(), accuracy: accuracy((0..right.len()).collect()), low, high }
    }

    /// With all the factors, with the role alone, with each factor, and without each. Every model knows the role.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let mut found = vec![self.outcome("all", &|_| true), self.outcome("none but the role", &|_| false)];
        found.extend(Factor::ALL.iter().map(|only| self.outcome(format!("only {only}"), &|it| it == only)));
        found.push(self.outcome("only the participant's mentions", &|it| OF_PARTICIPANT.contains(it)));
        found.extend(Factor::ALL.iter().map(|out| self.outcome(format!("without {out}"), &|it| it != out)));
        found.push(self.outcome("without the participant's mentions", &|it| !OF_PARTICIPANT.contains(it)));
        found
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// In each story, side a omits its participant every other time. `vary` changes a row, knowing if it is stated.
    fn accuracies(vary: impl Fn(&mut Value, u32, bool)) -> (usize, BTreeMap<String, f64>) {
        let mut all = Realisations::default();
        for (story, item, side) in (0..20).flat_map(|story| (0..20).map(move |at| (story, at / 2, at % 2))) {
            let stated = item % 2 != side;
            let mut row = json!({
                "id": format!("{story}"), "story": story, "item": item, "stated": stated, "role": "ARG0", "lemma": "sale",
                "form": "noun", "told_before": false, "sentence_index": 9, "sentences_back": 1, "last_role": "subject",
                "earlier_mentions": 1, "later_mentions": 0
            });
            vary(&mut row, story, stated);
            all.add(serde_json::from_value(row).unwrap());
        }
        let experiment = Experiment::new(&all);
        let outcomes = if experiment.stories() > 0 { experiment.outcomes() } else { Vec::new() };
        (experiment.omissions(), outcomes.into_iter().map(|it| (it.factors, it.accuracy)).collect())
    }

    #[test]
    fn the_factor_that_decides_is_found_and_the_rest_stay_at_chance() {
        let (asked, found) = accuracies(|row, _, stated| row["sentences_back"] = json!(if stated { 7 } else { 1 }));
        let figures = ["all", "only distance", "without distance", "only frequency"].map(|name| found[name]);
        assert_eq!((asked, figures), (200, [100.0, 100.0, 50.0, 50.0]));
    }

    #[test]
    fn what_holds_only_inside_one_story_is_of_no_use() {
        let (_, found) = accuracies(|row, story, stated| row["lemma"] = json!(format!("{story}-{stated}")));
        assert_eq!(found["all"], 50.0);
    }

    #[test]
    fn a_side_that_never_mentions_the_participant_elsewhere_is_not_asked_about() {
        assert_eq!(accuracies(|row, _, stated| row["earlier_mentions"] = json!(u8::from(!stated))).0, 0);
    }
}
