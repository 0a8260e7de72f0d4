//! What pairing keeps of an article: the words of its headline and lead, weighted by their rarity in the corpus.

use predalign::{Aligner, Document};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::settings::PairMethod;

/// Words are counted by a hash of this many bits, so that the counts take the same memory for any corpus.
const HASH_BITS: u32 = 22;
/// How many words of the text are its lead, and how many of those the encoder reads. Tuned on allsides-dev.
const LEAD_WORDS: usize = 120;
const ENCODED_WORDS: usize = 36;
/// A headline's word counts as this many of the lead's.
const HEADLINE_WEIGHT: u8 = 2;
const LABELS: &str = "opinion analysis editorial exclusive breaking watch video photos live update updated updates report review commentary column op-ed \
                      letters urgent lead corrected explainer factbox news just in developing listen podcast the latest";

pub(super) type Term = u32;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Card {
    /// Its place in the corpus, from 0, and where its document is shelved.
    pub number: u32,
    pub place: u64,
    pub day: Option<i32>,
    /// A hash of its outlet's name.
    pub source: Option<u64>,
    pub terms: Vec<(Term, u8)>,
    /// The headline and the first words, for the encoder.
    pub opening: String,
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A headline less its outlet's additions, such as "OPINION:" before it and "| Daily Post" after it.
pub(super) fn bare_headline<'a>(title: &'a str, source: Option<&str>) -> &'a str {
    let source = source.map(letters).unwrap_or_default();
    let is_source = |part: &str| {
        !source.is_empty()
            && letters(part).len() > 1
            && (source.contains(&letters(part)) || letters(part).contains(&source) && part.len() < 40)
    };
    let is_label = |part: &str| {
        let is_known = |word: &str| {
            LABELS.split_whitespace().any(|label| label.eq_ignore_ascii_case(word))
                || word.bytes().all(|byte| byte.is_ascii_digit())
        };
        part.split_whitespace().all(is_known) || is_source(part)
    };
    let mut title = title.trim();
    while let Some((prefix, rest)) = [":", "|", " - ", " – ", " — "]
        .iter()
        .filter_map(|mark| title.split_once(mark))
        .find(|(prefix, rest)| is_label(prefix) && rest.len() > prefix.len())
    {
        title = rest.trim_start().trim_start_matches(prefix.trim()).trim_start_matches([' ', ':']);
    }
    let is_name = |part: &str| {
        part.split_whitespace().count() <= 4
            && part.split_whitespace().all(|word| !word.starts_with(char::is_lowercase) || word.contains('.'))
    };
    let suffixed = |title: &'a str, mark: &str| {
        title
            .rsplit_once(mark)
            .filter(|(rest, suffix)| rest.len() > suffix.len() && (mark == "|" || is_label(suffix) || is_name(suffix)))
    };
    while let Some((rest, _)) = ["|", " - ", " – ", " — ", " :: "].iter().find_map(|mark| suffixed(title, mark)) {
        title = rest.trim_end();
    }
    title
}

/// A crude stem, which is enough to join "bans", "banned" and "ban".
fn term(word: &str) -> Term {
    let stem = ["ing", "ed", "es", "s", "e"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() > 2))
        .unwrap_or(word)
        .as_bytes();
    let is_doubled = stem.len() > 3 && stem[stem.len() - 1] == stem[stem.len() - 2] && !stem[0].is_ascii_digit();
    (xxh3_64(&stem[..stem.len() - usize::from(is_doubled)]) >> (64 - HASH_BITS)) as Term
}

/// The first words of a text that are not boilerplate.
fn lead<'a>(text: &'a str, aligner: &Aligner) -> Vec<&'a str> {
    let lines = text.lines().filter(|line| line.len() > 400 || !aligner.is_boilerplate(line));
    lines.flat_map(str::split_whitespace).take(LEAD_WORDS).collect()
}

