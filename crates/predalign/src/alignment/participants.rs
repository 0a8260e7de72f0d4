//! What is measured of two phrases, to tell whether they name one participant.

use predalign_nn::features;

use super::role_names::role_there;
use super::slots::Slots;
use crate::analysis::{Argument, Frame, Kind, Pos};
use crate::annotation::{Agreement, Bag, Text};
use crate::lexicon::{Lexicon, WordClass};
use crate::records::{Both, Which};
use crate::text::among;

/// How alike two words of two texts are, from about 0 to 1, given what each stands for.
pub(crate) fn likeness(Both { a, b }: Both<&Text>, Both { a: x, b: y }: Both<usize>) -> f32 {
    let [x, y] = [a.entities.fuller(x).unwrap_or(x), b.entities.fuller(y).unwrap_or(y)];
    let cosine = a.meaning(x).dot(b.meaning(y));
    let (names, shares_noun) = a
        .entities
        .of(x)
        .zip(b.entities.of(y))
        .map_or((f32::NAN, false), |(x, y)| (x.name_overlap(y), x.shares_noun(y)));
    if names >= 1.0 {
        1.0
    } else if names >= 0.0 {
        0.7 * cosine.max(names)
    } else if a.terms[x].key == b.terms[y].key || shares_noun {
        0.6 + 0.4 * cosine
    } else {
        cosine
    }
}

/// The share of two words that is a common beginning or ending.
pub(crate) fn spelling(a: &str, b: &str) -> f32 {
    let is_same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let common = a
        .bytes()
        .zip(b.bytes())
        .take_while(is_same)
        .count()
        .max(a.bytes().rev().zip(b.bytes().rev()).take_while(is_same).count().saturating_sub(2));
    2.0 * common as f32 / (a.len() + b.len()).max(1) as f32
}

/// A phrase that may name a participant.
pub(crate) struct Participant<'a> {
    pub text: &'a Text,
    pub head: usize,
    words: std::ops::Range<usize>,
    /// Its own words, and those with the words of its entity's fullest mention.
    own: Bag,
    resolved: Bag,
}

impl<'a> Participant<'a> {
    pub fn new(text: &'a Text, head: usize) -> Self {
        let own = text.short_phrase(head);
        let fullest = text.entities.of(head).map_or(0..0, |entity| text.short_phrase(entity.fullest));
        let apposed = text.child(head, "appos").map_or(0..0, |other| text.short_phrase(other));
        Self {
            text,
            head,
            words: own.clone(),
            own: text.bag(own.clone()),
            resolved: text.bag(own.chain(fullest).chain(apposed)),
        }
    }

    pub fn likeness(&self, other: &Participant<'_>) -> f32 {
        likeness(Both::new(self.text, other.text), Both::new(self.head, other.head))
    }
}

fn both(a: Option<bool>) -> f32 {
    a.map_or(f32::NAN, f32::from)
}

