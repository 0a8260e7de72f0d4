//! Pairs of phrases that say the same thing. A method is one file that turns two corresponding sentences into cuts.

mod aligned;
mod giza;
mod parole;
mod patterns;
mod phrases;
mod relations;
mod ties;
mod vp;
mod word_relations;

use std::ops::Range;

pub(crate) use self::aligned::phrase_rows;
use crate::alignment::{Edge, Resources, sentence_pairs};
use crate::discourse::Text;
use crate::names::named;
use crate::records::{Pattern, Relation};

named! {
    /// How paraphrase fragments are extracted.
    pub enum FragmentMethod {
        /// Contiguous spans of statistically aligned words: the Giza baseline of Regneri, Wang and Pinkal (2014).
        Giza = "giza",
        /// Verb phrases that share words: that paper's VP baseline.
        Vp = "vp",
        /// PaRole, that paper's method, with anchors of one lemma.
        Parole = "parole",
        /// PaRole with WordNet, which adds anchors from matching dependency triples.
        ParoleWn = "parole-wn",
        /// Well-formed phrases cut from a word alignment, each pair with its relation.
        #[default]
        Aligned = "aligned",
    }
}

impl FragmentMethod {
    pub(crate) fn needs_word_links(self) -> bool {
        matches!(self, Self::Giza | Self::Vp)
    }
}

/// Two runs of words.
pub(crate) type Runs = [Range<usize>; 2];

/// A pair of fragments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    pub words: Runs,
    pub relation: Option<Relation>,
    pub score: f32,
    pub pattern: Option<Pattern>,
}

impl Cut {
    pub fn is_reworded(&self, texts: [&Text; 2]) -> bool {
        let [ours, theirs] = [0, 1]
            .map(|side| self.words[side].clone().filter(|&at| texts[side].carries_meaning(at)).collect::<Vec<_>>());
        let letters = |side: usize, words: &[usize]| {
            words
                .iter()
                .flat_map(|&at| texts[side].form(at).chars())
                .filter(|c| c.is_alphanumeric())
                .flat_map(char::to_lowercase)
                .collect::<String>()
        };
        let is_same = |(&x, &y): (&usize, &usize)| {
            texts[0].terms[x].key == texts[1].terms[y].key || texts[0].form(x).eq_ignore_ascii_case(texts[1].form(y))
        };
        !(ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_same))
            && letters(0, &ours) != letters(1, &theirs)
    }

    /// A cut by one of the paper's methods, scored by the share of its words that are matched across.
    fn plain(words: Runs, matched: &[(usize, usize)]) -> Self {
        let inside = || matched.iter().filter(|(a, b)| words[0].contains(a) && words[1].contains(b));
        let count = words[0].clone().filter(|&a| inside().any(|link| link.0 == a)).count()
            + words[1].clone().filter(|&b| inside().any(|link| link.1 == b)).count();
        Self { score: count as f32 / (words[0].len() + words[1].len()) as f32, words, relation: None, pattern: None }
    }
}

/// What to do, as far as fragments go.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub method: FragmentMethod,
    pub keep_identical: bool,
    pub patterns: bool,
    pub explain: bool,
    pub min_score: Option<f32>,
}

/// `links` are the predicate links that `aligned` needs, and `word_links` the word alignment that the baselines need.
pub(crate) fn extract(
    texts: [&Text; 2],
    links: &[Edge],
    word_links: &[(usize, usize)],
    settings: &Settings,
    resources: &Resources,
) -> (Vec<Cut>, Vec<String>) {
    let (mut cuts, mut steps) = (Vec::new(), Vec::new());
    let sentences = if settings.method == FragmentMethod::Aligned {
        aligned::sentences(texts, links)
    } else {
        sentence_pairs::find(texts[0], texts[1])
    };
    for runs in sentences {
        let word_links: Vec<_> =
            word_links.iter().filter(|(a, b)| runs[0].contains(a) && runs[1].contains(b)).copied().collect();
        let wordnet = (settings.method == FragmentMethod::ParoleWn).then_some(&resources.lexicon);
        cuts.extend(match settings.method {
            FragmentMethod::Giza => giza::cuts(texts, &word_links),
            FragmentMethod::Vp => vp::cuts(texts, &runs, &word_links),
            FragmentMethod::Parole | FragmentMethod::ParoleWn => {
                parole::cuts(texts, &runs, wordnet, settings.explain.then_some(&mut steps))
            }
            FragmentMethod::Aligned => aligned::cuts(texts, &runs, links, settings, resources),
        });
    }
    cuts.retain(|cut| settings.min_score.is_none_or(|least| cut.score >= least));
    cuts.sort_by_key(|cut| cut.words.clone().map(|run| (run.start, run.end)));
    cuts.dedup_by(|x, y| x.words == y.words);
    (cuts, steps)
}

#[cfg(test)]
fn spelled(texts: [&Text; 2], cuts: &[Cut]) -> Vec<[String; 2]> {
    cuts.iter()
        .map(|cut| [0, 1].map(|side| texts[side].extent(&cut.words[side]).of(&texts[side].text).to_owned()))
        .collect()
}
