//! Which of the analyser's predicates name events or states. It marks all that PropBank would, which takes in titles,
//! things and parts of compounds: "attorney", "government", "credit card".

use compact_str::format_compact;
use predalign_nn::kernels::sigmoid;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::portraits::{Page, PortraitNetwork, Portraits, holding};
use crate::analysis::{Analysis, Frame, Kind, Pos};
use crate::error::Result;
use crate::lexicon::WordClass;
use crate::models::{File, ModelFolder};

#[derive(Deserialize)]
struct Settings {
    /// The probability that a predicate needs to be kept, and to be an event even if nothing is linked to it.
    least: f32,
    sure: f32,
}

/// The network that tells events from the rest.
pub(crate) struct Sieve {
    network: PortraitNetwork,
    settings: Settings,
}

pub(crate) fn portray(page: Page<'_>, frame: &Frame, portraits: &mut Portraits) {
    let (text, lexicon, at) = (page.text, page.lexicon, frame.word);
    let (word, entry) = (&text.words[at], page.terms[at].entry);
    let fifth = |share: f32| (5.0 * share).min(4.0) as u8;
    let governor = word.head.filter(|_| matches!(word.base_relation(), "compound" | "amod" | "nmod"));
    let traits = [
        format_compact!("eventive={}{}", word.pos.name(), fifth(word.eventive)),
        format_compact!("event_share={}{}", word.pos.name(), fifth(lexicon.event_share(entry))),
        format_compact!("arguments={}", frame.participants().count().min(3)),
        format_compact!("verb_file={}", lexicon.file(entry, WordClass::Verb).unwrap_or(0)),
        format_compact!("modifies={}", governor.and_then(|noun| page.noun_file(noun)).unwrap_or(0)),
        format_compact!("place={}{}", word.pos.name(), word.base_relation()),
    ];
    let marks = holding([
        ("in_propbank", frame.in_propbank),
        ("has_sense", frame.sense.is_some()),
        ("has_verb", lexicon.verb_of(entry).is_known()),
        ("is_capitalised", at > text.sentence_of(at).start && text.form(at).starts_with(char::is_uppercase)),
        ("has_time", text.children(at).any(|child| text.words[child].kind == Kind::Time)),
        ("modifies_event", governor.is_some_and(|noun| text.words[noun].eventive > 0.5)),
    ]);
    let roles = frame.arguments.iter().take(6).map(|argument| format_compact!("role={}", argument.role));
    let sense = frame.sense.iter().map(|sense| format_compact!("sense={sense}"));
    let neighbours = at.saturating_sub(1).max(text.sentence_of(at).start)..(at + 2).min(text.sentence_of(at).end);
    portraits.add(page, at, neighbours, traits.into_iter().chain(marks).chain(roles).chain(sense));
}

impl Sieve {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Events)?;
        let (settings, network) = (store.settings()?, PortraitNetwork::load(&store)?);
        store.require(network.outputs() == 1, "gives more than one score")?;
        Ok(Self { network, settings })
    }

    /// The frames that may name events, and the words of the doubtful ones among them. A name that is an event in one
    /// place of the text is one in the others too.
    pub(super) fn events(&self, page: Page<'_>) -> (Vec<Frame>, FxHashSet<usize>) {
        let scores = self.network.read(&page.text.frames, |frame, portraits| portray(page, frame, portraits));
        let (mut frames, mut doubtful) = (Vec::new(), FxHashSet::default());
        for (frame, score) in page.text.frames.iter().zip(scores) {
            // Names such as "the Olympics" are too rare for this network to learn, so the analyser's word stands.
            let word = &page.text.words[frame.word];
            let probability =
                if word.pos == Pos::Propn { word.eventive.max(self.settings.least) } else { sigmoid(score) };
            // The verb of a clause tells at least a state, as "seems" and "includes" do.
            let is_clause = word.pos == Pos::Verb && page.text.child(frame.word, "nsubj").is_some();
            if probability >= self.settings.least || is_clause {
                frames.push(frame.clone());
                doubtful.extend((probability < self.settings.sure).then_some(frame.word));
            }
        }
        frames.extend(missed_names(page.text, &frames));
        frames.sort_by_key(|frame| frame.word);
        (frames, doubtful)
    }
}

fn missed_names(text: &Analysis, events: &[Frame]) -> Vec<Frame> {
    let words = events.iter().map(|frame| &text.words[frame.word]);
    let names: FxHashSet<_> =
        words.filter(|word| word.pos == Pos::Propn && word.eventive > 0.6).map(|word| word.lemma_key).collect();
    let is_missed = |&at: &usize| {
        let word = &text.words[at];
        word.pos == Pos::Propn
            && word.relation != "flat"
            && !word.is_dateline
            && names.contains(&word.lemma_key)
            && text.frame_at(at).is_none()
    };
    let missed = (0..text.words.len()).filter(is_missed);
    missed.map(|word| Frame { word, sense: None, in_propbank: false, arguments: Vec::new() }).collect()
}
