use predalign_show::Terminal;

use crate::assert_in_order;
use crate::records::{self, Line, conflict, diff, only, partial, supported};

fn plain() -> Terminal {
    Terminal::new(100, false)
}

#[test]
fn a_diff_is_its_counts_then_its_conflicts_then_the_weightiest_omissions() {
    let expected = "\
1 conflict · 2 only in A · 0 only in B · 1 partly shared · 1 shared
A  a.txt
B  b.txt
Compared as independent reports.

CONFLICTS
≠ A different number
  A3  The crash injured [[four]] passengers.
  B2  [[Nine]] passengers were hurt.

ONLY IN A
+ A4  The captain was arrested.
+ A2  A gull sat on the mast.

MORE DETAIL IN B (the marked words, with the sentence that lacks them)
± B1  A ferry hit a reef [[in thick fog]].
  A1  A ferry ran aground.
";
    assert_eq!(plain().comparison(&records::ferry()), expected);
}

#[test]
fn long_texts_get_at_most_700_words_and_a_count_of_what_all_would_add() {
    let lines: Vec<Line> = (0..40).map(|at| only(&format!("Claim {at}:{}.", " word".repeat(80)), 0.5)).collect();
    let record = diff(&lines, &lines);
    let (short, whole) = (plain().comparison(&record), plain().all(true).comparison(&record));
    assert!(short.split_whitespace().count() <= 700, "{short}");
    assert_eq!((short.matches("Claim").count(), whole.matches("Claim").count()), (6, 80));
    assert_in_order(&short, &["and 37 more, which --all shows", "and 37 more"]);
    assert!(!whole.contains("--all"));
}

#[test]
fn weighty_sentences_that_are_partly_shared_do_not_hide_the_whole_omissions() {
    let mut lines = vec![partial("A ferry hit a reef in thick fog.", "in thick fog", 0); 8];
    lines.push(only("A gull sat on the mast.", 0.01));
    let view = plain().comparison(&diff(&lines, &[supported("A ferry hit a reef.", 0)]));
    assert_in_order(&view, &["ONLY IN A", "A gull", "MORE DETAIL IN A", "[[in thick fog]]", "and 5 more"]);
}

#[test]
fn no_conflict_is_left_out_to_save_words() {
    let text = format!("It took 30 days{}.", " and more".repeat(40));
    let view = plain().comparison(&diff(&vec![conflict(&text, ["30", "60"], 0); 12], &[only("It took 60 days.", 0.5)]));
    assert_eq!(view.matches("[[30]]").count(), 12);
}

#[test]
fn a_conflict_that_names_no_words_still_shows_both_sentences() {
    let mut record = records::ferry();
    record.a.sentences[2].differences.clear();
    record.b.sentences[1].differences.clear();
    let parts = ["1 conflict ", "Says it differently", "injured four passengers", "Nine passengers"];
    assert_in_order(&plain().comparison(&record), &parts);
}

#[test]
fn a_check_shows_each_doubtful_sentence_with_its_evidence_and_that_source_s_name() {
    let view = plain().comparison(&records::refunds());
    assert_in_order(
        &view,
        &[
            "1 conflict · 1 not in the source · 1 partly supported · 1 supported",
            "terms.txt, faq.txt",
            "Refunds take [[60]] days.",
            "Refunds take [[30]] days. (terms.txt)",
            "Gift cards never expire.",
            "Shipping is free [[worldwide]].",
            "Shipping is free. (faq.txt)",
        ],
    );
    assert!(!view.contains("Delivery") && plain().all(true).comparison(&records::refunds()).contains("Delivery"));
}

#[test]
fn among_three_texts_one_conflict_has_every_source_s_value() {
    let view = plain().survey(&records::three_texts());
    let counts = "1 conflict · 0 only in A · 0 only in B · 1 only in C · 0 partly shared · 2 shared";
    assert_in_order(&view, &[counts, "[[four]]", "[[Nine]]", "[[4]]", "ONLY IN C", "Schools will close."]);
}

#[test]
fn texts_that_agree_and_empty_texts_each_say_so() {
    let same = [supported("It rained.", 0)];
    assert!(plain().comparison(&diff(&same, &same)).ends_with("No difference of substance was found.\n"));
    assert!(plain().comparison(&diff(&[], &[])).ends_with("There is no claim to judge.\n"));
}

#[test]
fn in_colour_the_marked_words_are_underlined_and_have_no_brackets() {
    let view = Terminal::new(100, true).comparison(&records::ferry());
    assert!(view.contains("\x1b[1;4;31mfour\x1b[0m") && view.contains("\x1b[4;33mfog\x1b[0m") && !view.contains("[["));
}

#[test]
fn lines_fit_the_window_and_control_characters_are_spelled_out() {
    let text = format!("Zoë \u{1b}[2J\u{202e} saw {} naïve cafés today.", "x".repeat(70));
    let record = diff(&[partial(&text, "naïve cafés", 0)], &[only("It rained.", 0.5)]);
    for width in [24, 40, 61] {
        let view = Terminal::new(width, false).comparison(&record);
        assert!(view.lines().all(|line| line.chars().count() <= width), "{view}");
        assert!(view.contains("[[naïve") && !view.contains(['\x1b', '\u{202e}']), "{view}");
    }
}

#[test]
fn a_record_of_release_1_shows_its_conflicts_events_and_measures() {
    let pair = ["1 conflict", "[[four]]", "[[Nine]]", "injured / hurt", "WordNet", "ONLY IN A", "seized", "close"];
    assert_in_order(&plain().comparison(&records::pair_of_release_1()), &pair);
    let survey = ["1 conflict", "[[four]]", "[[Nine]]", "[[four]]", "A: seized / C: seized", "ONLY IN B", "close"];
    assert_in_order(&plain().survey(&records::survey_of_release_1()), &survey);
}

#[test]
fn events_and_their_roles_come_only_on_request_once_there_are_verdicts() {
    let mut record = records::pair_of_release_1();
    record.summary.verdicts = records::ferry().summary.verdicts;
    assert!(!plain().comparison(&record).contains("ARG1"));
    assert_in_order(&plain().events(true).comparison(&record), &["[[four]]", "injured / hurt", "ARG1"]);
}
