//! A word of a passage that stands where the evidence has another, as "closed" may for "frozen".

use super::case::Case;

#[derive(Clone, Copy)]
pub(super) struct Substitute {
    pub word: usize,
    /// How far the two words fill one slot.
    pub slot: f32,
    /// How far apart their lemmas are in meaning. It is 0 where the lexicon has the one for the other.
    pub distance: f32,
}

pub(super) fn substitutes<'a>(case: &'a Case<'_>) -> impl Iterator<Item = Substitute> + 'a {
    let (here, there, lexicon) = (case.view.here, case.view.there, case.view.lexicon);
    case.own.words.clone().filter(|&at| here.terms[at].is_content && !case.word(at).is_held).filter_map(move |word| {
        let rival = case.word(word).rival.filter(|rival| there.terms[rival.word].is_content)?;
        let (ours, theirs) = (here.terms[word].entry, there.terms[rival.word].entry);
        let is_wider = here.words[word].pos.class().is_some_and(|class| lexicon.is_kind_of(theirs, ours, class));
        let is_same = is_wider || lexicon.synonyms(ours, theirs);
        let distance = if is_same { 0.0 } else { 1.0 - lexicon.vector(ours).dot(lexicon.vector(theirs)) };
        Some(Substitute { word, slot: rival.slot, distance })
    })
}
