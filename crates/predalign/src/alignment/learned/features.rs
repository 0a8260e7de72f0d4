//! Candidate pairs of predicates, and what is measured of each by itself. No feature depends on which text is first.

use super::candidates::{Limits, nearest_pairs};
use super::profile::{Mention, Profile};
use crate::alignment::forest::{Rows, Task, features};
use crate::alignment::participants::{likeness, spelling};
use crate::analysis::{Key, Pos};
use crate::discourse::Text;
use crate::lexicon::Lexicon;
use crate::workers::Workers;

/// Each predicate's candidates: so many of its nearest, across texts and within one, down to a cosine.
const ACROSS: Limits = (10, 0.14);
const WITHIN: Limits = (5, 0.3);
/// In short texts, every pair is a candidate.
const FEW_PAIRS: usize = 150;

/// Two texts, or one text twice.
pub(crate) struct Comparison<'a> {
    pub texts: [&'a Text; 2],
    pub profiles: [&'a Profile; 2],
    lexicon: &'a Lexicon,
    whole: [f32; 7],
}

/// The best that each predicate, and each sentence, finds in the other text.
pub(crate) struct Rivals {
    predicates: [Vec<[f32; 4]>; 2],
    sentences: [Vec<f32>; 2],
}

pub(super) fn low(pair: [f32; 2]) -> f32 {
    pair[0].min(pair[1])
}

pub(super) fn high(pair: [f32; 2]) -> f32 {
    pair[0].max(pair[1])
}

fn count(pair: [bool; 2]) -> u8 {
    u8::from(pair[0]) + u8::from(pair[1])
}

impl<'a> Comparison<'a> {
    pub fn new(texts: [&'a Text; 2], profiles: [&'a Profile; 2], lexicon: &'a Lexicon) -> Self {
        let [a, b] = profiles;
        let [cosine, lead] = [0, 1].map(|at| a.whole_vectors.get(at).dot(b.whole_vectors.get(at)));
        let [dice, within] = a.whole.words.overlap(&b.whole.words);
        let sizes = texts.map(|text| text.sentences.len().min(24) as f32);
        Self {
            texts,
            profiles,
            lexicon,
            whole: [cosine, lead, dice, within, a.whole.names.overlap(&b.whole.names)[1], low(sizes), high(sizes)],
        }
    }

    pub fn mentions(&self, pair: [usize; 2]) -> [&'a Mention; 2] {
        [0, 1].map(|side| &self.profiles[side].mentions[pair[side]])
    }

    pub fn sentences(&self, pair: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|side| self.texts[side].words[self.profiles[side].mentions[pair[side]].word].sentence)
    }

    pub fn lemmas(&self, pair: [usize; 2]) -> [Key; 2] {
        [0, 1].map(|side| self.texts[side].words[self.profiles[side].mentions[pair[side]].word].lemma_key)
    }

    fn candidates(
        &self,
        limits: Limits,
        workers: Workers,
        allowed: impl Fn(usize, usize) -> bool + Sync,
    ) -> Vec<[usize; 2]> {
        let is_news = [0, 1].map(|side| {
            self.profiles[side]
                .mentions
                .iter()
                .map(|mention| !self.texts[side].is_boilerplate(mention.word))
                .collect::<Vec<_>>()
        });
        nearest_pairs(self.profiles.map(|profile| &profile.joint), limits, workers, |a, b| {
            is_news[0][a] && is_news[1][b] && allowed(a, b)
        })
    }

    /// Rows for pairs of one text's predicates, the earlier one first.
    pub fn within(&self, workers: Workers) -> Rows {
        Rows::of(Task::Within, self.candidates(WITHIN, workers, |a, b| a < b), workers, |pair, row| {
            pair_features(self, pair, row);
            within_features(self, pair, row);
        })
    }

    /// Rows for pairs across the two texts.
    pub fn across(&self, workers: Workers) -> (Rows, Rivals) {
        let sizes = self.profiles.map(|profile| profile.mentions.len());
        let limits = if sizes[0] * sizes[1] <= FEW_PAIRS { (FEW_PAIRS, -1.0) } else { ACROSS };
        let pairs = self.candidates(limits, workers, |_, _| true);
        let mut rivals = Rivals {
            predicates: sizes.map(|size| vec![[-1.0; 4]; size]),
            sentences: self.texts.map(|text| vec![-1.0; text.sentences.len()]),
        };
        for (&pair, cosines) in pairs.iter().zip(workers.map_small(&pairs, |&pair| self.cosines(pair))) {
            for (best, at) in rivals.predicates.iter_mut().zip(pair) {
                best[at] = std::array::from_fn(|kind| best[at][kind].max(cosines[kind]));
            }
        }
        let [of_a, of_b] = &mut rivals.sentences;
        self.profiles[0].sentence_vectors.cosines(&self.profiles[1].sentence_vectors, |a, cosines| {
            for (best, &cosine) in of_b.iter_mut().zip(cosines) {
                (*best, of_a[a]) = (best.max(cosine), of_a[a].max(cosine));
            }
        });
        (Rows::of(Task::Pair, pairs, workers, |pair, row| self.describe(pair, &rivals, row)), rivals)
    }

    pub fn describe(&self, pair: [usize; 2], rivals: &Rivals, row: &mut Vec<f32>) {
        let start = row.len();
        pair_features(self, pair, row);
        let cosines = [row[start], row[start + 1], row[start + 2], row[start + 3]];
        let sentence_cosine = row[start + 4];
        rival_features(self, pair, cosines, sentence_cosine, rivals, row);
    }

    /// Of the words in context, of their lemmas, of both, and of both with the arguments.
    fn cosines(&self, pair: [usize; 2]) -> [f32; 4] {
        let ([a, b], [one, two]) = (self.texts, self.mentions(pair));
        let meaning = a.meaning(one.word).dot(b.meaning(two.word));
        let lemma = if a.words[one.word].lemma_key == b.words[two.word].lemma_key && one.entry == two.entry {
            1.0
        } else {
            self.lexicon.vector(one.entry).dot(self.lexicon.vector(two.entry))
        };
        let context = self.profiles[0].contexts.get(pair[0]).dot(self.profiles[1].contexts.get(pair[1]));
        [meaning, lemma, (meaning + lemma) / 2.0, (meaning + lemma + context) / 3.0]
    }

    /// How alike two words are; NaN if either is absent.
    fn likeness(&self, a: Option<usize>, b: Option<usize>) -> f32 {
        a.zip(b).map_or(f32::NAN, |(a, b)| likeness(self.texts, [a, b]))
    }

    /// The mean likeness of the agents and of the patients, as far as both predicates have them; else NaN.
    pub fn core_fit(&self, pair: [usize; 2]) -> f32 {
        let [one, two] = self.mentions(pair);
        let fits = [0, 1].map(|role| self.likeness(one.roles[role], two.roles[role]));
        (low(fits) + high(fits)) / 2.0
    }

    /// Of the participants' best matches on the other side: the best, the mean on the better matched side, and how many are good.
    fn participants(&self, [one, two]: [&Mention; 2]) -> [f32; 3] {
        const MOST: usize = 6;
        let sizes = [one, two].map(|mention| mention.participants.len().min(MOST));
        if sizes.contains(&0) {
            return [f32::NAN, f32::NAN, 0.0];
        }
        let mut best = [[0.0f32; MOST]; 2];
        for (i, &a) in one.participants.iter().take(MOST).enumerate() {
            for (j, &b) in two.participants.iter().take(MOST).enumerate() {
                let likeness = likeness(self.texts, [a, b]);
                (best[0][i], best[1][j]) = (best[0][i].max(likeness), best[1][j].max(likeness));
            }
        }
        let means = [0, 1].map(|side| best[side].iter().sum::<f32>() / sizes[side] as f32);
        [
            best[0].into_iter().fold(0.0, f32::max),
            high(means),
            low(best.map(|side| side.iter().filter(|&&best| best > 0.6).count() as f32)),
        ]
    }
}

