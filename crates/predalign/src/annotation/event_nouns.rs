//! Which nouns of a text name events. The analyser decides sentence by sentence, and leans to yes.

use rustc_hash::FxHashSet;

use crate::analysis::{Analysis, Frame, Kind, Pos};
use crate::lexicon::{Lexicon, WordClass, file};
use crate::text::among;

/// Whether a predicate noun more likely names a thing, as "ferry" and "government" do. The bounds are tuned on
/// ecb-excerpts-dev, and on the commonest such nouns of the crawl.
fn names_a_thing(text: &Analysis, frame: &Frame, lexicon: &Lexicon) -> bool {
    let word = &text.words[frame.word];
    let entry = lexicon.entry(&word.lemma.to_lowercase());
    let own = lexicon.file(entry, WordClass::Noun);
    // WordNet files a party and a conference under groups. Only the gathering has a time, or is attended.
    let marks_an_event = |child: usize| {
        let lemma = &text.words[child].lemma;
        text.words[child].kind == Kind::Time
            || among(lemma, "during after before")
            || lemma == "at" && own == Some(file::GROUP)
    };
    let is_tangible = own.is_some_and(|own| file::TANGIBLE.contains(&own));
    let is_mostly_a_thing = lexicon.event_share(entry) < if is_tangible { 0.45 } else { 0.3 }
        && own.is_some_and(|own| file::THINGS.contains(&own))
        && !text.children(frame.word).any(marks_an_event);
    let least = match (is_mostly_a_thing, frame.in_propbank) {
        (true, false) => 0.91,
        (true, true) if is_tangible => 0.8,
        _ => 0.05,
    };
    word.pos == Pos::Noun && word.eventive < least
}

/// Drops the nouns that name things. A name that is an event in one place of the text is one in the others too.
pub(super) fn settle(text: &mut Analysis, lexicon: &Lexicon) {
    let mut frames = std::mem::take(&mut text.frames);
    frames.retain(|frame| !names_a_thing(text, frame, lexicon));
    text.frames = frames;
    let words = text.frames.iter().map(|frame| &text.words[frame.word]);
    let names: FxHashSet<_> =
        words.filter(|word| word.pos == Pos::Propn && word.eventive > 0.6).map(|word| word.lemma_key).collect();
    let is_missed = |&at: &usize| {
        let word = &text.words[at];
        word.pos == Pos::Propn
            && word.relation != "flat"
            && names.contains(&word.lemma_key)
            && text.frame_at(at).is_none()
    };
    let missed: Vec<usize> = (0..text.words.len()).filter(is_missed).collect();
    text.frames.extend(missed.into_iter().map(|word| Frame {
        word,
        sense: None,
        in_propbank: false,
        arguments: Vec::new(),
    }));
    text.frames.sort_by_key(|frame| frame.word);
}
