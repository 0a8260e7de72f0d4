//! From the lemma head's scores to a lemma.

use compact_str::{CompactString, format_compact};

use super::word::Pos;
use crate::lexicon::Lexicon;
use crate::text::is_invisible;

/// The endings that a lemma rule cuts and adds.
pub(super) struct Rules(Vec<(String, String)>);

impl Rules {
    pub fn new(rules: &[String]) -> Self {
        let parts =
            |rule: &String| rule.rsplit_once('>').map(|(cut, add)| (cut.into(), add.into())).unwrap_or_default();
        Self(rules.iter().map(parts).collect())
    }

    /// The best rule that fits the word. Where it makes a word that WordNet lacks, and WordNet knows better, WordNet wins.
    pub fn lemma(&self, form: &str, pos: Pos, tag: &str, scores: &[f32], lexicon: &Lexicon) -> CompactString {
        let visible: CompactString = form.chars().filter(|&c| !is_invisible(c)).collect();
        let form = if visible.is_empty() { form } else { &visible };
        let lower = CompactString::from_str_to_lowercase(form);
        let mut best = (f32::MIN, lower.as_str(), "");
        for ((cut, add), &score) in self.0.iter().zip(scores) {
            if score > best.0
                && let Some(stem) = lower.strip_suffix(cut.as_str())
                && stem.len() + add.len() > 0
            {
                best = (score, stem, add);
            }
        }
        let (_, stem, add) = best;
        let is_name = pos == Pos::Propn || (pos == Pos::Pron && form == "I");
        if let Some(stem) = form.get(..stem.len()).filter(|_| is_name && form.len() == lower.len()) {
            return format_compact!("{stem}{add}");
        }
        let lemma = format_compact!("{stem}{add}");
        let is_inflected = matches!(tag, "NNS" | "VBD" | "VBN" | "VBG" | "VBZ" | "JJR" | "JJS");
        match pos
            .class()
            .filter(|&class| pos != Pos::Aux && (is_inflected || lemma != lower) && !lexicon.knows(&lemma, class))
        {
            Some(class) => match lexicon.uninflected(&lower, class) {
                Some(known) => known.into(),
                None if lexicon.knows(&lower, class) => lower,
                None => lemma,
            },
            None => lemma,
        }
    }
}
