//! Markdown that is short enough for a comment on a pull request, and says what was left out to make it so.

use crate::digest::wording::counted;

/// The most characters that GitHub takes in a comment.
pub const COMMENT_LIMIT: usize = 65_536;
/// Room for a line that says what was left out.
const NOTE: usize = 130;
/// A part is not cut to less, so that its name and its counts remain.
const LEAST_PART: usize = 500;

/// Gathers the parts of a comment, one for each pair of texts, and shares the room fairly among them.
pub struct Comment {
    limit: usize,
    parts: Vec<String>,
    /// The room that those take when they are cut as short as can be.
    least: usize,
    /// The parts that came when there was no room left at all.
    dropped: usize,
}

/// Bytes are never fewer than characters, however a host counts those. A part is cut before a line that stands by itself.
fn cut(part: &str, room: usize) -> String {
    if part.len() <= room {
        return part.into();
    }
    let starts = part.match_indices('\n').map(|(at, _)| at + 1).take_while(|&at| at + NOTE <= room);
    let end = starts.filter(|&at| !part[at..].starts_with("  ")).last().unwrap_or(0);
    let (mut kept, rest) = (part[..end].trim_end(), &part[end..]);
    while let Some((before, _)) = kept.rsplit_once('\n').filter(|(_, last)| last.starts_with("###")) {
        kept = before.trim_end();
    }
    let findings = rest.lines().filter(|line| line.starts_with("- ")).count();
    let what = if findings > 0 { counted(findings, "more finding") } else { "the rest".into() };
    format!("{kept}\n\n**Cut short to fit a comment: {what} left out.** `--all` shows everything.\n")
}

impl Comment {
    pub fn new(limit: usize) -> Self {
        Self { limit: limit.max(LEAST_PART + 2 * NOTE), parts: Vec::new(), least: 0, dropped: 0 }
    }

    pub fn push(&mut self, part: String) {
        self.least += part.len().min(LEAST_PART);
        if self.least + NOTE <= self.limit {
            self.parts.push(part);
        } else {
            self.dropped += 1;
        }
    }

    /// The most room for any one part, if the shorter ones are left whole.
    fn share(&self) -> usize {
        let mut sizes = Vec::from_iter(self.parts.iter().map(String::len));
        sizes.sort_unstable();
        let mut room = self.limit - NOTE;
        for (done, &size) in sizes.iter().enumerate() {
            let share = room / (sizes.len() - done);
            if size > share {
                return share;
            }
            room -= size;
        }
        usize::MAX
    }

    pub fn finish(self) -> String {
        let share = self.share();
        let mut comment = String::from_iter(self.parts.iter().map(|part| cut(part, share)));
        if self.dropped > 0 {
            let what = counted(self.dropped, "more comparison");
            comment += &format!("\n**Cut short to fit a comment: {what} left out.** `--all` shows everything.\n");
        }
        comment
    }
}
