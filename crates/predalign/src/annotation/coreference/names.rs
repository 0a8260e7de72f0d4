//! What one mention says of its entity: its name, its titles, its gender and its number.

use std::ops::Range;

use crate::analysis::{Analysis, Kind, Pos};
use crate::annotation::entities::{Entity, MOST_WORDS};
use crate::annotation::portraits::Page;
use crate::lexicon::file;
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

/// A run of proper nouns.
pub(super) struct Name {
    pub run: Range<usize>,
    /// Those of them that are not titles. There are none in a mention that is no name.
    pub words: Vec<usize>,
}

impl Name {
    pub fn of(text: &Analysis, head: usize) -> Self {
        let own = &text.words[head];
        // The parser may make "mayor" the head of "mayor Ines Calder".
        let is_title = own.pos == Pos::Noun
            && text.words.get(head + 1).is_some_and(|next| next.pos == Pos::Propn && next.relation == "flat");
        if own.pos != Pos::Propn && !is_title {
            return Self { run: head..head + 1, words: Vec::new() };
        }
        let in_name = |&at: &usize| {
            let word = &text.words[at];
            let is_linked =
                matches!(word.base_relation(), "flat" | "compound" | "amod" | "punct") || word.relation == "nmod:desc";
            let is_capitalised = word.pos == Pos::Propn
                || word.pos == Pos::Adj && text.form(at).starts_with(char::is_uppercase) && own.kind == Kind::Place;
            is_linked
                && (is_capitalised || text.form(at) == "-")
                && text.ancestors(at).take(3).any(|above| above == head)
        };
        let sentence = text.sentence_of(head);
        let run = (sentence.start..head).rev().take_while(|at| !is_title && in_name(at)).last().unwrap_or(head)
            ..(head + 1..sentence.end).take_while(in_name).last().unwrap_or(head) + 1;
        let is_title = |at: usize| TITLES.has(text.form(at)) || is_title && at == head;
        let after_title = (run.start..run.end - 1).rfind(|&at| is_title(at)).map_or(run.start, |title| title + 1);
        let from = |start| {
            Vec::from_iter((start..run.end).filter(|&at| text.form(at) != "-" && !is_title(at)).take(MOST_WORDS))
        };
        let words = Some(from(after_title)).filter(|words| !words.is_empty()).unwrap_or_else(|| from(run.start));
        Self { run, words }
    }

    pub fn is_acronym(&self, text: &Analysis) -> bool {
        matches!(self.words[..], [only] if !text.form(only).contains(char::is_lowercase))
    }
}

pub(super) fn describe(page: Page<'_>, head: usize, name: &Name) -> Entity {
    let (text, word, Name { run, words: names }) = (page.text, &page.text.words[head], name);
    let is_title = |&child: &usize| {
        word.pos == Pos::Propn
            && text.words[child].pos == Pos::Noun
            && matches!(&*text.words[child].relation, "compound" | "nmod:desc")
    };
    let own =
        run.clone().filter(|at| !names.contains(at) && word.pos != Pos::Pron && text.words[*at].pos != Pos::Punct);
    let nouns: Vec<usize> = own.chain(text.children(head).filter(is_title)).take(MOST_WORDS).collect();
    let has = |set: &WordSet| nouns.iter().chain([&head]).any(|&noun| set.has(&text.words[noun].lemma));
    let is_group = page.noun_file(run.end - 1) == Some(file::GROUP) && word.pos != Pos::Pron
        || !names.is_empty() && (name.is_acronym(text) || text.child(head, "det").is_some());
    let is_described = nouns.iter().any(|&noun| page.noun_file(noun) == Some(file::PERSON));
    let says = |forms| word.pos == Pos::Pron && among(text.form(head), forms);
    let is_female = match has(&FEMALE) || says("her hers herself") {
        true => Some(true),
        false => (has(&MALE) || says("him his himself")).then_some(false),
    };
    let is_capitalised = |at: usize| text.form(at).starts_with(char::is_uppercase);
    let is_in_name = |child: usize| text.words[child].relation == "compound" && is_capitalised(child);
    let is_firm = FIRMS.has(text.form(run.end - 1))
        && is_capitalised(run.end - 1)
        && (run.len() > 1 || text.children(head).any(is_in_name));
    Entity {
        names: names.iter().map(|&name| text.words[name].lemma_key).collect(),
        nouns: nouns.iter().map(|&noun| page.terms[noun].key).collect(),
        fullest: head,
        is_person: is_described || is_female.is_some() || !names.is_empty() && word.kind == Kind::Human && !is_group,
        is_group,
        is_firm,
        is_plural: word.tag.ends_with('S') || among(&word.lemma, "police people they their we our"),
        is_female,
        mentions: 1,
    }
}
