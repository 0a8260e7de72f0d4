//! `diff` on two versions of a text.

use std::sync::LazyLock;

use predalign::{
    Aligner, Change, ComparedAs, Comparison, EditKind, Effort, Matters, Pair, Sentence, Shift, Side, Skipped, Verdict,
};
use serde_json::Value;

use crate::{A, ALIGNER, B, with};

static VERSIONS: LazyLock<Aligner> = LazyLock::new(|| {
    with(|options| (options.compared_as, options.effort) = (Some(ComparedAs::Versions), Some(Effort::Fast)))
});

fn diff(old: &str, new: &str) -> Comparison {
    VERSIONS.diff(old, new).unwrap()
}

fn is_flagged(diff: &Comparison) -> bool {
    diff.a.sentences.iter().chain(&diff.b.sentences).any(|own| own.verdict.is_some_and(|it| it != Verdict::Supported))
}

/// The new version's edits, as old words, new words and how much each matters.
fn edits(diff: &Comparison) -> Vec<(&str, &str, Matters)> {
    let edits = diff.b.sentences.iter().flat_map(|sentence| sentence.edits.iter().flatten());
    edits
        .map(|edit| {
            (edit.there.as_ref().map_or("", |it| &it.text), edit.here.as_ref().map_or("", |it| &it.text), edit.matters)
        })
        .collect()
}

/// Some sentences of one side with their edits made, less all white space.
fn with_edits_made(side: &Side, sentences: &[usize]) -> String {
    let chars = Vec::from_iter(side.text.chars());
    let (mut made, mut last_taken) = (String::new(), None);
    for sentence in sentences.iter().map(|&at| &side.sentences[at]) {
        let mut done = sentence.start;
        for edit in sentence.edits.iter().flatten() {
            made.extend(&chars[done..edit.at]);
            // An edit that runs over the end of a sentence is in both.
            if let Some(there) =
                edit.there.as_ref().filter(|there| last_taken.replace(there.start) != Some(there.start))
            {
                made += &there.text;
            }
            done = edit.here.as_ref().map_or(edit.at, |here| here.end);
        }
        made.extend(&chars[done..sentence.end]);
    }
    made.replace(char::is_whitespace, "")
}

/// Asserts that each side's edits turn it into the other, and that only new and moved sentences are out of step.
fn assert_complete(diff: &Comparison) {
    for (here, there) in [(&diff.a, &diff.b), (&diff.b, &diff.a)] {
        let (ours, theirs) = (here.sentence_texts(), there.sentence_texts());
        assert_eq!(ours.concat().replace(char::is_whitespace, ""), here.text.replace(char::is_whitespace, ""));
        for (at, sentence) in here.sentences.iter().enumerate().filter(|(_, own)| own.change != Some(Change::New)) {
            let group = &there.sentences[sentence.evidence[0]].evidence;
            let wanted =
                String::from_iter(sentence.evidence.iter().map(|&at| theirs[at])).replace(char::is_whitespace, "");
            assert!(group.contains(&at));
            assert_eq!(with_edits_made(here, group), wanted, "{:?} to {:?}", here.text, there.text);
        }
        let in_place = here.sentences.iter().filter(|own| matches!(own.change, Some(Change::Same | Change::Edited)));
        assert!(in_place.map(|own| own.evidence[0]).is_sorted());
    }
    let has_substance = edits(diff).iter().any(|edit| edit.2 == Matters::Substance);
    assert!(!has_substance || is_flagged(diff), "{:?} to {:?}", diff.a.text, diff.b.text);
}

const WORDS: &str = "the The tenant Tenant must may not pay rent café 30 3.10 $5 days, it. fee. No. **now** `x` don't (a) 4.2 — \
                     [portal](https://a.example) [portal](https://b.example) a@b.example ☐ 10⁶ \"keys\" clause | e-mail - ?";
const OPENINGS: [&str; 12] = ["", "", "", "", "# ", "- ", "  - ", "1. ", "2. ", "| ", "> ", "```\n"];

fn random_line(random: &mut fastrand::Rng) -> Vec<&'static str> {
    let (words, length) = (Vec::from_iter(WORDS.split(' ')), random.usize(1..14));
    let mut line = vec![OPENINGS[random.usize(..OPENINGS.len())]];
    (0..length).for_each(|_| line.extend([words[random.usize(..words.len())], " "]));
    line.push(["\n", "\n\n", ".\n\n", ":\n"][random.usize(..4)]);
    line
}

