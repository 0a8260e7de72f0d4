//! The edits that code can settle by their looks alone: labels, letter case, spacing and the like.

use compact_str::CompactString;

use super::draft::{Draft, Ruling};
use super::numbering::Numbering;
use super::tokens::{Class, Token, typed};
use super::version::Version;
use crate::records::{BlockKind, Both, EditKind, Which, sides};

/// The most letters in the symbol of a unit, or in an acronym that is also a word.
const SHORT: usize = 4;

/// The ruling on a change of letter case. "MW" is not "mW", and "US" is not "us". A capital in the middle of a sentence
/// may make a defined term, which is for the judge.
fn recased(versions: Both<&Version<'_>>, pair: Both<usize>, is_shouted: bool) -> Option<Ruling> {
    let (version, tokens) = (versions.b, Both::each(|side| &versions[side].tokens[pair[side]]));
    let Both { a: old, b: new } = tokens.map(|token| typed(token.text));
    let follows_number =
        version.tokens[..pair.b].last().is_some_and(|last| last.class == Class::Number && !last.is_label);
    let is_short = new.chars().filter(|c| c.is_alphabetic()).count() <= SHORT;
    let is_clock = new.to_lowercase().ends_with("am") || new.to_lowercase().ends_with("pm");
    let is_first_letter = old.chars().skip(1).eq(new.chars().skip(1));
    let is_title = sides().any(|side| versions[side].kind(tokens[side].sentence) == BlockKind::Heading);
    match tokens.b.class {
        _ if old == new || tokens.b.is_label => Some(Ruling::form(EditKind::Typography)),
        _ if version.is_literal(tokens.b.sentence) => Some(Ruling::substance(EditKind::Words, false)),
        Class::Address => Some(Ruling::substance(EditKind::Address, false)),
        Class::Number if !is_clock => Some(Ruling::substance(EditKind::Number, true)),
        _ if follows_number && is_short && !is_clock && tokens.b.weight() >= 1.0 && !is_shouted => {
            Some(Ruling::substance(EditKind::Number, true))
        }
        _ if is_shouted
            || is_title
            || is_clock
            || is_first_letter && sides().any(|side| versions[side].opens(pair[side])) =>
        {
            Some(Ruling::form(EditKind::Typography))
        }
        _ => None,
    }
}

/// An edit's text less its spaces, its quotation marks and the hyphens between words.
fn run_together(version: &Version<'_>, tokens: std::ops::Range<usize>) -> CompactString {
    let is_number = |at: usize| version.tokens.get(at).is_some_and(|token| token.class == Class::Number);
    let counts = |&at: &usize| match typed(version.tokens[at].text).as_str() {
        // These are feet and inches, and a range or a minus.
        "\"" => {
            is_number(at.wrapping_sub(1)) && version.is_glued(at) && !is_number(at.wrapping_sub(2)) && is_number(at + 1)
        }
        "-" => is_number(at + 1) && version.tokens.get(at.wrapping_sub(1)).is_none_or(|last| last.class != Class::Word),
        // The stop of an abbreviation.
        "." if at > 0 && version.tokens[at - 1].class == Class::Word && version.is_glued(at) => {
            version.tokens.get(at + 1).is_none_or(|next| next.sentence != version.tokens[at].sentence)
        }
        "*" | "_" | "\\" | "|" | "•" | "·" | "®" | "™" | "" => is_number(at + 1) && is_number(at.wrapping_sub(1)),
        _ => true,
    };
    tokens.filter(counts).map(|at| typed(version.tokens[at].text)).collect()
}

/// Whether only spacing differs, and no words were joined or parted but at the end of a line.
fn is_respaced(versions: Both<&Version<'_>>, edit: &Draft) -> bool {
    let Both { a: old, b: new } = Both::each(|side| run_together(versions[side], edit.tokens[side].clone()));
    let count = |side: Which, class: Class| {
        versions[side].tokens[edit.tokens[side].clone()].iter().filter(|it| it.class == class).count()
    };
    let is_broken = |side: Which| versions[side].chars.slice(edit.chars[side].clone()).contains(['\n', '\r']);
    let [words, numbers] = [Class::Word, Class::Number].map(|class| Both::each(|side| count(side, class)));
    old == new && numbers.a == numbers.b && (words.a == words.b || numbers.a > 0 || sides().any(is_broken))
}

/// Whether an edit only changes the stop at the end of a heading, an item or a sentence.
fn is_last_stop(versions: Both<&Version<'_>>, edit: &Draft, ends: Both<usize>) -> bool {
    sides().all(|side| {
        let (own, after) = (
            &versions[side].tokens[edit.tokens[side].clone()],
            &versions[side].tokens[edit.tokens[side].end..ends[side]],
        );
        own.iter().all(|token| matches!(token.text, "." | ".." | ";" | "," | ":" | "!"))
            && !after.iter().any(Token::is_spelled)
    })
}

/// The ruling on an edit, if its looks settle it. `ends` are the tokens after its group.
pub(super) fn by_looks(
    versions: Both<&Version<'_>>,
    edit: &Draft,
    ends: Both<usize>,
    numbering: &Numbering,
) -> Option<Ruling> {
    let tokens = Both::each(|side| &versions[side].tokens[edit.tokens[side].clone()]);
    let pairs = || edit.tokens.a.clone().zip(edit.tokens.b.clone()).map(|(a, b)| Both::new(a, b));
    if edit.is_retyped {
        let rulings = pairs().map(|pair| recased(versions, pair, edit.length() > 2)).collect::<Vec<_>>();
        let worst = rulings.iter().flatten().copied().max_by_key(|ruling| ruling.matters);
        return worst.filter(|worst| worst.doubt > 0.0 || !rulings.contains(&None));
    }
    let is_followed = |pair: Both<usize>| {
        versions.a.tokens[pair.a].key == versions.b.tokens[pair.b].key || numbering.explains(versions, pair)
    };
    if tokens.iter().all(|own| own.iter().all(|token| token.is_label))
        || tokens.a.len() == tokens.b.len() && pairs().all(is_followed)
    {
        return Some(Ruling::form(EditKind::Numbering));
    }
    let is_literal =
        sides().any(|side| tokens[side].first().is_some_and(|first| versions[side].is_literal(first.sentence)));
    let is_quoting = tokens.iter().all(|own| own.iter().all(|token| typed(token.text) == "\""));
    match () {
        () if is_literal && !is_quoting => None,
        () if is_respaced(versions, edit) || is_last_stop(versions, edit, ends) => {
            Some(Ruling::form(EditKind::Typography))
        }
        () => None,
    }
}
