//! What is measured of a mention and a chain that it may join. Every feature lies between -1 and 1.

use predalign_nn::features;

use super::chains::Chains;
use super::mentions::{Form, Mention, THIRD_PERSONS};
use super::speakers::Speakers;
use crate::analysis::Key;
use crate::annotation::portraits::Page;
use crate::lexicon::WordClass;

/// A text in the middle of being resolved.
pub(super) struct Scene<'a> {
    pub page: Page<'a>,
    pub speakers: &'a Speakers,
    pub mentions: &'a [Mention],
    pub chains: Chains,
}

impl Scene<'_> {
    /// A chain's last mention before another in the text, or else its first after it.
    pub fn nearest(&self, chain: u32, to: &Mention) -> usize {
        let chain = &self.chains.all[chain as usize];
        let distance = |&at: &usize| (self.mentions[at].head > to.head, self.mentions[at].head.abs_diff(to.head));
        chain.latest.iter().copied().min_by_key(distance).unwrap_or(chain.first)
    }
}

/// A count on a scale that reaches 1 at about 150.
fn scaled(count: usize) -> f32 {
    ((count as f32).ln_1p() / 5.0).min(1.0)
}

/// 1 if two things are the same, -1 if they differ, and 0 if either is unknown.
fn agreement<T: PartialEq>(one: Option<T>, other: Option<T>) -> f32 {
    one.zip(other).map_or(0.0, |(one, other)| if one == other { 1.0 } else { -1.0 })
}

/// The share of the longer word that both begin with, which is high for "Iraq" and "Iraqi".
fn common_start(one: &str, other: &str) -> f32 {
    let common = one.bytes().zip(other.bytes()).take_while(|(x, y)| x.eq_ignore_ascii_case(y)).count();
    common as f32 / one.len().max(other.len()).max(1) as f32
}

fn known(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }
}

/// How a mention's words compare with the best of a chain's.
#[derive(Default)]
struct Wording {
    same_head: bool,
    same_words: bool,
    head_among_theirs: bool,
    initials: bool,
    ours_in_theirs: f32,
    theirs_in_ours: f32,
    modifiers: f32,
    meaning: f32,
    lemma: f32,
    is_kind: bool,
    is_general: bool,
}

fn wording<'a>(page: Page<'_>, own: &Mention, others: impl Iterator<Item = &'a Mention>) -> Wording {
    let (mut best, Page { text, terms, lexicon }) = (Wording::default(), page);
    for other in others {
        best.meaning = best.meaning.max(text.meaning(own.head).dot(text.meaning(other.head)));
        if own.is_pronoun() {
            continue;
        }
        let (ours, theirs) = (terms[own.head].entry, terms[other.run.end - 1].entry);
        let (shared, lemma) = (own.words.shared(&other.words), lexicon.vector(ours).dot(lexicon.vector(theirs)));
        best.lemma = best.lemma.max(lemma);
        best.same_head |= own.key == other.key;
        best.initials |= own.initials.is_some() && own.initials == other.initials && own.is_acronym != other.is_acronym;
        if shared > 0.0 {
            best.same_words |= own.words.items().iter().map(|it| it.0).eq(other.words.items().iter().map(|it| it.0));
            best.head_among_theirs |= other.words.items().iter().any(|item| item.0 == own.key);
            best.ours_in_theirs = best.ours_in_theirs.max(shared / own.words.total());
            best.theirs_in_ours = best.theirs_in_ours.max(shared / other.words.total());
            best.modifiers = best.modifiers.max(known(own.modifiers.share_in(&other.words)));
        }
        // WordNet is slow to walk, and what it relates is rarely far apart by the vectors.
        if own.form == Form::Noun && own.key != other.key && (lemma > 0.25 || other.form == Form::Name) {
            best.is_general = best.is_general || lexicon.is_kind_of(theirs, ours, WordClass::Noun);
            best.is_kind = best.is_kind || lexicon.synonyms(ours, theirs);
        }
    }
    best
}

