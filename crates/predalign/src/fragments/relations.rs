//! How two phrases stand to each other, by boosted trees.

use predalign_nn::Forest;
use rustc_hash::FxHashMap;

use super::candidates::Candidate;
use super::cut::Runs;
use super::expressions::Expressions;
use super::kinship::{self, kinship_features};
use super::phrases::Phrase;
use super::rewording::{self, Rewording, rewording_features};
use super::second_opinion::{shift, shifted};
use super::stretches::{self, Leftovers, stretch_features};
use super::ties::{self, Tie};
use crate::alignment::{Edge, Resources};
use crate::annotation::Text;
use crate::error::Result;
use crate::lexicon::Lexicon;
use crate::models::{File, ModelFolder};
use crate::reader::{Reader, Scratch};
use crate::records::{Both, Relation, Which};

/// The columns of a row.
pub(crate) fn feature_names() -> Vec<&'static str> {
    [rewording::FEATURES, kinship::FEATURES, stretches::FEATURES].concat()
}

/// What is measured of two phrases.
pub(crate) struct Row {
    /// The side whose phrase the features take first.
    pub first: Which,
    /// Whether an exact comparison rules out that either follows from the other.
    clashes: bool,
    has_other_values: bool,
    /// How surely their words are tied.
    fit: f32,
    pub features: Vec<f32>,
}

/// Two corresponding sentences with their word alignment, which describe any two of their phrases.
pub(super) struct Sentences<'a> {
    texts: Both<&'a Text>,
    lexicon: &'a Lexicon,
    pub ties: Vec<Tie>,
    /// Every scored pair of words.
    edges: Vec<Edge>,
    leftovers: Leftovers,
    /// The features of the pairs of words that were asked for, by the side that came first.
    kinships: FxHashMap<(Which, Both<usize>), Vec<f32>>,
}

impl<'a> Sentences<'a> {
    pub fn new(texts: Both<&'a Text>, runs: &Runs, links: &[Edge], resources: &'a Resources) -> Self {
        let (ties, mut edges) = ties::ties(texts, runs, links, resources);
        edges.extend(ties.iter().map(|tie| tie.edge));
        let leftovers = Leftovers::new(texts, runs, &edges);
        Self { texts, lexicon: &resources.lexicon, ties, edges, leftovers, kinships: FxHashMap::default() }
    }

    /// The side whose phrase has more words of meaning, or else more letters. Rows take it first, so that the trees
    /// need not learn each relation from both sides.
    fn longer(&self, phrases: Both<&Phrase>) -> Which {
        let sizes = Both::each(|side| {
            let (text, words) = (self.texts[side], &phrases[side].words);
            let spelled = text.extent(words).of(&text.text);
            (words.clone().filter(|&at| text.carries_meaning(at)).count(), spelled.len(), spelled)
        });
        if sizes.a >= sizes.b { Which::A } else { Which::B }
    }

    pub fn row(&mut self, phrases: Both<&Phrase>) -> Row {
        let (first, lexicon, mut row) = (self.longer(phrases), self.lexicon, Vec::new());
        let runs = phrases.map(|phrase| phrase.words.clone());
        let inside = self.ties.iter().filter(|tie| runs.a.contains(&tie.edge.a) && runs.b.contains(&tie.edge.b));
        let turned =
            |tie: &Tie| Tie { edge: Edge { a: tie.edge[first], b: tie.edge[first.other()], ..tie.edge }, ..*tie };
        let texts = Both::seen_from(first, self.texts.a, self.texts.b);
        let rewording =
            Rewording::new(texts, Both::seen_from(first, phrases.a, phrases.b), inside.map(turned).collect(), lexicon);
        rewording_features(&rewording, lexicon, &mut row);
        match rewording.changes.first() {
            Some(change) => row.extend_from_slice(self.kinships.entry((first, change.at)).or_insert_with(|| {
                let mut own = Vec::new();
                kinship_features(texts, change.at, lexicon, &mut own);
                own
            })),
            None => row.extend(kinship::FEATURES.iter().map(|_| f32::NAN)),
        }
        stretch_features(self.texts, &runs, &self.edges, &self.leftovers, lexicon, &mut row);
        let has_other_values = rewording.has_other_values();
        Row { first, clashes: rewording.clashes, has_other_values, fit: rewording.fit(), features: row }
    }
}

pub(super) struct Judgement {
    pub relation: Relation,
    pub score: f32,
    /// How surely the words of the two phrases answer to each other.
    pub fit: f32,
}

struct Thresholds {
    /// A paraphrase needs both.
    aligned: f32,
    same: f32,
    /// An entailment needs the first. From the second on, it outweighs a paraphrase.
    entails: f32,
    surely_entails: f32,
}

pub(crate) struct PhraseModel {
    pub(super) expressions: Expressions,
    /// Whether either phrase stands for all of the other in these sentences.
    aligned: Forest,
    /// Whether they mean the same by themselves.
    same: Forest,
    /// Whether only the longer phrase entails the other, and whether only the shorter does.
    longer_entails: Forest,
    shorter_entails: Forest,
    least: Thresholds,
}

impl PhraseModel {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let (store, names) = (folder.open(File::Phrases)?, feature_names());
        let forest = |name: &str| Forest::load(&store, name, &names);
        let least = store.sized::<f32>("thresholds", 4)?;
        Ok(Self {
            expressions: Expressions(store.strings("expressions")?),
            aligned: forest("aligned")?,
            same: forest("same")?,
            longer_entails: forest("longer_entails")?,
            shorter_entails: forest("shorter_entails")?,
            least: Thresholds { aligned: least[0], same: least[1], entails: least[2], surely_entails: least[3] },
        })
    }

    pub(super) fn judge(
        &self,
        sentences: &mut Sentences<'_>,
        candidates: &[Candidate],
        reader: Option<&Reader>,
    ) -> Vec<Judgement> {
        let rows = Vec::from_iter(candidates.iter().map(|candidate| sentences.row(candidate.phrases.as_ref())));
        let values = Vec::from_iter(rows.iter().flat_map(|row| &row.features).copied());
        let [mut aligned, mut same, longer, shorter] =
            [&self.aligned, &self.same, &self.longer_entails, &self.shorter_entails]
                .map(|it| it.probabilities(&values));
        if let Some(reader) = reader {
            let mut scratch = Scratch::default();
            for (at, candidate) in candidates.iter().enumerate().filter(|&(at, _)| !rows[at].clashes) {
                let by = shift(sentences.texts, &candidate.words(), aligned[at], reader, &mut scratch);
                (aligned[at], same[at]) = (shifted(aligned[at], by), shifted(same[at], by));
            }
        }
        let judgement = |(at, row): (usize, &Row)| {
            let is_paraphrase = !row.has_other_values
                && aligned[at] >= self.least.aligned
                && same[at] >= self.least.same
                && longer[at].max(shorter[at]) < self.least.surely_entails;
            let (relation, score, fit) = match Both::seen_from(row.first, longer[at], shorter[at]) {
                _ if row.clashes => (Relation::Related, row.fit, row.fit),
                _ if is_paraphrase => (Relation::Paraphrase, (aligned[at] * same[at]).sqrt(), aligned[at]),
                Both { a, b } if a >= b.max(self.least.entails) => (Relation::Containment, a, row.fit),
                Both { b, .. } if b >= self.least.entails => (Relation::BackwardsContainment, b, row.fit),
                _ => (Relation::Related, row.fit, row.fit),
            };
            Judgement { relation, score, fit }
        };
        rows.iter().enumerate().map(judgement).collect()
    }
}
