//! The names of the methods.

use crate::named;

named! {
    /// How predicates are aligned.
    pub enum Method {
        /// Every pair with one lemma: LemmaId in Roth and Frank (2012).
        Lemma = "lemma",
        /// One to one, the most similar first: Greedy in that paper.
        Greedy = "greedy",
        /// Statistical word alignment of similar sentences: WordAlign in that paper.
        WordAlign = "word-align",
        /// Recursive minimum cuts: Full in that paper.
        Mincut = "mincut",
        /// Mutual best meaning vectors.
        Nearest = "nearest",
        /// A learned probability, over groups of mentions.
        #[default]
        Learned = "learned",
    }
}

named! {
    /// How paraphrase fragments are extracted.
    pub enum FragmentMethod {
        /// Contiguous spans of statistically aligned words: the Giza baseline of Regneri, Wang and Pinkal (2014).
        Giza = "giza",
        /// Verb phrases that share words: that paper's VP baseline.
        Vp = "vp",
        /// PaRole, that paper's method, with anchors of one lemma.
        Parole = "parole",
        /// PaRole with WordNet, which adds the pairs that matching dependency triples anchor.
        ParoleWn = "parole-wn",
        /// Well-formed phrases cut from a word alignment, each pair with its relation.
        #[default]
        Aligned = "aligned",
    }
}
