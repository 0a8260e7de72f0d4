use std::sync::{Arc, Mutex};

use predalign::{Comparison, ConflictKind, Document, Effort, Error, Method, Sentence, Verdict};

use crate::{A, ALIGNER, B, C, REPORTS, check_spans, with};

fn verdicts(sentences: &[Sentence]) -> Vec<Option<Verdict>> {
    sentences.iter().map(|sentence| sentence.verdict).collect()
}

fn differences(diff: &Comparison) -> Vec<(ConflictKind, &str, &str)> {
    let all = diff.b.sentences.iter().flat_map(|sentence| &sentence.differences);
    all.map(|it| (it.kind, &*it.here.text, &*it.there.text)).collect()
}

#[test]
fn careful_gives_the_same_at_any_thread_count() {
    let [one, three] = [1, 3].map(|threads| with(|options| options.threads = threads).diff(A, B).unwrap());
    assert_eq!(one, three);
    assert_ne!(one, ALIGNER.align(A, B).unwrap());
    assert_eq!(with(|options| options.effort = Some(Effort::Fast)).diff(A, B).unwrap(), ALIGNER.align(A, B).unwrap());
}

#[test]
fn the_fields_of_a_sentence_fit_its_verdict_with_every_method() {
    for &method in Method::ALL {
        let diff = with(|options| options.method = method).diff(A, B).unwrap();
        for (own, other) in [(&diff.a, &diff.b), (&diff.b, &diff.a)] {
            for sentence in own.sentences.iter().filter(|sentence| !sentence.boilerplate) {
                let verdict = sentence.verdict.unwrap();
                if verdict != Verdict::Conflict {
                    assert_eq!(!sentence.lacking.is_empty(), verdict == Verdict::Partial);
                }
                assert_eq!(!sentence.differences.is_empty(), verdict == Verdict::Conflict);
                assert!(!sentence.evidence.is_empty());
                assert!(sentence.support.is_some() && sentence.weight.is_some());
                assert!(sentence.evidence.iter().all(|&at| at < other.sentences.len()));
                for difference in &sentence.differences {
                    assert_eq!(other.text[difference.there.byte_range(&other.text)], difference.there.text);
                }
                check_spans(&serde_json::to_value(&sentence.lacking).unwrap(), &Vec::from_iter(own.text.chars()));
            }
        }
        let conflict =
            diff.conflicts.iter().find(|conflict| conflict.a_span.text == "four").unwrap_or_else(|| panic!("{method}"));
        assert_eq!(diff.b.sentences[diff.b.predicates[conflict.b].sentence].verdict, Some(Verdict::Conflict));
    }
}

#[test]
fn an_event_whose_details_changed_does_not_agree() {
    let diff =
        REPORTS.diff("The shop refunds buyers within 30 days.", "The shop repays buyers within 60 days.").unwrap();
    assert_eq!(differences(&diff), [(ConflictKind::Number, "within 60 days", "within 30 days")]);
    assert_eq!((diff.summary.agree, diff.summary.conflict), (0, 1));
}

#[test]
fn a_sentence_can_have_several_differences() {
    let [a, b] = [("Monday", "twelve"), ("Friday", "thirty")]
        .map(|(day, count)| format!("On {day} the tribunal in Varnholt fined the owners of {count} trawlers."));
    let diff = REPORTS.diff(a, b).unwrap();
    assert_eq!(
        differences(&diff),
        [(ConflictKind::Time, "Friday", "Monday"), (ConflictKind::Number, "thirty", "twelve")]
    );
}

#[test]
fn marks_that_change_no_meaning_are_no_difference() {
    let diff = ALIGNER.align("The \"deposit\" isn't refundable.", "The “deposit” isn’t re\u{200b}fundable.").unwrap();
    assert_eq!(Vec::from_iter(diff.b.sentences.iter().map(|it| it.support.map(|support| support.get()))), [Some(1.0)]);
}

