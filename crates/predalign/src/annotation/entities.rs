//! Who is who within one text: short names, appositions, repeated descriptions and pronouns, resolved by rules.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::terms::Term;
use crate::analysis::{Analysis, Key, Kind, Pos, key};
use crate::lexicon::{Lexicon, WordClass, file};
use crate::text::{WordSet, among};

/// Words that stand before or after a name and are no part of it.
static TITLES: WordSet = WordSet::new(
    "mr mr. mrs mrs. ms ms. miss dr dr. prof. professor sir dame lord lady rev. sen. senator rep. gov. governor \
     president vice prime minister secretary chancellor mayor judge justice officer detective sgt. sergeant lt. capt. \
     captain col. colonel gen. general chief sheriff deputy speaker chairman chairwoman director attorney ceo coach \
     king queen prince princess pope jr. jr sr. inc inc. corp corp. co. ltd ltd. llc plc",
);
static MALE: WordSet = WordSet::new(
    "he mr mr. sir lord king prince pope man boy father son brother husband uncle boyfriend actor spokesman chairman",
);
static FEMALE: WordSet = WordSet::new(
    "she mrs mrs. ms ms. miss dame lady queen princess woman girl mother daughter sister wife aunt girlfriend actress spokeswoman chairwoman",
);
/// The last words of firms' names, which are "it" though they look like a plural or a surname.
static FIRMS: WordSet = WordSet::new(
    "airlines airways bank brands capital communications electric electronics energy enterprises entertainment foods \
     health holdings industries insurance laboratories labs lines media motor motors networks news partners \
     pharmaceuticals pictures products properties railways resources services solutions stores studios systems \
     technologies works",
);
/// How many sentences back a pronoun, and a description, can reach.
const PRONOUN_REACH: usize = 3;
const DESCRIPTION_REACH: usize = 12;
/// An entity keeps only so many words of each kind, so that comparing two stays cheap.
const MOST_WORDS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Entity {
    /// The words of its fullest name.
    pub names: Vec<Key>,
    /// The nouns and titles that describe it.
    pub nouns: Vec<Key>,
    /// The head of its fullest mention.
    pub fullest: usize,
    pub is_person: bool,
    is_group: bool,
    is_firm: bool,
    is_plural: bool,
    is_female: Option<bool>,
    pub mentions: usize,
    latest: usize,
}

#[derive(Default)]
pub(crate) struct Entities {
    all: Vec<Entity>,
    /// For each word: its entity, and whether that has a fuller mention than this one.
    of_word: Vec<Option<(u32, bool)>>,
    /// The head word of each mention, in text order.
    pub mentions: Vec<usize>,
    /// The entities that a word names or describes, the latest last.
    by_word: FxHashMap<Key, Vec<u32>>,
}

impl Entities {
    pub fn new(analysis: &Analysis, terms: &[Term], lexicon: &Lexicon) -> Self {
        let found = Self { of_word: vec![None; analysis.words.len()], ..Self::default() };
        let mut resolver = Resolver { analysis, terms, lexicon, found };
        (0..analysis.words.len()).for_each(|word| resolver.visit(word));
        let mut found = resolver.found;
        for &word in &found.mentions {
            if let Some((entity, has_fuller)) = &mut found.of_word[word] {
                let entity = &found.all[*entity as usize];
                let is_short_name =
                    analysis.words[word].pos == Pos::Propn && name_of(analysis, word).1.len() < entity.names.len();
                *has_fuller = entity.fullest != word && (analysis.words[word].pos == Pos::Pron || is_short_name);
            }
        }
        found
    }

    pub fn id(&self, word: usize) -> Option<u32> {
        self.of_word[word].map(|(id, _)| id)
    }

    pub fn of(&self, word: usize) -> Option<&Entity> {
        self.id(word).map(|id| &self.all[id as usize])
    }

    /// The entities that a word names or describes, once for each mention.
    pub fn called(&self, word: Key) -> &[u32] {
        self.by_word.get(&word).map_or(&[], Vec::as_slice)
    }

    /// The head of the fuller mention that a pronoun or short name stands for.
    pub fn fuller(&self, word: usize) -> Option<usize> {
        self.of_word[word].filter(|(_, has_fuller)| *has_fuller).map(|(id, _)| self.all[id as usize].fullest)
    }
}

