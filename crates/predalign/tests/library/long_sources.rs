//! A long source is analysed only where the claims lead, and its record is still of the whole.

use predalign::{Comparison, Document, Pair, Verdict};

use crate::{ALIGNER, check_spans};

const FACT: &str = "The orchard was purchased by a baker in 1931.";

fn filler(first: usize, gap: &str) -> String {
    let sentence = |at: usize| format!("Ferry {at} waits at berth {} until the tide turns at the pier.", at % 7);
    Vec::from_iter((first..first + 400).map(sentence)).join(gap)
}

fn check(source: impl Into<Document>, answer: &str) -> Comparison {
    let record = ALIGNER.check(source, answer).unwrap();
    check_spans(&serde_json::to_value(&record.a).unwrap(), &Vec::from_iter(record.a.text.chars()));
    record
}

fn evidence(record: &Comparison) -> &str {
    record.a.sentence_texts()[record.b.sentences[0].evidence[0]]
}

#[test]
fn a_claim_is_found_in_other_words_whether_or_not_the_source_has_paragraphs() {
    for gap in [" ", "\n\n"] {
        let source = [&filler(0, gap), FACT, &filler(400, gap)].join(gap);
        let record = check(source.as_str(), "A baker bought the orchard.");
        assert_eq!((record.b.sentences[0].verdict, evidence(&record)), (Some(Verdict::Supported), FACT));
        assert_eq!((record.a.text.as_str(), record.a.sentences.len()), (source.as_str(), 801));
        assert!(record.a.predicates.len() < 400, "all of it was analysed");
        for predicate in &record.a.predicates {
            let sentence = &record.a.sentences[predicate.sentence];
            assert!((sentence.start..sentence.end).contains(&predicate.start));
        }
        assert!(record.summary.a_supported.unwrap() < 0.05);
    }
}

#[test]
fn a_conflict_quotes_the_whole_source() {
    let record = check([&filler(0, " "), FACT, &filler(400, " ")].join(" "), "A baker bought the orchard in 1952.");
    assert_eq!((record.b.sentences[0].verdict, evidence(&record)), (Some(Verdict::Conflict), FACT));
    assert!(record.b.sentences[0].differences[0].there.text.contains("1931"));
}

#[test]
fn an_item_keeps_its_lead_in_and_a_table_all_its_rows() {
    let list = "Guests must not:\n\n- swim in the pond\n- light fires";
    let table = "| Plan | Price |\n| --- | --- |\n| Solo | $9 |\n| Crew | $30 |\n| Mini | $4 |";
    let source = [&filler(0, "\n\n"), list, table, &filler(400, "\n\n")].join("\n\n");
    let verdict = |answer: &str| check(source.as_str(), answer).b.sentences[0].verdict;
    assert_ne!(verdict("Guests may light fires."), Some(Verdict::Supported));
    assert_eq!(verdict("Solo has the lowest price."), Some(Verdict::Conflict));
}

#[test]
fn a_citation_is_held_to_its_source_and_no_answer_depends_on_another() {
    let source = Document::joined([filler(0, " "), [FACT, &filler(400, " ")].join(" ")]);
    let pairs = [1, 2].map(|cited| Pair::new(source.clone(), format!("A baker bought the orchard [{cited}].")));
    let records = ALIGNER.check_pairs(&pairs).unwrap();
    let verdicts = Vec::from_iter(records.iter().map(|record| record.b.sentences[0].verdict));
    assert_eq!(verdicts, [Some(Verdict::Partial), Some(Verdict::Supported)]);
    assert_eq!(ALIGNER.check_pairs(&pairs[1..]).unwrap(), records[1..]);
}
