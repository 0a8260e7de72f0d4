//! Small model-written pairs, each with what must come out. A word names its first occurrence, and `word#2` its second.

use predalign::{Comparison, Link, Pair};
use serde_json::Value;

use crate::{ALIGNER, REPORTS, check_spans};

fn offset(text: &str, name: &Value) -> usize {
    let (word, nth) = name.as_str().unwrap().split_once('#').unwrap_or((name.as_str().unwrap(), "1"));
    let is_whole = |&(at, _): &(usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    text[..text.match_indices(word).filter(is_whole).nth(nth.parse::<usize>().unwrap() - 1).unwrap().0].chars().count()
}

fn faults(case: &Value, diff: &Comparison) -> Vec<String> {
    let sides = [&diff.a, &diff.b];
    let is_between = |ends: [usize; 2], item: &Value| {
        (0..2).all(|side| sides[side].predicates[ends[side]].start == offset(&sides[side].text, &item[side]))
    };
    let links =
        |item: &Value| diff.links.iter().filter(|link| is_between([link.a, link.b], item)).collect::<Vec<&Link>>();
    let holds = |field: &str, item: &Value| match field {
        "linked" => !links(item).is_empty(),
        "unlinked" => links(item).is_empty(),
        "roles" => links(item)
            .iter()
            .flat_map(|link| link.roles.iter().map(|pair| [(link.a, pair.a), (link.b, pair.b)]))
            .any(|ends| {
                (0..2).all(|side| {
                    sides[side].predicates[ends[side].0].arguments[ends[side].1].head.start
                        == offset(&sides[side].text, &item[2 + side])
                })
            }),
        "implicit" => {
            links(item).iter().flat_map(|link| &link.implicit).filter(|gap| item[2] == gap.side.name()).any(|gap| {
                gap.antecedent
                    .as_ref()
                    .is_some_and(|phrase| phrase.head.start == offset(&diff.side(gap.side).text, &item[3]))
            })
        }
        "referents" => {
            let side = sides[usize::from(item[0] == "b")];
            let mut arguments = side.predicates.iter().flat_map(|predicate| &predicate.arguments);
            arguments.any(|argument| {
                argument.head.start == offset(&side.text, &item[1])
                    && argument.referent.as_ref().is_some_and(|it| it.text.contains(item[2].as_str().unwrap()))
            })
        }
        "not_events" => {
            let side = sides[usize::from(item[0] == "b")];
            let mut mentions = diff.events.iter().flat_map(|event| if item[0] == "b" { &event.b } else { &event.a });
            mentions.all(|&at| side.predicates[at].start != offset(&side.text, &item[1]))
        }
        _ => diff
            .conflicts
            .iter()
            .any(|conflict| is_between([conflict.a, conflict.b], item) && item[2] == conflict.kind.name()),
    };
    let items = ["linked", "unlinked", "roles", "implicit", "referents", "not_events", "conflicts"]
        .into_iter()
        .flat_map(|field| case[field].as_array().into_iter().flatten().map(move |item| (field, item)));
    let mut faults: Vec<String> = items
        .filter(|(field, item)| !holds(field, item))
        .map(|(field, item)| format!("{}: {field} {item}", case["id"]))
        .collect();
    faults.extend(
        (case["conflicts"] == serde_json::json!([]) && !diff.conflicts.is_empty())
            .then(|| format!("{}: a conflict", case["id"])),
    );
    faults
}

fn failing(cases: &str) -> Vec<String> {
    let run = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let diff = ALIGNER.align(case["a"].as_str().unwrap(), case["b"].as_str().unwrap()).unwrap();
        for (side, letter) in [(&diff.a, "a"), (&diff.b, "b")] {
            check_spans(
                &serde_json::to_value(side).unwrap(),
                &case[letter].as_str().unwrap().chars().collect::<Vec<_>>(),
            );
        }
        faults(&case, &diff)
    };
    cases.lines().flat_map(run).collect()
}

#[test]
fn awkward_text_is_aligned() {
    assert_eq!(failing(include_str!("../fixtures/awkward-text.jsonl")), [""; 0]);
}

#[test]
fn meaning_decides_nearly_all_links_roles_and_antecedents() {
    let faults = failing(include_str!("../fixtures/meaning.jsonl"));
    assert!(faults.len() <= 1, "{faults:#?}");
}

#[test]
fn nearly_all_conflicts_are_found_and_told_from_agreements() {
    let faults = failing(include_str!("../fixtures/conflicts.jsonl"));
    assert!(faults.len() <= 1, "{faults:#?}");
}

/// A row has the kind of its one conflict, or `none`, and two texts. Many rows are made to mislead, so this sets floors.
#[test]
fn most_differences_are_told_from_their_look_alikes_in_either_order() {
    let rows = include_str!("../fixtures/differences.tsv").lines().map(|row| Vec::from_iter(row.split('\t')));
    let (kinds, pairs): (Vec<_>, Vec<_>) =
        rows.flat_map(|row| [(row[0], Pair::new(row[1], row[2])), (row[0], Pair::new(row[2], row[1]))]).unzip();
    for (found, floor) in [(REPORTS.diff_pairs(&pairs), 85), (ALIGNER.align_pairs(&pairs), 80)] {
        let is_wrong = |(kind, diff): &(&&str, Comparison)| {
            !diff.conflicts.iter().map(|conflict| conflict.kind.name()).eq((**kind != "none").then_some(**kind))
        };
        let wrong = kinds.iter().zip(found.unwrap()).filter(is_wrong);
        let wrong = Vec::from_iter(wrong.map(|(kind, diff)| format!("{kind}: {} | {}", diff.a.text, diff.b.text)));
        assert!(100 * wrong.len() <= (100 - floor) * pairs.len(), "{wrong:#?}");
    }
}
