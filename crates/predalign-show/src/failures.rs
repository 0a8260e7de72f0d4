//! Why a checked text does not pass, in plain lines for a test's report.

use predalign::{Comparison, Gate, Sentence, Span};

use crate::digest::Text;
use crate::terminal::printable;

fn quoted<'a>(spans: impl Iterator<Item = &'a Span>) -> String {
    Vec::from_iter(spans.map(|span| format!("\"{}\"", span.text))).join(", ")
}

fn lines(sentence: &Sentence, source: &Text<'_>, text: &Text<'_>) -> Vec<String> {
    let (verdict, support) = (sentence.verdict.unwrap_or_default(), sentence.support.unwrap_or_default().get());
    let mut lines = vec![format!("{verdict} (support {support:.2}): {}", text.slice(sentence.start..sentence.end))];
    let mut add = |name: &str, words: String| lines.extend((!words.is_empty()).then(|| format!("{name}: {words}")));
    add("read as", sentence.read_as.join(" "));
    add("lacking", quoted(sentence.lacking.iter()));
    for difference in &sentence.differences {
        add("differs", format!("\"{}\", where the source has \"{}\"", difference.here.text, difference.there.text));
    }
    add("worked out", sentence.worked_out.join("; "));
    for evidence in sentence.evidence.iter().filter_map(|&at| source.side.sentences.get(at)) {
        let origin = source.origin(evidence.start).map(|name| format!(" ({name})")).unwrap_or_default();
        add("evidence", format!("{}{origin}", source.slice(evidence.start..evidence.end)));
    }
    lines
}

/// Each sentence that fails, with its evidence. None if the text passes.
pub fn failures(check: &Comparison, gate: &Gate) -> Option<String> {
    if gate.passes(check) {
        return None;
    }
    let (source, text) = (Text::new(0, &check.a), Text::new(1, &check.b));
    let describe =
        |sentence| Vec::from_iter(lines(sentence, &source, &text).iter().map(|line| printable(line))).join("\n  ");
    let all = Vec::from_iter(check.b.sentences.iter().filter(|sentence| gate.fails(sentence)).map(describe));
    Some(if all.is_empty() { "the text is empty".into() } else { all.join("\n") })
}
