//! The changes between two versions, each as its old and its new words.

use predalign::Which;

use super::escape::{marked, plain};
use crate::digest::{Changed, Changes, Digest};

fn change(change: &Changed) -> String {
    let place = change.place.as_ref().map(|place| format!(" · {}", plain(place))).unwrap_or_default();
    let mut lines = vec![format!("- *{}*{place}", plain(&change.title))];
    let is_same = change.lines.a.is_empty() && !change.sentences.a.is_empty();
    // A sign is in a code span, since a bare one would start another list.
    for (side, sign) in [(Which::A, "-"), (Which::B, if is_same { "→" } else { "+" })] {
        lines.extend(change.lines[side].iter().map(|line| format!("`{sign}` {}", marked(line))));
    }
    lines.extend(change.details.iter().map(|detail| plain(detail)));
    lines.join("\n  - ")
}

/// The paragraphs of the view. `head` are those that follow its counts.
pub fn blocks(digest: &Digest<'_>, head: Vec<String>, all: bool) -> Vec<String> {
    let changes = Changes::of(digest);
    let mut blocks = vec![format!("**{}**", changes.counts_line())];
    blocks.extend(head);
    blocks.extend(changes.all_clear.map(String::from));
    blocks.extend(changes.remarks.iter().map(|words| plain(words)));
    for (heading, list) in changes.lists(all) {
        blocks.extend([format!("### {heading}"), Vec::from_iter(list.into_iter().map(change)).join("\n")]);
    }
    blocks.extend(changes.unlisted().filter(|_| !all).map(|others| format!("`--all` also lists {others}.")));
    blocks
}
