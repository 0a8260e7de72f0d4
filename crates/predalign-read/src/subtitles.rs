//! The spoken words of SubRip and WebVTT subtitles, as running text with their speakers.
//!
//! In both formats a cue is a line of timings, and then its text up to an empty line (WebVTT, section 6.1). Only that
//! text is wanted. The `subtp` crate also checks the rest, and so refuses YouTube's captions and any empty cue.

use predalign::{BlockKind, Builder, Document};

use super::source::Source;
use predalign_io::{Error, Result};

/// A silence of this many seconds ends a paragraph, unless it falls inside a sentence.
const PAUSE: f64 = 3.0;
/// The tags of both formats. Any other text in angle brackets is speech.
const TAGS: [&str; 10] = ["b", "i", "u", "s", "font", "c", "v", "lang", "ruby", "rt"];

/// A longer start of a line, before a colon, is no speaker's name.
const MOST_NAME_WORDS: usize = 4;
const MOST_NAME_BYTES: usize = 200;

#[derive(PartialEq)]
struct Line {
    /// The name in its cue's voice tag, as in `<v Kim>`.
    voice: Option<String>,
    words: String,
}

#[derive(Default)]
struct Cue {
    start: f64,
    end: f64,
    lines: Vec<Line>,
    /// A voice holds up to the end of its cue.
    voice: Option<String>,
}

impl Cue {
    fn add(&mut self, line: &str) {
        let voices = line.match_indices("<v").map(|(at, _)| at);
        let mut start = 0;
        for end in voices.chain([line.len()]) {
            let part = &line[std::mem::replace(&mut start, end)..end];
            let tag = part
                .strip_prefix("<v")
                .filter(|rest| rest.starts_with([' ', '.']))
                .and_then(|rest| rest.split_once('>'));
            if let Some((_, name)) = tag.and_then(|(tag, _)| tag.split_once(' ')) {
                self.voice =
                    Some(spoken(&name[..name.floor_char_boundary(MOST_NAME_BYTES)])).filter(|name| !name.is_empty());
            }
            let words = spoken(part);
            if !words.is_empty() {
                self.lines.push(Line { voice: self.voice.clone(), words });
            }
        }
    }
}

/// A time such as `01:02:03,500` or `02:03.500`.
fn seconds(time: &str) -> Option<f64> {
    let parts = time.split(':').filter(|_| time.contains(':')).map(|part| part.replace(',', ".").parse::<f64>().ok());
    parts.reduce(|sum, part| Some(sum? * 60.0 + part?))?
}

fn timings(line: &str) -> Option<Cue> {
    let (start, rest) = line.split_once("-->")?;
    Some(Cue { start: seconds(start.trim())?, end: seconds(rest.split_whitespace().next()?)?, ..Cue::default() })
}

/// Whether the start of a file, in lower case, is that of subtitles.
pub(super) fn is_start(start: &str) -> bool {
    let mut lines = start.split(['\r', '\n']).filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or("");
    first.split_whitespace().next() == Some("webvtt")
        || first.trim().parse::<u32>().is_ok() && lines.next().and_then(timings).is_some()
}

/// A line less its styles, speakers' tags, word timings and position codes such as `{\an8}`.
fn spoken(line: &str) -> String {
    let (mut text, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(['<', '{']) {
        text.push_str(&rest[..at]);
        let (opening, after) = rest[at..].split_at(1);
        let (inside, after_tag) = after.split_at(after.find(['<', '>', '{', '}']).unwrap_or(after.len()));
        let name = inside.trim_start_matches('/').split([' ', '.']).next().unwrap_or("");
        let is_markup = match (opening, after_tag.get(..1)) {
            ("<", Some(">")) => TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)) || seconds(inside).is_some(),
            ("{", Some("}")) => inside.starts_with('\\'),
            _ => false,
        };
        text.push_str(if is_markup { "" } else { opening });
        rest = if is_markup { &after_tag[1..] } else { after };
    }
    html_escape::decode_html_entities(&(text + rest)).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The name and the words of a line such as "Kim Lee: It sank."
