//! A context as the named traits that a model weighs. Training and `parse` both go by these.

use compact_str::{CompactString, format_compact};

use crate::named;
use crate::records::Context;

named! {
    /// A part of a context that a model may be given or denied.
    pub enum Factor {
        /// How far back the participant was last mentioned.
        #[default]
        Distance = "distance",
        /// The role of that mention.
        LastRole = "last role",
        /// How often it was mentioned before.
        Frequency = "frequency",
        /// Whether it is new.
        Newness = "newness",
        /// How often it is mentioned afterwards.
        LaterMentions = "later mentions",
        /// The predicate's form.
        Form = "predicate's form",
        /// The predicate's word.
        Lemma = "predicate's word",
        /// Whether that word has come before.
        ToldBefore = "told before",
        /// How far into its text the sentence is.
        Position = "position",
    }
}

/// 0, 1, 2, and then a step for each doubling, up to 17 and more.
fn step(count: usize) -> u32 {
    if count == 0 { 0 } else { 1 + count.next_power_of_two().ilog2().min(5) }
}

/// Each trait's name, with the factors that it is made of. Every trait is that of one role.
pub fn traits(context: &Context) -> Vec<(&'static [Factor], CompactString)> {
    use Factor::{Distance, Form, Frequency, LastRole, LaterMentions, Lemma, Newness, Position, ToldBefore};
    let Context { role, lemma, form, told_before, .. } = context;
    let (distance, is_new) = (context.sentences_back.map_or(0, step), context.sentences_back.is_none());
    let (last, later) = (context.last_role.map_or("none", |role| role.name()), step(context.later_mentions));
    vec![
        (&[], role.into()),
        (&[Distance], format_compact!("{role} distance={distance}")),
        (&[LastRole], format_compact!("{role} last={last}")),
        (&[Frequency], format_compact!("{role} earlier={}", step(context.earlier_mentions))),
        (&[Newness], format_compact!("{role} new={is_new}")),
        (&[LaterMentions], format_compact!("{role} later={later}")),
        (&[Form], format_compact!("{role} {form}")),
        (&[Lemma], format_compact!("{role} word={lemma}")),
        (&[ToldBefore], format_compact!("{role} told={told_before}")),
        (&[Position], format_compact!("{role} sentence={}", step(context.sentence_index))),
        (&[Newness, LaterMentions], format_compact!("{role} new={is_new} later={later}")),
        (&[Distance, LastRole], format_compact!("{role} distance={} last={last}", distance.min(3))),
        (&[Distance, Form], format_compact!("{role} {form} distance={distance}")),
        (&[Form, ToldBefore], format_compact!("{role} {form} told={told_before}")),
        (&[Form, Lemma], format_compact!("{role} {form} word={lemma}")),
    ]
}
