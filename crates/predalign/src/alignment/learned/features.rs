//! Candidate pairs of predicates, and what is measured of each by itself. No feature depends on which text is first.

use predalign_nn::{Workers, features};

use super::profile::{Mention, Profile};
use crate::alignment::forests::{FeatureRows, Task};
use crate::alignment::neighbours::{Limits, nearest_pairs};
use crate::alignment::participants::{likeness, spelling};
use crate::analysis::{Key, Pos};
use crate::annotation::{Overlap, Text};
use crate::lexicon::Lexicon;
use crate::records::{Both, sides};

/// Each predicate's candidates: so many of its nearest, across texts and within one, down to a cosine.
const ACROSS: Limits = (10, 0.14);
const WITHIN: Limits = (5, 0.3);
/// In short texts, every pair is a candidate.
const FEW_PAIRS: usize = 150;

/// Two texts, or one text twice.
pub(crate) struct ProfiledPair<'a> {
    pub texts: Both<&'a Text>,
    pub profiles: Both<&'a Profile>,
    lexicon: &'a Lexicon,
    whole: WholeTexts,
}

/// How alike two texts are as wholes.
struct WholeTexts {
    cosine: f32,
    lead_cosine: f32,
    words: Overlap,
    names: Overlap,
    /// Their numbers of sentences.
    sizes: Both<f32>,
}

/// The best that each predicate, and each sentence, finds in the other text.
pub(crate) struct BestPartners {
    predicates: Both<Vec<[f32; 4]>>,
    sentences: Both<Vec<f32>>,
}

pub(super) fn low(pair: impl Into<Both<f32>>) -> f32 {
    let Both { a, b } = pair.into();
    a.min(b)
}

pub(super) fn high(pair: impl Into<Both<f32>>) -> f32 {
    let Both { a, b } = pair.into();
    a.max(b)
}

fn count(pair: Both<bool>) -> u8 {
    u8::from(pair.a) + u8::from(pair.b)
}

/// Whether one lemma is another done again or undone, as "repay" is to "pay".
fn is_repetition(longer: &str, shorter: &str) -> bool {
    longer.strip_suffix(shorter).is_some_and(|prefix| matches!(prefix, "re" | "re-" | "un" | "de" | "dis"))
}

impl<'a> ProfiledPair<'a> {
    pub fn new(texts: Both<&'a Text>, profiles: Both<&'a Profile>, lexicon: &'a Lexicon) -> Self {
        let Both { a, b } = profiles;
        let cosine = |at| a.whole_vectors.get(at).dot(b.whole_vectors.get(at));
        let words = a.whole.words.overlap(&b.whole.words);
        let sizes = texts.map(|text| text.sentences.len().min(24) as f32);
        Self {
            texts,
            profiles,
            lexicon,
            whole: WholeTexts {
                cosine: cosine(0),
                lead_cosine: cosine(1),
                words,
                names: a.whole.names.overlap(&b.whole.names),
                sizes,
            },
        }
    }

