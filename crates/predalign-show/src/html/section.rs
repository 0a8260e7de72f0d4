//! What the templates show of one comparison.

use serde::Serialize;

use super::prose::{Paragraph, paragraphs};
use crate::digest::{Claim, Count, Digest, Mode, Outline, Section, Text, claims, disputes};

/// A list that is not ranked shows this many items until it is opened.
const OTHER_ITEMS: usize = 8;

#[derive(Serialize)]
struct TextName {
    label: String,
    name: String,
    /// For narrow places, where the folders of a path would push its file's name out of sight.
    short_name: String,
}

impl TextName {
    fn of(text: &Text<'_>) -> Self {
        let name = Some(text.title()).filter(|title| !title.is_empty()).unwrap_or_else(|| "an empty text".into());
        let file = name.rsplit(['/', '\\']).next().filter(|file| !file.is_empty() && text.side.id == name.as_str());
        Self { label: text.label.clone(), short_name: file.unwrap_or(&name).into(), name }
    }
}

/// What the index also shows.
#[derive(Serialize)]
pub struct Heading {
    number: usize,
    id: String,
    pub title: String,
    texts: Vec<TextName>,
    counts: Vec<Count>,
}

#[derive(Serialize)]
pub struct PairSection {
    pub heading: Heading,
    mode: Mode,
    all_clear: Option<&'static str>,
    lists: Vec<Section>,
    /// Only three or more texts have them.
    claims: Vec<Claim>,
    /// For each text.
    prose: Vec<Vec<Paragraph>>,
    /// About how many lines the longest text takes in its pane, so that short texts get short panes.
    lines: usize,
}

fn title(mode: Mode, texts: &[TextName]) -> String {
    match texts {
        [source, text] if mode == Mode::Check => format!("{}, checked against {}", text.short_name, source.short_name),
        [a, b] => format!("{} compared with {}", a.short_name, b.short_name),
        _ => {
            format!("{} texts compared: {} and others", texts.len(), texts.first().map_or("", |text| &text.short_name))
        }
    }
}

impl PairSection {
    pub fn new(digest: &Digest<'_>, number: usize, id: String) -> Self {
        let Outline { counts, sections: mut lists, all_clear } = Outline::of(digest);
        let is_pair = digest.texts.len() == 2;
        for list in &mut lists {
            list.shown = list.topic.most(digest.texts.len()).unwrap_or(list.shown.min(OTHER_ITEMS));
        }
        let texts: Vec<_> = digest.texts.iter().map(TextName::of).collect();
        let disputes = disputes(digest);
        let prose: Vec<_> = (0..texts.len()).map(|text| paragraphs(digest, text, &disputes)).collect();
        let lines = digest.texts.iter().zip(&prose).map(|(text, own)| text.len() / 40 + own.len()).max().unwrap_or(0);
        Self {
            heading: Heading { number, id, title: title(digest.mode, &texts), texts, counts },
            mode: digest.mode,
            all_clear,
            lists,
            claims: if is_pair { Vec::new() } else { claims(digest) },
            prose,
            lines,
        }
    }
}
