//! How much a passage matters to its own text: the mean of what trees make of its place and contents, and of a linear
//! function of its meaning.

use predalign_nn::{Forest, Vectors, features};

use super::cues::Cue;
use super::outline::Outline;
use super::view::{mean, weighted_mean};
use crate::alignment::learned::push_mean;
use crate::analysis::{Kind, Pos};
use crate::annotation::Dimension;
use crate::text::{WordSet, among};

/// The passages that count as a text's opening.
const OPENING: usize = 2;

static HARM: WordSet = WordSet::new(
    "kill die dead death toll injure injury wound hurt missing casualty victim destroy evacuate arrest charge convict \
     sentence fine resign",
);

features! {
    pub(super) const FEATURES;
    /// `wholes` has the vectors of the text and of its opening.
    fn features(text: &Outline<'_>, wholes: &Vectors, at: usize, place: usize) {
        let (own, vector) = (&text.passages[at], text.vectors.get(at));
        let content = || own.words.clone().filter(|&word| text.terms[word].is_content);
        let count = |test: &dyn Fn(usize) -> bool| own.words.clone().filter(|&word| test(word)).count() as f32;
        let by_rarity = |measure: &dyn Fn(&[usize]) -> f32| weighted_mean(content().map(|it| (measure(text.uses(text.terms[it].key)), text.rarity(it))));
        let values = |test: &dyn Fn(Option<Dimension>) -> bool| text.values[own.values.clone()].iter().filter(|it| test(it.dimension())).count() as f32;
        let tellings = || text.tellings[own.predicates.clone()].iter();
        [
            "place-" => place.min(30) as f32,
            "share_before-" => at as f32 / text.passages.len() as f32,
            "centrality+" => vector.dot(wholes.get(0)),
            "like_opening+" => vector.dot(wholes.get(1)),
            "repeated+" => by_rarity(&|uses| (uses.len() as f32).ln()),
            "first_uses+" => by_rarity(&|uses| uses.first().is_some_and(|first| own.words.contains(first)).into()),
            "content_words+" => content().count() as f32,
            "rarity" => mean(content().map(|word| text.terms[word].idf)),
            "names" => count(&|word| text.words[word].pos == Pos::Propn),
            "places" => count(&|word| text.words[word].kind == Kind::Place && text.terms[word].is_content),
            "counts+" => values(&|it| it == Some(Dimension::Count)),
            "measures+" => values(&|it| it.is_some_and(|it| it != Dimension::Count)),
            "times" => values(&|it| it.is_none()),
            "harm+" => count(&|word| HARM.has(&text.words[word].lemma)),
            "duties+" => count(&|word| matches!(Cue::of(text, word), Some(Cue::Duty | Cue::Ban | Cue::Exception))),
            "quotes-" => count(&|word| among(text.form(word), "\" “ ” '' ``")),
            "first_person-" => count(&|word| text.words[word].pos == Pos::Pron && among(text.form(word), "i me my we us our")),
            "pronouns" => count(&|word| text.words[word].pos == Pos::Pron),
            "past_verbs" => count(&|word| matches!(&*text.words[word].tag, "VBD" | "VBN")),
            "events" => own.words.clone().map(|word| text.words[word].eventive).sum::<f32>(),
            "reported" => mean(tellings().map(|telling| telling.speaker.is_some().into())),
            "unreal" => mean(tellings().map(|telling| telling.modality.is_some().into())),
        ]
    }
}

/// A row for each judged passage.
pub(super) fn rows(text: &Outline<'_>) -> Vec<f32> {
    let judged = || text.passages.iter().enumerate().filter(|(_, passage)| passage.is_judged);
    let (mut wholes, mut rows) = (Vectors::default(), Vec::new());
    for count in [usize::MAX, OPENING] {
        let words = judged().take(count).flat_map(|(_, passage)| passage.words.clone());
        push_mean(&mut wholes, text, words.filter(|&at| text.terms[at].is_content));
    }
    judged().enumerate().for_each(|(place, (at, _))| features(text, &wholes, at, place, &mut rows));
    rows
}

pub(super) fn meaning(text: &Outline<'_>, passage: usize) -> Vec<f32> {
    let mut vector = vec![0.0; text.vectors.width()];
    text.vectors.get(passage).add_to(&mut vector, 1.0);
    vector
}

/// The weight of each judged passage.
pub(super) fn weights(text: &Outline<'_>, trees: &Forest, by_meaning: &[f32]) -> Vec<f32> {
    // An analyser of another width has vectors that the coefficients were not fitted to.
    let line = by_meaning.split_last().filter(|(_, slopes)| slopes.len() == text.vectors.width());
    let weight = |(at, by_trees): (usize, f32)| match line {
        Some((constant, slopes)) => {
            (by_trees + (constant + predalign_nn::kernels::dot(slopes, &meaning(text, at))).clamp(0.0, 1.0)) / 2.0
        }
        None => by_trees,
    };
    let judged = (0..text.passages.len()).filter(|&at| text.passages[at].is_judged);
    judged.zip(trees.probabilities(&rows(text))).map(weight).collect()
}
