//! What is always of substance if it changes: a value, a negation, a modal, a party, an address or a sign.

use std::ops::Range;

use compact_str::CompactString;

use super::draft::{Draft, Edited, Ruling};
use super::tokens::{Class, typed};
use super::version::Version;
use crate::annotation::{Dimension, Value, values_of};
use crate::lexicon::Vocabulary;
use crate::records::{BlockKind, Both, EditKind, Matters, Which, sides};
use crate::text::{FUNCTION_WORDS, among};

const NEGATIONS: &str = "not no never none neither nobody nothing nowhere cannot without";
/// The modals in each list can stand for one another.
const MODALS: [&str; 6] = [
    "may can cannot can't",
    "must shall mustn't shan't",
    "should shouldn't ought",
    "will won't",
    "might",
    "could couldn't",
];
const PERSONS: [&str; 2] = ["we us our ours we'll we're we've", "you your yours you'll you're you've"];
/// Words in a value that its figure and its unit do not show.
const QUALIFIERS: &str =
    "business working calendar metric ton tons us utc gmt est edt pst pdt cst cdt mst cet cest bst et pt ct";
/// In an edit of no more tokens, what one side has stands in the very place of what the other has.
const DIRECT: usize = 5;

struct Fact {
    kind: EditKind,
    tokens: Range<usize>,
    /// Equal facts have equal names and equal values.
    name: CompactString,
    value: Option<Value>,
}

impl Fact {
    fn equals(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Some(own), Some(theirs)) => own.is_identical(theirs) && self.name == other.name,
            (None, None) => self.kind == other.kind && self.name == other.name,
            _ => false,
        }
    }

    /// Whether the two answer one question, so that they cannot both be right if they differ.
    fn rivals(&self, other: &Self) -> bool {
        let is_figure = |fact: &Self| matches!(fact.kind, EditKind::Number | EditKind::Time);
        self.kind == other.kind || is_figure(self) && is_figure(other)
    }

    /// An insertion touches a value if it falls inside it.
    fn is_touched(&self, tokens: &Range<usize>) -> bool {
        self.tokens.start < tokens.end && tokens.start < self.tokens.end
    }
}

fn values(version: &Version<'_>, tokens: &Range<usize>) -> Vec<Fact> {
    let first = tokens.clone().find(|&at| !version.tokens[at].is_label).unwrap_or(tokens.end);
    let (text, places) = version.spelled(first..tokens.end);
    let fact = |value: Value| {
        let own = first + places.partition_point(|place| place.end <= value.words.start)
            ..first + places.partition_point(|place| place.start < value.words.end);
        let words = &version.tokens[own.clone()];
        let is_count = value.dimension() == Some(Dimension::Count);
        // Digits that the value does not wholly account for stand for themselves, as in "D.4", "3.10", "007" and "10⁶".
        let is_unread = |at: usize| {
            let (token, place) = (&version.tokens[at], &places[at - first]);
            let is_padded =
                if token.text.contains('.') { token.text.ends_with('0') } else { token.text.starts_with('0') };
            let is_odd = token.text.matches('.').count() > 1
                || token.text.contains(|c: char| !c.is_ascii() && !"−–½¼¾µμ".contains(c));
            let is_cut = place.start < value.words.start || value.words.end < place.end;
            token.class == Class::Number && (is_cut || is_odd || is_count && is_padded)
        };
        let is_qualifier =
            |&at: &usize| among(version.tokens[at].text, QUALIFIERS) || version.tokens[at].text == "[" || is_unread(at);
        let name = own
            .clone()
            .filter(is_qualifier)
            .map(|at| version.tokens[at].lower().replace("working", "business"))
            .collect();
        let is_idle = matches!(words, [word] if among(word.text, "one first second once half"));
        let is_time = value.dimension().is_none_or(|dimension| dimension == Dimension::Duration);
        let kind = if is_time { EditKind::Time } else { EditKind::Number };
        (!is_idle && !words.iter().any(|token| token.is_label)).then_some(Fact {
            kind,
            tokens: own,
            name,
            value: Some(value),
        })
    };
    values_of(&text).into_iter().filter_map(fact).collect()
}

