//! CoNLL-U, with the Universal Propositions 1.0 columns after the tenth.

use std::fmt::Write;

use predalign::Parse;

use super::{id_text, is_unsafe};

/// White space becomes one space and a control character becomes U+FFFD, so that nothing in a text can start a line or
/// a column.
fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(is_unsafe, "\u{fffd}")
}

/// No column may be empty.
fn column(text: &str) -> String {
    Some(one_line(text)).filter(|text| !text.is_empty()).unwrap_or_else(|| "_".into())
}

pub fn conllu(parse: &Parse) -> String {
    let (id, mut out) = (one_line(&id_text(&parse.id)), String::new());
    let letters: Vec<char> = parse.text.chars().collect();
    let mut previous_end = 0;
    for (number, sentence) in (1..).zip(&parse.sentences) {
        if number == 1 {
            _ = writeln!(out, "# newdoc id = {id}");
        }
        if number == 1 || letters[previous_end..sentence.start].iter().filter(|&&c| c == '\n').count() > 1 {
            out.push_str("# newpar\n");
        }
        previous_end = sentence.end;
        let text: String = letters[sentence.start..sentence.end].iter().collect();
        _ = writeln!(out, "# sent_id = {}-{number}\n# text = {}", id.replace(' ', "_"), one_line(&text));
        let predicates: Vec<_> = (1..).zip(&sentence.words).filter(|(_, word)| word.roleset.is_some()).collect();
        for (at, word) in (1..).zip(&sentence.words) {
            let space = if word.space_after { "_" } else { "SpaceAfter=No" };
            let [form, lemma, pos, tag, relation, roleset] =
                [&word.form, &word.lemma, &word.pos, &word.tag, &word.relation, word.roleset.as_deref().unwrap_or("")]
                    .map(column);
            _ = write!(out, "{at}\t{form}\t{lemma}\t{pos}\t{tag}\t_\t{}\t{relation}\t_\t{space}\t{roleset}", word.head);
            for (place, predicate) in &predicates {
                let role = predicate.roles.iter().find(|(head, _)| *head == at).map_or("_", |(_, role)| role);
                _ = write!(out, "\t{}", column(if *place == at { "V" } else { role }));
            }
            out.push('\n');
        }
        out.push('\n');
    }
    out
}