#[test]
fn the_edits_turn_one_random_document_into_the_other() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut pair = |_| {
        let old = Vec::from_iter((0..random.usize(1..9)).map(|_| random_line(random)));
        let mut new = old.clone();
        for _ in 0..random.usize(1..6) {
            let (line, other, spare) = (random.usize(..new.len()), random.usize(..new.len()), random_line(random));
            let place = random.usize(..new[line].len());
            match random.usize(..6) {
                0 => new.swap(line, other),
                1 => new.insert(line, spare),
                2 if new.len() > 1 => drop(new.remove(line)),
                3 => new[line][place] = "",
                4 => new[line][place] = spare[random.usize(..spare.len())],
                _ => drop(new[line].splice(place..place, spare)),
            }
        }
        Pair::new(old.concat().concat(), new.concat().concat())
    };
    let pairs = Vec::from_iter((0..400).map(&mut pair));
    VERSIONS.diff_pairs(&pairs).unwrap().iter().for_each(assert_complete);
}

#[test]
fn nearly_all_the_small_cases_come_out_right_with_no_job_named() {
    let cases =
        include_str!("../fixtures/changes.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let is_wrong = |case: &Value| {
        let diff = ALIGNER.diff(case["a"].as_str().unwrap(), case["b"].as_str().unwrap()).unwrap();
        let worst = diff.b.sentences.iter().filter_map(|own| own.verdict).max().map(Verdict::name);
        case["changed"].as_bool().is_some_and(|changed| changed != is_flagged(&diff))
            || case["verdicts"].as_array().is_some_and(|allowed| !allowed.iter().any(|own| own.as_str() == worst))
    };
    let wrong = Vec::from_iter(cases.filter(is_wrong).map(|case| case["id"].to_string()));
    assert!(wrong.len() <= 2, "{wrong:?}");
}

#[test]
fn independent_reports_are_not_taken_for_versions() {
    assert_eq!(ALIGNER.diff(A, B).unwrap().compared_as, ComparedAs::Reports);
    assert_eq!(ALIGNER.diff(A, A.replace("the", "a")).unwrap().compared_as, ComparedAs::Versions);
    assert_eq!(ALIGNER.align(A, A).unwrap().compared_as, ComparedAs::Reports);
}

#[test]
fn what_looks_small_but_changes_a_fact_is_of_substance() {
    for (old, new) in [
        ("It draws 9 kW from the grid.", "It draws 9 MW from the grid."),
        ("The link carries 50 Mb each hour.", "The link carries 50 MB each hour."),
        ("Use release 2.10 of the tool.", "Use release 2.1 of the tool."),
        ("Quote code 0042 at the desk.", "Quote code 42 at the desk."),
        ("Pay at harbour.example today.", "Pay at harbor.example today."),
        ("The van is not taxed and the car is insured.", "The van is taxed and the car is not insured."),
        ("The most you may take is\n5. Ask the clerk.", "The most you may take is\n6. Ask the clerk."),
        ("Day pass\nCost: $4\nWeek pass\nCost: $9", "Day pass\nCost: $9\nWeek pass\nCost: $4"),
        ("Take gate 12a to the pier.", "Take gate 12b to the pier."),
        ("Reply in 5 working days.", "Reply in 5 days."),
        ("Calls close at 5 pm EST.", "Calls close at 5 pm PST."),
        ("Keep it at -5 degrees.", "Keep it at 5 degrees."),
        ("The limit is 1,500 litres.", "The limit is 1.500 litres."),
        ("Adults pay $8 and children pay $3.", "Adults pay $3 and children pay $8."),
        ("1.5 Litres is the most.", "2.5 Litres is the most."),
        ("```\nlimit = Max\n```", "```\nlimit = max\n```"),
        ("Pay [here](https://a.example).", "Pay [here](http://a.example)."),
        ("| Plan | Ads | Sync |\n|-|-|-|\n| Free | Yes | |", "| Plan | Ads | Sync |\n|-|-|-|\n| Free | | Yes |"),
    ] {
        assert!(is_flagged(&diff(old, new)), "{old:?} to {new:?}");
    }
}

#[test]
fn what_only_changes_the_looks_is_form() {
    for (old, new) in [
        ("Give two weeks' notice of \"any\" change.", "Give 14 days’ notice of “any” change."),
        ("The fee is $1,000.00 a year.", "The fee is $1000 a year."),
        ("* Terms & fees\n* Third-party tools", "- Terms and fees\n- Third party tools."),
        ("## Late Fees\n\nThey are _due_ at once.", "## Late fees\n\nThey are **due**\nat once."),
        ("Dr. Roy starts on 4 May 2031.", "Dr Roy starts on May 4, 2031."),
        ("The board con-\nfirmed the plan.", "The board confirmed the plan."),
    ] {
        let diff = diff(old, new);
        assert!(
            !edits(&diff).is_empty() && edits(&diff).iter().all(|edit| edit.2 == Matters::Form),
            "{:?}",
            edits(&diff)
        );
    }
}

