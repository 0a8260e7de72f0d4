//! Records made from a list of sentences with their verdicts.

use predalign::{Comparison, Survey};
use serde_json::{Value, json};

/// A sentence, and what the other text makes of it.
#[derive(Clone, Default)]
pub struct Line {
    text: String,
    verdict: Option<&'static str>,
    weight: f64,
    evidence: Vec<usize>,
    lacking: Option<String>,
    /// Words here, and the words of the other text that differ from them.
    numbers: Option<[&'static str; 2]>,
}

pub fn unjudged(text: &str) -> Line {
    Line { text: text.into(), weight: 0.5, ..Line::default() }
}

pub fn supported(text: &str, evidence: usize) -> Line {
    Line { verdict: Some("supported"), evidence: vec![evidence], ..unjudged(text) }
}

pub fn only(text: &str, weight: f64) -> Line {
    Line { verdict: Some("unsupported"), weight, ..unjudged(text) }
}

pub fn partial(text: &str, lacking: &str, evidence: usize) -> Line {
    Line { verdict: Some("partial"), lacking: Some(lacking.into()), ..supported(text, evidence) }
}

pub fn conflict(text: &str, numbers: [&'static str; 2], evidence: usize) -> Line {
    Line { verdict: Some("conflict"), numbers: Some(numbers), ..supported(text, evidence) }
}

fn joined(lines: &[Line]) -> String {
    lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n\n")
}

/// Where some words first stand in a text, from a code point on.
fn span(text: &str, words: &str, from: usize) -> Value {
    let rest: String = text.chars().skip(from).collect();
    let start = from + rest[..rest.find(words).unwrap()].chars().count();
    json!({"start": start, "end": start + words.chars().count(), "text": words})
}

fn sentences(lines: &[Line], others: &[Line]) -> Value {
    let (text, mut start) = (joined(lines), 0);
    let sentence = |line: &Line| {
        let end = start + line.text.chars().count();
        let lacking = Vec::from_iter(line.lacking.iter().map(|words| span(&text, words, start)));
        let differences = Vec::from_iter(line.numbers.map(|[here, there]| {
            json!({"kind": "number", "here": span(&text, here, start), "there": span(&joined(others), there, 0)})
        }));
        json!({
            "start": std::mem::replace(&mut start, end + 2), "end": end, "verdict": line.verdict, "weight": line.weight,
            "evidence": line.evidence, "lacking": lacking, "differences": differences,
        })
    };
    lines.iter().map(sentence).collect()
}

fn side(id: &str, lines: &[Line], others: &[Line]) -> Value {
    json!({"id": id, "text": joined(lines), "sentences": sentences(lines, others), "predicates": []})
}

/// The views count the verdicts themselves, and read from a summary only which sides were judged.
fn summary(is_a_judged: bool) -> Value {
    let counts = json!({"supported": 0, "partial": 0, "unsupported": 0, "conflict": 0});
    let verdicts = json!({"a": is_a_judged.then_some(&counts), "b": counts});
    json!({"agree": 0, "conflict": 0, "a_only": 0, "b_only": 0, "verdicts": verdicts})
}

fn record(a: Value, b: Value, summary: Value) -> Comparison {
    let record = json!({
        "version": 1, "id": 1, "method": "learned", "a": a, "b": b, "links": [], "events": [], "conflicts": [],
        "summary": summary,
    });
    serde_json::from_str(&record.to_string()).unwrap()
}

pub fn diff(a: &[Line], b: &[Line]) -> Comparison {
    record(side("a.txt", a, b), side("b.txt", b, a), summary(true))
}

/// Each source is an id and one sentence.
pub fn check(sources: &[(&str, &str)], text: &[Line]) -> Comparison {
    let lines: Vec<_> = sources.iter().map(|(_, sentence)| unjudged(sentence)).collect();
    let mut source = side("", &lines, text);
    let parts = sources.iter().zip(source["sentences"].as_array().unwrap());
    source["parts"] = parts.map(|((id, _), at)| json!({"id": id, "start": at["start"], "end": at["end"]})).collect();
    record(source, side("answer.txt", text, &lines), summary(false))
}

pub fn ferry() -> Comparison {
    diff(
        &[
            supported("A ferry ran aground.", 0),
            only("A gull sat on the mast.", 0.1),
            conflict("The crash injured four passengers.", ["four", "Nine"], 1),
            only("The captain was arrested.", 0.9),
        ],
        &[
            partial("A ferry hit a reef in thick fog.", "in thick fog", 0),
            conflict("Nine passengers were hurt.", ["Nine", "four"], 2),
        ],
    )
}

pub fn refunds() -> Comparison {
    check(
        &[("terms.txt", "Refunds take 30 days."), ("faq.txt", "Shipping is free.")],
        &[
            supported("Delivery costs nothing.", 1),
            only("Gift cards never expire.", 0.3),
            partial("Shipping is free worldwide.", "worldwide", 1),
            conflict("Refunds take 60 days.", ["60", "30"], 0),
        ],
    )
}

/// A and C agree on a toll that B disputes, A and B share a claim, and C has one of its own.
pub fn three_texts() -> Survey {
    let (four, nine, also_four) = ("It injured four people.", "Nine were hurt.", "The injured number 4.");
    let (seized, taken, schools) = ("Police seized the log.", "The log was taken by police.", "Schools will close.");
    let a_by_b = [conflict(four, ["four", "Nine"], 0), supported(seized, 1)];
    let b_by_a = [conflict(nine, ["Nine", "four"], 0), supported(taken, 1)];
    let (a_by_c, c_by_a) = ([supported(four, 0), only(seized, 0.5)], [supported(also_four, 0), only(schools, 0.5)]);
    let b_by_c = [conflict(nine, ["Nine", "4"], 0), only(taken, 0.5)];
    let c_by_b = [conflict(also_four, ["4", "Nine"], 0), only(schools, 0.5)];
    let pair = |a: usize, b: usize, first: &[Line], second: &[Line]| {
        let sentences = json!({"a": sentences(first, second), "b": sentences(second, first)});
        json!({"a": a, "b": b, "links": [], "conflicts": [], "summary": summary(true), "sentences": sentences})
    };
    let record = json!({
        "version": 1, "method": "learned", "events": [],
        "texts": [side("a.txt", &a_by_b, &b_by_a), side("b.txt", &b_by_a, &a_by_b), side("c.txt", &c_by_a, &a_by_c)],
        "pairs": [pair(0, 1, &a_by_b, &b_by_a), pair(0, 2, &a_by_c, &c_by_a), pair(1, 2, &b_by_c, &c_by_b)],
    });
    serde_json::from_str(&record.to_string()).unwrap()
}

pub fn pair_of_release_1() -> Comparison {
    serde_json::from_str(include_str!("../fixtures/comparison-v1.json")).unwrap()
}

pub fn survey_of_release_1() -> Survey {
    serde_json::from_str(include_str!("../fixtures/survey-v1.json")).unwrap()
}

/// One sentence in each of three texts. C alone has another toll, and B alone another number of boats.
pub fn two_disputes() -> Survey {
    let texts = ["Three died in 12 boats.", "Three died in 15 boats.", "Five died in 12 boats."];
    let (toll, boats) = ([["Three", "Five"]], [["12", "15"]]);
    let pair = |a: usize, b: usize, points: &[[&str; 2]]| {
        let judged = |own: usize, other: usize| {
            let difference = |words: &[&str; 2]| {
                let [here, there] = [own, other].map(|text| span(texts[text], words[usize::from(text == b)], 0));
                json!({"kind": "number", "here": here, "there": there})
            };
            let differences = Vec::from_iter(points.iter().map(difference));
            json!([{"start": 0, "end": texts[own].len(), "verdict": "conflict", "evidence": [0], "differences": differences}])
        };
        let sentences = json!({"a": judged(a, b), "b": judged(b, a)});
        json!({"a": a, "b": b, "links": [], "conflicts": [], "summary": summary(true), "sentences": sentences})
    };
    let record = json!({
        "version": 1, "method": "learned", "events": [], "texts": texts.map(|text| side("", &[unjudged(text)], &[])),
        "pairs": [pair(0, 1, &boats), pair(0, 2, &toll), pair(1, 2, &[toll[0], ["15", "12"]])],
    });
    serde_json::from_str(&record.to_string()).unwrap()
}

/// Two sentences that are in no conflict, though one of their figures differs.
pub fn rifles() -> Comparison {
    let (a, b) = ("Police seized 12 rifles on Monday.", "On Monday seven rifles were found.");
    let figure = |what: &str, words: [&str; 2], agree: bool| {
        let (a, b) = (span(a, words[0], 0), span(b, words[1], 0));
        json!({"what": what, "a": a, "b": b, "a_sentence": 0, "b_sentence": 0, "agree": agree})
    };
    let figures = json!([
        figure("rifles, seized", ["12 rifles", "seven rifles"], false),
        figure("when: seized", ["Monday"; 2], true)
    ]);
    let mut record = diff(&[supported(a, 0)], &[supported(b, 0)]);
    record.figures = serde_json::from_value(figures).unwrap();
    record
}