    pub fn mentions(&self, pair: Both<usize>) -> Both<&'a Mention> {
        Both::each(|side| &self.profiles[side].mentions[pair[side]])
    }

    pub fn sentences(&self, pair: Both<usize>) -> Both<usize> {
        Both::each(|side| self.texts[side].words[self.profiles[side].mentions[pair[side]].word].sentence)
    }

    pub fn lemmas(&self, pair: Both<usize>) -> Both<Key> {
        Both::each(|side| self.texts[side].words[self.profiles[side].mentions[pair[side]].word].lemma_key)
    }

    fn candidates(
        &self,
        limits: Limits,
        workers: Workers,
        allowed: impl Fn(usize, usize) -> bool + Sync,
    ) -> Vec<Both<usize>> {
        let is_news = Both::each(|side| {
            self.profiles[side]
                .mentions
                .iter()
                .map(|mention| !self.texts[side].is_boilerplate(mention.word))
                .collect::<Vec<_>>()
        });
        nearest_pairs(self.profiles.map(|profile| &profile.joint), limits, workers, |a, b| {
            is_news.a[a] && is_news.b[b] && allowed(a, b)
        })
    }

    /// Rows for pairs of one text's predicates, the earlier one first.
    pub fn within(&self, workers: Workers) -> FeatureRows {
        FeatureRows::of(Task::Within, self.candidates(WITHIN, workers, |a, b| a < b), workers, |pair, row| {
            pair_features(self, pair, row);
            within_features(self, pair, row);
        })
    }

    /// Rows for pairs across the two texts.
    pub fn across(&self, workers: Workers) -> (FeatureRows, BestPartners) {
        let sizes = self.profiles.map(|profile| profile.mentions.len());
        let limits = if sizes.a * sizes.b <= FEW_PAIRS { (FEW_PAIRS, -1.0) } else { ACROSS };
        let pairs = self.candidates(limits, workers, |_, _| true);
        let mut rivals = BestPartners {
            predicates: sizes.map(|size| vec![[-1.0; 4]; size]),
            sentences: self.texts.map(|text| vec![-1.0; text.sentences.len()]),
        };
        for (&pair, cosines) in pairs.iter().zip(workers.map_small(&pairs, |&pair| self.cosines(pair))) {
            for side in sides() {
                let best = &mut rivals.predicates[side][pair[side]];
                *best = std::array::from_fn(|kind| best[kind].max(cosines[kind]));
            }
        }
        let Both { a: of_a, b: of_b } = &mut rivals.sentences;
        self.profiles.a.sentence_vectors.cosines(&self.profiles.b.sentence_vectors, |a, cosines| {
            for (best, &cosine) in of_b.iter_mut().zip(cosines) {
                (*best, of_a[a]) = (best.max(cosine), of_a[a].max(cosine));
            }
        });
        (FeatureRows::of(Task::Pair, pairs, workers, |pair, row| self.describe(pair, &rivals, row)), rivals)
    }

    pub fn describe(&self, pair: Both<usize>, rivals: &BestPartners, row: &mut Vec<f32>) {
        let start = row.len();
        pair_features(self, pair, row);
        let cosines = [row[start], row[start + 1], row[start + 2], row[start + 3]];
        let sentence_cosine = row[start + 4];
        rival_features(self, pair, cosines, sentence_cosine, rivals, row);
    }

    /// Of the words in context, of their lemmas, of both, and of both with the arguments.
    fn cosines(&self, pair: Both<usize>) -> [f32; 4] {
        let (Both { a, b }, Both { a: one, b: two }) = (self.texts, self.mentions(pair));
        let meaning = a.meaning(one.word).dot(b.meaning(two.word));
        let lemma = if a.words[one.word].lemma_key == b.words[two.word].lemma_key && one.entry == two.entry {
            1.0
        } else {
            self.lexicon.vector(one.entry).dot(self.lexicon.vector(two.entry))
        };
        let context = self.profiles.a.contexts.get(pair.a).dot(self.profiles.b.contexts.get(pair.b));
        [meaning, lemma, (meaning + lemma) / 2.0, (meaning + lemma + context) / 3.0]
    }

    /// How alike two words are; NaN if either is absent.
    fn likeness(&self, a: Option<usize>, b: Option<usize>) -> f32 {
        a.zip(b).map_or(f32::NAN, |(a, b)| likeness(self.texts, Both::new(a, b)))
    }

    /// The mean likeness of the agents and of the patients, as far as both predicates have them; else NaN.
    pub fn core_fit(&self, pair: Both<usize>) -> f32 {
        let Both { a: one, b: two } = self.mentions(pair);
        let fits = [0, 1].map(|role| self.likeness(one.roles[role], two.roles[role]));
        (low(fits) + high(fits)) / 2.0
    }

    /// Of the participants' best matches on the other side: the best, the mean on the better matched side, and how many are good.
    fn participants(&self, Both { a: one, b: two }: Both<&Mention>) -> [f32; 3] {
        const MOST: usize = 6;
        let sizes = Both::new(one, two).map(|mention| mention.participants.len().min(MOST));
        if sizes.contains(&0) {
            return [f32::NAN, f32::NAN, 0.0];
        }
        let mut best = Both::<[f32; MOST]>::default();
        for (i, &a) in one.participants.iter().take(MOST).enumerate() {
            for (j, &b) in two.participants.iter().take(MOST).enumerate() {
                let likeness = likeness(self.texts, Both::new(a, b));
                (best.a[i], best.b[j]) = (best.a[i].max(likeness), best.b[j].max(likeness));
            }
        }
        let means = Both::each(|side| best[side].iter().sum::<f32>() / sizes[side] as f32);
        [
            best.a.into_iter().fold(0.0, f32::max),
            high(means),
            low(best.map(|side| side.iter().filter(|&&best| best > 0.6).count() as f32)),
        ]
    }
}

