//! What every view says beside its counts: which job was done, and what was not read or not judged.

use predalign::{ComparedAs, Skipped};

use super::sources::{Digest, Mode};
use super::text::Text;
use super::wording::counted;

/// So many of a text's unread parts are named. The record has them all.
const MOST_NAMED: usize = 5;

fn unread(text: &Text<'_>) -> Option<String> {
    let messages = &text.side.unread.messages;
    let more = messages.len().saturating_sub(MOST_NAMED);
    let named = messages[..messages.len() - more].join("; ")
        + &if more > 0 { format!("; and {more} more") } else { String::new() };
    (!messages.is_empty()).then(|| format!("Not read in {}: {named}.", text.label))
}

impl Digest<'_> {
    /// Whether two versions differ in parts that were not read, such as pictures.
    pub fn differ_unread(&self) -> bool {
        self.compared_as == ComparedAs::Versions
            && self.texts[0].side.unread.checksum != self.texts[1].side.unread.checksum
    }

    /// Whole sentences, which may hold users' text.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(
            (self.mode == Mode::Diff && self.compared_as == ComparedAs::Reports)
                .then(|| "Compared as independent reports.".to_owned()),
        );
        let count = |why: Skipped| {
            let of_text = |text: usize| {
                let judged = self.pairs.iter().find_map(|pair| {
                    let place = [pair.texts.a, pair.texts.b].iter().position(|&own| own == text)?;
                    Some([pair.sentences.a, pair.sentences.b][place])
                });
                judged.unwrap_or_default().iter().filter(|sentence| sentence.skipped == Some(why)).count()
            };
            (0..self.texts.len()).map(of_text).sum::<usize>()
        };
        let reasons = [(Skipped::Boilerplate, "of boilerplate"), (Skipped::NoClaim, "with no claim")];
        let skipped = reasons.into_iter().map(|(why, words)| (count(why), words)).filter(|(count, _)| *count > 0);
        let skipped = Vec::from_iter(skipped.map(|(count, words)| format!("{} {words}", counted(count, "sentence"))));
        notes.extend((!skipped.is_empty()).then(|| format!("Set aside: {}.", skipped.join(", and "))));
        notes.extend(self.texts.iter().filter_map(unread));
        if self.compared_as == ComparedAs::Versions
            && self.texts.iter().any(|text| !text.side.unread.messages.is_empty())
        {
            let words = if self.differ_unread() {
                "What was not read differs, so compare it by eye."
            } else {
                "What was not read is the same in both."
            };
            notes.push(words.into());
        }
        notes
    }
}
