//! Which of the analyser's predicates name events or states. It marks all that PropBank would, which takes in titles,
//! things and parts of compounds: "attorney", "government", "credit card".

use compact_str::format_compact;
use predalign_nn::kernels::sigmoid;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::portraits::{Page, PortraitNetwork, Portraits, holding};
use crate::analysis::{Analysis, Frame, Kind, Pos};
use crate::error::Result;
use crate::lexicon::{WordClass, file};
use crate::models::{File, ModelFolder};
use crate::text::among;

#[derive(Deserialize)]
struct Settings {
    /// The probability that a predicate needs to be kept, and to be an event even if nothing is linked to it.
    least: f32,
    sure: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// It is an event only if the other text has one like it.
    MaybeNoEvent,
    NoEvent,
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

    /// The frames that may name events, and the doubts about their words. With `keeps_things`, so are those that PropBank
    /// would mark. A name that is an event in one place of the text is one in the others too.
    pub(super) fn events(&self, page: Page<'_>, keeps_things: bool) -> (Vec<Frame>, FxHashMap<usize, Doubt>) {
        let scores = self.network.read(&page.text.frames, |frame, portraits| portray(page, frame, portraits));
        let (mut frames, mut doubts) = (Vec::new(), FxHashMap::default());
        for (frame, score) in page.text.frames.iter().zip(scores) {
            // Names such as "the Olympics" are too rare for this network to learn, so the analyser's word stands.
            let word = &page.text.words[frame.word];
            let probability =
                if word.pos == Pos::Propn { word.eventive.max(self.settings.least) } else { sigmoid(score) };
            // The verb of a clause tells at least a state, as "seems" and "includes" do.
            let is_clause = word.pos == Pos::Verb && page.text.child(frame.word, "nsubj").is_some();
            if probability >= self.settings.least || is_clause {
                frames.push(frame.clone());
                doubts.extend((probability < self.settings.sure).then_some((frame.word, Doubt::MaybeNoEvent)));
            } else if keeps_things && frame.in_propbank && !matches!(word.base_relation(), "compound" | "amod") {
                frames.push(frame.clone());
                doubts.insert(frame.word, Doubt::NoEvent);
            }
        }
        frames.extend(missed_names(page.text, &frames));
        frames.retain(|frame| !is_inside_name(page, frame.word));
        frames.sort_by_key(|frame| frame.word);
        (frames, doubts)
    }
}

/// Whether a word only modifies the noun of a name, as in "the Recovery Act" and "the Office of Naval Research".
/// "Hurricane Ida" has no such noun. Capitals show a name better than tags do, unless it is in a headline.
fn is_inside_name(page: Page<'_>, at: usize) -> bool {
    let text = page.text;
    let has_capital = |word: usize| text.form(word).starts_with(char::is_uppercase);
    let is_part = |&word: &usize| {
        let has_preposition = text.case_of(word).is_some_and(|case| among(case, "of for on"));
        let relation = text.words[word].base_relation();
        has_capital(word) && (matches!(relation, "compound" | "amod") || relation == "nmod" && has_preposition)
    };
    let upward = std::iter::successors(Some(at), |word| text.words[*word].head.filter(|_| is_part(word)));
    let mut heads = upward.skip(1).take_while(|&head| has_capital(head) && head > text.sentence_of(at).start);
    let is_thing = |head: usize| page.noun_file(head).is_some_and(|own| own != file::PERSON);
    let is_lower = |word: usize| text.words[word].is_content() && text.form(word).starts_with(char::is_lowercase);
    text.words[at].pos != Pos::Verb && heads.any(is_thing) && text.sentence_of(at).any(is_lower)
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
