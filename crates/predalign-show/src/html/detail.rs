//! What the page shows only on request: evidence, links, participants and fragments. `scripts/detail.js` has the same
//! shapes.

use std::collections::BTreeMap;

use predalign::{Both, ConflictKind, Explanation, Fragment, Relation, Share, Verdict, Which};
use serde::Serialize;

use crate::digest::wording::differences;
use crate::digest::{
    ConflictGroup, Digest, Entry, Events, Mode, Place, RoleRow, Status, disputes, rows_by_name, rows_of_link, telling,
};

/// How a sentence stands to one other text.
#[derive(Default, Serialize)]
struct Against {
    text: usize,
    verdict: Option<Verdict>,
    support: Option<Share>,
    /// What differs, in plain words.
    differs: Option<String>,
    /// That text's sentences, the best first. Without a verdict, they are those that cite it or share its events.
    evidence: Vec<usize>,
}

#[derive(Serialize)]
struct Word {
    text: String,
    sentence: usize,
    event: Option<usize>,
    telling: String,
    roles: Vec<RoleRow>,
}

#[derive(Serialize)]
struct TextDetail {
    label: String,
    /// For each sentence.
    against: Vec<Vec<Against>>,
    words: Vec<Word>,
}

#[derive(Serialize)]
struct WordPlace {
    text: usize,
    word: usize,
}

/// Two words that are linked, in conflict, or both.
#[derive(Serialize)]
struct Tie {
    ends: [WordPlace; 2],
    score: Option<f64>,
    differs: Option<String>,
    roles: Vec<RoleRow>,
    explanation: Option<Explanation>,
}

#[derive(Serialize)]
struct EventDetail {
    status: Status,
    score: Option<f64>,
    /// The word that stands for it in each text that tells it.
    leads: Vec<WordPlace>,
}

#[derive(Serialize)]
struct Phrases {
    sentences: [Option<usize>; 2],
    texts: [String; 2],
    relation: Option<Relation>,
}

#[derive(Serialize)]
pub struct Detail {
    mode: Mode,
    texts: Vec<TextDetail>,
    ties: Vec<Tie>,
    events: Vec<EventDetail>,
    support: Option<String>,
    fragments: Vec<Phrases>,
}

/// For each sentence, and each other text that has to do with it.
#[derive(Default)]
struct Relations(BTreeMap<Place, BTreeMap<usize, Against>>);

impl Relations {
    fn entry(&mut self, place: Place, text: usize) -> &mut Against {
        self.0.entry(place).or_default().entry(text).or_insert_with(|| Against { text, ..Against::default() })
    }

    fn cite(&mut self, place: Place, other: Place) {
        let evidence = &mut self.entry(place, other.text).evidence;
        evidence.extend((!evidence.contains(&other.sentence)).then_some(other.sentence));
    }

    fn add_dispute(&mut self, dispute: &ConflictGroup) {
        let kinds: Vec<_> = dispute.kinds.iter().copied().collect();
        for &place in dispute.sentences.keys() {
            for &other in dispute.sentences.keys().filter(|other| other.text != place.text) {
                self.cite(place, other);
                self.entry(place, other.text).differs.get_or_insert_with(|| differences(&kinds));
            }
        }
    }

    fn add_judgements(&mut self, digest: &Digest<'_>, place: Place) {
        for judgement in &digest.standing(place).judgements {
            let against = self.entry(place, judgement.by);
            (against.verdict, against.support) = (Some(judgement.verdict), judgement.sentence.support);
            // Among several texts, two that agree can be in one dispute with a third.
            against.differs.take_if(|_| digest.texts.len() > 2 && judgement.verdict != Verdict::Conflict);
            for evidence in digest.evidence(judgement) {
                self.cite(place, evidence);
                if digest.mode == Mode::Check && judgement.verdict != Verdict::Unsupported {
                    self.cite(evidence, place);
                }
            }
        }
    }

