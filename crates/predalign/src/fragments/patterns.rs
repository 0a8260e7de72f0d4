//! Two linked predicates with their shared arguments as slots: "X bought Y" and "Y was sold to X".

use crate::alignment::Link;
use crate::analysis::{Argument, Frame, Pos};
use crate::annotation::{Text, is_negator, support_verb};
use crate::records::{Both, Pattern, Which};
use crate::text::among;

const SLOTS: [&str; 4] = ["X", "Y", "Z", "W"];

/// The "off" of "call off", or the "away" of "pass away", which trees have as an adverb.
fn particle(text: &Text, verb: usize) -> Option<usize> {
    let is_adverb = |&child: &usize| {
        child == verb + 1
            && text.words[child].relation == "advmod"
            && among(text.form(child), "away back down out up off over through ahead apart aside forward")
    };
    text.child(verb, "compound:prt").or_else(|| text.children(verb).find(is_adverb))
}

/// The predicate with its support verb, auxiliaries, particle and negation, and each slot with its preposition, in text order.
fn spell(text: &Text, frame: &Frame, slots: &[&Argument]) -> String {
    let word = |at: usize| (at, text.form(at).to_lowercase());
    let support = support_verb(text, frame.word);
    let mut parts = Vec::from_iter(support.and(text.child(frame.word, "det")).map(word));
    for head in support.into_iter().chain([frame.word]) {
        let is_grammar = |&child: &usize| {
            slots.iter().all(|slot| slot.head != child)
                && (matches!(text.words[child].relation.as_str(), "aux" | "aux:pass" | "cop")
                    || is_negator(text, child))
        };
        parts.extend(text.children(head).filter(is_grammar).chain(particle(text, head)).chain([head]).map(word));
    }
    for (slot, name) in slots.iter().zip(SLOTS) {
        let is_marker = |&child: &usize| {
            let above = text.words[slot.head].head;
            text.words[child].base_relation() == "case"
                && (above == Some(frame.word) || above.is_some() && above == support)
        };
        for marker in text.children(slot.head).filter(is_marker) {
            parts.extend(std::iter::once(marker).chain(text.children(marker)).map(word));
        }
        parts.push((slot.head, name.into()));
    }
    parts.sort();
    parts.dedup();
    parts
        .into_iter()
        .map(|(_, part)| part)
        .collect::<Vec<_>>()
        .join(" ")
        .replace(" '", "'")
        .replace(" ’", "’")
        .replace(" n't", "n't")
        .replace(" n’t", "n’t")
}

/// None if the predicates share no argument, or one of them has an object that is not shared.
pub(super) fn of_link(texts: Both<&Text>, link: &Link) -> Option<Pattern> {
    let frames = Both::each(|side| texts[side].predicate(link.edge[side]));
    let pairs = link.roles.iter().map(|pair| Both::new(&frames.a.arguments[pair.a], &frames.b.arguments[pair.b]));
    let shared: Vec<_> = pairs.filter(|pair| pair.a.is_core() || pair.b.is_core()).take(SLOTS.len()).collect();
    let slots = Both::each(|side| shared.iter().map(|pair| pair[side]).collect::<Vec<_>>());
    let is_whole = |side: Which| {
        let (text, word) = (texts[side], frames[side].word);
        let is_slot = |object: usize| slots[side].iter().any(|slot| slot.words.contains(&object));
        text.words[word].pos != Pos::Aux
            && ["obj", "iobj"].iter().filter_map(|relation| text.child(word, relation)).all(is_slot)
    };
    let Both { a, b } = Both::each(|side| spell(texts[side], frames[side], &slots[side]));
    let shape = |side: Which| {
        let (text, word) = (texts[side], frames[side].word);
        let particle = particle(text, word).map(|particle| text.words[particle].lemma_key);
        (text.words[word].lemma_key, particle, text.child(word, "aux:pass").is_some() && slots[side].len() > 1)
    };
    let is_negated = |side: Which| {
        let (text, word) = (texts[side], frames[side].word);
        support_verb(text, word)
            .into_iter()
            .chain([word])
            .flat_map(|head| text.children(head))
            .any(|child| is_negator(text, child))
    };
    // "X crisis" and "X pandemic" say no more than their two nouns.
    let is_compound = |side: Which| slots[side].iter().all(|slot| texts[side].words[slot.head].relation == "compound");
    let is_sound = !(is_compound(Which::A) && is_compound(Which::B))
        && is_whole(Which::A)
        && is_whole(Which::B)
        && is_negated(Which::A) == is_negated(Which::B);
    (!shared.is_empty() && is_sound && a != b).then(|| Pattern { a, b, reworded: shape(Which::A) != shape(Which::B) })
}