features! {
    pub(crate) const PAIR_FEATURES;
    fn pair_features(comparison: &Comparison<'_>, pair: [usize; 2]) {
        let ([a, b], [of_a, of_b], lexicon) = (comparison.texts, comparison.profiles, comparison.lexicon);
        let mentions @ [one, two] = comparison.mentions(pair);
        let words @ [x, y] = [&a.words[one.word], &b.words[two.word]];
        let frames = [a.predicate(pair[0]), b.predicate(pair[1])];
        let [meaning, lemma, joint, with_arguments] = comparison.cosines(pair);
        let senses = [&of_a.senses[one.senses], &of_b.senses[two.senses]];
        let entries = [a.terms[one.word].entry, b.terms[two.word].entry];
        let rarity = [a.terms[one.word].idf, b.terms[two.word].idf];
        let role = |ours: usize, theirs: usize| comparison.likeness(one.roles[ours], two.roles[theirs]);
        let same_roles = [0, 1, 2, 3, 4].map(|at| role(at, at));
        let [best_participant, mean_participant, good_participants] = comparison.participants(mentions);
        let [arguments_dice, arguments_within] = one.words.overlap(&two.words);
        let sentences = [&of_a.sentences[x.sentence], &of_b.sentences[y.sentence]];
        let [sentence_dice, sentence_within] = sentences[0].words.overlap(&sentences[1].words);
        let in_sentence = [one.words.share_in(&sentences[1].words), two.words.share_in(&sentences[0].words)];
        let names_in_text = [one.names.share_in(&of_b.whole.words), two.names.share_in(&of_a.whole.words)];
        let spans = [a.sentence_of(one.word), b.sentence_of(two.word)];
        let beside = |step: isize| {
            let [i, j] = [0, 1].map(|side| mentions[side].word.checked_add_signed(step).filter(|at| spans[side].contains(at)));
            comparison.likeness(i, j)
        };
        let place = [0, 1].map(|side| (mentions[side].word - spans[side].start) as f32 / spans[side].len() as f32);
        let sizes = mentions.map(|mention| mention.participants.len() as f32);
        let central = [0, 1].map(|side| comparison.texts[side].meaning(mentions[side].word).dot(comparison.profiles[1 - side].whole_vectors.get(1)));
        let is_other_name = |role: usize| one.roles[role].zip(two.roles[role]).and_then(|(x, y)| Some(a.entities.of(x)?.name_overlap(b.entities.of(y)?))) == Some(0.0);
        let repeats = mentions.map(|mention| mention.repeats.min(8) as f32);
        let fillers = |role: usize| one.roles[role].zip(two.roles[role]).and_then(|(x, y)| a.entities.id(x).zip(b.entities.id(y)));
        let described = |role: usize| fillers(role).and_then(|(x, y)| Some(of_a.attributes.get(&x)?.overlap(of_b.attributes.get(&y)?)[1])).unwrap_or(f32::NAN);
        let is_other_number = |role: usize| one.roles[role].zip(two.roles[role]).and_then(|(x, y)| Some(a.entities.of(x)?.clashes_with(b.entities.of(y)?))) == Some(true);
        let with_companion = |own: &Mention, other: &Mention| if own.companion.is_known() { lexicon.vector(own.companion).dot(lexicon.vector(other.entry)) } else { f32::NAN };
        let particles = [0, 1].map(|side| comparison.texts[side].child(mentions[side].word, "compound:prt").map(|at| comparison.texts[side].words[at].lemma_key));
        let event_shares = [0, 1].map(|side| if words[side].pos == Pos::Noun { lexicon.event_share(entries[side]) } else { f32::NAN });
        let core = |mention: &Mention| mention.roles[..3].iter().flatten().count();
        let past = words.map(|word| word.tag == "VBD");
        [
            "meaning+" => meaning,
            "lemma_vector+" => lemma,
            "joint+" => joint,
            "joint_with_arguments+" => with_arguments,
            "sentence_vector+" => of_a.sentence_vectors.get(x.sentence).dot(of_b.sentence_vectors.get(y.sentence)),
            "phrase_vector+" => of_a.phrases.get(pair[0]).dot(of_b.phrases.get(pair[1])),
            "companion_vector" => high([with_companion(one, two), with_companion(two, one)]),
            "same_particle+" => particles[0] == particles[1],
            "event_share+" => (4.0 * low(event_shares)).floor(),
            "attributes+" => low([described(0), described(1)]),
            "number_clash-" => (0..2).filter(|&role| is_other_number(role)).count() as f32,
            "core_roles_low" => core(one).min(core(two)) as f32,
            "past" => count(past),
            "same_lemma+" => x.lemma_key == y.lemma_key,
            "same_roleset+" => frames[0].sense.as_ref().zip(frames[1].sense.as_ref()).map_or(f32::NAN, |(x, y)| f32::from(x == y)),
            "same_tag+" => x.tag == y.tag,
            "derived+" => x.lemma_key == y.lemma_key || lexicon.derived(entries[0], entries[1]),
            "antonyms" => lexicon.antonyms(entries[0], entries[1]),
            "spelling+" => spelling(&x.lemma, &y.lemma),
            "wordnet+" => senses[0].wordnet(senses[1]),
            "verbnet+" => senses[0].verbnet(senses[1]),
            "closeness+" => senses[0].closeness(senses[1]),
            "verbs" => count(words.map(|word| word.pos == Pos::Verb)),
            "nouns" => count(words.map(|word| matches!(word.pos, Pos::Noun | Pos::Propn))),
            "plurals" => count(words.map(|word| word.tag == "NNS")),
            "speech" => count(mentions.map(|mention| mention.is_speech)),
            "copulas" => count(words.map(|word| word.pos == Pos::Aux)),
            "modifiers" => count(words.map(|word| matches!(word.relation.as_str(), "compound" | "amod"))),
            "roots" => count(words.map(|word| word.head.is_none())),
            "set_apart" => count(mentions.map(|mention| mention.is_set_apart)),
            "unreal" => count(mentions.map(|mention| mention.is_unreal)),
            "indefinite" => count(mentions.map(|mention| mention.is_indefinite)),
            "central_low" => low(central),
            "central_high" => high(central),
            "name_clash-" => (0..3).filter(|&role| is_other_name(role)).count() as f32,
            "in_propbank" => count(frames.map(|frame| frame.in_propbank)),
            "eventive+" => (10.0 * low(words.map(|word| word.eventive))).floor().min(7.0),
            "rarity_low" => low(rarity).floor(),
            "rarity_high" => high(rarity).floor(),
            "repeats_low" => low(repeats),
            "repeats_high" => high(repeats),
            "participants_low" => low(sizes),
            "participants_high" => high(sizes),
            "agents+" => same_roles[0],
            "patients+" => same_roles[1],
            "third_roles+" => same_roles[2],
            "times+" => same_roles[3],
            "places+" => same_roles[4],
            "worst_core_role+" => low([same_roles[0], same_roles[1]]),
            "crossed_roles" => high([role(0, 1), role(1, 0)]),
            "best_participant+" => best_participant,
            "mean_participant+" => mean_participant,
            "good_participants+" => good_participants,
            "arguments_vector+" => if sizes.contains(&0.0) { f32::NAN } else { 3.0 * with_arguments - 2.0 * joint },
            "arguments_dice+" => arguments_dice,
            "arguments_within+" => arguments_within,
            "argument_names+" => one.names.overlap(&two.names)[1],
            "argument_numbers+" => one.numbers.overlap(&two.numbers)[1],
            "argument_times+" => one.times.overlap(&two.times)[1],
            "arguments_in_sentence_low+" => low(in_sentence),
            "arguments_in_sentence_high+" => high(in_sentence),
            "names_in_text+" => low(names_in_text),
            "window+" => one.window.overlap(&two.window)[0],
            "word_before+" => beside(-1),
            "word_after+" => beside(1),
            "heads+" => comparison.likeness(x.head, y.head),
            "same_relation+" => x.relation == y.relation,
            "place_in_sentence-" => (place[0] - place[1]).abs(),
            "sentence_dice+" => sentence_dice,
            "sentence_within+" => sentence_within,
            "sentence_names+" => sentences[0].names.overlap(&sentences[1].names)[1],
            "sentence_numbers+" => sentences[0].numbers.overlap(&sentences[1].numbers)[1],
        ]
    }
}

