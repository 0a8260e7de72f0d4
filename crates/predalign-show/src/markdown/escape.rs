//! Users' text as Markdown that shows that text and does nothing else.

use crate::digest::Piece;
use crate::printable;

/// Whether a code host would make a mention, a link, a reference or an emoji of a word. Backslashes don't stop those.
fn is_live(word: &str) -> bool {
    let lower = word.to_ascii_lowercase();
    let has_emoji_name = word.split(':').skip(1).count() > 1;
    word.contains(['@', '#']) || has_emoji_name || ["://", "www.", "gh-"].iter().any(|part| lower.contains(part))
}

fn word(word: &str) -> String {
    if is_live(word) {
        let longest_run = word.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let (fence, gap) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
        return format!("{fence}{gap}{word}{gap}{fence}");
    }
    word.chars().flat_map(|c| r"\`*_[]<>&|~^$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Text on one line. It must not begin that line, where "-" or "1." would start a list.
pub fn plain(text: &str) -> String {
    printable(text).split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// A quotation with its marked words in bold.
pub fn marked(pieces: &[Piece]) -> String {
    let texts: Vec<_> = pieces.iter().map(|piece| plain(&piece.text)).collect();
    // CommonMark takes "**" for emphasis only if a letter is on its inner side, or a space or sign on its outer.
    let holds = |inner: Option<char>, outer: Option<char>| {
        inner.is_some_and(|c| {
            c.is_alphanumeric() || c != ' ' && outer.is_none_or(|c| c == ' ' || c.is_ascii_punctuation())
        })
    };
    let mut line = String::new();
    for (at, (piece, text)) in pieces.iter().zip(&texts).enumerate() {
        let next = texts.get(at + 1).and_then(|next| next.chars().next());
        let (open, close) = match piece.is_marked {
            false => ("", ""),
            true if holds(text.chars().next(), line.chars().last()) && holds(text.chars().last(), next) => ("**", "**"),
            true => ("<strong>", "</strong>"),
        };
        line.extend([open, text, close]);
    }
    line
}
