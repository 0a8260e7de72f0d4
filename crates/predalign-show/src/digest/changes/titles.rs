//! What a change is, in a few plain words.

use predalign::{BlockKind, Both, Change, ConflictKind, Edit, EditKind, Matters, Shift, Which};

use super::steps::{Fate, Step, block_of, edits, kind_of};
use crate::digest::text::Text;
use crate::digest::wording::counted;

fn has_any(text: &str, words: &[&str]) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| words.iter().any(|own| own.eq_ignore_ascii_case(word)))
}

/// What some sentences that only one version has are.
fn noun(text: &Text<'_>, sentences: &std::ops::Range<usize>) -> String {
    let (side, count) = (text.side, sentences.len());
    let all = |kind: BlockKind| sentences.clone().all(|at| kind_of(side, at) == kind);
    let several = |noun: &str, one: &str| if count == 1 { one.to_owned() } else { counted(count, noun) };
    let words = text.slice(side.sentences[sentences.start].start..side.sentences[sentences.end - 1].end);
    match kind_of(side, sentences.start) {
        BlockKind::Heading if count == 1 => "a heading".into(),
        BlockKind::Heading => "a section".into(),
        _ if all(BlockKind::Row) => several("row", "a row"),
        _ if all(BlockKind::Code) => "code".into(),
        _ if all(BlockKind::Metadata) => "metadata".into(),
        _ if all(BlockKind::Margin) => "text in the margin".into(),
        _ if all(BlockKind::Note) => "a note".into(),
        _ if count == 1 && has_any(words, &["must", "shall"]) => "a duty".into(),
        _ if all(BlockKind::Item)
            && block_of(side, sentences.start) == block_of(side, sentences.end - 1)
            && side.blocks[block_of(side, sentences.start).unwrap_or(0)].start
                == side.sentences[sentences.start].start =>
        {
            "an item".into()
        }
        _ => several("sentence", "a sentence"),
    }
}

fn of_shift(shift: Shift) -> &'static str {
    match shift {
        Shift::LeadIn => "under a lead-in that now says otherwise",
        Shift::Order => "a step in another place",
        Shift::Antecedent => "now follows another sentence",
        Shift::Reference => "refers to a clause by its old number",
        _ => "under another heading or lead-in",
    }
}

/// An edit as the new version sees it.
fn of_edit(edit: &Edit) -> String {
    let has_words = |span: &Option<predalign::Span>| {
        span.as_ref().is_some_and(|own| own.text.contains(|c: char| c.is_alphanumeric() || !c.is_ascii()))
    };
    let (thing, changed) = match edit.kind {
        EditKind::Number => ("a number", "a different number"),
        EditKind::Time => ("a time", "a different time"),
        EditKind::Negation => ("a negation", "one says yes, the other no"),
        EditKind::Modality if edit.here.iter().chain(&edit.there).any(|own| has_any(&own.text, &["must", "shall"])) => {
            ("a duty", "more or less binding")
        }
        EditKind::Modality => ("“may”, “will” or the like", "more or less certain or binding"),
        EditKind::Party => ("a name", "a different name or party"),
        EditKind::Address => ("an address", "a different address"),
        EditKind::Link => return "a different link".into(),
        EditKind::Tick => ("a tick box", "a box ticked or cleared"),
        _ => ("words", "different words"),
    };
    match (has_words(&edit.there), has_words(&edit.here)) {
        (false, false) => "different punctuation or signs".into(),
        (false, true) => format!("{thing} added"),
        (true, false) => format!("{thing} removed"),
        (true, true) => changed.into(),
    }
}

fn of_edits(texts: Both<&Text<'_>>, step: &Step) -> String {
    let own = &texts.b.side.sentences[step.sentences.b.clone()];
    let mut parts = Vec::from_iter(own[0].shift.map(|shift| of_shift(shift).to_owned()));
    let is_swapped =
        own.iter().flat_map(|sentence| &sentence.differences).any(|own| own.kind == ConflictKind::RolesSwapped);
    parts.extend(is_swapped.then(|| "the other way round".into()));
    let mut telling =
        Vec::from_iter(edits(texts.b.side, &step.sentences.b).filter(|edit| edit.matters == Matters::Substance));
    telling.sort_by_key(|edit| edit.kind);
    for words in telling.into_iter().filter(|edit| !is_swapped || edit.kind != EditKind::Words).map(of_edit) {
        if !parts.contains(&words) {
            parts.push(words);
        }
    }
    parts.extend((own[0].change == Some(Change::Moved) && own[0].shift.is_none()).then(|| "moved".into()));
    match step.matters {
        Matters::Form => "form".into(),
        Matters::Wording if edits(texts.b.side, &step.sentences.b).all(|edit| edit.kind != EditKind::Words) => {
            "a link added or removed".into()
        }
        Matters::Wording => "reworded".into(),
        _ => parts.join("; "),
    }
}

pub fn title(texts: Both<&Text<'_>>, step: &Step) -> String {
    let noun = |side: Which| noun(texts[side], &step.sentences[side]);
    let mut words = match step.fate {
        Fate::Edited => of_edits(texts, step),
        Fate::New if step.sentences.a.is_empty() => noun(Which::B) + " added",
        Fate::New if step.sentences.b.is_empty() => noun(Which::A) + " removed",
        Fate::New => noun(Which::A) + " replaced",
        Fate::Shifted(shift) => of_shift(shift).into(),
        Fate::Moved => noun(Which::B) + " moved",
    };
    words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    words
}
