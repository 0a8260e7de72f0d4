//! What was done all through a document, and is said once: a name replaced, or clauses renumbered.

use std::collections::HashMap;

use predalign::{Edit, EditKind, Matters, Side};

use super::steps::{Fate, Step, edits};
use crate::digest::wording::counted;

/// A name that was replaced in fewer sentences is shown in each.
const LEAST_SENTENCES: usize = 3;
const MOST_EXAMPLES: usize = 3;

/// The old name and the new.
pub type Renaming<'a> = (&'a str, &'a str);

/// Figures, negations and modals are never gathered, since each one changes a rule of its own.
fn renaming(edit: &Edit) -> Option<Renaming<'_>> {
    let [old, new] = [&edit.there, &edit.here]
        .map(|span| span.as_ref().map(|own| own.text.trim_end_matches("'s").trim_end_matches("’s")));
    let is_name = |words: &str| words.starts_with(char::is_uppercase);
    let (old, new) = old.zip(new).filter(|(old, new)| old != new)?;
    (matches!(edit.kind, EditKind::Party | EditKind::Address)
        || edit.kind == EditKind::Words && (is_name(old) || is_name(new)))
    .then_some((old, new))
}

/// For each step, the renaming that is all there is of substance in it, if that was done throughout.
pub fn renamings<'a>(new: &'a Side, steps: &[Step]) -> Vec<Option<Renaming<'a>>> {
    let only = |step: &Step| {
        let mut telling = edits(new, &step.sentences.b).filter(|edit| edit.matters == Matters::Substance).map(renaming);
        let first = telling.next()??;
        let is_plain = step.fate == Fate::Edited && new.sentences[step.sentences.b.start].shift.is_none();
        (is_plain && telling.all(|other| other == Some(first))).then_some(first)
    };
    let (found, mut counts) = (Vec::from_iter(steps.iter().map(only)), HashMap::<Renaming<'_>, usize>::new());
    found.iter().flatten().for_each(|&renaming| *counts.entry(renaming).or_default() += 1);
    // Where two parties change places, or a name stays in some sentences, each sentence needs reading.
    let kept = |old: &str| {
        let is_word = |(at, _): &(usize, &str)| !new.text[at + old.len()..].starts_with(char::is_alphanumeric);
        new.text.match_indices(old).filter(is_word).count()
    };
    counts.retain(|&(old, now), count| *count >= LEAST_SENTENCES && (now.contains(old) || kept(old) <= *count / 4));
    found.into_iter().map(|renaming| renaming.filter(|own| counts.contains_key(own))).collect()
}

/// "4 numbers of clauses and references changed: 2.1 → 3.1, …".
pub fn renumbering(new: &Side) -> Option<String> {
    let renumbered = edits(new, &(0..new.sentences.len())).filter(|edit| edit.kind == EditKind::Numbering);
    let pairs = Vec::from_iter(
        renumbered.filter_map(|edit| Some(format!("{} → {}", edit.there.as_ref()?.text, edit.here.as_ref()?.text))),
    );
    let examples =
        pairs[..pairs.len().min(MOST_EXAMPLES)].join(", ") + if pairs.len() > MOST_EXAMPLES { ", …" } else { "" };
    (!pairs.is_empty()).then(|| format!("Renumbered in {} ({examples}).", counted(pairs.len(), "place")))
}
