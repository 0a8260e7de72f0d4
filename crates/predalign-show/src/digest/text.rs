//! One text of a record, and quotations from it.

use std::ops::Range;

use predalign::{Side, Span};
use serde::Serialize;

use super::wording::letter;
use crate::id_text;

/// A stretch of a quotation that is marked throughout, or not at all.
#[derive(Clone, Debug, Serialize)]
pub struct Piece {
    pub text: String,
    pub is_marked: bool,
}

/// A sentence as a view quotes it.
#[derive(Clone, Debug, Serialize)]
pub struct Quote {
    pub text: usize,
    pub sentence: usize,
    /// Where it stands: "A3" is the third sentence of A.
    pub label: String,
    /// The source that it is from, if its text was joined from several.
    pub origin: Option<String>,
    pub pieces: Vec<Piece>,
}

impl Quote {
    pub fn word_count(&self) -> usize {
        self.pieces.iter().map(|piece| piece.text.split_whitespace().count()).sum()
    }

    /// Leaves only so many words before the first mark, and after the last.
    pub fn narrow(&mut self, most: usize) {
        if let [first, _, ..] = &mut self.pieces[..]
            && let Some((cut, _)) = first.text.rmatch_indices(' ').nth(most).filter(|_| !first.is_marked)
        {
            first.text.replace_range(..cut, "…");
        }
        if let [.., _, last] = &mut self.pieces[..]
            && let Some((cut, _)) = last.text.match_indices(' ').nth(most).filter(|_| !last.is_marked)
        {
            last.text.replace_range(cut.., " …");
        }
    }

    /// The marked words.
    pub fn value(&self) -> String {
        let marked = self.pieces.iter().filter(|piece| piece.is_marked);
        marked.map(|piece| piece.text.as_str()).collect::<Vec<_>>().join(" … ")
    }
}

/// The code points of a span.
pub fn range(span: &Span) -> Range<usize> {
    span.start..span.end
}

pub struct Text<'a> {
    pub side: &'a Side,
    index: usize,
    /// "A", or under `check` "Source" or "Text".
    pub label: String,
    /// The byte at which each code point starts.
    bytes: Vec<usize>,
}

impl<'a> Text<'a> {
    pub fn new(index: usize, side: &'a Side) -> Self {
        Self { side, index, label: letter(index), bytes: side.text.char_indices().map(|(byte, _)| byte).collect() }
    }

    /// Its length in code points.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn slice(&self, chars: Range<usize>) -> &'a str {
        let byte = |at: usize| self.bytes.get(at).copied().unwrap_or(self.side.text.len());
        &self.side.text[byte(chars.start.min(chars.end))..byte(chars.end)]
    }

    /// Its outlet, date and headline, or else its id, or else the names of its parts. It may be empty.
    pub fn name(&self) -> String {
        let Side { source, date, title, id, parts, .. } = self.side;
        let known: Vec<&str> = [source, date, title].into_iter().flatten().map(String::as_str).collect();
        if parts.len() > 1 {
            (0..parts.len()).map(|at| self.part_name(at)).collect::<Vec<_>>().join(", ")
        } else if source.is_some() || title.is_some() || id.is_null() && !known.is_empty() {
            known.join(" · ")
        } else {
            let id = parts.first().map(|part| &part.id).filter(|own| id.is_null() && own.is_string()).unwrap_or(id);
            [id_text(id)].into_iter().chain(date.clone()).collect::<Vec<_>>().join(" · ")
        }
    }

    /// Its name, or else its first words.
    pub fn title(&self) -> String {
        const MOST_WORDS: usize = 12;
        let first_line = self.side.text.trim_start().lines().next().unwrap_or("");
        let words: Vec<&str> = first_line.split_whitespace().take(MOST_WORDS + 1).collect();
        match self.name() {
            name if !name.is_empty() => name,
            _ if words.len() > MOST_WORDS => words[..MOST_WORDS].join(" ") + "…",
            _ => words.join(" "),
        }
    }

    fn part_name(&self, part: usize) -> String {
        let id = &self.side.parts[part].id;
        if id.is_number() { format!("source {id}") } else { id_text(id) }
    }

    /// The name of the source that holds a code point, if the text was joined from several.
    pub fn origin(&self, at: usize) -> Option<String> {
        let parts = &self.side.parts;
        (parts.len() > 1).then(|| self.part_name(parts.partition_point(|part| part.start <= at).saturating_sub(1)))
    }

    /// The sentence that holds a code point.
    pub fn sentence_at(&self, at: usize) -> Option<usize> {
        self.side.sentences.partition_point(|sentence| sentence.start <= at).checked_sub(1)
    }

    /// A sentence, with the code points in `marks` marked. Marks that overlap, or that only spaces part, become one.
    pub fn quote(&self, sentence: usize, marks: &[Range<usize>]) -> Quote {
        let (start, end) = (self.side.sentences[sentence].start, self.side.sentences[sentence].end);
        let mut marks: Vec<_> = marks.iter().map(|mark| mark.start.max(start)..mark.end.min(end)).collect();
        marks.retain(|mark| !self.slice(mark.clone()).trim().is_empty());
        marks.sort_by_key(|mark| mark.start);
        marks.dedup_by(|next, last| {
            let touches = self.slice(last.end..next.start).trim().is_empty();
            last.end = if touches { last.end.max(next.end) } else { last.end };
            touches
        });
        let piece = |chars: Range<usize>, is_marked| Piece { text: self.slice(chars).into(), is_marked };
        let (mut pieces, mut done) = (Vec::new(), start);
        for mark in marks {
            pieces.push(piece(done..mark.start, false));
            done = mark.end;
            pieces.push(piece(mark, true));
        }
        pieces.push(piece(done..end, false));
        pieces.retain(|piece| !piece.text.is_empty());
        let gap = if self.label == letter(self.index) { "" } else { " " };
        let label = format!("{}{gap}{}", self.label, sentence + 1);
        Quote { text: self.index, sentence, label, origin: self.origin(start), pieces }
    }
}
