//! The library with its built-in models, through its public interface.

mod accuracy;
mod analysis;
mod calling;
mod cases;
mod claims;
mod comparing;
mod entities;
mod fragments;
mod long_sources;
mod verdicts;
mod versions;

use std::sync::LazyLock;

use predalign::{Aligner, Options};

static ALIGNER: LazyLock<Aligner> = LazyLock::new(|| with(|_| ()));
/// It takes even two texts that are nearly the same for reports.
static REPORTS: LazyLock<Aligner> =
    LazyLock::new(|| with(|options| options.compared_as = Some(predalign::ComparedAs::Reports)));
const A: &str = include_str!("../../../../examples/a.txt");
const B: &str = include_str!("../../../../examples/b.txt");
const C: &str = include_str!("../../../../examples/c.txt");

fn with(change: impl FnOnce(&mut Options)) -> Aligner {
    let mut options = Options::default();
    change(&mut options);
    Aligner::new(options).unwrap()
}

/// Asserts that every span anywhere in a value spells its text, and returns how many there are. The `there` of a
/// difference is left out, since it lies in the other text.
fn check_spans(value: &serde_json::Value, text: &[char]) -> usize {
    let own = value["start"].as_u64().zip(value["end"].as_u64()).zip(value["text"].as_str());
    own.iter().for_each(|&((start, end), spelled)| {
        assert_eq!(String::from_iter(&text[start as usize..end as usize]), spelled)
    });
    let fields = value.as_object().into_iter().flatten().filter(|(name, _)| *name != "there");
    let inner = value.as_array().into_iter().flatten().chain(fields.map(|(_, field)| field));
    usize::from(own.is_some()) + inner.map(|inner| check_spans(inner, text)).sum::<usize>()
}