fn typed_speaker(line: &str) -> Option<(&str, &str)> {
    let (name, words) = line.split_once(": ")?;
    let is_name = name.split(' ').all(|word| !word.starts_with(char::is_lowercase));
    (is_name && name.starts_with(char::is_uppercase) && name.split(' ').count() <= MOST_NAME_WORDS)
        .then_some((name, words))
}

#[derive(Default)]
struct Transcript {
    builder: Builder,
    /// Who has the open paragraph.
    speaker: Option<String>,
    last: Cue,
}

impl Transcript {
    fn add_line(&mut self, line: &Line, is_after_pause: bool) {
        // A dash or two angle brackets mark a new speaker.
        let after_dash = line.words.strip_prefix('-').filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        let turn = line.words.strip_prefix(">>").or(after_dash).map(str::trim_start);
        let words = turn.unwrap_or(&line.words);
        let (name, words) = match (&line.voice, typed_speaker(words)) {
            (None, Some((name, words))) => (Some(name), words),
            (voice, _) => (voice.as_deref(), words),
        };
        let is_new_speaker = name.is_some() && name != self.speaker.as_deref();
        if turn.is_some() || is_new_speaker || is_after_pause && !words.starts_with(char::is_lowercase) {
            self.builder.start(BlockKind::Paragraph, 0);
            self.speaker = name.map(Into::into);
            name.iter().for_each(|name| self.builder.push(&format!("{name}:")));
        }
        self.builder.push(&format!(" {words}"));
    }

    fn add(&mut self, cue: Cue) {
        // Rolling captions show a line again in the very next cue, above the new one.
        let is_rolling = cue.start - self.last.end < 0.05;
        let is_same =
            |(last, first): (&Line, &Line)| last.words == first.words && (first.voice.is_none() || last == first);
        let repeated = usize::from(is_rolling && self.last.lines.last().zip(cue.lines.first()).is_some_and(is_same));
        for (at, line) in cue.lines.iter().skip(repeated).enumerate() {
            self.add_line(line, at == 0 && cue.start - self.last.end >= PAUSE);
        }
        if !cue.lines.is_empty() {
            self.last = cue;
        }
    }
}

pub(super) fn document(source: &mut Source) -> Result<Document> {
    let (limits, is_vtt) = (source.reading.limits, source.start().starts_with(b"WEBVTT"));
    let (mut transcript, mut cue, mut is_in_cue) = (Transcript::default(), None::<Cue>, false);
    let whole = source.read_all(limits.record_bytes, &limits.file_fault())?.replace("\r\n", "\n");
    let mut lines = (1..).zip(whole.split(['\r', '\n'])).peekable();
    while let Some((number, line)) = lines.next() {
        if transcript.builder.size() > limits.document_bytes {
            return Err(Error::file(&source.name, limits.document_fault()));
        } else if cue.as_ref().is_some_and(|cue| cue.lines.len() > limits.elements()) {
            return Err(Error::at(&source.name, number, limits.elements_fault()));
        }
        let is_before_timings = lines.peek().is_some_and(|(_, next)| timings(next).is_some());
        if let Some(next) = timings(line) {
            cue.replace(next).into_iter().for_each(|cue| transcript.add(cue));
            is_in_cue = true;
        } else if line.contains("-->") && line.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(Error::at(&source.name, number, "has timings that are not like 00:01:02,500 --> 00:01:04,000"));
        } else if line.is_empty() {
            // WebVTT has notes and styles between its cues. In SubRip, text after an empty line is still the cue's.
            is_in_cue &= !is_vtt;
        } else if is_before_timings && line.trim().parse::<u64>().is_ok() {
            // This is the next cue's number.
        } else if let Some(cue) = cue.as_mut().filter(|_| is_in_cue) {
            cue.add(&line.replace('\u{a0}', " "));
        }
    }
    match cue {
        Some(cue) => transcript.add(cue),
        None if is_vtt || whole.trim().is_empty() => {}
        None => return Err(Error::file(&source.name, "has no subtitles; --input-format text reads it as plain text")),
    }
    Ok(transcript.builder.finish())
}