/// The run of proper nouns that a word heads, and those of them that are not titles.
fn name_of(analysis: &Analysis, head: usize) -> (Range<usize>, Vec<usize>) {
    let in_name = |&at: &usize| {
        let word = &analysis.words[at];
        let is_linked =
            matches!(word.base_relation(), "flat" | "compound" | "amod" | "punct") || word.relation == "nmod:desc";
        let is_capitalised = word.pos == Pos::Propn
            || word.pos == Pos::Adj
                && analysis.form(at).starts_with(char::is_uppercase)
                && analysis.words[head].kind == Kind::Place;
        is_linked
            && (is_capitalised || analysis.form(at) == "-")
            && analysis.ancestors(at).take(3).any(|above| above == head)
    };
    let sentence = analysis.sentence_of(head);
    let run = (sentence.start..head).rev().take_while(in_name).last().unwrap_or(head)
        ..(head + 1..sentence.end).take_while(in_name).last().unwrap_or(head) + 1;
    let after_title =
        (run.start..run.end - 1).rfind(|&at| TITLES.has(analysis.form(at))).map_or(run.start, |title| title + 1);
    let words = |start| {
        (start..run.end)
            .filter(|&at| analysis.form(at) != "-" && !TITLES.has(analysis.form(at)))
            .take(MOST_WORDS)
            .collect::<Vec<_>>()
    };
    let names = Some(words(after_title)).filter(|names| !names.is_empty()).unwrap_or_else(|| words(run.start));
    (run, names)
}

struct Resolver<'a> {
    analysis: &'a Analysis,
    terms: &'a [Term],
    lexicon: &'a Lexicon,
    found: Entities,
}

