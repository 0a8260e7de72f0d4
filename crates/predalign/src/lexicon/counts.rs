//! Corpus counts: inverse document frequencies, and PMI vectors over the most frequent context words.

use predalign_nn::{Array, Lists, StoreWriter, Strings};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::entries::{Lexicon, WordClass};
use crate::blocks::{Segments, Structured};
use crate::error::{Error, Result};
use crate::models::{File, ModelFolder};
use crate::text;

const FILE: &str = File::Counts.name();
/// Roth and Frank 2012, equation 5.
const CONTEXT_WORDS: usize = 2000;
/// Words on each side, within the sentence. The paper gives no size.
const WINDOW: usize = 5;
/// A rarer lemma gets no vector: its PMI would be noise.
const LEAST_USES: u64 = 5;
/// Past this many distinct words, the rarest are forgotten, so that memory does not grow with the corpus.
const MOST_WORDS: usize = 2_000_000;

#[derive(Deserialize, Serialize)]
struct Settings {
    documents: u64,
}

pub(crate) struct Counts {
    rarest: f32,
    words: Strings,
    idf: Array<f32>,
    lemmas: Strings,
    /// Pairs of bytes: the step to the next context word with positive PMI, and that PMI over the largest, in 255ths.
    contexts: Lists<u8>,
}

/// A lemma's PMI vector, with length one.
#[derive(Default)]
pub(crate) struct Contexts(Vec<(u16, f32)>);

impl Contexts {
    /// The cosines with many other vectors (equation 6).
    pub fn cosines<'a>(&self, others: impl Iterator<Item = &'a Contexts>) -> Vec<f32> {
        let mut dense = [0.0; CONTEXT_WORDS];
        self.0.iter().for_each(|&(at, value)| dense[usize::from(at)] = value);
        others.map(|other| other.0.iter().map(|&(at, value)| dense[usize::from(at)] * value).sum()).collect()
    }
}

impl Counts {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Counts)?;
        let words = store.strings("words")?;
        Ok(Self {
            rarest: (store.settings::<Settings>()?.documents as f32).ln(),
            idf: store.sized("idf", words.len())?,
            words,
            lemmas: store.strings("lemmas")?,
            contexts: store.lists("contexts")?,
        })
    }

    /// Equation 8, of a lower-case word. An unseen word counts as seen once.
    pub fn idf(&self, word: &str) -> f32 {
        self.words.find(word).map_or(self.rarest, |at| self.idf[at])
    }

    /// A lemma's vector, which is empty if the corpus had too few uses of it.
    pub fn contexts(&self, lemma: &str) -> Contexts {
        let pairs = self.lemmas.find(lemma).map_or(&[][..], |at| self.contexts.get(at)).as_chunks::<2>().0;
        let length = pairs.iter().map(|[_, value]| f32::from(*value).powi(2)).sum::<f32>().sqrt().max(1.0);
        let place = |at: &mut u16, &[step, value]: &[u8; 2]| {
            *at = at.saturating_add(u16::from(step));
            (usize::from(*at) < CONTEXT_WORDS).then_some((*at, f32::from(value) / length))
        };
        Contexts(pairs.iter().scan(0, place).collect())
    }
}

/// Counts a corpus in two passes, to make the file `counts.safetensors` of a model folder.
///
/// Give every text to [`count_words`](Self::count_words), then every text again to
/// [`count_contexts`](Self::count_contexts). No analysis is needed: a word counts toward each noun and verb that it
/// can be a form of.
pub struct CountsBuilder {
    lexicon: Lexicon,
    documents: u64,
    /// Each word's uses and documents.
    words: FxHashMap<String, (u64, u64)>,
    second_pass: Option<SecondPass>,
}

#[derive(Default)]
struct SecondPass {
    /// Each word's place among the context words, and its lemmas' rows.
    places: FxHashMap<String, (Option<usize>, Vec<usize>)>,
    lemmas: Vec<String>,
    together: Vec<u64>,
}

impl CountsBuilder {
    /// The name that the result must have in a model folder.
    pub const FILE_NAME: &str = FILE;

    /// A builder with nothing counted.
    pub fn new() -> Result<Self> {
        Ok(Self {
            lexicon: Lexicon::load(&ModelFolder::default())?,
            documents: 0,
            words: FxHashMap::default(),
            second_pass: None,
        })
    }

    /// The first pass: how often each word occurs, and in how many texts.
    pub fn count_words(&mut self, text: &str) {
        self.documents += 1;
        let mut seen = FxHashSet::default();
        for word in text::lower_words(text) {
            let is_first = !seen.contains(&word) && seen.insert(word.clone());
            let counts = self.words.entry(word).or_default();
            *counts = (counts.0 + 1, counts.1 + u64::from(is_first));
        }
        if self.words.len() > MOST_WORDS {
            let mut uses: Vec<u64> = self.words.values().map(|counts| counts.0).collect();
            let median = *uses.select_nth_unstable(MOST_WORDS / 2).1;
            self.words.retain(|_, counts| counts.0 > median);
        }
    }