impl Card {
    pub fn new(document: &Document, number: u32, place: u64, method: PairMethod, aligner: &Aligner) -> Self {
        let headline = document.title.as_deref().map_or("", |title| bare_headline(title, document.source.as_deref()));
        let lead = if method == PairMethod::Story { lead(&document.text, aligner) } else { Vec::new() };
        let mut counts = FxHashMap::<Term, u8>::default();
        for (text, weight) in [(headline, if lead.is_empty() { 1 } else { HEADLINE_WEIGHT }), (&lead.join(" "), 1)] {
            for word in predalign::lower_words(text) {
                let count = counts.entry(term(&word)).or_default();
                *count = count.saturating_add(weight);
            }
        }
        let mut terms: Vec<_> = counts.into_iter().collect();
        terms.sort_unstable();
        let first_words = lead.iter().take(ENCODED_WORDS).copied().collect::<Vec<_>>().join(" ");
        let opening = if method == PairMethod::Story {
            format!("{headline}\n\n{first_words}").chars().take(600).collect()
        } else {
            String::new()
        };
        Self {
            number,
            place,
            day: None,
            source: document.source.as_deref().map(|source| xxh3_64(letters(source).as_bytes())),
            terms,
            opening,
        }
    }
}

/// In how many articles each term is.
pub(super) struct Frequencies {
    counts: Vec<u32>,
    articles: u32,
}

impl Frequencies {
    pub fn new() -> Self {
        Self { counts: vec![0; 1 << HASH_BITS], articles: 0 }
    }

    pub fn add(&mut self, card: &Card) {
        self.articles += 1;
        card.terms.iter().for_each(|&(term, _)| self.counts[term as usize] += 1);
    }

    /// In a handful of articles the words of a shared story would look common, so the corpus counts as at least this large.
    fn idf(&self, term: Term) -> f32 {
        const LEAST_ARTICLES: u32 = 50;
        ((self.articles.max(LEAST_ARTICLES) + 1) as f32 / self.counts[term as usize].max(1) as f32).ln()
    }

    pub fn weigh(&self, card: Card) -> Weighed {
        let mut vector: Vec<(Term, f32)> =
            card.terms.iter().map(|&(term, count)| (term, (1.0 + f32::from(count).ln()) * self.idf(term))).collect();
        let length = vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        vector.iter_mut().for_each(|(_, weight)| *weight /= length);
        let mut keys: Vec<_> = vector.iter().filter(|(term, _)| self.counts[*term as usize] > 1).copied().collect();
        keys.sort_by(|x, y| y.1.total_cmp(&x.1));
        keys.truncate(Weighed::KEYS);
        Weighed { card, vector, keys, meaning: None }
    }
}

/// A card that is ready to be compared.
pub(super) struct Weighed {
    pub card: Card,
    vector: Vec<(Term, f32)>,
    /// Its heaviest terms that some other article has too. It is indexed and looked up by these.
    pub keys: Vec<(Term, f32)>,
    pub meaning: Option<Vec<f32>>,
}

impl Weighed {
    const KEYS: usize = 24;

    pub fn cosine(&self, other: &Weighed) -> f32 {
        let (mut a, mut b, mut sum) = (0, 0, 0.0);
        while let (Some(one), Some(two)) = (self.vector.get(a), other.vector.get(b)) {
            sum += if one.0 == two.0 { one.1 * two.1 } else { 0.0 };
            (a, b) = (a + usize::from(one.0 <= two.0), b + usize::from(two.0 <= one.0));
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlet_s_prefix_and_suffix_do_not_count() {
        for title in [
            "OPINION: Ferry fares must fall | Daily Post",
            "Ferry fares must fall - The Harbour Times",
            "Live updates: Ferry fares must fall",
            "Quay Radio: Ferry fares must fall",
        ] {
            assert_eq!(bare_headline(title, Some("Quay Radio")), "Ferry fares must fall");
        }
    }

    #[test]
    fn a_speaker_or_a_second_clause_stays() {
        for title in ["Calder: Ferry fares must fall", "Ferry fares fall again - and islanders cheer"] {
            assert_eq!(bare_headline(title, Some("Quay Radio")), title);
        }
    }
}
