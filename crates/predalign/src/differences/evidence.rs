//! Whether two predicates match well enough for their one difference to be a conflict.
//!
//! The thresholds are tuned on the summaries' and MTRef's development sets, and on same-story pairs of the crawl.

use super::Told;
use super::aspects::{Aspect, Verdict};
use crate::alignment::{Edge, SURE};
use crate::analysis::{Frame, Kind, Pos};
use crate::annotation::{Quantity, Text};
use crate::lexicon::{Lexicon, WordClass, file};
use crate::records::{ConflictKind, Modality};
use crate::text::{WordSet, among};

/// The very difference lowers a pair's score, so sentences with this much in common count as a match whatever it is.
const PARALLEL: f32 = 0.55;
/// So does a sentence of which this much is in the other, as a summary's is in its source.
const CONTAINED: f32 = 0.8;
/// Sentences with this much in common are one sentence with one thing changed.
const VERBATIM: f32 = 0.92;
/// From this many words on, a text is an article.
const ARTICLE_WORDS: usize = 250;
/// In articles, amounts that are further apart than this factor more likely measure two things.
const FURTHEST: f64 = 2.5;
/// Counts that are nearer than this factor are hardly of two things.
const NEAREST: f64 = 1.1;

/// Words that say which part or period an amount covers.
static SCOPES: WordSet = WordSet::new(
    "last past first next per each every since within during by daily average total worldwide nationwide additional extra \
     other new including least only phase week month year quarter decade",
);

/// How two texts stand to each other, which sets how much evidence a conflict needs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    /// One is far shorter, and is made of the other's words.
    Extract,
    /// Both are long, so they tell many events that are alike by chance.
    Articles,
    Short,
}

impl Setting {
    pub fn of(texts: [&Text; 2]) -> Self {
        let [short, long] = if texts[0].words.len() <= texts[1].words.len() { texts } else { [texts[1], texts[0]] };
        let words = |text: &Text| text.bag(0..text.words.len());
        if 3 * short.words.len() <= long.words.len() && words(short).share_in(&words(long)) >= 0.9 {
            Self::Extract
        } else if short.words.len() >= ARTICLE_WORDS {
            Self::Articles
        } else {
            Self::Short
        }
    }
}

/// Two predicates, and the one aspect in which they differ.
pub(super) struct Case<'a> {
    pub told: [Told<'a>; 2],
    pub edge: &'a Edge,
    pub verdict: &'a Verdict,
    pub aspect: &'a Aspect,
}

/// Whether a sentence states a clause, and does not only mention it, as "asked whether she paid" does.
fn is_asserted(text: &Text, word: usize) -> bool {
    std::iter::once(word).chain(text.ancestors(word)).all(|at| {
        let is_asked = text.child(at, "mark").is_some_and(|mark| among(text.form(mark), "whether if"));
        !is_asked && matches!(text.words[at].base_relation(), "root" | "parataxis" | "conj" | "ccomp" | "xcomp" | "cop")
    })
}

/// The lemma that a number counts.
fn counted(text: &Text, quantity: &Quantity) -> Option<u64> {
    text.words[quantity.digits.end - 1].head.map(|head| text.terms[head].key)
}