features! {
    pub(crate) const FEATURES;
    /// `rank` is the chain's place among the candidates.
    fn pair_features(scene: &Scene<'_>, own: &Mention, id: u32, rank: usize) {
        let (text, chain, speakers) = (scene.page.text, &scene.chains.all[id as usize], scene.speakers);
        let (entity, nearest, fullest) = (&chain.entity, &scene.mentions[scene.nearest(id, own)], &scene.mentions[chain.fullest]);
        let (word, near) = (&text.words[own.head], &text.words[nearest.head]);
        let latest = || chain.latest.iter().map(|&at| &scene.mentions[at]);
        let back = |other: &Mention| word.sentence.abs_diff(text.words[other.head].sentence);
        let beside = |holds: &dyn Fn(&Mention) -> bool| latest().any(|other| back(other) == 0 && holds(other));
        let before = |holds: &dyn Fn(&Mention) -> bool| latest().any(|other| back(other) == 1 && holds(other));
        let hangs = |below: &Mention, relation: &str, above: &Mention| text.words[below.head].head == Some(above.head) && text.words[below.head].base_relation() == relation;
        let joined = |relation: &str| beside(&|other| hangs(own, relation, other) || hangs(other, relation, own));
        let phrases = chain.phrases.iter().filter(|&&at| at != chain.fullest).map(|&at| &scene.mentions[at]);
        let words = wording(scene.page, own, phrases.chain([fullest]));
        let (ours, theirs) = (&own.own.names, &entity.names);
        let within = |some: &[Key], all: &[Key]| !some.is_empty() && some.iter().all(|name| all.contains(name));
        let bit = own.person.map_or(0, |person| 1 << person);
        let governors = word.head.zip(near.head);
        let same_slot = |other: &Mention| {
            let other = &text.words[other.head];
            other.relation == word.relation && other.head != word.head && other.head.zip(word.head).is_some_and(|(x, y)| text.words[x].lemma_key == text.words[y].lemma_key)
        };
        let speaker = |mention: &Mention| speakers.of(mention.head).and_then(|who| scene.chains.at_word(who));
        let quotation = speakers.quotations[own.head];
        [
            "same_sentence" => back(nearest) == 0,
            "next_sentence" => back(nearest) == 1,
            "sentences_apart" => scaled(4 * back(nearest)),
            "words_apart" => scaled(own.head.abs_diff(nearest.head) / 2),
            "is_later" => nearest.head > own.head,
            "is_adjacent" => own.phrase.start.abs_diff(nearest.phrase.end).min(nearest.phrase.start.abs_diff(own.phrase.end)) <= 1,
            "rank" => scaled(4 * rank),
            "size" => scaled(6 * (entity.mentions - 1)),
            "subjects" => scaled(6 * chain.subjects),
            "debut" => scaled(4 * text.words[scene.mentions[chain.first].head].sentence),
            "subject_here" => beside(&|other| other.is_subject && other.head < own.head),
            "main_subject_here" => beside(&|other| other.is_main_subject),
            "subject_before" => before(&|other| other.is_subject),
            "main_subject_before" => before(&|other| other.is_main_subject),
            "apposed" => joined("appos"),
            "equated" => joined("nsubj"),
            "conjoined" => joined("conj") || beside(&|other| other.head == own.head),
            "same_governor" => beside(&|other| text.words[other.head].head == word.head),
            "subject_of_its_clause" => own.subject.is_some_and(|subject| subject != own.head && beside(&|other| other.head == subject)),
            "inside_it" => beside(&|other| own.ancestors.contains(&other.head)),
            "around_it" => beside(&|other| other.ancestors.contains(&own.head)),
            "commands" => beside(&|other| other.ancestors.first().is_some_and(|above| own.ancestors.contains(above))),
            "is_commanded" => beside(&|other| own.ancestors.first().is_some_and(|above| other.ancestors.contains(above))),
            "same_relation" => word.base_relation() == near.base_relation(),
            "same_slot" => latest().any(same_slot),
            "governors" => governors.map_or(0.0, |(x, y)| text.meaning(x).dot(text.meaning(y))),
            "fits_governor" => word.head.map_or(0.0, |governor| text.meaning(governor).dot(text.meaning(fullest.head))),
            "same_gender" => agreement(own.own.is_female, entity.is_female),
            "same_number" => own.own.is_plural == entity.is_plural,
            "same_kind" => word.kind == text.words[fullest.head].kind,
            "is_person" => entity.is_person,
            "has_gender" => entity.is_female.is_some(),
            "has_same_pronoun" => chain.persons & bit != 0,
            "has_other_pronoun" => chain.persons & !bit & ((1 << THIRD_PERSONS) - 1) != 0,
            "is_speaker" => speaker(own) == Some(id),
            "spoke_last" => scene.chains.speaker == Some(id),
            "since_it_spoke" => chain.spoke.map_or(0.0, |at| 1.0 - scaled(own.head.abs_diff(at) / 4)),
            "same_quotation" => quotation.is_some() && quotation == speakers.quotations[nearest.head],
            "same_speaker" => agreement(speaker(own), speaker(nearest)),
            "name_in_theirs" => within(ours, theirs),
            "name_around_theirs" => within(theirs, ours),
            "same_last_name" => agreement(ours.last(), theirs.last()),
            "same_first_name" => agreement(ours.first(), theirs.first()),
            "name_overlap" => known(own.own.name_overlap(entity)),
            "name_spelling" => if ours.is_empty() || theirs.is_empty() { 0.0 } else { common_start(text.form(own.run.end - 1), text.form(fullest.run.end - 1)) },
            "initials" => words.initials,
            "shares_noun" => own.own.shares_noun(entity),
            "same_head" => words.same_head,
            "same_words" => words.same_words,
            "head_among_theirs" => words.head_among_theirs,
            "ours_in_theirs" => words.ours_in_theirs,
            "theirs_in_ours" => words.theirs_in_ours,
            "modifiers" => words.modifiers,
            "same_figure" => agreement(own.number, nearest.number.or(fullest.number)),
            "same_owner" => agreement(own.owner, nearest.owner.or(fullest.owner)),
            "meaning" => words.meaning,
            "nearest_meaning" => text.meaning(own.head).dot(text.meaning(nearest.head)),
            "lemma_vector" => words.lemma,
            "synonyms" => words.is_kind,
            "is_more_general" => words.is_general,
        ]
    }
}