#[test]
fn check_judges_only_the_text_and_not_what_claims_nothing() {
    let diff = ALIGNER.check(A, "Here is a summary of the report:\n\nThe moon has no weather.").unwrap();
    assert_eq!(verdicts(&diff.b.sentences), [None, Some(Verdict::Unsupported)]);
    assert!(verdicts(&diff.a.sentences).iter().all(Option::is_none));
    assert!(diff.summary.verdicts.a.is_none() && diff.summary.a_supported.is_some());
    assert_eq!(diff.summary.verdicts.b.unwrap().unsupported, 1);
}

#[test]
fn a_change_at_the_end_of_a_very_long_sentence_is_found() {
    let items = String::from_iter((0..60).map(|n| format!("the Quixzyl{n}vrk valve, ")));
    let [a, b] =
        [30, 90].map(|days| format!("The supplier will deliver {items}and the buyer must pay within {days} days."));
    assert_eq!(differences(&REPORTS.diff(a, b).unwrap()), [(ConflictKind::Number, "within 90 days", "within 30 days")]);
}

#[test]
fn a_death_toll_weighs_more_than_a_remark_before_it() {
    let text = "A storm crossed the island on Sunday. \"I had never seen such a sky,\" said a man out walking his dog. \
                At least 14 people were killed when a school collapsed.";
    let sentences = ALIGNER.align(text, "").unwrap().a.sentences;
    assert!(sentences[2].weight > sentences[1].weight);
}

#[test]
fn a_survey_has_verdicts_for_each_pair_and_none_for_a_text() {
    let survey = ALIGNER.diff_survey(&[A, B, C].map(Document::from)).unwrap();
    assert_eq!(survey.pairs[0].sentences.b, ALIGNER.diff(A, B).unwrap().b.sentences);
    assert!(survey.texts.iter().flat_map(|text| &text.sentences).all(|sentence| sentence.verdict.is_none()));
}

#[test]
fn analysis_reports_its_progress_and_can_be_stopped() {
    let text: String = (0..200).map(|count| format!("The ferry took {count} people to the island. ")).collect();
    let furthest = Arc::new(Mutex::new(0.0));
    let seen = furthest.clone();
    let watched = with(|options| options.threads = 1).watched(move |share| {
        *seen.lock().unwrap() = share;
        share == 0.0
    });
    assert!(matches!(watched.parse(&[text.into()]), Err(Error::Stopped)));
    assert!((0.01..0.5).contains(&*furthest.lock().unwrap()));
}

#[test]
fn a_watcher_follows_the_work_and_can_stop_it() {
    let shares = Arc::new(Mutex::new(Vec::new()));
    let seen = shares.clone();
    let watcher = move |share| {
        seen.lock().unwrap().push(share);
        true
    };
    with(|options| options.threads = 1).watched(watcher).diff(A, B).unwrap();
    let shares = shares.lock().unwrap();
    assert!(shares.len() > 5 && shares.is_sorted() && shares[shares.len() - 1] > 0.999, "{shares:?}");
    assert!(matches!(ALIGNER.watched(|share| share < 0.5).diff(A, B), Err(Error::Stopped)));
}

#[test]
fn text_from_a_pdf_is_judged_as_the_typed_text_is() {
    let judged = |a: &str| {
        let diff = REPORTS.diff(a, "The flood ruined six hundred fields. Officials closed the road.").unwrap();
        Vec::from_iter(diff.a.sentences.iter().map(|sentence| (sentence.verdict, sentence.support)))
    };
    let typed = judged("The flood ruined five hundred fields. Officials closed the road.");
    assert_eq!(judged("The ﬂood ruined ﬁve hun-\ndred ﬁelds. Oﬃcials closed the road."), typed);
    assert_eq!([typed[0].0, typed[1].0], [Some(Verdict::Conflict), Some(Verdict::Supported)]);
}

#[test]
fn a_short_sentence_that_shares_nothing_is_unsupported() {
    for text in ["Harvest news", "Мага Лиливи"] {
        let diff = ALIGNER.align("The bakery shut on Monday.", text).unwrap();
        assert_eq!(verdicts(&diff.b.sentences), [Some(Verdict::Unsupported)], "{text}");
    }
}

