//! CoNLL-U, with the Universal Propositions 1.0 columns after the tenth.

use std::fmt::Write;

use predalign::Parse;

use super::{id_text, is_unsafe};

/// A comment is one line.
fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || is_unsafe(c))
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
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
            let (space, roleset) =
                (if word.space_after { "_" } else { "SpaceAfter=No" }, word.roleset.as_deref().unwrap_or("_"));
            _ = write!(
                out,
                "{at}\t{}\t{}\t{}\t{}\t_\t{}\t{}\t_\t{space}\t{roleset}",
                word.form, word.lemma, word.pos, word.tag, word.head, word.relation
            );
            for (place, predicate) in &predicates {
                let role = predicate.roles.iter().find(|(head, _)| *head == at).map_or("_", |(_, role)| role);
                _ = write!(out, "\t{}", if *place == at { "V" } else { role });
            }
            out.push('\n');
        }
        out.push('\n');
    }
    out
}
