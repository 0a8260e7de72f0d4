use predalign::{Certainty, Comparison, ConflictKind, Document, Method, Modality, Pair};

use crate::{A, ALIGNER, B, C, with};

fn linked(diff: &Comparison) -> Vec<[&str; 2]> {
    diff.links.iter().map(|link| [&*diff.a.predicates[link.a].text, &*diff.b.predicates[link.b].text]).collect()
}

#[test]
fn every_method_links_a_predicate_that_both_texts_have() {
    for &method in Method::ALL {
        let diff = with(|options| options.method = method)
            .align("Inspectors seized the recorder.", "On Monday inspectors seized the recorder.")
            .unwrap();
        assert_eq!(linked(&diff), [["seized", "seized"]], "{method}");
        assert_eq!(diff.links[0].certainty.is_some(), method == Method::Learned);
    }
}

#[test]
fn a_pair_does_not_depend_on_the_threads_the_cache_or_the_other_pairs() {
    let alone = ALIGNER.align(A, B).unwrap();
    let aligner = with(|options| (options.threads, options.cache_words) = (3, 500));
    for _ in 0..2 {
        assert_eq!(aligner.align_pairs(&[Pair::new(C, A), Pair::new(A, B), Pair::new(B, C)]).unwrap()[1], alone);
    }
}

#[test]
fn one_long_pair_is_the_same_when_threads_share_it() {
    let [a, b] = [A, B]
        .map(|text| Vec::from_iter((0..12).map(|n| text.replace(". ", &format!(", witness {n} said. ")))).join("\n\n"));
    let [alone, shared] = [1, 4].map(|threads| with(|options| options.threads = threads).align(&*a, &*b).unwrap());
    assert!(alone.a.predicates.len() > 512 && alone.links.len() > 512);
    assert_eq!(alone, shared);
}

#[test]
fn events_hold_no_predicate_twice_and_every_link_lies_inside_one() {
    let diff = ALIGNER.align(A, B).unwrap();
    let mut mentions: Vec<usize> = diff.events.iter().flat_map(|event| event.a.clone()).collect();
    mentions.sort_unstable();
    assert!(mentions.is_sorted_by(|one, other| one < other) && 10 * mentions.len() >= 9 * diff.a.predicates.len());
    assert!(
        diff.links
            .iter()
            .all(|link| diff.events.iter().any(|event| event.a.contains(&link.a) && event.b.contains(&link.b)))
    );
    let shared = |diff: &Comparison| diff.events.iter().filter(|it| !it.a.is_empty() && !it.b.is_empty()).count();
    let one_each = with(|options| options.one_to_one = true).align(A, B).unwrap();
    assert!(diff.links.len() > shared(&diff));
    assert_eq!(one_each.links.len(), shared(&one_each));
}

#[test]
fn a_least_score_thins_the_links_but_hides_no_conflict() {
    let (all, sure, none) =
        [None, Some(0.8), Some(1.0)].map(|least| with(|options| options.min_score = least).align(A, B).unwrap()).into();
    assert!(!sure.links.is_empty() && sure.links.iter().all(|link| link.certainty == Some(Certainty::Sure)));
    assert_eq!((none.links.len(), &none.conflicts, none.summary.conflict > 0), (0, &all.conflicts, true));
    assert_eq!([&*all.conflicts[0].a_span.text, &*all.conflicts[0].b_span.text], ["four", "Nine"]);
}

#[test]
fn a_partner_that_agrees_clears_a_conflict() {
    let conflicts = |a| ALIGNER.check(a, "The jury convicted the broker on Thursday.").unwrap().conflicts.len();
    assert_eq!(conflicts("The jury convicted the broker on Tuesday."), 1);
    assert_eq!(
        conflicts("The jury convicted the broker on Tuesday. The jury convicted the broker again on Thursday."),
        0
    );
}

#[test]
fn yesterday_is_compared_only_when_the_document_has_a_date() {
    let kinds = |date: Option<&str>| {
        let mut a = Document::from("The jury convicted the broker yesterday.");
        a.date = date.map(Into::into);
        ALIGNER
            .align(a, "The jury convicted the broker on Thursday.")
            .unwrap()
            .conflicts
            .iter()
            .map(|conflict| conflict.kind)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [kinds(Some("2024-03-12")), kinds(Some("2024-03-15")), kinds(None)],
        [vec![ConflictKind::Time], vec![], vec![]]
    );
}

