//! The rows for realisations: one for each side of a sure link, for each participant that both texts know.

use predalign::{Both, Comparison, Context, Realisation, Realised, Side, Which};
use serde_json::Value;

use super::alignments::word;
use super::row::{Row, id, row};

fn factors(context: &Context) -> Row {
    row![
        &*context.lemma,
        context.form.name(),
        context.told_before,
        context.sentence_index,
        context.sentences_back.is_none(),
        context.sentences_back,
        context.last_role.map(|role| role.name()),
        context.earlier_mentions,
        context.later_mentions
    ]
}

/// The two rows of a participant follow one another, and have one `item`. Pairs with one `story` share an article.
pub fn realisations(comparison: &Comparison, story: &Value) -> Vec<Row> {
    let sentences = Both::new(&comparison.a, &comparison.b).map(Side::sentence_texts);
    let items = comparison.links.iter().flat_map(|link| link.realisations.iter().map(move |both| (link, both)));
    let mut rows = Vec::new();
    for (item, (link, both)) in items.enumerate() {
        for side in [Which::A, Which::B] {
            let Realisation { realised, participant, context, .. } = &both[side];
            let predicate = &comparison.side(side).predicates[Both::new(link.a, link.b)[side]];
            let parts = [
                row![id(&comparison.id), story.clone(), item, side.name(), id(&comparison.side(side).id), link.score],
                row![&*context.role, *realised != Realised::Omitted, realised.name()],
                row![both[side.other()].realised.name(), &*participant.text, participant.start, participant.end],
                word(predicate),
                factors(context),
                row![sentences[side][predicate.sentence]],
            ];
            rows.push(parts.concat());
        }
    }
    rows
}