impl Resolver<'_> {
    fn is_mention(&self, at: usize) -> bool {
        let word = &self.analysis.words[at];
        let head = word.head.map(|head| self.analysis.words[head].pos);
        match word.base_relation() {
            "flat" | "fixed" | "nummod" | "goeswith" | "expl" => false,
            _ if word.relation == "nmod:desc" => false,
            "compound" => {
                word.pos == Pos::Propn && head == Some(Pos::Noun) || word.pos == Pos::Noun && head != Some(Pos::Propn)
            }
            _ => word.pos.is_nominal(),
        }
    }

    fn file(&self, word: usize) -> Option<u8> {
        self.lexicon.file(self.terms[word].entry, WordClass::Noun)
    }

    fn visit(&mut self, at: usize) {
        if !self.is_mention(at) {
            return;
        }
        let (analysis, word) = (self.analysis, &self.analysis.words[at]);
        let (run, names) = if word.pos == Pos::Propn { name_of(analysis, at) } else { (at..at + 1, Vec::new()) };
        let own = self.describe(at, &run, &names);
        let earlier = match word.pos {
            Pos::Pron => self.antecedent(at),
            _ if !names.is_empty() => self.named(at, &own).or_else(|| self.apposed(at)),
            _ => self.apposed(at).or_else(|| self.described(at, &own)),
        };
        let id = earlier.unwrap_or(self.found.all.len() as u32);
        let initials: String = names.iter().filter_map(|&name| analysis.form(name).chars().next()).collect();
        for known in own.names.iter().chain(&own.nouns).copied().chain((names.len() > 2).then(|| key(&initials))) {
            self.found.by_word.entry(known).or_default().push(id);
        }
        match self.found.all.get_mut(id as usize) {
            Some(entity) => entity.absorb(own),
            None => self.found.all.push(own),
        }
        self.found.of_word[run].fill(Some((id, false)));
        self.found.mentions.push(at);
    }

    /// What one mention says of its entity.
    fn describe(&self, at: usize, run: &Range<usize>, names: &[usize]) -> Entity {
        let (analysis, word) = (self.analysis, &self.analysis.words[at]);
        let is_title = |&child: &usize| {
            word.pos == Pos::Propn
                && analysis.words[child].pos == Pos::Noun
                && matches!(&*analysis.words[child].relation, "compound" | "nmod:desc")
        };
        let own = run
            .clone()
            .filter(|at| !names.contains(at) && word.pos != Pos::Pron && analysis.words[*at].pos != Pos::Punct);
        let nouns: Vec<usize> = own.chain(analysis.children(at).filter(is_title)).collect();
        let has = |set: &WordSet| nouns.iter().chain([&at]).any(|&noun| set.has(&analysis.words[noun].lemma));
        let is_acronym = names.len() == 1 && !analysis.form(at).contains(char::is_lowercase);
        let is_group = self.file(run.end - 1) == Some(file::GROUP)
            || !names.is_empty() && (is_acronym || analysis.child(at, "det").is_some());
        let is_described = nouns.iter().any(|&noun| self.file(noun) == Some(file::PERSON));
        let is_female = if has(&FEMALE) { Some(true) } else { has(&MALE).then_some(false) };
        let is_capitalised = |at: usize| analysis.form(at).starts_with(char::is_uppercase);
        let is_in_name = |child: usize| analysis.words[child].relation == "compound" && is_capitalised(child);
        let is_firm = FIRMS.has(analysis.form(run.end - 1))
            && is_capitalised(run.end - 1)
            && (run.len() > 1 || analysis.children(at).any(is_in_name));
        Entity {
            names: names.iter().map(|&name| analysis.words[name].lemma_key).collect(),
            nouns: nouns.iter().map(|&noun| self.terms[noun].key).collect(),
            fullest: at,
            is_person: is_described
                || is_female.is_some()
                || !names.is_empty() && word.kind == Kind::Human && !is_group,
            is_group,
            is_firm,
            is_plural: word.tag.ends_with('S') || among(&word.lemma, "police people they"),
            is_female,
            mentions: 1,
            latest: at,
        }
    }

    fn known_by(&self, word: Key) -> impl Iterator<Item = (u32, &Entity)> {
        self.found.called(word).iter().rev().take(12).map(|&id| (id, &self.found.all[id as usize]))
    }

    /// An earlier entity with this name, a longer or shorter form of it, or these initials.
    fn named(&self, at: usize, own: &Entity) -> Option<u32> {
        let is_place = self.analysis.words[at].kind == Kind::Place;
        let is_acronym = own.names.len() == 1 && !self.analysis.form(at).contains(char::is_lowercase);
        let fits = |other: &Entity| {
            let (short, long) = if own.names.len() <= other.names.len() {
                (&own.names, &other.names)
            } else {
                (&other.names, &own.names)
            };
            let is_part = !short.is_empty()
                && short.iter().all(|name| long.contains(name))
                && (short.last() == long.last() || short.len() == 1 && short[0] == long[0]);
            let is_same_kind = !is_place && self.analysis.words[other.fullest].kind != Kind::Place;
            let genders_differ = own.is_female.zip(other.is_female).is_some_and(|(a, b)| a != b);
            (short == long || is_part && is_same_kind || is_acronym && long.len() > 2) && !genders_differ
        };
        [own.names.last()?, own.names.first()?]
            .into_iter()
            .flat_map(|&name| self.known_by(name))
            .find(|(_, other)| fits(other))
            .map(|(id, _)| id)
    }

    /// "Ines Calder, the mayor", but not "Padang, Indonesia" or "Calder, 52".
    fn apposed(&self, at: usize) -> Option<u32> {
        let word = &self.analysis.words[at];
        let head = word.head.filter(|_| word.relation == "appos" && word.pos != Pos::Num)?;
        self.found.id(head).filter(|_| word.pos != Pos::Propn || self.analysis.words[head].pos != Pos::Propn)
    }

    /// The latest entity that "the mayor" can stand for.
    fn described(&self, at: usize, own: &Entity) -> Option<u32> {
        let analysis = self.analysis;
        let lemmas = || analysis.children(at).map(|child| analysis.words[child].lemma.as_str());
        if !lemmas().any(|lemma| among(lemma, "the this that"))
            || lemmas().any(|lemma| among(lemma, "other second third former new next last"))
        {
            return None;
        }
        let modifiers = |head: usize| {
            let modifies = |&child: &usize| {
                matches!(analysis.words[child].base_relation(), "compound" | "amod" | "nummod" | "nmod")
            };
            analysis.children(head).filter(modifies).map(|child| self.terms[child].key).collect::<Vec<_>>()
        };
        let ours = modifiers(at);
        let fits = |other: &Entity| {
            let theirs = modifiers(other.latest);
            let is_near = !other.names.is_empty()
                || analysis.words[at].sentence <= analysis.words[other.latest].sentence + DESCRIPTION_REACH;
            is_near
                && other.is_plural == own.is_plural
                && other.nouns.contains(&self.terms[at].key)
                && (ours.is_empty() || ours.iter().any(|key| theirs.contains(key)))
        };
        self.known_by(self.terms[at].key).find(|(_, other)| fits(other)).map(|(id, _)| id)
    }

    /// The most salient recent entity that agrees with a pronoun.
    fn antecedent(&self, at: usize) -> Option<u32> {
        let (analysis, word) = (self.analysis, &self.analysis.words[at]);
        if word.tag.starts_with('W') {
            let clause = analysis.ancestors(at).take(3).find(|&above| analysis.words[above].relation == "acl:relcl")?;
            return self.found.id(analysis.words[clause].head?);
        }
        let is = |forms| among(analysis.form(at), forms);
        let (he, she, they) =
            (is("he him his himself"), is("she her hers herself"), is("they them their theirs themselves"));
        let it = is("it its itself");
        let agrees = |entity: &Entity| match (he || she, they) {
            _ if entity.is_firm => it || they && entity.is_plural,
            (true, _) => entity.is_person && !entity.is_plural && entity.is_female != Some(he),
            (_, true) => entity.is_plural || entity.is_group && entity.names.is_empty(),
            _ => {
                it && !entity.is_plural
                    && (!entity.is_person
                        || entity.is_female.is_none() && entity.nouns.is_empty() && entity.names.len() == 1)
            }
        };
        let is_free = word.relation == "nmod:poss"
            || analysis.form(at).ends_with("self")
            || analysis.form(at).ends_with("selves");
        let salience = |&mention: &usize| {
            let (other, entity) = (&analysis.words[mention], self.found.of(mention)?);
            let is_apart = is_free || other.head != word.head;
            let role = match other.base_relation() {
                "nsubj" => 3.0,
                "obj" | "iobj" | "appos" | "root" => 1.5,
                "compound" => -1.5,
                _ => f32::from(other.relation == "nmod:poss"),
            };
            let prominence =
                (entity.mentions.min(4) as f32) / 2.0 + f32::from(entity.is_female == Some(she) && (he || she));
            let distance = 1.6 * (word.sentence - other.sentence) as f32 + 0.02 * (at - mention) as f32;
            let is_named = analysis.words[entity.fullest].pos != Pos::Pron;
            (agrees(entity) && is_apart && is_named && other.kind != Kind::Time)
                .then_some((role + prominence - distance, mention))
        };
        let recent = self
            .found
            .mentions
            .iter()
            .rev()
            .take(60)
            .take_while(|&&mention| analysis.words[mention].sentence + PRONOUN_REACH >= word.sentence);
        self.found.id(recent.filter_map(salience).max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }
}

