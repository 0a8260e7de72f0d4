//! An answer, checked as an answer.

use std::sync::LazyLock;

use predalign::{Aligner, Comparison, Document, Effort, Gate, Pair, Skipped, Verdict};
use serde_json::Value;

use crate::{ALIGNER, check_spans, with};

/// How an answer is read, and what is worked out, does not depend on the reader.
static FAST: LazyLock<Aligner> = LazyLock::new(|| with(|options| options.effort = Some(Effort::Fast)));

fn pair(sources: &[&str], question: &str, answer: &str) -> Pair {
    let source = if let [only] = sources { Document::from(*only) } else { Document::joined(sources.iter().copied()) };
    let mut pair = Pair::new(source, answer);
    pair.question = Some(question.to_owned()).filter(|question| !question.is_empty());
    pair
}

fn check(sources: &[&str], question: &str, answer: &str) -> Comparison {
    let record = FAST.check_pairs(&[pair(sources, question, answer)]).unwrap().remove(0);
    check_spans(&serde_json::to_value(&record.b).unwrap(), &Vec::from_iter(answer.chars()));
    record
}

/// The statements that were judged.
fn claims(question: &str, answer: &str) -> Vec<String> {
    let side = check(&["The hall is small."], question, answer).b;
    let judged = side.sentences.iter().zip(side.sentence_texts()).filter(|(sentence, _)| sentence.verdict.is_some());
    judged
        .flat_map(|(own, text)| if own.read_as.is_empty() { vec![text.into()] } else { own.read_as.clone() })
        .collect()
}

fn passes(record: &Comparison) -> bool {
    Gate::default().passes(record)
}

fn lacking(record: &Comparison) -> Vec<&str> {
    record.b.sentences.iter().flat_map(|sentence| &sentence.lacking).map(|span| span.text.as_str()).collect()
}

#[test]
fn a_short_answer_is_read_with_its_question() {
    for (question, answer, wanted) in [
        ("Is the hall heated?", "Yes.", "The hall is heated."),
        ("Can I bring my dog?", "No, you can't.", "You cannot bring your dog."),
        ("Do the trains run at night?", "No", "The trains do not run at night."),
        ("Who painted the ceiling?", "**Ida Holm**", "Ida Holm painted the ceiling."),
        ("How many rooms are free?", "12", "12 rooms are free."),
        ("Where was the treaty signed?", "Oslo.", "The treaty was signed in Oslo."),
    ] {
        assert_eq!(claims(question, answer), [wanted]);
    }
}

#[test]
fn with_no_question_a_name_or_number_must_be_in_the_source_and_yes_says_nothing() {
    let source = ["Ida Holm hired twelve cooks."];
    for (answer, wanted) in
        [("12", true), ("Ida Holm.", true), ("21", false), ("Ida Berg", false), ("Yes.", false), ("", false)]
    {
        assert_eq!(passes(&check(&source, "", answer)), wanted, "{answer}");
    }
}

#[test]
fn only_claims_are_judged() {
    let answer = "<think>Maybe it is ten.</think>\nHello Kai! Sorry for the slow reply, but the pool opens at six. The \
                  leaflet doesn't say when it shuts. Shall I look up anything else?";
    assert_eq!(claims("", answer), ["The pool opens at six."]);
    let sentences = check(&["The pool opens at six."], "", answer).b.sentences;
    assert_eq!(sentences.iter().filter(|sentence| sentence.skipped == Some(Skipped::NoClaim)).count(), 4);
}

#[test]
fn a_lead_in_is_part_of_its_items_and_a_key_of_its_cells() {
    assert_eq!(
        claims("", "Campers must not:\n- cut wood\n- play music"),
        ["Campers must not cut wood.", "Campers must not play music."]
    );
    assert_eq!(
        claims("", "| Boat | Berths | Oven |\n|---|---|---|\n| Tern | 4 | ❌ |"),
        ["Tern, Berths: 4.", "Tern, Oven: no."]
    );
}

