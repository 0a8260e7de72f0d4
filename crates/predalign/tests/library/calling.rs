//! The builder, and the calls that read a record.

use predalign::{Error, Method, Options, OptionsBuilder, Parameters};

use crate::ALIGNER;

fn mincut() -> OptionsBuilder {
    Options::builder().method(Method::Mincut)
}

#[test]
fn a_threshold_of_0_chooses_the_preset_for_sentences_unless_another_is_named() {
    let parameters = |builder: OptionsBuilder| builder.build().unwrap().parameters;
    assert_eq!(parameters(mincut().threshold(0.0)), Parameters::preset("sentences").unwrap());
    assert_eq!(parameters(mincut().preset("texts").threshold(0.0)), Parameters::default());
    assert_eq!(parameters(mincut().threshold(1.0)), Parameters::default());
}

#[test]
fn options_that_are_filled_by_hand_imply_no_preset() {
    let aligner = crate::with(|options| (options.method, options.threshold) = (Method::Mincut, Some(0.0)));
    assert_eq!(aligner.options().parameters, Parameters::default());
}

#[test]
fn weights_replace_those_of_a_preset_in_either_order() {
    let weights = [1.0, 2.0, 3.0, 4.0];
    for builder in [mincut().weights(weights).preset("sentences"), mincut().preset("sentences").weights(weights)] {
        let parameters = builder.build().unwrap().parameters;
        assert_eq!((parameters.weights, parameters.threshold), (weights.into(), 0.0));
    }
}

#[test]
fn the_builder_refuses_settings_that_make_no_sense() {
    for (builder, cause) in [
        (Options::builder().preset("texts"), "mincut and greedy"),
        (mincut().preset("texts").parameters(Parameters::default()), "not both"),
        (mincut().preset("poems"), "\"poems\" is not one of"),
        (Options::builder().min_score(1.5), "none is above 1"),
    ] {
        assert!(matches!(builder.build(), Err(Error::Option(message)) if message.contains(cause)), "{cause}");
    }
    assert!(Options::builder().preset("tuned").explain(true).build().is_ok());
}

#[test]
fn byte_ranges_slice_a_text_with_wide_characters() {
    let diff = ALIGNER.align("🎉 Zoë Brill bought the café", "The café was acquired by Zoë Brill.").unwrap();
    let (text, link) = (&diff.a.text, &diff.links[0]);
    assert_eq!(&text[diff.predicates(link).0.byte_range(text)], "bought");
    let (bought, acquired) = diff.arguments(link, link.roles.last().unwrap());
    assert_eq!(
        [&text[bought.byte_range(text)], &diff.b.text[acquired.head.byte_range(&diff.b.text)]],
        ["the café", "café"]
    );
    assert_eq!(bought.byte_range("é"), 2..2);
}
