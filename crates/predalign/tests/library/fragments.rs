use predalign::{Effort, Relation};

use crate::{ALIGNER, with};

fn paraphrases(a: &str, b: &str) -> Vec<[String; 2]> {
    let fragments = ALIGNER.fragments(a, b).unwrap().fragments.into_iter();
    fragments
        .filter(|fragment| fragment.relation == Some(Relation::Paraphrase))
        .map(|fragment| [fragment.a.text, fragment.b.text])
        .collect()
}

#[test]
fn the_smallest_useful_phrase_is_cut() {
    assert_eq!(
        paraphrases("On Monday the firm bought a dairy in Leeds.", "On Monday the firm purchased a dairy in Leeds."),
        [["bought a dairy", "purchased a dairy"]]
    );
}

#[test]
fn phrases_match_across_categories_and_support_verbs() {
    let found = paraphrases("Nobody knew what Roy decided.", "Nobody knew Roy's decision.");
    assert_eq!(found, [["what Roy decided", "Roy's decision"]]);
    assert_eq!(paraphrases("After lunch we took a walk.", "After lunch we walked."), [["we took a walk", "we walked"]]);
}

#[test]
fn a_verb_with_its_manner_is_a_fragment() {
    let found = paraphrases("Rents, it seems, rose quickly.", "Rents, it seems, increased rapidly.");
    assert_eq!(found, [["rose quickly", "increased rapidly"]]);
}

#[test]
fn opposites_numbers_names_and_negations_are_never_paraphrases() {
    let pairs = [
        ["Prices rose sharply.", "Prices fell sharply."],
        ["The team won the match.", "The team lost the match."],
        ["They hired four cooks.", "They hired nine cooks."],
        ["She is the third mayor.", "She is the fourth mayor."],
        ["The firm sent letters.", "The firm received letters."],
        ["The vote is next week.", "The vote was last week."],
        ["He wrote to the Senate.", "He wrote to the senators."],
        ["Police arrested Dunmore.", "Police arrested Pryce."],
        ["Kim bought the boat.", "Kim did not purchase the boat."],
        ["A man sliced an onion.", "A man sliced a cucumber."],
        ["The dog chased the cat.", "The cat chased the dog."],
        ["They met on Friday morning.", "They met on Friday afternoon."],
        ["The fund holds 20 million shares.", "The fund holds 21 million shares."],
    ];
    for [a, b] in pairs {
        assert!(paraphrases(a, b).is_empty(), "{:?}", paraphrases(a, b));
    }
}

#[test]
fn a_phrase_that_says_more_entails_the_other_from_either_side() {
    let relations = |a, b| Vec::from_iter(ALIGNER.fragments(a, b).unwrap().fragments.iter().map(|it| it.relation));
    let (specific, general) = ("She adopted a young terrier.", "She adopted a young dog.");
    assert_eq!(relations(specific, general), [Some(Relation::Containment)]);
    assert_eq!(relations(general, specific), [Some(Relation::BackwardsContainment)]);
}

#[test]
fn the_reader_makes_a_doubtful_paraphrase_surer() {
    let (a, b) = ("The council scrapped the plan on Monday.", "The council dropped the plan on Monday.");
    let score = |effort| with(|options| options.effort = Some(effort)).fragments(a, b).unwrap().fragments[0].score;
    assert!(score(Effort::Careful) > score(Effort::Fast));
}

#[test]
fn no_fragment_cuts_a_fixed_expression() {
    let record = ALIGNER.fragments("Sales rose by six per cent in May.", "Sales climbed by 6 percent in May.").unwrap();
    assert!(!record.fragments.is_empty());
    for text in record.fragments.iter().map(|fragment| &fragment.a.text) {
        assert_eq!(text.contains("per"), text.contains("cent"), "{text}");
    }
}

#[test]
fn identical_phrases_come_only_on_request() {
    let text = "The firm bought a dairy.";
    assert!(ALIGNER.fragments(text, text).unwrap().fragments.is_empty());
    assert!(!with(|options| options.keep_identical = true).fragments(text, text).unwrap().fragments.is_empty());
}

#[test]
fn a_pattern_has_the_shared_arguments_as_slots() {
    let record = with(|options| options.patterns = true)
        .fragments("Brill bought the dairy.", "The dairy was acquired by Brill.")
        .unwrap();
    let pattern = record.fragments[0].pattern.as_ref().unwrap();
    assert_eq!([&*pattern.a, &*pattern.b], ["X bought Y", "Y was acquired by X"]);
}

#[test]
fn a_pattern_keeps_a_support_verb_and_a_particle() {
    let aligner = with(|options| options.patterns = true);
    let pattern = |a, b| {
        let pattern = aligner.fragments(a, b).unwrap().fragments.remove(0).pattern.unwrap();
        [pattern.a, pattern.b]
    };
    assert_eq!(
        pattern("The mayor gave a speech about housing.", "The mayor spoke about housing."),
        ["X gave a speech about Y", "X spoke about Y"]
    );
    assert_eq!(pattern("He passed away on Monday.", "He died on Monday."), ["X passed away", "X died"]);
}

#[test]
fn whole_texts_have_their_sentences_matched() {
    let found = paraphrases(crate::A, crate::B);
    assert!(found.iter().any(|[a, b]| a.contains("an investigation") && b.contains("an inquiry")), "{found:?}");
}
