//! Finds the passages that two texts have word for word, and in the same context.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::text::is_invisible;

/// What two passages must share to be twins.
#[derive(Default)]
pub(super) struct Wording {
    /// Its lead-ins, and its own words.
    said: String,
    /// Empty if it stands under no heading but the text's title.
    headings: String,
}

/// Less what is only typography: spacing, the kinds of quotation mark and of dash, and a last full stop.
pub(super) fn plain(text: &str) -> String {
    let mut found = String::with_capacity(text.len());
    for written in text.chars().filter(|&c| c.is_ascii() || !is_invisible(c)) {
        match written {
            '\'' | '`' | '‘' | '’' => found.push('\''),
            '"' | '“' | '”' | '«' | '»' | '„' => found.push('"'),
            '-' | '‐' | '‑' | '−' | '–' | '—' => found.push('-'),
            _ if written.is_whitespace() => found.extend((!found.ends_with(' ')).then_some(' ')),
            _ => found.push(written),
        }
    }
    let found = found.trim();
    found.strip_suffix('.').unwrap_or(found).to_owned()
}

impl Wording {
    pub fn new(said: &str, headings: &str) -> Self {
        Self { said: plain(said), headings: plain(headings) }
    }
}

/// A text's passages, by what they say and then by their headings.
#[derive(Default)]
pub(super) struct Twins(FxHashMap<String, BTreeMap<String, usize>>);

impl Twins {
    pub fn add(&mut self, wording: &Wording, passage: usize) {
        self.0.entry(wording.said.clone()).or_default().entry(wording.headings.clone()).or_insert(passage);
    }

    /// A passage with no heading may be the twin of one under any.
    pub fn find(&self, wording: &Wording) -> Option<usize> {
        let by_headings = self.0.get(&wording.said)?;
        if wording.headings.is_empty() {
            return by_headings.values().next().copied();
        }
        by_headings.get(&wording.headings).or_else(|| by_headings.get("")).copied()
    }

    /// Whether some passage says the same, under whatever heading.
    pub fn says(&self, wording: &Wording) -> bool {
        self.0.contains_key(&wording.said)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_typography_is_no_part_of_the_wording() {
        assert_eq!(plain("The “fee” isn’t re\u{200b}fundable."), plain("The \"fee\" isn't  refundable"));
        for (one, other) in [
            ("-3 degrees", "3 degrees"),
            ("1.5 kg", "15 kg"),
            ("Paid?", "Paid."),
            ("5 mW", "5 MW"),
            ("Pay, not cancel", "Pay not, cancel"),
            ("within [30] days", "within [60] days"),
            ("40 m²", "40 m³"),
        ] {
            assert_ne!(plain(one), plain(other));
        }
    }

    #[test]
    fn a_passage_under_another_heading_is_no_twin() {
        let mut twins = Twins::default();
        twins.add(&Wording::new("Refunds are paid.", "Basic plan"), 3);
        let found =
            ["Basic plan", "", "Pro plan"].map(|heading| twins.find(&Wording::new("Refunds are paid", heading)));
        assert_eq!(found, [Some(3), Some(3), None]);
    }
}
