//! Whether a word names an event: the encoder's opinion, corrected by what WordNet knows of the word.
//!
//! The encoder learned this from a few dozen stories, so alone it misses kinds of event that they lack, and takes some
//! people and things for events. The shifts of its log odds are tuned on ecb-excerpts-dev.

use predalign_nn::kernels::sigmoid;

use super::word::{Kind, Pos, Word};
use crate::lexicon::{Lexicon, WordClass, file};

/// A word with no roleset is a predicate above this probability.
const THRESHOLD: f32 = 0.3;

pub(super) fn probability(log_odds: f32, word: &Word, lexicon: &Lexicon) -> f32 {
    let shift = match word.pos {
        Pos::Noun if log_odds > -5.0 => {
            let entry = lexicon.entry(&word.lemma);
            match (lexicon.event_share(entry), lexicon.file(entry, WordClass::Noun)) {
                (0.5.., _) => 3.5,
                (0.06.., _) | (_, None) => 2.2,
                (_, Some(own)) if file::CONCRETE.contains(&own) => -2.6,
                _ => 0.0,
            }
        }
        // Events are named in the plural or by initials, as the Olympics and WWII are, and rarely look like events.
        Pos::Propn if matches!(word.kind, Kind::Human | Kind::Place) => -1.0,
        Pos::Propn if word.tag == "NNPS" || !word.lemma.contains(char::is_lowercase) => 3.6,
        Pos::Propn => 1.0,
        Pos::Verb => 2.0,
        _ => 0.0,
    };
    sigmoid(log_odds + shift)
}

pub(super) fn is_event(word: &Word) -> bool {
    let can_be = matches!(word.pos, Pos::Noun | Pos::Verb | Pos::Adj | Pos::Propn)
        && !matches!(word.base_relation(), "case" | "mark" | "fixed" | "flat");
    can_be && word.eventive > THRESHOLD
}