features! {
    pub(crate) const PAIR_FEATURES;
    fn pair_features(profiled: &ProfiledPair<'_>, pair: Both<usize>) {
        let (Both { a, b }, Both { a: of_a, b: of_b }, lexicon) = (profiled.texts, profiled.profiles, profiled.lexicon);
        let mentions @ Both { a: one, b: two } = profiled.mentions(pair);
        let words @ Both { a: x, b: y } = Both::new(&a.words[one.word], &b.words[two.word]);
        let frames = Both::new(a.predicate(pair.a), b.predicate(pair.b));
        let [meaning, lemma, joint, with_arguments] = profiled.cosines(pair);
        let senses = Both::new(&of_a.senses[one.senses], &of_b.senses[two.senses]);
        let entries = Both::new(a.terms[one.word].entry, b.terms[two.word].entry);
        let rarity = [a.terms[one.word].idf, b.terms[two.word].idf];
        let role = |ours: usize, theirs: usize| profiled.likeness(one.roles[ours], two.roles[theirs]);
        let same_roles = [0, 1, 2, 3, 4].map(|at| role(at, at));
        let [best_participant, mean_participant, good_participants] = profiled.participants(mentions);
        let arguments = one.words.overlap(&two.words);
        let sentences = Both::new(&of_a.sentences[x.sentence], &of_b.sentences[y.sentence]);
        let sentence_words = sentences.a.words.overlap(&sentences.b.words);
        let in_sentence = [one.words.share_in(&sentences.b.words), two.words.share_in(&sentences.a.words)];
        let names_in_text = [one.names.share_in(&of_b.whole.words), two.names.share_in(&of_a.whole.words)];
        let spans = Both::new(a.sentence_of(one.word), b.sentence_of(two.word));
        let beside = |step: isize| {
            let Both { a: i, b: j } = Both::each(|side| mentions[side].word.checked_add_signed(step).filter(|at| spans[side].contains(at)));
            profiled.likeness(i, j)
        };
        let place = Both::each(|side| (mentions[side].word - spans[side].start) as f32 / spans[side].len() as f32);
        let sizes = mentions.map(|mention| mention.participants.len() as f32);
        let central = Both::each(|side| profiled.texts[side].meaning(mentions[side].word).dot(profiled.profiles[side.other()].whole_vectors.get(1)));
        let is_other_name = |role: usize| one.roles[role].zip(two.roles[role]).and_then(|(x, y)| Some(a.entities.of(x)?.name_overlap(b.entities.of(y)?))) == Some(0.0);
        let repeats = mentions.map(|mention| mention.repeats.min(8) as f32);
        let fillers = |role: usize| one.roles[role].zip(two.roles[role]).and_then(|(x, y)| a.entities.id(x).zip(b.entities.id(y)));
        let described = |role: usize| fillers(role).and_then(|(x, y)| Some(of_a.attributes.get(&x)?.overlap(of_b.attributes.get(&y)?).within)).unwrap_or(f32::NAN);
        let is_other_number = |role: usize| one.roles[role].zip(two.roles[role]).and_then(|(x, y)| Some(a.entities.of(x)?.clashes_with(b.entities.of(y)?))) == Some(true);
        let with_companion = |own: &Mention, other: &Mention| if own.companion.is_known() { lexicon.vector(own.companion).dot(lexicon.vector(other.entry)) } else { f32::NAN };
        let particles = Both::each(|side| profiled.texts[side].child(mentions[side].word, "compound:prt").map(|at| profiled.texts[side].words[at].lemma_key));
        let event_shares = Both::each(|side| if words[side].pos == Pos::Noun { lexicon.event_share(entries[side]) } else { f32::NAN });
        let core = |mention: &Mention| mention.roles[..3].iter().flatten().count();
        let past = words.map(|word| word.tag == "VBD");
        [
            "meaning+" => meaning,
            "lemma_vector+" => lemma,
            "joint+" => joint,
            "joint_with_arguments+" => with_arguments,
            "sentence_vector+" => of_a.sentence_vectors.get(x.sentence).dot(of_b.sentence_vectors.get(y.sentence)),
            "phrase_vector+" => of_a.phrases.get(pair.a).dot(of_b.phrases.get(pair.b)),
            "companion_vector" => high([with_companion(one, two), with_companion(two, one)]),
            "same_particle+" => particles.a == particles.b,
            "event_share+" => (4.0 * low(event_shares)).floor(),
            "attributes+" => low([described(0), described(1)]),
            "number_clash-" => (0..2).filter(|&role| is_other_number(role)).count() as f32,
            "core_roles_low" => core(one).min(core(two)) as f32,
            "past" => count(past),
            "same_lemma+" => x.lemma_key == y.lemma_key,
            "same_roleset+" => frames.a.sense.as_ref().zip(frames.b.sense.as_ref()).map_or(f32::NAN, |(x, y)| f32::from(x == y)),
            "same_tag+" => x.tag == y.tag,
            "derived+" => x.lemma_key == y.lemma_key || lexicon.derived(entries.a, entries.b),
            "antonyms" => lexicon.antonyms(entries.a, entries.b),
            "spelling+" => spelling(&x.lemma, &y.lemma),
            "wordnet+" => senses.a.wordnet(senses.b),
            "verbnet+" => senses.a.verbnet(senses.b),
            "closeness+" => senses.a.closeness(senses.b),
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
            "doubtful-" => count(Both::each(|side| !profiled.texts[side].is_event(pair[side]) && profiled.texts[side].noun_of(pair[side]).is_none())),
            "light_verbs" => count(Both::each(|side| profiled.texts[side].noun_of(pair[side]).is_some())),
            "expressions" => count(Both::each(|side| profiled.texts[side].expression(mentions[side].word).is_some())),
            "repeated_action-" => is_repetition(&x.lemma, &y.lemma) || is_repetition(&y.lemma, &x.lemma),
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
            "arguments_dice+" => arguments.dice,
            "arguments_within+" => arguments.within,
            "argument_names+" => one.names.overlap(&two.names).within,
            "argument_numbers+" => one.numbers.overlap(&two.numbers).within,
            "argument_times+" => one.times.overlap(&two.times).within,
            "arguments_in_sentence_low+" => low(in_sentence),
            "arguments_in_sentence_high+" => high(in_sentence),
            "names_in_text+" => low(names_in_text),
            "window+" => one.window.overlap(&two.window).dice,
            "word_before+" => beside(-1),
            "word_after+" => beside(1),
            "heads+" => profiled.likeness(x.head, y.head),
            "same_relation+" => x.relation == y.relation,
            "place_in_sentence-" => (place.a - place.b).abs(),
            "sentence_dice+" => sentence_words.dice,
            "sentence_within+" => sentence_words.within,
            "sentence_names+" => sentences.a.names.overlap(&sentences.b.names).within,
            "sentence_numbers+" => sentences.a.numbers.overlap(&sentences.b.numbers).within,
        ]
    }
}

