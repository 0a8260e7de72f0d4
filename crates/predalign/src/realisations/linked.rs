//! The participants of a link that both texts know, and how each text gives them.

use super::contexts::{Discourse, key};
use crate::alignment::Link;
use crate::analysis::Pos;
use crate::annotation::Text;
use crate::records::{Both, Realisation, Realised, Which};

/// A role, and the head of its argument or of its antecedent.
#[derive(Clone, Copy)]
struct Filler<'a> {
    role: &'a str,
    head: usize,
    is_stated: bool,
}

fn realised(text: &Text, filler: Filler<'_>) -> Realised {
    match text.words[filler.head].pos {
        _ if !filler.is_stated => Realised::Omitted,
        Pos::Propn => Realised::Name,
        Pos::Pron => Realised::Pronoun,
        _ => Realised::Description,
    }
}

/// Those that both sides state, and then those that one omits. An antecedent's score plays no part: it goes by the
/// context, so choosing by it would build the answer into the rows.
pub(crate) fn of_link(discourses: &mut Both<Discourse<'_>>, link: &Link) -> Vec<Both<Realisation>> {
    let texts = discourses.as_ref().map(|discourse| discourse.text);
    let frames = Both::each(|side| texts[side].predicate(link.edge[side]));
    let stated = |side: Which, at: usize| {
        let argument = &frames[side].arguments[at];
        Filler { role: &argument.role, head: argument.head, is_stated: true }
    };
    let mut all = Vec::from_iter(link.roles.iter().map(|pair| Both::each(|side| stated(side, pair[side]))));
    for gap in link.gaps.iter().filter(|gap| frames[gap.side].argument(gap.role).is_none()) {
        if let Some(antecedent) = gap.antecedent.filter(|antecedent| !antecedent.is_in_clause) {
            let omitted = Filler { role: gap.role, head: antecedent.head, is_stated: false };
            all.push(Both::seen_from(gap.side, omitted, stated(gap.side.other(), gap.argument)));
        }
    }
    all.retain(|own| texts.a.words[own.a.head].pos.is_nominal() && texts.b.words[own.b.head].pos.is_nominal());
    let mut found = Vec::new();
    for fillers in all {
        let keys = Both::each(|side| key(texts[side], fillers[side].head)).into();
        found.push(Both::each(|side| {
            let (text, filler @ Filler { role, head, .. }) = (texts[side], fillers[side]);
            let context = discourses[side].context(frames[side].word, role, head, keys);
            Realisation { realised: realised(text, filler), participant: text.noun_phrase(head), context }
        }));
    }
    found
}
