//! The phrases that may name an entity, in the order in which they are resolved.

use std::ops::Range;

use compact_str::{CompactString, format_compact};

use super::names::{Name, describe};
use super::speakers::Speakers;
use crate::analysis::{Analysis, Key, Pos, key};
use crate::annotation::bag::Bag;
use crate::annotation::entities::Entity;
use crate::annotation::inherited;
use crate::annotation::portraits::{Page, Portraits, holding};
use crate::text::among;

/// The personal pronouns, a row for each person. The first four are the third person.
const PERSONS: [&str; 7] = [
    "he him his himself",
    "she her hers herself",
    "it its itself",
    "they them their theirs themselves",
    "i me my mine myself",
    "we us our ours ourselves",
    "you your yours yourself yourselves",
];
pub(super) const THIRD_PERSONS: usize = 4;
/// The bits of the first two rows.
pub(super) const HE_OR_SHE: u8 = 0b11;
/// How far up the tree a mention's place is compared with another's.
const DEPTH: usize = 10;

/// Within a sentence, mentions are resolved in this order, so a pronoun can stand for a name that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Name,
    Noun,
    /// "Ines Calder and Roy Okafor". It has the head of its first part, which is a mention too.
    Coordination,
    Pronoun,
    /// "Who" in "the mayor who left". The tree says what it stands for.
    Relative,
    /// A question word, or a noun inside a compound. It joins no chain, and none joins it.
    Lone,
}

pub(super) struct Mention {
    pub form: Form,
    pub head: usize,
    pub phrase: Range<usize>,
    /// The words that it is looked up by.
    pub run: Range<usize>,
    pub own: Entity,
    /// For a personal pronoun, its row of [`PERSONS`].
    pub person: Option<usize>,
    /// Its head's term. A coordination has one of its own.
    pub key: Key,
    /// The first letters of its capitalised words, or the letters of an acronym.
    pub initials: Option<Key>,
    pub is_acronym: bool,
    /// Its content words, and those of them that are neither its head nor its name.
    pub words: Bag,
    pub modifiers: Bag,
    pub number: Option<Key>,
    /// The term of its possessor, or of the noun after "of".
    pub owner: Option<Key>,
    /// The words above it in the tree, the nearest first.
    pub ancestors: Vec<usize>,
    /// The subject of the clause that it is in, which a bare verb takes from the clause above.
    pub subject: Option<usize>,
    /// Whether it cannot be one person, since it is plural or names a group.
    pub is_no_one: bool,
    pub is_subject: bool,
    pub is_main_subject: bool,
}

fn is_head(text: &Analysis, at: usize) -> bool {
    let word = &text.words[at];
    let head = word.head.map(|head| text.words[head].pos);
    match word.base_relation() {
        "flat" | "fixed" | "nummod" | "goeswith" | "expl" => false,
        _ if word.is_dateline || word.relation == "nmod:desc" => false,
        "compound" => {
            word.pos == Pos::Propn && head == Some(Pos::Noun) || word.pos == Pos::Noun && head != Some(Pos::Propn)
        }
        _ => word.pos.is_nominal(),
    }
}

fn initials(text: &Analysis, name: &Name, phrase: &Range<usize>) -> Option<Key> {
    let letters: CompactString = match name.is_acronym(text) {
        true => text.form(name.words[0]).chars().filter(|c| c.is_alphabetic()).collect(),
        false => (*name.words.first()?..phrase.end)
            .filter_map(|at| text.form(at).chars().next().filter(|c| c.is_uppercase()))
            .collect(),
    };
    (letters.len() > 1).then(|| key(&letters))
}

impl Mention {
    fn new(page: Page<'_>, head: usize) -> Self {
        let (text, word, name) = (page.text, &page.text.words[head], Name::of(page.text, head));
        let form = match word.pos {
            Pos::Pron if word.tag.starts_with('W') => modified(text, head).map_or(Form::Lone, |_| Form::Relative),
            Pos::Pron => Form::Pronoun,
            _ if !name.words.is_empty() => Form::Name,
            Pos::Noun if word.relation == "compound" => Form::Lone,
            _ => Form::Noun,
        };
        let person = (form == Form::Pronoun).then(|| PERSONS.iter().position(|row| among(text.form(head), row)));
        let phrase = if word.pos == Pos::Pron { head..head + 1 } else { text.short_phrase(head) };
        let ancestors: Vec<usize> = text.ancestors(head).take(DEPTH).collect();
        let clause = ancestors.iter().find(|&&at| text.words[at].pos == Pos::Verb || text.child(at, "cop").is_some());
        let is_owner = |&child: &usize| phrase.contains(&child) && text.words[child].base_relation() == "nmod";
        let is_subject = word.base_relation() == "nsubj";
        let own = describe(page, head, &name);
        Self {
            form,
            head,
            is_no_one: form != Form::Name && (own.is_plural || own.is_group && !own.is_person),
            own,
            person: person.flatten(),
            key: page.terms[*name.words.last().unwrap_or(&head)].key,
            initials: initials(text, &name, &phrase),
            is_acronym: name.is_acronym(text),
            words: Bag::of(page.terms, phrase.clone()),
            modifiers: Bag::of(page.terms, phrase.clone().filter(|at| *at != head && !name.words.contains(at))),
            number: text.child(head, "nummod").map(|number| page.terms[number].key),
            owner: text.children(head).find(is_owner).map(|owner| page.terms[owner].key),
            subject: clause.and_then(|&clause| inherited::subject_of(text, clause)),
            is_subject,
            is_main_subject: is_subject && ancestors.len() == 1,
            run: name.run,
            phrase,
            ancestors,
        }
    }

