use predalign::{Document, Method, Parse};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{A, ALIGNER, B, check_spans, with};

fn parse(text: &str) -> Parse {
    ALIGNER.parse(&[text.into()]).unwrap().remove(0)
}

/// Nothing is dropped, each sentence is one tree, and no argument swallows its predicate.
fn check(text: &str) {
    let parse = parse(text);
    let spelled: String =
        parse.sentences.iter().flat_map(|sentence| &sentence.words).map(|word| word.form.as_str()).collect();
    assert_eq!(spelled, text.split_whitespace().collect::<String>());
    for sentence in &parse.sentences {
        sentence.check().unwrap();
        assert_eq!(sentence.words.iter().filter(|word| word.head == 0).count(), 1);
        assert!(sentence.words.iter().all(|word| (word.head == 0) == (word.relation == "root")));
    }
    assert!(
        parse
            .predicates
            .iter()
            .all(|own| own.arguments.iter().all(|argument| !(argument.start..argument.end).contains(&own.start)))
    );
    check_spans(&json!(parse), &text.chars().collect::<Vec<_>>());
}

#[test]
fn a_sentence_longer_than_the_window_is_still_one_tree() {
    let text = format!("The list names {}and ends.", "a depot that opened, ".repeat(150));
    check(&text);
    assert_eq!(parse(&text).sentences.len(), 1);
}

#[test]
fn an_event_word_needs_no_roleset() {
    let predicates = parse("The earthquake left six people dead.").predicates;
    assert_eq!(predicates.iter().map(|own| own.text.as_str()).collect::<Vec<_>>(), ["earthquake", "left", "dead"]);
    assert_eq!(predicates[2].roleset, None);
}

#[test]
fn a_sentence_does_not_depend_on_its_batch_or_the_threads() {
    let sentences: Vec<&str> = A.split_inclusive(". ").chain(B.split_inclusive(". ")).collect();
    let documents: Vec<Document> = sentences.iter().map(|&sentence| sentence.into()).collect();
    let alone: Vec<_> =
        sentences.iter().map(|sentence| (parse(sentence), ALIGNER.embed(&[sentence]).unwrap().remove(0))).collect();
    for threads in [1, 3] {
        let aligner = with(|options| options.threads = threads);
        assert!(
            aligner
                .parse(&documents)
                .unwrap()
                .into_iter()
                .zip(aligner.embed(&sentences).unwrap())
                .eq(alone.iter().cloned())
        );
    }
}

#[test]
fn a_full_stop_is_punctuation() {
    assert_eq!(parse("A man is riding a bicycle.").sentences[0].words.last().unwrap().pos, "PUNCT");
}

/// The recorded side is in full precision, so a close call may go the other way.
#[test]
fn the_analysis_agrees_with_pytorch() {
    let (mut same, mut all) = (0, 0);
    for recorded in
        include_str!("../fixtures/pytorch.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let text = recorded["text"].as_str().unwrap();
        let words = parse(text).sentences.remove(0).words;
        assert_eq!(words.len(), text.split(' ').count(), "{text}");
        let tags = words.iter().enumerate().map(|(at, word)| {
            json!([word.pos, word.head, word.relation])
                == json!([recorded["pos"][at], recorded["heads"][at], recorded["relations"][at]])
        });
        let frames = recorded["frames"].as_array().unwrap().iter().map(|frame| {
            let word = &words[frame[0].as_u64().unwrap() as usize - 1];
            json!([frame[0], word.roleset, word.roles]) == *frame
        });
        tags.chain(frames).for_each(|agrees| (same, all) = (same + usize::from(agrees), all + 1));
        let cosine: f64 = ALIGNER.embed(&[text]).unwrap()[0]
            .iter()
            .zip(recorded["meaning"].as_array().unwrap())
            .map(|(&a, b)| f64::from(a) * b.as_f64().unwrap())
            .sum();
        assert!(cosine > 0.99, "{text}: {cosine}");
    }
    assert!(all > 200 && same * 100 >= all * 97, "{same} of {all}");
}

const PIECES: &str = r#"(\PC|[\x00-\x20]|[0-9]{1,4}|[-.,:/'’"$()@] ?|\u{301}|\u{200b}|İ|ß|n't|'s| Kim| sold| not| two| million| at least| the| on Monday| he| said|\n\n|U\.S\.|http://){0,50}"#;

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: proptest::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_string_is_analysed_whole_and_its_spans_spell_it(text in prop_oneof![any::<String>(), PIECES]) {
        check(&text);
    }

    #[test]
    fn any_two_strings_are_compared(a in PIECES, b in PIECES) {
        static ALIGNERS: std::sync::LazyLock<Vec<predalign::Aligner>> = std::sync::LazyLock::new(|| {
            let fragments = predalign::FragmentMethod::ALL.iter().chain([&predalign::FragmentMethod::Aligned]);
            Method::ALL.iter().zip(fragments).map(|(&method, &fragments)| with(|options| (options.method, options.fragment_method, options.patterns) = (method, fragments, true))).collect()
        });
        let b = format!("{b} {a}");
        for aligner in ALIGNERS.iter() {
            let (diff, record) = aligner.mine_pairs(&[predalign::Pair::new(a.as_str(), b.as_str())], |diff, record| (diff, record)).unwrap().remove(0);
            let fragments = |side: usize| record.fragments.iter().map(|fragment| [&fragment.a, &fragment.b][side]).collect::<Vec<_>>();
            check_spans(&json!([diff.a, fragments(0)]), &a.chars().collect::<Vec<_>>());
            check_spans(&json!([diff.b, fragments(1)]), &b.chars().collect::<Vec<_>>());
            prop_assert!([diff.summary.a_supported, diff.summary.b_supported].iter().flatten().all(|share| (0.0..=1.0).contains(share)));
        }
    }
}

#[test]
fn a_repeated_sentence_is_analysed_as_it_is_alone() {
    let again = format!("Café prices rose.  {}\n\n{A}", A.replace(' ', "  "));
    let together = ALIGNER.parse(&[A.into(), again.as_str().into()]).unwrap();
    assert_eq!(together, [parse(A), parse(&again)]);
    check(&again);
    let labels =
        |parse: &Parse| Vec::from_iter(parse.predicates.iter().map(|it| (it.text.clone(), it.arguments.len())));
    assert!(labels(&together[1]).ends_with(&labels(&together[0])));
}