#[test]
fn neither_a_fence_nor_a_pattern_for_boilerplate_hides_a_claim() {
    assert_eq!(claims("", "```\nThe hall seats 900.\n```"), ["The hall seats 900."]);
    let aligner = with(|options| (options.effort, options.boilerplate) = (Some(Effort::Fast), vec!["hall".into()]));
    assert!(!passes(&aligner.check("Tea is free.", "The hall seats 900.").unwrap()));
}

#[test]
fn a_sentence_is_held_to_the_sources_that_it_cites() {
    let (list, string) =
        (["Tea is free.", "The hall seats 90."], ["Passage 1: Tea is free.\nPassage 2: The hall seats 90."]);
    for sources in [&list[..], &string] {
        for answer in ["The hall seats 90 [2].", "The hall seats 90. [2]", "According to passage 2, the hall seats 90."]
        {
            let record = check(sources, "", answer);
            assert!(passes(&record) && record.b.sentences[0].cites == Some(vec![1]), "{answer}");
        }
        for citation in ["[1]", "[7]", "(Source 1)"] {
            let record = check(sources, "", &format!("The hall seats 90 {citation}."));
            assert_eq!((record.b.sentences[0].verdict, lacking(&record)), (Some(Verdict::Partial), vec![citation]));
        }
    }
    assert!(passes(&check(&list, "", "Tea is free (Holm and Berg, 2019).")));
}

#[test]
fn a_source_may_be_cited_by_its_id() {
    let sources = [("docs/tea.md", "Tea is free."), ("docs/hall.md", "The hall seats 90.")].map(|(id, text)| {
        let mut source = Document::from(text);
        source.id = id.into();
        source
    });
    for (citation, wanted) in
        [("[tea.md]", true), ("(Source: docs/tea.md)", true), ("[hall.md]", false), ("[bar.md]", false)]
    {
        let record = FAST.check(Document::joined(sources.clone()), format!("Tea is free {citation}.")).unwrap();
        assert_eq!(passes(&record), wanted, "{citation}");
    }
}

#[test]
fn sums_dates_and_columns_are_worked_out() {
    let table = "| Van | Load | Price |\n|---|---|---|\n| Midi | 900 kg | $60 |\n| Maxi | 1,400 kg | $85 |";
    for (source, answer, wanted) in [
        ("Soup is $6. Bread is $2.", "Soup and bread cost $8 in total.", "$6 + $2 = $8"),
        ("Rent was $800 and is now $920.", "The rent rose by 15%.", "($920 − $800) ÷ $800 = 15%"),
        ("The loan began on 20 May. It lasts 14 days.", "The loan ends on 3 June.", "20 May + 14 days = 3 June"),
        (table, "Midi is the cheapest van.", "Midi has the lowest Price of all ($60)"),
    ] {
        assert_eq!(check(&[source], "", answer).b.sentences[0].worked_out, [wanted]);
    }
    assert_eq!(check(&[table], "", "Maxi is the cheapest van.").b.sentences[0].verdict, Some(Verdict::Conflict));
    assert!(!passes(&check(&["Soup is $6. Bread is $2."], "", "Soup and bread cost $9 in total.")));
}

/// Each source has two to eight amounts, and each answer gives a number that is within a quarter of the right one.
#[test]
fn a_wrong_number_is_seldom_explained_by_chance() {
    let (mut random, mut pairs) = (fastrand::Rng::with_seed(7), Vec::new());
    let things = ["Paint", "Timber", "Glass", "Wire", "Sand", "Tiling", "Labour", "Transport"];
    for round in 0..600 {
        let most = [40, 200, 2000][round % 3];
        let prices = Vec::from_iter((0..random.usize(2..=8)).map(|_| random.i64(most / 8..most)));
        let source = Vec::from_iter(things.iter().zip(&prices).map(|(thing, price)| format!("{thing} cost ${price}.")))
            .join(" ");
        let (right, claim) = match round / 3 % 4 {
            0 => (prices[0] + prices[1], "Paint and timber cost $# in total."),
            1 => (prices.iter().sum(), "Altogether the work cost $#."),
            2 => ((prices[0] - prices[1]).abs(), "The difference between paint and timber is $#."),
            _ => (100 * prices[0] / (prices[0] + prices[1]), "Paint was #% of the cost of paint and timber."),
        };
        let wrong = right + random.i64(2..=2.max(right / 4)) * if random.bool() && right > 2 { -1 } else { 1 };
        pairs.push(pair(&[&source], "", &claim.replace('#', &wrong.to_string())));
    }
    let records = FAST.check_pairs(&pairs).unwrap();
    let explained = records.iter().filter(|record| !record.b.sentences[0].worked_out.is_empty()).count();
    println!("{explained} of {} wrong numbers were explained", pairs.len());
    assert!(explained * 50 < pairs.len(), "{explained}");
}

