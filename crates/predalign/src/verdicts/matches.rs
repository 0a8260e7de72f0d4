//! What the evidence has for each word and each value of a passage.

use super::cues::Cue;
use super::evidence::Nominee;
use super::outline::{Outline, Passage};
use super::view::{MOST_USES, View};
use crate::alignment::spelling;
use crate::analysis::{Key, Pos};
use crate::annotation::{Agreement, Value};
use crate::lexicon::WordClass;

/// A word with what stands around it.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub word: usize,
    pub cue: Option<Cue>,
    key: Key,
    /// The terms two and one places before it, and one and two places after.
    around: [Option<Key>; 4],
    head: Option<Key>,
}

impl Setting {
    pub fn new(text: &Outline<'_>, word: usize) -> Self {
        Self::of_run(text, word, word, word)
    }

    fn of_run(text: &Outline<'_>, first: usize, word: usize, last: usize) -> Self {
        let around = [(first, -2), (first, -1), (last, 1), (last, 2)].map(|(end, places)| text.beside(end, places));
        Self { word, cue: Cue::of(text, word), key: text.terms[word].key, around, head: text.head_term(word) }
    }

    /// A value stands where its words do, and depends on what it counts.
    pub fn of_value(text: &Outline<'_>, value: &Value) -> Self {
        let is_top = |&at: &usize| text.words[at].head.is_none_or(|head| !value.words.contains(&head));
        let top = value.core.clone().rfind(is_top).unwrap_or(value.core.end - 1);
        Self::of_run(text, value.words.start, top, value.words.end - 1)
    }

    /// How far two words fill one slot, from 0 to 4.
    pub fn slot(&self, other: &Self) -> f32 {
        let same = |at: usize| {
            f32::from(self.around[at] == other.around[at]) * if self.around[at].is_some() { 1.0 } else { 0.5 }
        };
        let has_head = self.head.is_some() && self.head == other.head;
        same(1) * (1.0 + 0.5 * same(0)) + same(2) * (1.0 + 0.5 * same(3)) + f32::from(has_head)
    }
}

/// A word of the evidence that is another term.
#[derive(Clone, Copy)]
pub(super) struct Rival {
    pub word: usize,
    pub slot: f32,
    pub cosine: f32,
}

pub(super) struct WordMatch {
    pub setting: Setting,
    /// Whether the evidence has its term, the name that it stands for, or its value.
    pub is_held: bool,
    pub is_in_best: bool,
    /// The best slot and cosine among the uses of its own term in the evidence, if there are any.
    pub slot: f32,
    pub same_cosine: f32,
    /// Its cosine with the nearest content word of the evidence.
    pub cosine: f32,
    /// Whether one of the nearest words means the same, or more exactly the same thing.
    pub is_reworded: bool,
    /// The word that most likely stands in its place.
    pub rival: Option<Rival>,
}

pub(super) struct ValueMatch {
    /// The value of the evidence that most likely measures the same thing, and how well their settings fit.
    pub partner: Option<(usize, f32)>,
    pub with_partner: Agreement,
    /// The closest agreement with any value of the evidence, and of the whole other text.
    pub with_evidence: Agreement,
    pub with_text: Agreement,
}

/// Only words with this cosine are looked up in the lexicon.
const NEAR: f32 = 0.3;
/// What a value gains as a partner by agreeing, against the fit of its setting.
const AGREEING: f32 = 0.45;

/// The closest agreement of a value with those of a text.
pub(super) fn closest_in(value: &Value, text: &Outline<'_>) -> Agreement {
    let has_figure = |other: &&Value| text.values.len() <= MOST_USES || other.figure() == value.figure();
    text.values.iter().filter(has_figure).map(|other| value.against(other)).min().unwrap_or(Agreement::Incomparable)
}

/// How likely two values are to measure one thing, by the words around them.
fn fit(view: &View<'_>, ours: &Setting, theirs: &Setting) -> f32 {
    let (here, there) = (view.here, view.there);
    let heads = here.words[ours.word].head.zip(there.words[theirs.word].head);
    let governors = here.governor[ours.word].zip(there.governor[theirs.word]);
    0.15 * ours.slot(theirs)
        + 0.5 * here.meaning(ours.word).dot(there.meaning(theirs.word))
        + heads.map_or(0.0, |(x, y)| 0.5 * here.meaning(x).dot(there.meaning(y)))
        + governors.map_or(0.0, |(x, y)| 0.4 * view.link(x, y))
}

pub(super) fn values(view: &View<'_>, own: &Passage, evidence: &[Nominee]) -> Vec<ValueMatch> {
    let (here, there) = (view.here, view.there);
    let of_value = |value: &Value| {
        let setting = Setting::of_value(here, value);
        let of_passage = |it: &Nominee| there.passages[it.passage].values.clone().zip(std::iter::repeat(it.score));
        let compared =
            evidence.iter().flat_map(of_passage).map(|(at, score)| (at, score, value.against(&there.values[at])));
        let options: Vec<_> = compared
            .filter(|&(_, _, agreement)| agreement != Agreement::Incomparable)
            .map(|(at, score, it)| {
                (at, fit(view, &setting, &Setting::of_value(there, &there.values[at])) + 0.2 * score, it)
            })
            .collect();
        let merit = |&(_, fit, it): &(usize, f32, Agreement)| fit + AGREEING * f32::from(it <= Agreement::Compatible);
        let partner = options.iter().max_by(|x, y| merit(x).total_cmp(&merit(y)));
        ValueMatch {
            partner: partner.map(|&(at, fit, _)| (at, fit)),
            with_partner: partner.map_or(Agreement::Incomparable, |it| it.2),
            with_evidence: options.iter().map(|it| it.2).min().unwrap_or(Agreement::Incomparable),
            with_text: closest_in(value, there),
        }
    };
    here.values[own.values.clone()].iter().map(of_value).collect()
}

