//! What the user can choose about pairing.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PairMethod {
    /// TF-IDF cosine of headlines, as in Roth and Frank (2012), after Wubben et al. (2009).
    Headline,
    /// The headline and the lead, by their words and by their meaning.
    #[default]
    Story,
}

#[derive(Clone, Debug, Serialize)]
pub struct Settings {
    pub method: PairMethod,
    /// The least score; by default the method's own.
    pub threshold: Option<f32>,
    /// The most days between two articles.
    pub window: u16,
    /// The most pairs that one article is in.
    pub most_pairs: u8,
    pub same_source: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { method: PairMethod::default(), threshold: None, window: 2, most_pairs: 10, same_source: false }
    }
}