features! {
    pub(crate) const RIVAL_FEATURES;
    /// How a pair stands against the best that its ends could have, and how alike the texts are.
    fn rival_features(comparison: &Comparison<'_>, pair: [usize; 2], cosines: [f32; 4], sentence_cosine: f32, rivals: &Rivals) {
        let behind = |kind: usize| [0, 1].map(|side| (cosines[kind] - rivals.predicates[side][pair[side]][kind]).min(0.0));
        let sentences = comparison.sentences(pair);
        let sentence_behind = [0, 1].map(|side| sentence_cosine - rivals.sentences[side][sentences[side]]);
        let keys = comparison.lemmas(pair);
        let has_twin = [0, 1].map(|side| keys[0] != keys[1] && comparison.profiles[1 - side].lemmas.contains_key(&keys[side]));
        let [text_vector, lead_vector, text_dice, text_within, text_names, sentences_low, sentences_high] = comparison.whole;
        [
            "meaning_behind_low+" => low(behind(0)),
            "meaning_behind_high+" => high(behind(0)),
            "lemma_behind_low+" => low(behind(1)),
            "lemma_behind_high+" => high(behind(1)),
            "joint_behind_low+" => low(behind(2)),
            "joint_behind_high+" => high(behind(2)),
            "with_arguments_behind_low+" => low(behind(3)),
            "with_arguments_behind_high+" => high(behind(3)),
            "sentence_behind_low+" => low(sentence_behind),
            "sentence_behind_high+" => high(sentence_behind),
            "twins_elsewhere-" => count(has_twin),
            "depth_low" => sentences[0].min(sentences[1]).min(4) as f32,
            "depth_high" => sentences[0].max(sentences[1]).min(8) as f32,
            "text_vector+" => text_vector,
            "lead_vector+" => lead_vector,
            "text_dice+" => text_dice,
            "text_within+" => text_within,
            "text_names+" => text_names,
            "sentences_low" => sentences_low,
            "sentences_high" => sentences_high,
        ]
    }
}

features! {
    pub(crate) const WITHIN_FEATURES;
    fn within_features(comparison: &Comparison<'_>, pair: [usize; 2]) {
        let (text, [earlier, later]) = (comparison.texts[0], comparison.mentions(pair));
        let determiner = |word: usize| text.child(word, "det").map(|det| text.words[det].lemma.as_str());
        let definite = |word: usize| determiner(word).map_or(f32::NAN, |det| f32::from(matches!(det, "the" | "this" | "that")));
        let sentences = comparison.sentences(pair);
        [
            "sentences_apart" => (sentences[1] - sentences[0]).min(4) as f32,
            "later_is_definite+" => definite(later.word),
            "earlier_is_definite" => definite(earlier.word),
            "later_participants" => later.participants.len() as f32,
            "one_governs_the_other" => later.parent == Some(pair[0]) || earlier.parent == Some(pair[1]),
            "earlier_leads" => sentences[0] == 0,
        ]
    }
}
