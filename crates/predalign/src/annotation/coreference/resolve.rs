//! From a text to its entities, one mention at a time.

use super::chains::Chains;
use super::features::{Scene, pair_features};
use super::mentions::{self, Form, Mention};
use super::ranker::{Candidate, Ranker, RankerScratch};
use super::speakers::Speakers;
use crate::annotation::entities::{Entities, Member, Naming};
use crate::annotation::portraits::{Page, Portraits};

/// `watch` is shown the candidates of each mention that is ranked, with their features.
fn chains(
    page: Page<'_>,
    speakers: &Speakers,
    mentions: &[Mention],
    ranker: &Ranker,
    watch: &mut dyn FnMut(&[Candidate], &[f32]),
) -> Chains {
    let (ranked, rest) = mentions.split_at(mentions.partition_point(|mention| mention.form <= Form::Pronoun));
    let read = ranker.portraits.read(ranked, |mention, portraits| mention.portray(page, speakers, portraits));
    let mut scene = Scene { page, speakers, mentions, chains: Chains::new(page.text.words.len()) };
    let (mut features, mut scratch) = (Vec::new(), RankerScratch::default());
    for (at, mention) in ranked.iter().enumerate() {
        let ids = scene.chains.candidates(mention, speakers);
        features.clear();
        ids.iter().enumerate().for_each(|(rank, &id)| pair_features(&scene, mention, id, rank, &mut features));
        let candidate = |&id: &u32| Candidate {
            nearest: scene.nearest(id, mention),
            fullest: scene.chains.all[id as usize].fullest,
        };
        let candidates: Vec<_> = ids.iter().map(candidate).collect();
        watch(&candidates, &features);
        let chosen = ranker.choose((at, mention.form), &candidates, &features, &read, &mut scratch);
        scene.chains.add(mentions, chosen.map(|chosen| ids[chosen]), speakers);
    }
    for mention in rest {
        let noun = mentions::modified(page.text, mention.head).filter(|_| mention.form == Form::Relative);
        let joined = noun.and_then(|noun| scene.chains.at_word(noun));
        scene.chains.add(mentions, joined, speakers);
    }
    scene.chains
}

pub(crate) fn resolve(page: Page<'_>, ranker: &Ranker) -> Entities {
    let speakers = Speakers::new(page.text);
    let mentions = mentions::find(page, &speakers);
    let Chains { all, of_mention, of_word, by_word, .. } = chains(page, &speakers, &mentions, ranker, &mut |_, _| ());
    let member = |(at, (own, &entity)): (usize, (&Mention, &u32))| {
        let fullest = all[entity as usize].fullest;
        let other = &mentions[fullest];
        Member {
            naming: Naming { head: own.head, words: own.phrase.clone() },
            entity,
            referent: (fullest != at && other.form < Form::Pronoun).then_some(fullest as u32),
            has_fuller: own.form >= Form::Pronoun
                || own.form == Form::Name && own.own.names.len() < other.own.names.len(),
        }
    };
    let members = mentions.iter().zip(&of_mention).enumerate().map(member).collect();
    let mut heads = Vec::from_iter(mentions.iter().map(|mention| mention.head));
    heads.sort_unstable();
    heads.dedup();
    Entities { all: all.into_iter().map(|chain| chain.entity).collect(), members, of_word, mentions: heads, by_word }
}

/// All that the ranker saw and did in one text, for training. Each list has an entry for each ranked mention.
#[derive(Default)]
pub(crate) struct Trace {
    pub portraits: Portraits,
    /// A coordination is given here with its "and" for a head.
    pub places: Vec<Naming>,
    pub chains: Vec<u32>,
    pub candidates: Vec<Vec<Candidate>>,
    /// The features of all the candidates, end to end.
    pub features: Vec<f32>,
}

pub(crate) fn trace(page: Page<'_>, ranker: &Ranker) -> Trace {
    let (speakers, mut trace) = (Speakers::new(page.text), Trace::default());
    let mentions = mentions::find(page, &speakers);
    let mut watch = |candidates: &[Candidate], features: &[f32]| {
        trace.candidates.push(candidates.into());
        trace.features.extend_from_slice(features);
    };
    trace.chains = chains(page, &speakers, &mentions, ranker, &mut watch).of_mention;
    trace.chains.truncate(trace.candidates.len());
    for mention in &mentions[..trace.chains.len()] {
        mention.portray(page, &speakers, &mut trace.portraits);
        let head = if mention.form == Form::Coordination { mention.run.start } else { mention.head };
        trace.places.push(Naming { head, words: mention.phrase.clone() });
    }
    trace
}