/// Whether a word is a name or a defined term, going by its capital.
fn is_name(version: &Version<'_>, token: usize, vocabulary: Vocabulary<'_>) -> bool {
    let own = &version.tokens[token];
    let is_shouted = |at: usize| {
        version.tokens.get(at).is_some_and(|it| it.class == Class::Word && !it.text.contains(char::is_lowercase))
    };
    let is_by_rule = version.opens(token) || version.kind(own.sentence) == BlockKind::Heading;
    own.text.starts_with(char::is_uppercase)
        && !FUNCTION_WORDS.has(own.text)
        && !(is_shouted(token) && (is_shouted(token + 1) || is_shouted(token.wrapping_sub(1))))
        && (!is_by_rule
            || version.is_capitalised_elsewhere(token)
            || !vocabulary.knows(&vocabulary.lexeme(&own.lower())) && own.text.len() > 1)
}

/// Whether an opening bracket holds just a figure that stands for itself, unlike that in "ten (10) days".
fn is_bracketed_figure(version: &Version<'_>, bracket: usize) -> bool {
    let class = |at: usize| version.tokens.get(at).map(|token| token.class);
    let figure = bracket + 1 + usize::from(class(bracket + 1) == Some(Class::Sign));
    let is_last = version
        .tokens
        .get(figure + 2)
        .is_none_or(|next| next.sentence != version.tokens[bracket].sentence || next.class != Class::Word);
    class(figure) == Some(Class::Number)
        && version.tokens.get(figure + 1).is_some_and(|next| next.text == ")")
        && is_last
}

/// The facts of a token that is in no value. "Cannot" is two.
fn of_token(version: &Version<'_>, at: usize, vocabulary: Vocabulary<'_>) -> Vec<(EditKind, CompactString)> {
    let (token, mut found) = (&version.tokens[at], Vec::new());
    let lower = token.lower();
    let is_beside_number = || {
        [at.wrapping_sub(1), at + 1]
            .iter()
            .all(|&at| version.tokens.get(at).is_some_and(|it| it.class == Class::Number))
    };
    match token.class {
        Class::Number => found.push((EditKind::Number, typed(token.text))),
        Class::Address => found.push((
            EditKind::Address,
            lower.trim_start_matches("https://").trim_start_matches("http://").trim_end_matches('/').into(),
        )),
        Class::Sign if "☐☒☑✓✔✗✘".contains(token.text) => found.push((EditKind::Tick, lower)),
        Class::Sign => found.push((EditKind::Words, lower)),
        Class::Punctuation if is_beside_number() && token.text != "," => found.push((EditKind::Number, lower)),
        // In accounts, brackets around a figure make it negative.
        Class::Punctuation if token.text == "(" && is_bracketed_figure(version, at) => {
            found.push((EditKind::Number, lower))
        }
        Class::Punctuation => {}
        Class::Word => {
            let is_negation = among(&lower, NEGATIONS) || lower.ends_with("n't") || lower == "non";
            found.extend(is_negation.then(|| (EditKind::Negation, CompactString::default())));
            let modal = if lower.ends_with("'ll") { "will" } else { &lower };
            found.extend(
                MODALS.into_iter().find(|list| among(modal, list)).map(|list| (EditKind::Modality, list.into())),
            );
            found.extend(
                PERSONS.into_iter().find(|list| among(&lower, list)).map(|list| (EditKind::Party, list.into())),
            );
            // A Cyrillic or Greek letter among Latin ones is a disguise, and no slip.
            let is_disguised =
                lower.contains(|c| ('\u{370}'..'\u{530}').contains(&c)) && lower.contains(|c: char| c.is_ascii());
            found.extend(is_disguised.then(|| (EditKind::Words, lower.clone())));
            if found.is_empty() && is_name(version, at, vocabulary) {
                found.push((EditKind::Party, lower.trim_end_matches("'s").trim_end_matches('s').into()));
            }
        }
    }
    found
}