#[test]
fn sources_that_disagree_are_named() {
    let record = check(&["The fire damaged 12 flats.", "The fire damaged 18 flats."], "", "The fire damaged 12 flats.");
    let sentence = &record.b.sentences[0];
    assert_eq!((sentence.verdict, sentence.disputed[0].there.text.as_str()), (Some(Verdict::Supported), "18"));
}

#[test]
fn any_answer_gives_a_sound_record() {
    let pieces = [
        "Yes",
        ", ",
        ".",
        " ",
        "\n",
        "\n\n",
        "[1]",
        "[9]",
        "(Source 2)",
        "- ",
        "## ",
        "**",
        "| a | 5 |\n",
        "|---|---|\n",
        "```\n",
        "é🎉",
        "<think>",
        "</think>",
        ": ",
        "the most",
        "$5 in total",
        "but",
        "Tea is free",
        "According to passage 1",
        "{\"k\": 1}",
        "?",
        "1. ",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let mut text = |most| String::from_iter((0..random.usize(..most)).map(|_| pieces[random.usize(..pieces.len())]));
    let pairs = Vec::from_iter((0..400).map(|_| pair(&[&text(8), "Tea is $2. Cake is $3."], &text(4), &text(12))));
    for (pair, record) in pairs.iter().zip(FAST.check_pairs(&pairs).unwrap()) {
        assert_eq!(record.b.text, pair.b.text);
        check_spans(&serde_json::to_value(&record.b).unwrap(), &Vec::from_iter(pair.b.text.chars()));
        assert!(record.b.sentences.windows(2).all(|two| two[0].end <= two[1].start), "{:?}", pair.b.text);
        assert!(record.b.predicates.iter().all(|it| it.sentence < record.b.sentences.len()), "{:?}", pair.b.text);
    }
}

#[test]
fn most_of_the_hard_cases_come_out_right() {
    let lines = include_str!("../fixtures/claims.jsonl").lines();
    let cases = Vec::from_iter(lines.map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let pairs = Vec::from_iter(cases.iter().map(|it| Pair::new(it["a"].as_str().unwrap(), it["b"].as_str().unwrap())));
    let is_right = |(case, record): &(&Value, Comparison)| {
        let worst = record.b.sentences.iter().filter_map(|sentence| sentence.verdict).max();
        worst.is_some_and(|worst| case["verdicts"].as_array().unwrap().contains(&worst.name().into()))
    };
    let right = cases.iter().zip(ALIGNER.check_pairs(&pairs).unwrap()).filter(is_right).count();
    assert!(right >= 16, "{right} of {}", cases.len());
}

#[test]
fn a_statement_in_another_speaker_s_mouth_is_less_supported_than_in_its_own() {
    let source = "An audit found that 12% of the meters run fast. The utility says it replaced 900 pipes.";
    let [own, other] = ["an audit", "the utility"].map(|who| {
        let found = ALIGNER.check(source, format!("According to {who}, 12% of the meters run fast.")).unwrap();
        found.b.sentences[0].clone()
    });
    assert_eq!(own.verdict, Some(Verdict::Supported));
    assert!(other.support.unwrap().get() < own.support.unwrap().get() - 0.2, "{own:?} {other:?}");
}

#[test]
fn what_a_pronoun_says_of_one_is_less_supported_of_another() {
    let source = "Orla Keane owns the farm. Nina Shaw rents the barn. She keeps goats.";
    let [meant, other] = ["Nina Shaw", "Orla Keane"]
        .map(|who| ALIGNER.check(source, format!("{who} keeps goats.")).unwrap().b.sentences[0].support.unwrap().get());
    assert!(other < meant - 0.2, "{other} and {meant}");
}
