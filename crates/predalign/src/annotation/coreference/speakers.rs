//! Which quotation each word is in, and who speaks it.

use rustc_hash::FxHashMap;

use crate::analysis::{Analysis, Pos};
use crate::annotation::tellings::{quotations, speaker, subject_of_speech};

pub(super) struct Speakers {
    /// For each word, the number of its quotation.
    pub quotations: Vec<Option<usize>>,
    /// For each word, whether it is the subject of a verb of saying, outside any quotation.
    pub speaks: Vec<bool>,
    /// The head of each quotation's speaker.
    of_quotation: FxHashMap<usize, usize>,
}

impl Speakers {
    pub fn new(text: &Analysis) -> Self {
        let (quotations, mut speaks) = (quotations(text), vec![false; text.words.len()]);
        let mut of_quotation = FxHashMap::default();
        let mut of_sentence = vec![None; text.sentences.len()];
        for (at, word) in text.words.iter().enumerate() {
            let is_unquoted = |who: &usize| quotations[*who].is_none();
            if let Some(quotation) = quotations[at] {
                let is_wanted = !of_quotation.contains_key(&quotation) && matches!(word.pos, Pos::Verb | Pos::Aux);
                let who = is_wanted.then(|| speaker(text, at)).flatten().filter(is_unquoted);
                of_quotation.extend(who.map(|who| (quotation, who)));
            } else if word.pos == Pos::Verb
                && let Some(who) = subject_of_speech(text, at).filter(is_unquoted)
            {
                speaks[who] = true;
                of_sentence[word.sentence].get_or_insert(who);
            }
        }
        // Where the tree does not say, a quotation goes on from whoever spoke in its own sentence or the one before.
        let mut latest = None;
        for (sentence, words) in text.sentences.iter().enumerate() {
            let mut own = words.clone().filter_map(|at| quotations[at]).peekable();
            latest = of_sentence[sentence].or(latest.filter(|_| own.peek().is_some()));
            for quotation in own {
                latest = of_quotation.get(&quotation).copied().or(latest);
                of_quotation.extend(latest.map(|who| (quotation, who)));
            }
        }
        Self { quotations, speaks, of_quotation }
    }

    /// The head of the phrase that names who speaks a word, if it is quoted.
    pub fn of(&self, word: usize) -> Option<usize> {
        self.of_quotation.get(&self.quotations[word]?).copied()
    }
}