/// The facts that the open edits touch on one side, in text order.
fn touched(version: &Version<'_>, side: Which, edited: &Edited, vocabulary: Vocabulary<'_>) -> Vec<Fact> {
    let open = || edited.edits.iter().filter(|edit| edit.ruling.is_none()).map(|edit| &edit.tokens[side]);
    let mut facts = values(version, &version.tokens_of(&edited.group[side]));
    let is_in_value = |at: usize| facts.iter().any(|fact| fact.tokens.contains(&at));
    let loose =
        Vec::from_iter(open().cloned().flatten().filter(|&at| !is_in_value(at) && !version.tokens[at].is_label));
    facts.retain(|fact| {
        open()
            .any(|tokens| fact.is_touched(tokens) || fact.tokens.start == tokens.end || fact.tokens.end == tokens.start)
    });
    for at in loose {
        let fact = |(kind, name)| Fact { kind, tokens: at..at + 1, name, value: None };
        facts.extend(of_token(version, at, vocabulary).into_iter().map(fact));
    }
    facts.sort_by_key(|fact| fact.tokens.start);
    facts
}

/// Takes out each fact that both sides have.
fn cancel(facts: &mut Both<Vec<&Fact>>) {
    let Both { a: old, b: new } = facts;
    old.retain(|fact| new.iter().position(|other| fact.equals(other)).map(|at| new.remove(at)).is_none());
}

/// Whether an edit lies wholly inside values that both sides have there.
fn respells_values(edit: &Draft, all: &Both<Vec<Fact>>) -> bool {
    let mut near = Both::each(|side| {
        let own = &edit.tokens[side];
        let is_near = |fact: &&Fact| {
            fact.is_touched(own) || own.is_empty() && (fact.tokens.start..=fact.tokens.end).contains(&own.start)
        };
        Vec::from_iter(all[side].iter().filter(|fact| fact.value.is_some()).filter(is_near))
    });
    let is_covered =
        |side: Which| edit.tokens[side].clone().all(|at| near[side].iter().any(|fact| fact.tokens.contains(&at)));
    let are_covered = sides().all(is_covered);
    cancel(&mut near);
    are_covered && near.a.is_empty() && near.b.is_empty()
}

/// The ruling on one edit. `unmatched` are the facts that the other side has nowhere among its edits.
fn ruling(edit: &Draft, all: &Both<Vec<Fact>>, unmatched: &Both<Vec<&Fact>>) -> Option<Ruling> {
    let mut own =
        Both::each(|side| Vec::from_iter(all[side].iter().filter(|fact| fact.is_touched(&edit.tokens[side]))));
    cancel(&mut own);
    let is_unmatched = |side: Which, fact: &Fact| unmatched[side].iter().any(|other| std::ptr::eq(*other, fact));
    // A name may give way to "we", or be spelled out, and still be the same party.
    let are_parties =
        |x: &Fact, y: &Fact| x.kind != EditKind::Party || PERSONS.contains(&&*x.name) == PERSONS.contains(&&*y.name);
    let has_rival = |side: Which, fact: &Fact, among: &[&Fact]| {
        let is_person = fact.kind == EditKind::Party && PERSONS.contains(&&*fact.name);
        among.iter().any(|other| fact.rivals(other) && are_parties(fact, other))
            && (edit.length() <= DIRECT || is_unmatched(side, fact) && !is_person)
    };
    let mut found = Vec::new();
    for side in sides() {
        for fact in &own[side] {
            let is_replaced = has_rival(side, fact, &own[side.other()]);
            // A negation or a modal that went to another edit by itself now holds of something else.
            let has_left = matches!(fact.kind, EditKind::Negation | EditKind::Modality) && edit.length() <= 2;
            let is_alone = fact.kind != EditKind::Party && is_unmatched(side, fact) || has_left;
            let is_rivalled = is_replaced || is_alone && unmatched[side.other()].iter().any(|other| fact.rivals(other));
            let denies = fact.kind == EditKind::Negation && edit.length() <= DIRECT;
            let is_conflict = (is_rivalled || denies)
                && (fact.kind != EditKind::Party || edit.length() <= DIRECT)
                && fact.kind != EditKind::Words;
            // In a longer edit, a name or a modal that only one side has is just one of its words.
            let is_telling = is_rivalled && fact.kind != EditKind::Party || edit.length() <= DIRECT;
            let kind = if is_telling { fact.kind } else { EditKind::Words };
            found.extend((is_replaced || is_alone).then(|| Ruling::substance(kind, is_conflict)));
        }
    }
    found.into_iter().max_by_key(|ruling| (ruling.conflict.is_some(), std::cmp::Reverse(ruling.kind)))
}