#[test]
fn accents_count_the_same_composed_or_not() {
    let support = |a: &str| ALIGNER.align(a, "The café shut on Monday.").unwrap().b.sentences[0].support;
    assert_eq!(support("The cafe\u{301} closed on Monday."), support("The café closed on Monday."));
}

#[test]
fn a_negation_reaches_across_the_passages_of_a_very_long_sentence() {
    // So odd a sentence is not always parsed right, so this sets a floor over several lengths.
    let is_negated = |&towns: &usize| {
        let middle = "the old river town, ".repeat(towns);
        let long = format!("The council did not visit {middle}or close the mill on Monday.");
        let diff = ALIGNER.align(long, "The council closed the mill on Monday.").unwrap();
        assert!(diff.a.sentences[0].verdict.is_some());
        diff.a.predicates.last().unwrap().negated
    };
    let missed = Vec::from_iter((19..26).filter(|towns| !is_negated(towns)));
    assert!(missed.len() <= 3, "{missed:?}");
}

#[test]
fn a_conflict_hides_no_added_clause() {
    let (source, text) = ("The fee is 10 dollars.", "The fee is 20 dollars, and we may sell your data.");
    let as_reports = with(|options| options.effort = Some(Effort::Careful)).align(source, text);
    for diff in [as_reports.unwrap(), ALIGNER.check(source, text).unwrap()] {
        assert_eq!(differences(&diff), [(ConflictKind::Number, "20 dollars", "10 dollars")]);
        let lacking = &diff.b.sentences[0].lacking;
        assert!(matches!(&lacking[..], [clause] if clause.text.ends_with("sell your data")), "{lacking:?}");
    }
}

/// Each source comes with a claim that it bears out, and one that just misses.
const NEAR_MISSES: [[&str; 3]; 8] = [
    ["Set the timeout, in seconds, with this key.", "The timeout is in seconds.", "The timeout is in milliseconds."],
    ["The probe draws 5 mW.", "The probe uses 5 mW.", "The probe draws 5 MW."],
    ["Campers must not:\n\n- light fires\n- cut wood", "Campers may not light fires.", "Campers may light fires."],
    [
        "| Ship | Crew | Port |\n| --- | --- | --- |\n| Tern | 12 | Oslo |\n| Gull | 31 | Riga |",
        "The Gull has a crew of 31.",
        "The Tern has a crew of 31.",
    ],
    [r#"{"order": 7, "paid": true, "shipped": false}"#, "The order is paid.", "The order has shipped."],
    [
        "Ola: Hello.\nIda: I can bake the cake.\nOla: Good.\nIda: See you.",
        "Ida can bake the cake.",
        "Ola can bake the cake.",
    ],
    ["Vets suspect that the feed was mouldy.", "Vets think the feed may have been mouldy.", "The feed was mouldy."],
    [
        "The grant is to be spent on trees and tools, never on wages.",
        "The grant is for trees and tools.",
        "The grant is to be spent on trees, tools and wages.",
    ],
];

#[test]
fn most_near_misses_fail_a_check_and_their_controls_pass() {
    let passes = |source: &str, claim: &str| {
        verdicts(&ALIGNER.check(source, claim).unwrap().b.sentences) == [Some(Verdict::Supported)]
    };
    let stopped = Vec::from_iter(NEAR_MISSES.iter().filter(|[source, right, _]| !passes(source, right)));
    let passed = Vec::from_iter(NEAR_MISSES.iter().filter(|[source, _, wrong]| passes(source, wrong)));
    assert!(stopped.len() <= 1 && passed.len() <= 1, "{stopped:#?} {passed:#?}");
}

#[test]
fn nothing_of_a_list_under_an_opposite_lead_in_is_supported() {
    let [a, b] = ["may", "must not"].map(|rule| format!("Campers {rule}:\n\n- light fires\n- cut wood"));
    let diff = with(|options| options.effort = Some(Effort::Careful)).align(a, b).unwrap();
    let passed = Vec::from_iter(diff.b.sentences.iter().filter(|it| it.verdict == Some(Verdict::Supported)));
    assert!(passed.is_empty(), "{passed:#?}");
}
