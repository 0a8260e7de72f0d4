//! What the templates show of reports, or of a check.

use serde::Serialize;

use super::prose::{Passage, passages};
use crate::digest::{Claim, Digest, Figures, Section, claims, disputes};

/// A list that is not ranked shows this many items until it is opened.
const OTHER_ITEMS: usize = 8;
/// The words on each side of a figure that its cell shows.
const WORDS_BY_A_FIGURE: usize = 6;

#[derive(Serialize)]
pub struct PairSection {
    lists: Vec<Section>,
    figures: Figures,
    /// Only three or more texts have them.
    claims: Vec<Claim>,
    /// For each text.
    prose: Vec<Vec<Passage>>,
    /// About how many lines the longest text takes in its pane, so that short texts get short panes.
    lines: usize,
}

impl PairSection {
    pub fn new(digest: &Digest<'_>, mut lists: Vec<Section>, mut figures: Figures) -> Self {
        let is_pair = digest.texts.len() == 2;
        for list in &mut lists {
            list.shown = list.topic.most(digest.texts.len()).unwrap_or(list.shown.min(OTHER_ITEMS));
        }
        figures.rows.iter_mut().flat_map(|row| &mut row.quotes).for_each(|quote| quote.narrow(WORDS_BY_A_FIGURE));
        let disputes = disputes(digest);
        let prose: Vec<_> = (0..digest.texts.len()).map(|text| passages(digest, text, &disputes)).collect();
        let lines = digest
            .texts
            .iter()
            .zip(&prose)
            .map(|(text, own)| text.len() / 40 + own.len().max(text.side.blocks.len()))
            .max()
            .unwrap_or(0);
        Self { lists, figures, claims: if is_pair { Vec::new() } else { claims(digest) }, prose, lines }
    }
}