    /// The coordination that a word heads, if "and" joins other nouns to it.
    fn coordination(page: Page<'_>, head: usize) -> Option<Self> {
        let text = page.text;
        let is_part = |&child: &usize| {
            let word = &text.words[child];
            child > head && word.relation == "conj" && word.pos.is_nominal() && text.child(child, "cop").is_none()
        };
        let last = text.children(head).rfind(is_part).filter(|_| text.words[head].relation != "compound")?;
        let and = text.child(last, "cc").filter(|&cc| among(text.form(cc), "and &"))?;
        let first = Self::new(page, head);
        let phrase = first.phrase.start..text.short_phrase(last).end;
        let parts = || std::iter::once(head).chain(text.children(head).filter(is_part));
        let words = Bag::of(page.terms, phrase.clone());
        Some(Self {
            form: Form::Coordination,
            run: and..and + 1,
            own: Entity { fullest: head, is_plural: true, mentions: 1, ..Entity::default() },
            person: None,
            is_no_one: true,
            key: parts().fold(0, |sum: Key, part| sum.wrapping_add(page.terms[Name::of(text, part).run.end - 1].key)),
            initials: None,
            is_acronym: false,
            modifiers: Bag::default(),
            words,
            phrase,
            ..first
        })
    }

    pub fn is_pronoun(&self) -> bool {
        self.form == Form::Pronoun
    }

    /// The keys that a later mention can find this one's chain by, however far back it is.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let own = (self.form == Form::Coordination).then_some(self.key);
        self.own.names.iter().chain(&self.own.nouns).copied().chain(self.initials).chain(own)
    }

    /// Of two mentions, the one with the greater value is the fuller: a name, or else a description, by its length.
    pub fn fullness(&self) -> (u8, usize) {
        match self.form {
            Form::Name => (2, self.own.names.len()),
            Form::Noun | Form::Coordination => (1, self.words.items().len().min(3)),
            _ => (0, 0),
        }
    }

    pub fn portray(&self, page: Page<'_>, speakers: &Speakers, portraits: &mut Portraits) {
        let (text, own, word) = (page.text, &self.own, &page.text.words[self.head]);
        let lower = |at: usize| CompactString::from_str_to_lowercase(text.form(at));
        let opening = self.phrase.clone().take(2).filter(|&at| at < self.run.start && text.words[at].pos != Pos::Propn);
        let traits = [
            format_compact!("form={:?}", self.form),
            format_compact!("person={}", self.person.unwrap_or(PERSONS.len())),
            format_compact!("pronoun={}", if self.is_pronoun() { lower(self.head) } else { "".into() }),
            format_compact!("names={}", own.names.len().min(4)),
            format_compact!("length={}", self.phrase.len().min(6)),
            format_compact!("depth={}", self.ancestors.len().min(5)),
            format_compact!("sentence={}", word.sentence.min(4)),
            format_compact!("female={:?}", own.is_female),
        ];
        let marks = holding([
            ("is_person", own.is_person),
            ("is_group", own.is_group),
            ("is_firm", own.is_firm),
            ("is_plural", own.is_plural),
            ("is_acronym", self.is_acronym),
            ("has_title", self.form == Form::Name && !own.nouns.is_empty()),
            ("is_quoted", speakers.quotations[self.head].is_some()),
            ("speaks", speakers.speaks[self.head]),
            ("opens", self.phrase.start == text.sentence_of(self.head).start),
            ("is_event", word.eventive > 0.5),
        ]);
        let opening = opening.map(|at| format_compact!("opening={}", lower(at)));
        portraits.add(page, self.head, self.phrase.clone(), traits.into_iter().chain(marks).chain(opening));
    }
}

/// The noun that a relative pronoun stands for.
pub(super) fn modified(text: &Analysis, pronoun: usize) -> Option<usize> {
    let clause = text.ancestors(pronoun).take(3).find(|&above| text.words[above].relation == "acl:relcl")?;
    text.words[clause].head.filter(|&noun| noun < pronoun)
}

pub(super) fn find(page: Page<'_>, speakers: &Speakers) -> Vec<Mention> {
    let (text, mut found) = (page.text, Vec::new());
    for head in (0..text.words.len()).filter(|&at| is_head(text, at)) {
        predalign_nn::stop_point();
        found.push(Mention::new(page, head));
        found.extend(Mention::coordination(page, head));
    }
    found.sort_by_cached_key(|mention| {
        // A quoted "I" waits for its speaker, who may be named only after the quotation.
        let is_speaking = mention.person.is_some_and(|person| person >= THIRD_PERSONS);
        let last = speakers.of(mention.head).filter(|_| is_speaking).map_or(mention.head, |who| who.max(mention.head));
        (mention.form > Form::Pronoun, text.words[last].sentence, mention.form, is_speaking, mention.head)
    });
    found
}