    fn plan(&self) -> SecondPass {
        let mut words: Vec<_> = self.words.iter().map(|(word, counts)| (std::cmp::Reverse(counts.0), word)).collect();
        words.sort_unstable();
        let lemmas_of = |word: &str| {
            let mut found: Vec<_> = [WordClass::Verb, WordClass::Noun]
                .iter()
                .filter_map(|&class| self.lexicon.uninflected(word, class))
                .collect();
            found.push(word.to_owned());
            found.sort_unstable();
            found.dedup();
            found.retain(|lemma| {
                let entry = self.lexicon.entry(lemma);
                self.lexicon.knows(lemma, WordClass::Verb)
                    || self.lexicon.verb_of(entry).is_known()
                    || self.lexicon.event_share(entry) > 0.3
            });
            found
        };
        let words: Vec<_> = words.into_iter().map(|(uses, word)| (uses.0, word, lemmas_of(word))).collect();
        let mut uses = std::collections::BTreeMap::<&String, u64>::new();
        for (count, _, lemmas) in &words {
            lemmas.iter().for_each(|lemma| *uses.entry(lemma).or_default() += count);
        }
        let lemmas: Vec<String> =
            uses.into_iter().filter(|(_, uses)| *uses >= LEAST_USES).map(|(lemma, _)| lemma.clone()).collect();
        let places = words.iter().enumerate().map(|(rank, (_, word, own))| {
            let rows = own.iter().filter_map(|lemma| lemmas.binary_search(lemma).ok()).collect::<Vec<_>>();
            ((*word).clone(), ((rank < CONTEXT_WORDS).then_some(rank), rows))
        });
        let places = places.filter(|(_, (context, rows))| context.is_some() || !rows.is_empty()).collect();
        SecondPass { places, together: vec![0; lemmas.len() * CONTEXT_WORDS], lemmas }
    }

    /// The second pass: which context words stand near each noun and verb.
    pub fn count_contexts(&mut self, text: &str) {
        let mut pass = self.second_pass.take().unwrap_or_else(|| self.plan());
        let Segments { words, sentences } = Structured::found(text).segments(&|_| false);
        for sentence in sentences {
            let words =
                words[sentence].iter().map(|word| word.of(text)).filter(|word| word.contains(char::is_alphanumeric));
            let places: Vec<_> = words.map(|word| pass.places.get(&text::clean(word).to_lowercase())).collect();
            for (at, (_, rows)) in places.iter().enumerate().filter_map(|(at, place)| Some((at, (*place)?))) {
                let near = (at.saturating_sub(WINDOW)..places.len().min(at + WINDOW + 1)).filter(|&other| other != at);
                for context in near.filter_map(|other| places[other]?.0) {
                    rows.iter().for_each(|row| pass.together[row * CONTEXT_WORDS + context] += 1);
                }
            }
        }
        self.second_pass = Some(pass);
    }

    /// The bytes of the file.
    pub fn finish(self) -> Result<Vec<u8>> {
        let pass = self
            .second_pass
            .filter(|_| self.documents > 1)
            .ok_or_else(|| Error::Input("counts need at least two texts".into()))?;
        let mut words: Vec<_> = self.words.iter().filter(|(_, counts)| counts.1 > 1).collect();
        words.sort_unstable();
        let mut columns = vec![0; CONTEXT_WORDS];
        for row in pass.together.chunks(CONTEXT_WORDS) {
            columns.iter_mut().zip(row).for_each(|(sum, count)| *sum += count);
        }
        let mut writer = StoreWriter::default();
        writer.lists("words", words.iter().map(|(word, _)| word.as_bytes()));
        writer.array(
            "idf",
            &words.iter().map(|(_, counts)| (self.documents as f32 / counts.1 as f32).ln()).collect::<Vec<_>>(),
        );
        writer.lists("lemmas", pass.lemmas.iter().map(String::as_bytes));
        writer.lists("contexts", pass.together.chunks(CONTEXT_WORDS).map(|row| positive_pmi(row, &columns)));
        Ok(writer.finish(FILE, Settings { documents: self.documents })?)
    }
}

/// One row of positive log PMI, in the layout of [`Counts::contexts`].
fn positive_pmi(row: &[u64], columns: &[u64]) -> Vec<u8> {
    let ratio = columns.iter().sum::<u64>() as f64 / row.iter().sum::<u64>() as f64;
    let pmi: Vec<f64> =
        row.iter().zip(columns).map(|(&count, &column)| (count as f64 * ratio / column as f64).ln().max(0.0)).collect();
    let largest = pmi.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let (mut bytes, mut last) = (Vec::new(), 0);
    for (at, value) in pmi.iter().enumerate() {
        let value = (255.0 * value / largest).round() as u8;
        if value > 0 || at - last == 255 {
            bytes.extend([(at - last) as u8, value]);
            last = at;
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_built_from_a_corpus_load_from_a_folder() {
        let texts =
            ["Shoppers bought bread. ", "Shoppers purchase bread. ", "Rivers flooded the fields. ", "Rivers flood. "]
                .map(|text| text.repeat(5));
        let mut builder = CountsBuilder::new().unwrap();
        texts.iter().for_each(|text| builder.count_words(text));
        texts.iter().for_each(|text| builder.count_contexts(text));
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(FILE), builder.finish().unwrap()).unwrap();
        let counts = Counts::load(&ModelFolder::new(Some(folder.path())).unwrap()).unwrap();
        assert_eq!((counts.idf("bread"), counts.idf("unseen")), (2f32.ln(), 4f32.ln()));
        let cosines = counts.contexts("buy").cosines([counts.contexts("purchase"), counts.contexts("flood")].iter());
        assert!((cosines[0] - 1.0).abs() < 1e-5 && cosines[1] == 0.0, "{cosines:?}");
    }
}