    fn of(digest: &Digest<'_>) -> Self {
        let mut relations = Self::default();
        disputes(digest).iter().for_each(|dispute| relations.add_dispute(dispute));
        digest.places().for_each(|place| relations.add_judgements(digest, place));
        for pair in digest.pairs.iter().filter(|_| digest.mode == Mode::Unjudged) {
            let place =
                |text: usize, word: usize| Place { text, sentence: digest.texts[text].side.predicates[word].sentence };
            for link in pair.links {
                let (a, b) = (place(pair.texts.a, link.a), place(pair.texts.b, link.b));
                relations.cite(a, b);
                relations.cite(b, a);
            }
        }
        relations
    }
}

fn ties(digest: &Digest<'_>) -> Vec<Tie> {
    let mut ties = Vec::new();
    for pair in &digest.pairs {
        let mut kinds = BTreeMap::<Both<usize>, Vec<ConflictKind>>::new();
        pair.conflicts
            .iter()
            .for_each(|conflict| kinds.entry(Both::new(conflict.a, conflict.b)).or_default().push(conflict.kind));
        let ends = |words: Both<usize>| {
            [Which::A, Which::B].map(|which| WordPlace { text: pair.texts[which], word: words[which] })
        };
        let predicates =
            |words: Both<usize>| Both::each(|which| &digest.texts[pair.texts[which]].side.predicates[words[which]]);
        for link in pair.links {
            let words = Both::new(link.a, link.b);
            ties.push(Tie {
                ends: ends(words),
                score: Some(link.score),
                differs: kinds.remove(&words).map(|kinds| differences(&kinds)),
                roles: rows_of_link(link, predicates(words)),
                explanation: link.explanation.clone(),
            });
        }
        for (words, kinds) in kinds {
            let roles = rows_by_name(&[Some(predicates(words).a), Some(predicates(words).b)]);
            ties.push(Tie {
                ends: ends(words),
                score: None,
                differs: Some(differences(&kinds)),
                roles,
                explanation: None,
            });
        }
    }
    ties
}

fn words(digest: &Digest<'_>, text: usize, events: &Events) -> Vec<Word> {
    let word = |predicate: &predalign::Predicate| Word {
        text: predicate.text.clone(),
        sentence: predicate.sentence,
        event: None,
        telling: telling(predicate),
        roles: rows_by_name(&[Some(predicate)]),
    };
    let mut words: Vec<_> = digest.texts[text].side.predicates.iter().map(word).collect();
    for (event, entry) in events.entries.iter().enumerate() {
        entry.told[text].mentions.iter().for_each(|&at| words[at].event = Some(event));
    }
    words
}

fn event(entry: &Entry) -> EventDetail {
    let leads = entry.told.iter().enumerate().filter_map(|(text, told)| Some(WordPlace { text, word: told.lead? }));
    EventDetail { status: entry.status, score: entry.score, leads: leads.collect() }
}

pub fn of(digest: &Digest<'_>, fragments: &[Fragment]) -> Detail {
    let (events, Relations(mut relations)) = (Events::of(digest), Relations::of(digest));
    let texts = digest.texts.iter().enumerate().map(|(at, text)| {
        let against = (0..text.side.sentences.len()).map(|sentence| {
            relations.remove(&Place { text: at, sentence }).unwrap_or_default().into_values().collect()
        });
        TextDetail { label: text.label.clone(), against: against.collect(), words: words(digest, at, &events) }
    });
    let phrases = |fragment: &Fragment| Phrases {
        sentences: [digest.texts[0].sentence_at(fragment.a.start), digest.texts[1].sentence_at(fragment.b.start)],
        texts: [fragment.a.text.clone(), fragment.b.text.clone()],
        relation: fragment.relation,
    };
    Detail {
        mode: digest.mode,
        texts: texts.collect(),
        ties: ties(digest),
        events: events.entries.iter().map(event).collect(),
        support: Events::support(digest),
        fragments: fragments.iter().map(phrases).collect(),
    }
}
