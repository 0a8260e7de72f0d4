//! The spoken words of SubRip and WebVTT subtitles, as running text.
//!
//! In both formats a cue is a line of timings, and then its text up to an empty line (WebVTT, section 6.1). Only that
//! text is wanted. The `subtp` crate also checks the rest, and so refuses YouTube's captions and any empty cue.

use super::source::Source;
use predalign_io::{Error, Result};

/// A silence of this many seconds ends a paragraph, unless it falls inside a sentence.
const PAUSE: f64 = 3.0;
/// The tags of both formats. Any other text in angle brackets is speech.
const TAGS: [&str; 10] = ["b", "i", "u", "s", "font", "c", "v", "lang", "ruby", "rt"];

#[derive(Default)]
struct Cue {
    start: f64,
    end: f64,
    lines: Vec<String>,
}

/// A time such as `01:02:03,500` or `02:03.500`.
fn seconds(time: &str) -> Option<f64> {
    let parts = time.split(':').filter(|_| time.contains(':')).map(|part| part.replace(',', ".").parse::<f64>().ok());
    parts.reduce(|sum, part| Some(sum? * 60.0 + part?))?
}

fn timings(line: &str) -> Option<Cue> {
    let (start, rest) = line.split_once("-->")?;
    Some(Cue { start: seconds(start.trim())?, end: seconds(rest.split_whitespace().next()?)?, lines: Vec::new() })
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

#[derive(Default)]
struct Transcript {
    text: String,
    last: Cue,
}

impl Transcript {
    fn add(&mut self, cue: Cue) {
        // Rolling captions show a line again in the very next cue, above the new one.
        let is_rolling = cue.start - self.last.end < 0.05;
        let is_repeat = |line: &String| is_rolling && self.last.lines.last() == Some(line);
        let mut is_new_paragraph = cue.start - self.last.end >= PAUSE;
        for line in cue.lines.iter().skip(usize::from(cue.lines.first().is_some_and(is_repeat))) {
            // A dash or two angle brackets mark a new speaker.
            let turn = line
                .strip_prefix(">>")
                .or_else(|| line.strip_prefix('-').filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())));
            is_new_paragraph = turn.is_some() || is_new_paragraph && !line.starts_with(char::is_lowercase);
            if !self.text.is_empty() {
                self.text.push_str(if is_new_paragraph { "\n\n" } else { " " });
            }
            self.text.push_str(turn.map_or(line, str::trim_start));
            is_new_paragraph = false;
        }
        if !cue.lines.is_empty() {
            self.last = cue;
        }
    }
}

pub(super) fn text(source: &mut Source) -> Result<String> {
    let (limits, is_vtt) = (source.reading.limits, source.start().starts_with(b"WEBVTT"));
    let (mut transcript, mut cue, mut is_in_cue) = (Transcript::default(), None::<Cue>, false);
    let whole = source.read_all(limits.record_bytes, &limits.file_fault())?.replace("\r\n", "\n");
    let mut lines = (1..).zip(whole.split(['\r', '\n'])).peekable();
    while let Some((number, line)) = lines.next() {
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
            cue.lines.extend(Some(spoken(line)).filter(|line| !line.is_empty()));
        }
    }
    match cue {
        Some(cue) => transcript.add(cue),
        None if is_vtt || whole.trim().is_empty() => {}
        None => return Err(Error::file(&source.name, "has no subtitles; --input-format text reads it as plain text")),
    }
    Ok(transcript.text)
}