features! {
    pub(crate) const RIVAL_FEATURES;
    /// How a pair stands against the best that its ends could have, and how alike the texts are.
    fn rival_features(profiled: &ProfiledPair<'_>, pair: Both<usize>, cosines: [f32; 4], sentence_cosine: f32, rivals: &BestPartners) {
        let behind = |kind: usize| Both::each(|side| (cosines[kind] - rivals.predicates[side][pair[side]][kind]).min(0.0));
        let sentences = profiled.sentences(pair);
        let sentence_behind = Both::each(|side| sentence_cosine - rivals.sentences[side][sentences[side]]);
        let keys = profiled.lemmas(pair);
        let has_twin = Both::each(|side| keys.a != keys.b && profiled.profiles[side.other()].lemmas.contains_key(&keys[side]));
        let whole = &profiled.whole;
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
            "depth_low" => sentences.a.min(sentences.b).min(4) as f32,
            "depth_high" => sentences.a.max(sentences.b).min(8) as f32,
            "text_vector+" => whole.cosine,
            "lead_vector+" => whole.lead_cosine,
            "text_dice+" => whole.words.dice,
            "text_within+" => whole.words.within,
            "text_names+" => whole.names.within,
            "sentences_low" => low(whole.sizes),
            "sentences_high" => high(whole.sizes),
        ]
    }
}

features! {
    pub(crate) const WITHIN_FEATURES;
    fn within_features(profiled: &ProfiledPair<'_>, pair: Both<usize>) {
        let (text, Both { a: earlier, b: later }) = (profiled.texts.a, profiled.mentions(pair));
        let determiner = |word: usize| text.child(word, "det").map(|det| text.words[det].lemma.as_str());
        let definite = |word: usize| determiner(word).map_or(f32::NAN, |det| f32::from(matches!(det, "the" | "this" | "that")));
        let sentences = profiled.sentences(pair);
        [
            "sentences_apart" => (sentences.b - sentences.a).min(4) as f32,
            "later_is_definite+" => definite(later.word),
            "earlier_is_definite" => definite(earlier.word),
            "later_participants" => later.participants.len() as f32,
            "one_governs_the_other" => later.parent == Some(pair.a) || earlier.parent == Some(pair.b),
            "earlier_leads" => sentences.a == 0,
        ]
    }
}
