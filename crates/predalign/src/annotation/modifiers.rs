//! Arguments that the role labeller leaves out, read off the tree.
//!
//! PropBank gives a noun few arguments, and an event word none. Yet "Sunday's landslide in Aceh" says when and where.

use crate::analysis::{Analysis, Argument, Frame, Kind, Pos};

/// The role of a dependent that is not yet an argument.
fn role(analysis: &Analysis, frame: &Frame, child: usize) -> Option<&'static str> {
    let word = &analysis.words[child];
    let marker = analysis.child(child, "case").map_or("", |case| analysis.words[case].lemma.as_str());
    let is_free = |role: &&str| frame.argument(role).is_none();
    if !word.pos.is_nominal()
        || !matches!(word.base_relation(), "nmod" | "compound" | "obl" | "nsubj" | "obj" | "nummod")
    {
        return None;
    }
    match word.kind {
        _ if word.relation == "nummod" => (word.kind == Kind::Time).then_some("ARGM-TMP"),
        Kind::Time if word.base_relation() != "nsubj" => Some("ARGM-TMP"),
        Kind::Place
            if matches!(marker, "in" | "at" | "near" | "off" | "on" | "outside")
                || word.relation == "compound" && word.pos == Pos::Propn =>
        {
            Some("ARGM-LOC")
        }
        _ if word.relation == "nmod:poss" || marker == "by" => ["ARG0", "ARG1"].into_iter().find(is_free),
        _ if marker == "of" || word.relation == "compound" || matches!(word.base_relation(), "nsubj" | "obj") => {
            Some("ARG1").filter(is_free)
        }
        _ => None,
    }
}

pub(super) fn add_arguments(analysis: &mut Analysis) {
    for at in 0..analysis.frames.len() {
        let mut frame = analysis.frames[at].clone();
        for child in analysis.children(frame.word) {
            let is_taken = frame.arguments.iter().any(|argument| argument.words.contains(&child));
            if let Some(role) = role(analysis, &frame, child).filter(|_| !is_taken) {
                frame.arguments.push(Argument::new(role, child, analysis.phrase(child, |word| word != frame.word)));
            }
        }
        frame.arguments.sort_by_key(|argument| argument.head);
        analysis.frames[at] = frame;
    }
}

/// The head of "a climber, Duncan Rait" is the name, which says more surely who it is.
pub(super) fn move_heads_to_names(analysis: &mut Analysis) {
    let mut frames = std::mem::take(&mut analysis.frames);
    for argument in frames.iter_mut().flat_map(|frame| &mut frame.arguments) {
        let own = &analysis.words[argument.head];
        let is_name = |&child: &usize| {
            let word = &analysis.words[child];
            word.pos == Pos::Propn && matches!(&*word.relation, "appos" | "flat") && word.kind == own.kind
        };
        let name = analysis.children(argument.head).filter(|child| argument.words.contains(child)).find(is_name);
        argument.head = name.filter(|_| own.pos == Pos::Noun && own.kind != Kind::Time).unwrap_or(argument.head);
    }
    analysis.frames = frames;
}
