//! The terminal view's content as Markdown, for a pull request's comment.

mod changes;
mod comment;
mod escape;
mod figures;

pub use comment::{COMMENT_LIMIT, Comment};
use escape::{marked, plain};
use predalign::{ComparedAs, Comparison, Survey};

use super::digest::{Digest, Entry, Events, Item, Mode, Overview, Quote, Section, Status};
use super::id_text;

/// Shows the counts, each conflict and the weightiest omissions.
#[derive(Default)]
pub struct Markdown {
    shows_all: bool,
}

fn quote(quote: &Quote) -> String {
    let origin = quote.origin.as_ref().map(|name| format!(" ({})", plain(name))).unwrap_or_default();
    format!("*{}:* {}{origin}", quote.label, marked(&quote.pieces))
}

/// The sign is in a code span, since a bare "+" would start another list.
fn item(item: &Item) -> String {
    let remarks = item.remarks.iter().map(|remark| plain(remark));
    let lines: Vec<_> = item.title.iter().cloned().chain(item.quotes.iter().map(quote)).chain(remarks).collect();
    format!("- `{}` {}", item.sign, lines.join("\n  - "))
}

fn section(section: &Section, all: bool) -> Vec<String> {
    let items = section.listed(all);
    let mut blocks = vec![
        format!("### {}{}", section.heading, section.aside()),
        items.iter().map(item).collect::<Vec<_>>().join("\n"),
    ];
    if items.len() < section.items.len() {
        blocks.push(format!("… and {} more, which `--all` shows.", section.items.len() - items.len()));
    }
    blocks
}

fn event(digest: &Digest<'_>, entry: &Entry) -> String {
    let told = || entry.told.iter().enumerate().filter(|(_, told)| told.lead.is_some());
    let noted = |text: &str, note: &str| if note.is_empty() { plain(text) } else { plain(&format!("{text} ({note})")) };
    let words =
        told().map(|(text, told)| format!("*{}:* {}", digest.texts[text].label, noted(&told.words, &told.telling)));
    let roles = entry.roles.iter().map(|role| {
        let cells = told().map(|(text, _)| noted(&role.cells[text].text, &role.cells[text].note));
        let cells = cells.map(|cell| if cell.is_empty() { "—".into() } else { cell });
        format!("\n  - as {}: {}", plain(&role.description), cells.collect::<Vec<_>>().join(" / "))
    });
    format!("- {}{}", words.collect::<Vec<_>>().join(" / "), roles.collect::<String>())
}

/// What a record without verdicts has in place of omissions.
fn events(digest: &Digest<'_>) -> Vec<String> {
    let events = Events::of(digest);
    let mut lists: Vec<(String, Vec<_>)> = vec![
        ("Events in conflict".into(), events.with(Status::Conflict).collect()),
        ("Shared events".into(), events.with(Status::Shared).collect()),
    ];
    for (at, text) in digest.texts.iter().enumerate() {
        lists.push((format!("Events only in {}", text.label), events.only_in(at).collect()));
    }
    let blocks = lists.iter().filter(|(_, entries)| !entries.is_empty()).flat_map(|(heading, entries)| {
        [format!("### {heading}"), entries.iter().map(|entry| event(digest, entry)).collect::<Vec<_>>().join("\n")]
    });
    Events::support(digest).into_iter().chain(blocks).collect()
}

impl Markdown {
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to list every omission, and under `check` the supported sentences too.
    #[must_use]
    pub fn all(self, shows_all: bool) -> Self {
        Self { shows_all }
    }

    fn digest(&self, digest: &Digest<'_>) -> String {
        let named = digest.texts.iter().filter(|text| !text.name().is_empty());
        let names: Vec<_> = named.map(|text| format!("- *{}:* {}", text.label, plain(&text.name()))).collect();
        let head = Vec::from_iter([names.join("\n")].into_iter().chain(digest.notes().iter().map(|note| plain(note))));
        let mut blocks = if digest.compared_as == ComparedAs::Versions {
            changes::blocks(digest, head, self.shows_all)
        } else {
            self.findings(digest, head)
        };
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }

    /// The paragraphs for reports and for claims. `head` are those that follow the counts.
    fn findings(&self, digest: &Digest<'_>, head: Vec<String>) -> Vec<String> {
        let overview = Overview::of(digest);
        let mut blocks = vec![format!("**{}**", overview.counts_line())];
        blocks.extend(head);
        blocks.extend(overview.all_clear.map(String::from));
        let listed = overview.sections.iter().filter(|own| !own.listed(self.shows_all).is_empty());
        blocks.extend(listed.flat_map(|own| section(own, self.shows_all)));
        blocks.extend(figures::blocks(&overview.figures, self.shows_all));
        if digest.mode == Mode::Unjudged {
            blocks.extend(events(digest));
        }
        blocks
    }

    /// A heading with a pair's id, to stand between pairs.
    pub fn rule(&mut self, id: &serde_json::Value) -> String {
        self.title(&format!("Pair {}", id_text(id)))
    }

    /// A heading to stand before one of several comparisons.
    pub fn title(&mut self, title: &str) -> String {
        format!("\n## {}\n\n", plain(title))
    }

    pub fn comparison(&mut self, comparison: &Comparison) -> String {
        self.digest(&Digest::of_pair(comparison))
    }

    pub fn survey(&mut self, survey: &Survey) -> String {
        self.digest(&Digest::of_survey(survey))
    }
}