impl Case<'_> {
    fn text(&self, side: usize) -> &Text {
        self.told[side].text
    }

    fn frame(&self, side: usize) -> &Frame {
        self.text(side).predicate([self.edge.a, self.edge.b][side])
    }

    fn quantity(&self, side: usize) -> Option<&Quantity> {
        self.text(side).quantities_in(&self.aspect.words[side]).first()
    }

    /// Of the two sentences, less the words that differ: Dice's coefficient, and the share of the shorter in the longer.
    fn overlap(&self) -> [f32; 2] {
        let [ours, theirs] = [0, 1].map(|side| {
            let words = self.text(side).sentence_of(self.frame(side).word);
            self.text(side).bag(words.filter(|word| !self.aspect.words[side].contains(word)))
        });
        let overlap = ours.overlap(&theirs);
        [overlap.dice, overlap.within]
    }

    /// This side's other predicates with the same lemma.
    fn namesakes(&self, side: usize) -> impl Iterator<Item = &Frame> {
        let (text, own) = (self.text(side), self.frame(side).word);
        text.predicates().filter(move |frame| frame.word != own && text.terms[frame.word].key == text.terms[own].key)
    }

    /// Whether the other text gives this side's number too, anywhere: a toll that rose, or two events of a kind.
    fn is_told_elsewhere(&self, side: usize) -> bool {
        let (text, other) = (self.text(side), self.text(1 - side));
        let is_same = |ours: &Quantity, theirs: &Quantity| {
            theirs.value == ours.value && counted(text, ours) == counted(other, theirs)
        };
        self.quantity(side).is_some_and(|ours| other.quantities.iter().any(|theirs| is_same(ours, theirs)))
    }

    /// Whether this side's text gives other amounts for events of this kind, as a list of sums or a series does.
    fn is_in_a_series(&self, side: usize) -> bool {
        let text = self.text(side);
        let arguments = self.namesakes(side).flat_map(|frame| &frame.arguments).filter(|argument| argument.is_core());
        let mut others = arguments.flat_map(|argument| text.quantities_in(&argument.words));
        self.quantity(side).is_some_and(|own| {
            others.any(|other| !other.agrees_with(own) && counted(text, other) == counted(text, own))
        })
    }

    /// The words of this side's arguments that the other sentence lacks.
    fn unshared(&self, side: usize) -> impl Iterator<Item = usize> {
        let (text, other) = (self.text(side), self.text(1 - side));
        let theirs = self.frame(1 - side).word;
        let words = self.frame(side).arguments.iter().flat_map(|argument| argument.words.clone());
        words.filter(move |&at| {
            !self.aspect.words[side].contains(&at) && !other.sentence_has(theirs, text.terms[at].key)
        })
    }

    /// Whether one predicate's arguments have at most one content word that the other sentence lacks.
    fn has_little_else(&self) -> bool {
        (0..2).any(|side| self.unshared(side).filter(|&at| self.text(side).terms[at].is_content).nth(1).is_none())
    }

    /// Whether two articles' amounts measure one thing over one period.
    fn are_amounts_comparable(&self, is_parallel: bool) -> bool {
        let Some((ours, theirs)) = self.quantity(0).zip(self.quantity(1)) else { return false };
        let is_scoped = |side: usize| self.unshared(side).any(|at| SCOPES.has(&self.text(side).words[at].lemma));
        let is_anchored = |side: usize| {
            let mut words = self.unshared(side).map(|at| &self.text(side).words[at]);
            words.any(|word| matches!(word.pos, Pos::Propn | Pos::Num) || word.kind == Kind::Time)
        };
        let is_fact = |side: usize| self.told[side].tellings[[self.edge.a, self.edge.b][side]].modality.is_none();
        // A count of people or things says what it counts. A sum or a share does not say what it is for.
        let counts_a_noun = |side: usize, own: &Quantity| {
            let (text, last) = (self.text(side), own.digits.end - 1);
            text.words[last].head.is_some_and(|head| {
                head > last && text.words[head].pos == Pos::Noun && !among(text.form(head), "percent points")
            })
        };
        let (are_counts, ratio) = (
            counts_a_noun(0, ours) && counts_a_noun(1, theirs),
            ours.value.max(theirs.value) / ours.value.min(theirs.value),
        );
        if are_counts && ratio <= NEAREST && self.edge.score >= 0.5 {
            return true;
        }
        let is_clause = |side: usize| self.text(side).words[self.frame(side).word].pos != Pos::Noun;
        let has_same_purpose = are_counts
            || (0..2).any(|side| self.unshared(side).all(|at| !self.text(side).terms[at].is_content))
                && self.verdict.shared >= 2;
        (is_parallel || self.edge.score >= 0.6 && ratio <= FURTHEST)
            && has_same_purpose
            && (!(is_anchored(0) && is_anchored(1)) || are_counts && self.edge.score >= 0.85)
            && (0..2).all(|side| is_clause(side) && is_fact(side) && !is_scoped(side) && !self.is_in_a_series(side))
    }

    /// Whether the other sentence has this side's words too, so that only the two analyses differ.
    fn is_echoed(&self, side: usize) -> bool {
        let (text, other) = (self.text(side), self.text(1 - side));
        self.aspect.words[side].clone().all(|at| other.sentence_has(self.frame(1 - side).word, text.terms[at].key))
    }

    /// Whether one side tells a plan that the other, on that day or later, tells as done.
    fn came_true(&self) -> bool {
        let is_plan =
            |side: usize| self.told[side].tellings[[self.edge.a, self.edge.b][side]].modality() == Modality::Plan;
        let days = self.told.map(|told| told.date.and_then(|date| date.get(..10)));
        (0..2)
            .any(|side| is_plan(side) && days[side].zip(days[1 - side]).is_some_and(|(planned, done)| planned <= done))
    }

    pub fn holds(&self, setting: Setting, lexicon: &Lexicon) -> bool {
        let (score, Verdict { shared, shared_weight, doubtful, .. }) = (self.edge.score, self.verdict);
        let terms = [0, 1].map(|side| self.text(side).terms[self.frame(side).word]);
        let is_one_word = terms[0].key == terms[1].key;
        let is_synonym = setting == Setting::Short && lexicon.synonyms(terms[0].entry, terms[1].entry);
        let is_denial = self.aspect.kind == ConflictKind::Negation;
        let [dice, within] = if is_one_word || is_synonym || is_denial { self.overlap() } else { [0.0; 2] };
        let in_articles = setting == Setting::Articles && dice < VERBATIM;
        let is_parallel = dice >= PARALLEL || within >= CONTAINED && score >= 0.4 && !in_articles;
        // Many people say like things, on many days.
        let is_speech = lexicon.file(terms[0].entry, WordClass::Verb) == Some(file::COMMUNICATION_VERB);
        let is_likely = score >= 0.6 && !in_articles;
        // A sure link needs few words to bear it out, where the sentences hold few others.
        let is_plain = (0..2).all(|side| self.text(side).words[self.frame(side).word].pos != Pos::Noun)
            && score >= SURE
            && !in_articles
            && (*shared >= 1 || dice >= VERBATIM)
            && self.has_little_else();
        let are_asserted = || !in_articles || (0..2).all(|side| is_asserted(self.text(side), self.frame(side).word));
        // Several governors may each extend an order.
        let is_unique = || (0..2).all(|side| self.namesakes(side).nth(1).is_none());
        let has_evidence = match self.aspect.kind {
            ConflictKind::Other => false,
            ConflictKind::Number => {
                let is_sound =
                    if in_articles { self.are_amounts_comparable(is_parallel) } else { score >= 0.5 || is_parallel };
                // An extract takes even its wrong numbers from its source.
                let is_copied_clause = setting == Setting::Extract && is_parallel && *shared >= 2;
                *shared >= 1 && is_sound && (is_copied_clause || !(0..2).any(|side| self.is_told_elsewhere(side)))
            }
            ConflictKind::RolesSwapped => !in_articles || self.aspect.are_names && is_parallel && are_asserted(),
            ConflictKind::Time | ConflictKind::Place => {
                is_plain && !is_speech
                    || *shared_weight >= 4.0
                        && (is_likely && !is_speech || is_parallel)
                        && (!in_articles || is_unique())
            }
            // An extract has no words of its own, so another word in a copied clause is another participant.
            ConflictKind::Participant if setting == Setting::Extract => {
                is_one_word && *shared_weight >= (if is_speech { 8.0 } else { 3.0 }) && score >= 0.4
                    || is_parallel && (*shared >= 1 || within >= 0.9 && score >= 0.5)
            }
            ConflictKind::Participant => {
                self.aspect.are_names
                    && *shared >= 1
                    && is_parallel
                    && !in_articles
                    && (dice >= VERBATIM || is_unique())
            }
            ConflictKind::Negation | ConflictKind::Modality => {
                (is_plain || *shared >= 2 && *shared_weight >= 4.0 && (is_likely || is_parallel))
                    && are_asserted()
                    && !self.came_true()
            }
        };
        let is_misread = setting == Setting::Articles
            && self.aspect.kind != ConflictKind::RolesSwapped
            && self.is_echoed(0)
            && self.is_echoed(1);
        has_evidence && *doubtful == 0 && !is_misread
    }
}