/// The tokens of the first two figures that are set against each other in an edit that is more than they are.
fn clashing_figures(edit: &Draft, unmatched: &Both<Vec<&Fact>>) -> Option<Both<Range<usize>>> {
    let figures =
        |side: Which| unmatched[side].iter().filter(|fact| matches!(fact.kind, EditKind::Number | EditKind::Time));
    let own = Both::each(|side| figures(side).find(|fact| fact.is_touched(&edit.tokens[side])));
    let found = Both::new(own.a.or(figures(Which::A).next())?, own.b.or(figures(Which::B).next())?);
    let is_more = |side: Which| own[side].is_none_or(|fact| edit.tokens[side].len() > fact.tokens.len() + 1);
    let is_about_figures = edit.ruling.is_some_and(|ruling| matches!(ruling.kind, EditKind::Number | EditKind::Time));
    (is_about_figures && sides().any(is_more)).then(|| found.map(|fact| fact.tokens.clone()))
}

/// Rules on each open edit that changes a fact, or that only spells a value in another way.
pub(super) fn rule(versions: Both<&Version<'_>>, edited: &mut Edited, vocabulary: Vocabulary<'_>) {
    let facts = Both::each(|side| touched(versions[side], side, edited, vocabulary));
    let mut unmatched = facts.as_ref().map(Vec::from_iter);
    cancel(&mut unmatched);
    let is_literal = sides().any(|side| versions[side].is_literal(edited.group[side].start));
    let is_row = sides().all(|side| versions[side].kind(edited.group[side].start) == BlockKind::Row);
    for edit in edited.edits.iter_mut().filter(|edit| edit.ruling.is_none()) {
        // "An hour" is a value, but an article that comes or goes by itself changes none.
        let is_article = |side: Which| {
            versions[side].tokens[edit.tokens[side].clone()].iter().all(|token| among(token.text, "a an the"))
        };
        if sides().all(is_article) && !is_literal && !edit.is_retyped {
            continue;
        }
        let is_respelled = respells_values(edit, &facts);
        edit.ruling =
            if is_respelled { Some(Ruling::form(EditKind::Number)) } else { ruling(edit, &facts, &unmatched) };
        if edit.ruling.is_some_and(|ruling| ruling.conflict.is_some()) {
            edit.clash = clashing_figures(edit, &unmatched)
                .map(|tokens| Both::each(|side| versions[side].hull(&tokens[side]).unwrap_or_default()));
        }
        if is_literal && edit.ruling.is_none_or(|ruling| ruling.matters < Matters::Substance) {
            edit.ruling = Some(Ruling::substance(EditKind::Words, false));
        }
    }
    // Words that went from one cell to another now answer another question.
    let keys = |edit: &Draft, side: Which| {
        Vec::from_iter(versions[side].tokens[edit.tokens[side].clone()].iter().map(|token| token.key))
    };
    let arrived =
        Vec::from_iter(edited.edits.iter().filter(|edit| is_row && !edit.is_retyped).map(|edit| keys(edit, Which::B)));
    for edit in edited.edits.iter_mut().filter(|edit| edit.ruling.is_none() && !edit.tokens.a.is_empty()) {
        let fills_cell = versions.a.opens(edit.tokens.a.start);
        if fills_cell && arrived.contains(&keys(edit, Which::A)) {
            edit.ruling = Some(Ruling::substance(EditKind::Words, edit.is_replacement()));
        }
    }
}