#[test]
fn a_summary_that_gives_a_deed_to_someone_else_in_its_source_conflicts() {
    let source = "Norvik beat Ardale United in the cup final on Saturday. Their rivals Holmstad lost at home on Sunday, \
                  and are now eight points behind in the league. Thousands of fans met the winners at the station, \
                  where the mayor gave a short speech and a band played until midnight.";
    let kinds = |summary: &str| {
        let conflicts = ALIGNER.check(source, summary).unwrap().conflicts;
        conflicts.iter().map(|conflict| conflict.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds("Holmstad beat Ardale United in the cup final."), [ConflictKind::Participant]);
    assert_eq!(kinds("Norvik beat Ardale United in the cup final."), []);
}

fn differing_words(a: &str, b: &str) -> Vec<[String; 2]> {
    let conflicts = ALIGNER.check(a, b).unwrap().conflicts;
    conflicts.into_iter().map(|conflict| [conflict.a_span.text, conflict.b_span.text]).collect()
}

#[test]
fn most_summaries_that_splice_two_sentences_of_their_source_conflict() {
    let source = "Eleven miners were treated at Ardale Hospital on Monday. Four miners were lifted from the flooded \
                  shaft by a crane on Sunday. Mayor Ines Calder visited the families. Foreman Tom Okafor said he had \
                  reported the broken pump. The council held a vigil for the village at Norvik Hall.";
    let splices = [
        ("{} said he had reported the broken pump.", "Okafor", "Calder"),
        ("The council held a vigil for the village at {}.", "Norvik Hall", "Ardale Hospital"),
        ("{} miners were lifted from the flooded shaft by a crane.", "Four", "Eleven"),
    ];
    let mut missed = Vec::new();
    for (summary, right, wrong) in splices {
        assert!(differing_words(source, &summary.replace("{}", right)).is_empty());
        let found = differing_words(source, &summary.replace("{}", wrong));
        if !matches!(&found[..], [[ours, theirs]] if ours.contains(right) && theirs.contains(wrong)) {
            missed.push((wrong, found));
        }
    }
    assert!(missed.len() <= 1, "{missed:?}");
}

#[test]
fn one_noun_with_two_owners_is_two_participants() {
    let with_owner = |owner| {
        differing_words(
            "Ines Calder's brother was arrested at the border on Friday.",
            &format!("{owner}'s brother was arrested at the border on Friday."),
        )
    };
    assert_eq!(with_owner("Tom Okafor"), [["Ines Calder", "Tom Okafor"]]);
    assert!(with_owner("Calder").is_empty());
}

#[test]
fn an_event_in_two_roles_is_paired_and_not_left_unsaid() {
    let diff = ALIGNER.align("The blast killed ten people.", "Ten people died in the explosion.").unwrap();
    let link = diff.links.iter().find(|link| diff.a.predicates[link.a].text == "killed").unwrap();
    assert_eq!((link.roles.len(), link.implicit.len()), (2, 0));
}

#[test]
fn an_event_noun_supplies_an_argument_and_a_bare_when_is_none() {
    let unsaid = |a, b| {
        let gaps = ALIGNER.align(a, b).unwrap().links.into_iter().flat_map(|link| link.implicit);
        gaps.filter(|gap| gap.side.name() == "a")
            .map(|gap| gap.antecedent.map(|phrase| phrase.text))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        unsaid(
            "Landslides hit two villages. No survivors have been rescued.",
            "No survivors have been rescued from the landslides."
        ),
        [Some("Landslides".into())]
    );
    assert_eq!(unsaid("The chair resigned.", "Staff wept when the chair quit."), []);
}

#[test]
fn a_reworded_verb_is_not_linked_across_people() {
    let diff =
        ALIGNER.align("Police arrested Dunmore. They also arrested Pryce.", "Pryce was detained by police.").unwrap();
    assert_eq!(Vec::from_iter(diff.links.iter().map(|link| link.a)), [1]);
}

#[test]
fn what_is_ruled_out_is_negated() {
    let side = ALIGNER.align("The council has ruled out raising fares.", "").unwrap().a;
    assert!(side.predicates.iter().any(|predicate| predicate.text == "raising" && predicate.negated));
}

#[test]
fn a_claim_is_not_told_as_a_fact() {
    let side = ALIGNER.align("Ines Calder spoke on Monday. She said the port may close.", "").unwrap().a;
    let close = side.predicates.last().unwrap();
    assert_eq!(
        (close.modality, close.attribution.as_ref().map(|speaker| &*speaker.text)),
        (Modality::Possibility, Some("Ines Calder"))
    );
}

#[test]
fn a_participant_that_the_clause_names_scores_nothing_as_an_implicit_argument() {
    let source = |b| {
        let diff = ALIGNER.align("Divers recovered the recorder from the lake.", b).unwrap();
        let gap = diff.links[0].implicit.iter().find(|gap| gap.side.name() == "b").unwrap();
        assert_eq!(gap.antecedent.as_ref().unwrap().text, "the lake");
        (gap.in_clause, gap.score > Some(0.0))
    };
    assert_eq!(source("Divers in the lake recovered the recorder."), (true, false));
    assert_eq!(source("The plane fell into the lake. Divers have now recovered the recorder."), (false, true));
}

#[test]
fn what_a_text_never_says_has_no_antecedent() {
    let diff =
        ALIGNER.align("Divers recovered the recorder from the lake.", "Divers have recovered the recorder.").unwrap();
    let [gap] = &diff.links[0].implicit[..] else { panic!("{:?}", diff.links) };
    assert_eq!(
        (gap.side.name(), &gap.antecedent, &*diff.a.predicates[0].arguments[gap.argument].text),
        ("b", &None, "from the lake")
    );
}

#[test]
fn boilerplate_is_marked_and_left_out_of_the_counts() {
    let (plain, padded) = (
        ALIGNER.align("The mill closed.", "The mill closed.").unwrap(),
        ALIGNER.align("Sign up for our newsletter.\n\nThe mill closed.", "The mill closed.").unwrap(),
    );
    assert_eq!(padded.a.sentences.iter().map(|sentence| sentence.boilerplate).collect::<Vec<_>>(), [true, false]);
    assert_eq!((padded.events.len(), padded.summary.agree, padded.summary.a_only), (plain.events.len(), 1, 0));
}

#[test]
fn a_text_with_no_events_has_no_share() {
    let summary = ALIGNER.align("", "The mayor spoke.").unwrap().summary;
    assert_eq!((summary.a_supported, summary.b_supported, summary.b_only), (None, Some(0.0), 1));
}

#[test]
fn a_survey_gives_each_source_s_value_where_they_disagree() {
    let survey = ALIGNER.survey(&[A, B, C].map(Document::from)).unwrap();
    let event = survey.events.iter().find(|event| !event.disagreements.is_empty()).unwrap();
    let values: Vec<_> = event.disagreements[0].values.iter().map(|value| (value.text, &*value.span.text)).collect();
    assert_eq!((&event.texts[..], &values[..]), (&[0, 1, 2][..], &[(0, "four"), (1, "Nine"), (2, "Four")][..]));
}

#[test]
fn records_of_version_1_are_read_whole() {
    let stored = include_str!("../fixtures/comparison-v1.json");
    let read: Comparison = serde_json::from_str(stored).unwrap();
    assert!(read.summary.verdicts.a.is_none() && read.b.sentences.iter().all(|sentence| sentence.verdict.is_none()));
    assert_holds(&serde_json::to_value(read).unwrap(), &serde_json::from_str(stored).unwrap());
}

/// Asserts that a value has all that an older one has. Its objects may have more fields.
fn assert_holds(new: &serde_json::Value, old: &serde_json::Value) {
    use serde_json::Value::{Array, Object};
    match (new, old) {
        (Object(new), Object(old)) => old.iter().for_each(|(name, old)| assert_holds(&new[name], old)),
        (Array(new), Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).for_each(|(new, old)| assert_holds(new, old))
        }
        _ => assert_eq!(new, old),
    }
}

#[test]
fn like_events_with_other_causes_are_neither_linked_nor_merged() {
    let both = "The quake killed 40 people on Monday. A flood killed 9 people in March.";
    let diff = ALIGNER.align(both, "The earthquake killed 40 people.").unwrap();
    let sentences = |at: &Vec<usize>| Vec::from_iter(at.iter().map(|&at| diff.a.predicates[at].sentence));
    let shared = diff.events.iter().filter(|event| !event.b.is_empty());
    assert_eq!(Vec::from_iter(shared.map(|event| sentences(&event.a))), [[0], [0]]);
    assert_eq!(ALIGNER.align("The quake killed 12 people.", "The disaster killed 12 people.").unwrap().links.len(), 2);
}
