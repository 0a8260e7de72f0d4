//! Who is who, and what is an event, in the records.

use predalign::{Phrase, Side};

use crate::{A, ALIGNER, B};

fn side(text: &str) -> Side {
    ALIGNER.align(text, "It rained.").unwrap().a
}

fn chains(side: &Side) -> Vec<Vec<&str>> {
    side.entities.iter().map(|chain| chain.iter().map(|phrase| phrase.text.as_str()).collect()).collect()
}

/// The referent of the first argument that is spelled so.
fn referent<'a>(side: &'a Side, spelled: &str) -> Option<&'a str> {
    let mut arguments = side.predicates.iter().flat_map(|predicate| &predicate.arguments);
    arguments.find(|argument| argument.text == spelled).unwrap().referent.as_ref().map(|phrase| phrase.text.as_str())
}

#[test]
fn a_short_name_a_description_and_a_pronoun_join_the_full_name() {
    let text = side("Ines Calder met the board of Brill Motors. She said the company had lost money. Calder resigned.");
    assert_eq!(chains(&text), [vec!["Ines Calder", "She", "Calder"], vec!["Brill Motors", "the company"]]);
    let referents = ["Ines Calder", "She", "the company", "Calder"].map(|spelled| referent(&text, spelled));
    assert_eq!(referents, [None, Some("Ines Calder"), Some("Brill Motors"), Some("Ines Calder")]);
}

#[test]
fn a_coordination_is_an_entity_apart_from_its_first_part() {
    let text = side("Ines Calder spoke first. Calder and Roy Okafor signed the deal. They left at noon.");
    assert_eq!(referent(&text, "They"), Some("Calder and Roy Okafor"));
    assert_eq!(referent(&text, "Calder and Roy Okafor"), None);
}

#[test]
fn a_quoted_i_is_its_speaker() {
    let text = side("Roy Okafor thanked Ines Calder. “I warned the crew,” Calder said.");
    assert_eq!(referent(&text, "I"), Some("Ines Calder"));
}

#[test]
fn a_referent_keeps_the_end_of_its_name_and_no_preposition() {
    let text = side("The prize went to Mayor Roy Okafor Jr. on Monday. He thanked the jury.");
    assert_eq!(referent(&text, "He"), Some("Mayor Roy Okafor Jr."));
}

#[test]
fn a_dateline_is_in_no_argument_and_no_chain() {
    let text = side("OSLO (AP) — Ines Calder resigned on Monday. She will leave Oslo.");
    let arguments = text.predicates.iter().flat_map(|predicate| &predicate.arguments).map(|argument| argument.start);
    let first = arguments.chain(text.entities.iter().flatten().map(|phrase| phrase.start)).min();
    assert_eq!((first, referent(&text, "She")), (Some(12), Some("Ines Calder")));
}

#[test]
fn every_referent_is_in_a_chain_and_no_phrase_is_in_two() {
    for text in [A, B] {
        let (side, parse) = (side(text), ALIGNER.parse(&[text.into()]).unwrap().remove(0));
        assert_eq!(side.entities, parse.entities);
        assert!(side.entities.len() > 1 && side.entities.iter().all(|chain| chain.len() > 1));
        let count = |phrase: &Phrase| side.entities.iter().flatten().filter(|other| *other == phrase).count();
        let arguments = side.predicates.iter().flat_map(|predicate| &predicate.arguments);
        let mut phrases = arguments.flat_map(|argument| &argument.referent).chain(side.entities.iter().flatten());
        assert!(phrases.all(|phrase| count(phrase) == 1));
    }
}

#[test]
fn several_words_are_one_event() {
    let diff = ALIGNER.align("The captain made a decision after the ferry ran aground.", "It rained.").unwrap();
    let spelled = |&at: &usize| {
        let predicate = &diff.a.predicates[at];
        format!("{}: {}", predicate.text, predicate.phrase.as_ref().map_or("", |phrase| &phrase.text))
    };
    let mentions = Vec::from_iter(diff.events.iter().flat_map(|event| &event.a).map(spelled));
    assert_eq!(mentions, ["decision: made a decision", "ran: ran aground"]);
    assert_eq!((diff.summary.a_only, diff.summary.agree), (2, 0));
}

#[test]
fn things_are_no_events_though_parse_keeps_them() {
    let text = "The government's decision angered the civil rights leader.";
    assert_eq!(Vec::from_iter(side(text).predicates.iter().map(|own| own.text.as_str())), ["decision", "angered"]);
    assert!(
        ALIGNER.parse(&[text.into()]).unwrap()[0].predicates.iter().any(|predicate| predicate.text == "government")
    );
}

#[test]
fn a_light_verb_that_both_texts_have_is_in_the_event_of_its_noun() {
    let diff = ALIGNER.align("The board made a decision on Monday.", "On Monday a decision was made.").unwrap();
    assert_eq!((diff.events.len(), diff.links.len()), (1, 2));
}
