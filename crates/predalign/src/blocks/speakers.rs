//! Who says each block of a chat or of an e-mail.

use crate::records::BlockKind;
use crate::text::among;

const MOST_NAME_WORDS: usize = 4;
const MOST_NAME_BYTES: usize = 60;
const HEADERS: &str = "from to cc bcc subject date sent reply-to attachments";

/// The name before the colon of "Priya: …", "[10:02] Agent (Corin): …" or "user: …".
pub(super) fn speaker(line: &str) -> Option<&str> {
    let after_time = line.trim_start_matches(|c: char| c.is_ascii_digit() || "[]:/-,. ".contains(c));
    let after_time = ["AM] ", "PM] "].iter().find_map(|half| after_time.strip_prefix(half)).unwrap_or(after_time);
    let colon = after_time.bytes().take(MOST_NAME_BYTES).position(|byte| byte == b':')?;
    let (name, rest) = after_time.split_at(colon);
    let name = name.split(" [").next()?.trim_matches('*');
    let words = Vec::from_iter(name.split(" (").next()?.split(' '));
    let is_capitalised = words.iter().all(|word| word.starts_with(|c: char| c.is_uppercase() || c.is_numeric()));
    let is_name = is_capitalised && words.len() <= MOST_NAME_WORDS || among(name, "user assistant customer agent");
    (is_name && rest[1..].trim_start_matches('*').starts_with(' ')).then_some(name)
}

/// The name in the value of a "From:" line, or else its address.
fn sender(line: &str) -> &str {
    let value = line.split_once(':').map_or("", |(_, value)| value).lines().next().unwrap_or("").trim();
    value.split_once(" <").map_or(value, |(name, _)| name).trim_matches('"')
}

fn speaks_in_person(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word == "I" || among(word, "my me we our"))
}

/// A text with two speakers or more is a chat if someone in it says "I" or "we", and otherwise a list of fields. What
/// follows "From:" and another header is the sender's.
pub(super) fn speakers(blocks: &[(BlockKind, &str)]) -> Vec<Option<String>> {
    let name = |&(kind, text)| speaker(text).filter(|_| kind == BlockKind::Paragraph);
    let names = Vec::from_iter(blocks.iter().map(name));
    let is_header = |at: usize| names.get(at).copied().flatten().is_some_and(|name| among(name, HEADERS));
    let turns = Vec::from_iter((0..blocks.len()).filter(|&at| names[at].is_some() && !is_header(at)));
    let is_chat = turns.len() > 1 && turns.iter().any(|&at| speaks_in_person(blocks[at].1));
    let (mut found, mut writer) = (vec![None; blocks.len()], None);
    for (at, (_, text)) in blocks.iter().enumerate() {
        let is_in_headers = is_header(at + 1) || at > 0 && is_header(at - 1);
        if is_in_headers && names[at].is_some_and(|name| among(name, "from")) {
            writer = Some(sender(text)).filter(|name| (1..=MOST_NAME_BYTES).contains(&name.len()));
        } else if !is_header(at) {
            found[at] = writer.or(names[at].filter(|_| is_chat)).map(Into::into);
        }
    }
    found
}