#[test]
fn a_conflict_does_not_hide_an_added_clause() {
    let diff = diff("The rent is 400 euros.", "The rent is 450 euros, and the owner can enter at any time.");
    let Sentence { verdict, differences, lacking, .. } = &diff.b.sentences[0];
    assert_eq!((*verdict, differences[0].here.text.as_str()), (Some(Verdict::Conflict), "450"));
    assert!(lacking[0].text.contains("the owner can enter"));
    assert_eq!((diff.conflicts.len(), diff.summary.conflict), (1, 1));
    let Sentence { differences, lacking, .. } =
        &self::diff("The rent is 400.", "The rent is 450 and the owner can enter.").b.sentences[0];
    assert_eq!([&differences[0].here.text, &lacking[0].text], ["450", "and the owner can enter"]);
}

#[test]
fn a_side_that_only_lacks_words_is_supported() {
    let diff = diff("We mend the roof.", "We mend the roof if the tenant pays for the tiles.");
    assert_eq!(
        [diff.a.sentences[0].verdict, diff.b.sentences[0].verdict],
        [Verdict::Supported, Verdict::Partial].map(Some)
    );
}

#[test]
fn a_sentence_can_say_something_else_by_its_place() {
    for (old, new, shift) in [
        (
            "# Cats\n\nMeals for them are free of charge.\n\nAsk us.\n\n# Dogs\n\nKeep them tied.",
            "# Cats\n\nAsk us.\n\n# Dogs\n\nKeep them tied.\n\nMeals for them are free of charge.",
            Shift::Heading,
        ),
        ("Guests may:\n- light fires", "Guests may not:\n- light fires", Shift::LeadIn),
        ("1. Drain the tank.\n2. Lift the lid.", "1. Lift the lid.\n2. Drain the tank.", Shift::Order),
        (
            "Can I smoke here? No. Can I cook here? Yes.",
            "Can I smoke here? Yes. Can I cook here? No.",
            Shift::Antecedent,
        ),
        (
            "1. Pay the rent.\n2. See clause 1 for the day.",
            "1. Sign here.\n2. Pay the rent.\n3. See clause 1 for the day.",
            Shift::Reference,
        ),
    ] {
        let diff = diff(old, new);
        assert!(
            diff.b.sentences.iter().any(|own| own.shift == Some(shift) && own.verdict == Some(Verdict::Partial)),
            "{new:?}"
        );
    }
}

#[test]
fn a_section_that_moves_whole_says_the_same() {
    let [fees, keys] =
        ["# Fees\n\nRent is due monthly. It is paid by transfer.\n\n", "# Keys\n\nA lost key costs $20.\n\n"];
    let diff = diff(&[fees, keys].concat(), &[keys, fees].concat());
    assert!(!is_flagged(&diff) && diff.b.sentences.iter().any(|own| own.change == Some(Change::Moved)));
}

#[test]
fn a_title_that_moves_above_a_section_shifts_its_heading_and_not_each_sentence() {
    let (title, section) = ("# Harbour rules\n\n", "## Fees\n\nRent is due monthly. A lost key costs $20.\n\n");
    let diff = diff(&[section, title].concat(), &[title, section].concat());
    assert_eq!(Vec::from_iter(diff.b.sentences.iter().map(|own| own.shift.is_some())), [false, true, false, false]);
}

#[test]
fn rows_pair_by_their_keys_in_any_order() {
    let table = |rows: &[(usize, usize)]| {
        rows.iter().fold("| Part | Price |\n|---|---|\n".to_owned(), |table, (part, price)| {
            format!("{table}| P{part} | ${price} |\n")
        })
    };
    let diff = diff(&table(&[(1, 10), (2, 20), (3, 30)]), &table(&[(3, 10), (1, 10), (2, 20)]));
    assert_eq!(edits(&diff), [("30", "10", Matters::Substance)]);
}

#[test]
fn a_reference_that_follows_its_clause_is_form() {
    let diff = diff(
        "4.1 The rent is due.\n\n4.2 The fee in clause 4.1 is fixed.",
        "5.1 The rent is due.\n\n5.2 The fee in clause 5.1 is fixed.",
    );
    let kinds =
        Vec::from_iter(diff.b.sentences.iter().flat_map(|own| own.edits.iter().flatten()).map(|edit| edit.kind));
    assert!(!is_flagged(&diff) && kinds == [EditKind::Numbering; 3]);
}

#[test]
fn only_changed_sentences_have_predicates() {
    let diff = diff("The ferry sank. Four people swam ashore.", "The ferry sank. Nine people swam ashore.");
    assert_eq!(Vec::from_iter(diff.b.predicates.iter().map(|own| (own.text.as_str(), own.sentence))), [("swam", 1)]);
}

#[test]
fn only_the_users_own_patterns_exempt_a_sentence() {
    let (old, new) = ("Click here to pay $5. Printed on 3 May.", "Click here to pay $5. Printed on 4 May.");
    assert!(is_flagged(&diff(old, &old.replace('5', "6"))));
    let diff = with(|options| options.boilerplate = vec!["^printed on".into()]).diff(old, new).unwrap();
    assert_eq!(
        (is_flagged(&diff), diff.b.sentences[1].skipped, edits(&diff).len()),
        (false, Some(Skipped::Boilerplate), 1)
    );
}