impl Entity {
    fn absorb(&mut self, mention: Entity) {
        if mention.names.len() > self.names.len() {
            (self.names, self.fullest) = (mention.names, mention.fullest);
        }
        for noun in mention.nouns {
            if !self.nouns.contains(&noun) && self.nouns.len() < MOST_WORDS {
                self.nouns.push(noun);
            }
        }
        self.is_person |= mention.is_person && !self.is_group;
        self.is_female = self.is_female.or(mention.is_female);
        (self.mentions, self.latest) = (self.mentions + 1, mention.latest);
    }

    /// The share of the shorter name that is in the other. NaN unless both have names.
    pub fn name_overlap(&self, other: &Entity) -> f32 {
        self.names.iter().filter(|name| other.names.contains(name)).count() as f32
            / self.names.len().min(other.names.len()) as f32
    }

    pub fn shares_noun(&self, other: &Entity) -> bool {
        self.nouns.iter().any(|noun| other.nouns.contains(noun))
    }

    /// Whether they differ in gender or number.
    pub fn clashes_with(&self, other: &Entity) -> bool {
        self.is_female.zip(other.is_female).is_some_and(|(a, b)| a != b) || self.is_plural != other.is_plural
    }
}

#[cfg(test)]
mod tests {
    use crate::annotation::sketch;

    #[test]
    fn a_short_name_a_description_and_a_pronoun_find_the_full_name() {
        let text = sketch(&[
            "Ines/PROPN/6/nsubj Calder/PROPN/1/flat ,/PUNCT/5/punct the/DET/5/det mayor/NOUN/1/appos spoke/VERB/0/root",
            "Calder/PROPN/2/nsubj left/VERB/0/root",
            "The/DET/2/det mayor/NOUN/3/nsubj returned/VERB/0/root",
            "She/PRON/2/nsubj met/VERB/0/root Okafor/PROPN/2/obj",
        ]);
        assert_eq!([6, 9, 11].map(|word| text.entities.id(word)), [text.entities.id(0); 3]);
        assert_ne!(text.entities.id(13), text.entities.id(0));
        assert_eq!([6, 11, 0].map(|word| text.referent(word)), [Some(0..2), Some(0..2), None]);
    }

    #[test]
    fn a_firm_is_it_and_never_she() {
        let text = sketch(&[
            "The/DET/2/det mayor/NOUN/3/nsubj left/VERB/0/root",
            "Brill/PROPN/2/compound Motors/PROPN/3/nsubj said/VERB/0/root it/PRON/5/nsubj paid/VERB/3/ccomp her/PRON/5/obj",
        ]);
        assert_eq!([6, 8].map(|word| text.referent(word)), [Some(3..5), Some(0..2)]);
    }
}