features! {
    pub(crate) const FEATURES;
    fn participant_features(one: &Participant<'_>, two: &Participant<'_>, lexicon: &Lexicon) {
        let (a, b) = (one.text, two.text);
        let words @ Both { a: x, b: y } = Both::new(&a.words[one.head], &b.words[two.head]);
        let terms = Both::new(a.terms[one.head], b.terms[two.head]);
        let entities = a.entities.of(one.head).zip(b.entities.of(two.head));
        let count = |test: &dyn Fn(&crate::analysis::Word) -> bool| words.iter().filter(|word| test(word)).count() as f32;
        let numbers = Both::new(one, two).map(|side| side.text.values_in(&side.text.short_phrase(side.head)).first());
        let (own_words, resolved) = (one.own.overlap(&two.own), one.resolved.overlap(&two.resolved));
        let is_kind = |side: Which| lexicon.is_kind_of(terms[side].entry, terms[side.other()].entry, WordClass::Noun);
        let of_each = |measure: &dyn Fn(&Participant<'_>, &Participant<'_>) -> f32| Both::new(measure(one, two), measure(two, one));
        let mentions = of_each(&|own, _| own.text.entities.of(own.head).map_or(0.0, |entity| entity.mentions.min(6) as f32));
        let debuts = of_each(&|own, _| own.text.words[own.text.entities.of(own.head).map_or(own.head, |entity| entity.fullest)].sentence.min(6) as f32);
        // If the other text has this name or noun for someone else, that is more likely who it is.
        let is_another = |own: &Participant<'_>, other: &Participant<'_>, is_name: bool| {
            let word = own.text.entities.fuller(own.head).unwrap_or(own.head);
            let key = own.text.terms[word].key;
            let is_its_own = other.text.entities.of(other.head).is_some_and(|entity| entity.names.contains(&key) || entity.nouns.contains(&key));
            let applies = own.text.words[word].pos == if is_name { Pos::Propn } else { Pos::Noun };
            f32::from(applies && !is_its_own && !other.text.entities.called(key).is_empty())
        };
        let has = |side: &Participant<'_>, forms: &str| side.words.clone().any(|at| among(side.text.form(at), forms));
        let weekdays = Both::new(one, two).map(|side| side.words.clone().find(|&at| side.text.words[at].pos == Pos::Propn && side.text.form(at).ends_with("day")).map(|at| side.text.terms[at].key));
        [
            "mentions_low" => mentions.a.min(mentions.b),
            "mentions_high" => mentions.a.max(mentions.b),
            "debut_late" => debuts.a.max(debuts.b),
            "name_is_another-" => of_each(&|own, other| is_another(own, other, true)).iter().sum::<f32>(),
            "noun_is_another-" => of_each(&|own, other| is_another(own, other, false)).iter().sum::<f32>(),
            "same_weekday+" => both(weekdays.a.zip(weekdays.b).map(|(x, y)| x == y)),
            "weekdays" => weekdays.iter().flatten().count() as f32,
            "relative_days" => of_each(&|own, _| f32::from(has(own, "yesterday today tonight tomorrow last this next"))).iter().sum::<f32>(),
            "is_inside" => lexicon.is_inside(terms.a.entry, terms.b.entry) || lexicon.is_inside(terms.b.entry, terms.a.entry),
            "bare_numbers" => count(&|word| word.pos == Pos::Num),
            "likeness+" => one.likeness(two),
            "meaning+" => a.meaning(one.head).dot(b.meaning(two.head)),
            "lemma_vector+" => lexicon.vector(terms.a.entry).dot(lexicon.vector(terms.b.entry)),
            "same_lemma+" => terms.a.key == terms.b.key,
            "spelling+" => spelling(&x.lemma, &y.lemma),
            "synonyms+" => lexicon.synonyms(terms.a.entry, terms.b.entry) || is_kind(Which::A) || is_kind(Which::B),
            "names+" => entities.map_or(f32::NAN, |(x, y)| x.name_overlap(y)),
            "shares_noun+" => both(entities.map(|(x, y)| x.shares_noun(y))),
            "clash-" => both(entities.map(|(x, y)| x.clashes_with(y))),
            "persons" => entities.map_or(f32::NAN, |(x, y)| f32::from(x.is_person) + f32::from(y.is_person)),
            "own_dice+" => own_words.dice,
            "own_within+" => own_words.within,
            "resolved_dice+" => resolved.dice,
            "resolved_within+" => resolved.within,
            "numbers_agree+" => both(numbers.a.zip(numbers.b).map(|(x, y)| x.against(y) <= Agreement::Compatible)),
            "same_kind+" => x.kind == y.kind,
            "humans" => count(&|word| word.kind == Kind::Human),
            "places" => count(&|word| word.kind == Kind::Place),
            "times" => count(&|word| word.kind == Kind::Time),
            "pronouns" => count(&|word| word.pos == Pos::Pron),
            "proper_nouns" => count(&|word| word.pos == Pos::Propn),
            "nominals" => count(&|word| word.pos.is_nominal()),
            "plurals" => count(&|word| word.tag.ends_with('S')),
        ]
    }
}

/// An argument of one of two linked predicates.
pub(crate) struct Filler<'a> {
    pub participant: Participant<'a>,
    pub argument: &'a Argument,
    pub index: usize,
    pub frame: &'a Frame,
    pub roleset: Option<crate::lexicon::Roleset>,
    pub words: Bag,
    /// Its likeness to the most alike argument on the other side.
    pub best: f32,
}