fn rewords(view: &View<'_>, ours: usize, theirs: usize) -> bool {
    let (x, y, lexicon) = (view.here.terms[ours].entry, view.there.terms[theirs].entry, view.lexicon);
    let class = view.here.words[ours].pos.class().filter(|&class| class != WordClass::Adjective);
    lexicon.synonyms(x, y)
        || lexicon.derived(x, y)
        || spelling(view.here.form(ours), view.there.form(theirs)) >= 0.75
        || class.is_some_and(|class| lexicon.is_kind_of(y, x, class))
}

/// The words of the evidence and of its context, less punctuation.
pub(super) fn settings(there: &Outline<'_>, evidence: &[Nominee]) -> Vec<Setting> {
    let mut passages = Vec::from_iter(evidence.iter().map(|nominee| nominee.passage));
    for above in evidence.iter().flat_map(|nominee| &there.passages[nominee.passage].context) {
        if !passages.contains(&above.passage) {
            passages.push(above.passage);
        }
    }
    let words = passages.into_iter().flat_map(|passage| there.passages[passage].words.clone());
    words.filter(|&at| there.words[at].pos != Pos::Punct).map(|at| Setting::new(there, at)).collect()
}

/// A match for every word of the passage.
pub(super) fn words(view: &View<'_>, own: &Passage, theirs: &[Setting], values: &[ValueMatch]) -> Vec<WordMatch> {
    let (here, there) = (view.here, view.there);
    let best = theirs.first().map(|first| there.passage_of[first.word]);
    let is_ours =
        Vec::from_iter(theirs.iter().map(|it| here.terms[own.words.clone()].iter().any(|term| term.key == it.key)));
    let stands_for = |text: &Outline<'_>, word: usize| text.entities.fuller(word).map(|fuller| text.terms[fuller].key);
    let referents = Vec::from_iter(theirs.iter().filter_map(|it| stands_for(there, it.word)));
    let of_word = |word: usize| {
        let (setting, is_content) = (Setting::new(here, word), here.terms[word].is_content);
        let (is_held, is_in_best, is_reworded, rival) = Default::default();
        let mut found = WordMatch {
            setting,
            is_held,
            is_in_best,
            slot: f32::NAN,
            same_cosine: f32::NAN,
            cosine: 0.0,
            is_reworded,
            rival,
        };
        let (mut nearest, mut merit) = ([(NEAR, None); 2], f32::MIN);
        for (other, &is_ours) in theirs.iter().zip(&is_ours).filter(|_| here.words[word].pos != Pos::Punct) {
            let (slot, are_content) = (setting.slot(other), is_content && there.terms[other.word].is_content);
            let cosine = if are_content { here.meaning(word).dot(there.meaning(other.word)) } else { 0.0 };
            found.cosine = found.cosine.max(cosine);
            if other.key == setting.key {
                (found.is_held, found.slot, found.same_cosine) =
                    (true, found.slot.max(slot), found.same_cosine.max(cosine));
                found.is_in_best |= Some(there.passage_of[other.word]) == best;
                continue;
            }
            if cosine > nearest[1].0 {
                nearest[1] = (cosine, Some(other.word));
                nearest.sort_by(|x, y| y.0.total_cmp(&x.0));
            }
            let is_alike = here.words[word].pos == there.words[other.word].pos;
            let are_cues = setting.cue.zip(other.cue).is_some_and(|(x, y)| x.kind() == y.kind());
            let own_merit = 0.25 * slot + cosine + 0.15 * f32::from(is_alike) + 0.5 * f32::from(are_cues)
                - 0.35 * f32::from(is_ours);
            if own_merit > merit && (are_content || is_alike || are_cues) && there.value_of[other.word].is_none() {
                (merit, found.rival) = (own_merit, Some(Rival { word: other.word, slot, cosine }));
            }
        }
        let columns = view.columns_with(setting.key);
        found.is_held |= theirs.iter().any(|other| columns.binary_search(&there.passage_of[other.word]).is_ok());
        let name = stands_for(here, word);
        found.is_held |= referents.contains(&setting.key)
            || name.is_some_and(|name| referents.contains(&name) || theirs.iter().any(|other| other.key == name));
        if let Some(value) = here.value_of[word].and_then(|value| values.get(value.checked_sub(own.values.start)?)) {
            found.is_held =
                value.with_evidence <= Agreement::Follows || found.is_held && value.with_partner != Agreement::Differs;
        }
        found.is_reworded =
            !found.is_held && nearest.iter().filter_map(|it| it.1).any(|other| rewords(view, word, other));
        found
    };
    own.words.clone().map(of_word).collect()
}
