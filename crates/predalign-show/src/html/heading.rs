//! The top of a comparison's section, some of which the index shows too.

use predalign::{Matters, Verdict};
use serde::Serialize;

use crate::digest::{Changes, Count, Digest, Mode, Text};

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

/// One count.
#[derive(Serialize)]
pub struct Tile {
    number: usize,
    words: String,
    /// The name of its column in the index, which is the same for any number.
    column: String,
    /// A verdict, or how much some changes matter.
    tone: &'static str,
    sign: &'static str,
    /// The text whose sentences it counts, if it is only one.
    text: Option<usize>,
}

impl Tile {
    pub fn of_sentences(Count { number, words, verdict, sign, text }: Count) -> Self {
        let column = if verdict == Verdict::Conflict { "conflicts".into() } else { words.clone() };
        Self { number, words, column, tone: verdict.name(), sign, text }
    }

    pub fn of_changes(changes: &Changes) -> Vec<Self> {
        let tile = |(matters, sign): (Matters, _)| {
            let (number, tone) = (changes.count(matters), matters.name());
            let words = format!("change{} of {tone}", if number == 1 { "" } else { "s" });
            Self { number, words, column: tone.into(), tone, sign, text: None }
        };
        [(Matters::Substance, "≠"), (Matters::Wording, "≈"), (Matters::Form, "·")].map(tile).into()
    }
}

/// What a comparison is known by, beside its number.
#[derive(Default, Serialize)]
pub struct Name {
    pub id: String,
    /// For a file of a folder, its path and what became of it.
    pub file: Option<String>,
}

#[derive(Serialize)]
pub struct Heading {
    number: usize,
    #[serde(flatten)]
    name: Name,
    pub title: String,
    texts: Vec<TextName>,
    counts: Vec<Tile>,
    /// What the counts leave out, in a few words.
    unread: Option<&'static str>,
    /// Whether something that was not read differs, which no filter of the index may hide.
    differs_unread: bool,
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

impl Heading {
    pub fn new(digest: &Digest<'_>, number: usize, name: Name, counts: Vec<Tile>) -> Self {
        let texts = Vec::from_iter(digest.texts.iter().map(TextName::of));
        let differs_unread = digest.differ_unread();
        let has_unread = digest.texts.iter().any(|text| !text.side.unread.messages.is_empty());
        let unread =
            has_unread.then_some(if differs_unread { "Differs in what was not read" } else { "Partly not read" });
        Self {
            number,
            unread,
            differs_unread,
            title: name.file.clone().unwrap_or_else(|| title(digest.mode, &texts)),
            name,
            texts,
            counts,
        }
    }

    /// Whether the two have their counts in the same columns.
    pub fn counts_like(&self, other: &Self) -> bool {
        self.counts.iter().map(|tile| tile.tone).eq(other.counts.iter().map(|tile| tile.tone))
    }
}