features! {
    pub(crate) const ROLE_FEATURES;
    /// `others` is how alike the best pair of their other arguments is.
    fn role_features(one: &Filler<'_>, two: &Filler<'_>, link_score: f32, others: f32, slots: &Slots<'_>, lexicon: &Lexicon) {
        let (sides, rolesets) = ([one, two], &lexicon.rolesets);
        let [x, y] = sides.map(|side| side.argument.role.as_str());
        let functions = rolesets.function(one.roleset, x).zip(rolesets.function(two.roleset, y));
        let themes = Both::new(rolesets.themes(one.roleset, x), rolesets.themes(two.roleset, y));
        let likeness = one.participant.likeness(&two.participant);
        let marker = |side: &Filler<'_>| side.participant.text.child(side.argument.head, "case").map(|case| side.participant.text.words[case].lemma_key);
        let (a, b) = (one.participant.text, two.participant.text);
        let shared = Both::new(slots.shared(Which::A, one.argument.head, two.argument.head), slots.shared(Which::B, two.argument.head, one.argument.head));
        let shares = shared.map(|shared| shared.together / shared.all.max(0.01));
        [
            "slots+" => shared.a.together.max(shared.b.together),
            "slot_share_low+" => shares.a.min(shares.b),
            "slot_share_high+" => shares.a.max(shares.b),
            "others+" => others,
            "role_fits+" => role_there(x, one.roleset, two.roleset, lexicon) == Some(y),
            "predicates_alike" => a.meaning(one.frame.word).dot(b.meaning(two.frame.word)),
            "verbs" => u8::from(a.words[one.frame.word].pos == Pos::Verb) + u8::from(b.words[two.frame.word].pos == Pos::Verb),
            "same_relation+" => a.words[one.argument.head].relation == b.words[two.argument.head].relation,
            "modifiers" => u8::from(a.words[one.argument.head].relation == "compound") + u8::from(b.words[two.argument.head].relation == "compound"),
            "role_rivals" => sides.iter().map(|side| side.frame.arguments.iter().filter(|own| own.role == side.argument.role).count() as f32).sum::<f32>(),
            "same_role+" => x == y,
            "same_function+" => both(functions.map(|(x, y)| x == y)),
            "same_theme+" => both((!themes.a.is_empty() && !themes.b.is_empty()).then(|| themes.a.iter().any(|theme| themes.b.contains(theme)))),
            "same_gloss+" => both(rolesets.gloss(one.roleset, x).zip(rolesets.gloss(two.roleset, y)).map(|(x, y)| x == y)),
            "same_roleset" => one.roleset.is_some() && one.roleset == two.roleset,
            "core_roles" => sides.iter().filter(|side| side.argument.is_core()).count() as f32,
            "agents" => [x, y].iter().filter(|&&role| role == "ARG0").count() as f32,
            "same_marker+" => marker(one) == marker(two),
            "span_dice+" => one.words.overlap(&two.words).dice,
            "span_within+" => one.words.overlap(&two.words).within,
            "behind_low+" => likeness - one.best.max(two.best),
            "behind_high+" => likeness - one.best.min(two.best),
            "link+" => link_score,
            "inherited" => sides.iter().filter(|side| side.argument.is_inherited).count() as f32,
        ]
    }
}

/// How surely some link pairs a stated participant with a candidate for its antecedent, and with anyone at all.
pub(crate) struct Paired {
    pub with_it: f32,
    pub with_any: f32,
}

features! {
    pub(crate) const ANTECEDENT_FEATURES;
    /// `best` is the likeness of the stated argument's most alike candidate.
    fn antecedent_features(stated: &Participant<'_>, candidate: &Participant<'_>, best: f32, paired: Paired, side: Which, slots: &Slots<'_>) {
        let is_pronoun = |side: &Participant<'_>| side.text.words[side.head].pos == Pos::Pron;
        let (ours, theirs) = (slots.shared(side, stated.head, candidate.head), slots.shared(side.other(), candidate.head, stated.head));
        let own = slots.of(side, stated.head).iter().filter(|slot| (slot.own, slot.other) == (stated.head, candidate.head));
        [
            "own_slot+" => own.map(|slot| slot.score).fold(0.0, f32::max),
            "slots+" => ours.together,
            "slot_share+" => ours.together / ours.all,
            "candidate_slot_share+" => ours.together / theirs.all,
            "behind+" => stated.likeness(candidate) - best,
            "paired+" => paired.with_it,
            "paired_behind+" => paired.with_it - paired.with_any,
            "stated_is_pronoun" => is_pronoun(stated),
            "candidate_is_pronoun" => is_pronoun(candidate),
            "candidate_is_modifier" => candidate.text.words[candidate.head].relation == "compound",
            "rarity" => stated.text.terms[stated.head].idf.floor(),
        ]
    }
}
