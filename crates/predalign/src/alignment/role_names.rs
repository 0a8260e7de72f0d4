//! The name that one roleset gives to another's role.

use crate::lexicon::{Lexicon, Roleset};

/// The adjuncts that tell something about the event, and so can be left unsaid.
const ADJUNCTS: [&str; 9] =
    ["ARGM-TMP", "ARGM-LOC", "ARGM-CAU", "ARGM-PRP", "ARGM-MNR", "ARGM-DIR", "ARGM-GOL", "ARGM-COM", "ARGM-EXT"];
const CORE: [&str; 6] = ["ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5"];

/// The role that another roleset gives to a role of this one: "buyer" is ARG2 of sell.01, but ARG0 of buy.01.
pub(crate) fn role_there(
    role: &str,
    here: Option<Roleset>,
    there: Option<Roleset>,
    lexicon: &Lexicon,
) -> Option<&'static str> {
    let (rolesets, same) = (&lexicon.rolesets, CORE.into_iter().chain(ADJUNCTS).find(|known| *known == role)?);
    if here == there || here.is_none() || there.is_none() || !CORE.contains(&same) {
        return Some(same);
    }
    let fit = |other: &&'static str| {
        let function = rolesets.function(there, other)?;
        let has_theme = rolesets.themes(here, role).iter().any(|theme| rolesets.themes(there, other).contains(theme));
        let has_gloss =
            rolesets.gloss(here, role).is_some() && rolesets.gloss(here, role) == rolesets.gloss(there, other);
        let evidence =
            [(has_gloss, 8), (has_theme, 3), (rolesets.function(here, role) == Some(function), 2), (*other == role, 1)];
        Some((evidence.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<u8>(), *other))
    };
    CORE.iter().rev().filter_map(fit).filter(|(fit, _)| *fit > 0).max_by_key(|(fit, _)| *fit).map(|(_, role)| role)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_is_carried_across_converse_verbs() {
        let lexicon = crate::lexicon::built_in();
        let there = |role, from, to| role_there(role, lexicon.rolesets.find(from), lexicon.rolesets.find(to), &lexicon);
        assert_eq!(
            ["ARG0", "ARG1", "ARG2", "ARGM-LOC"].map(|role| there(role, "sell.01", "buy.01")),
            ["ARG2", "ARG1", "ARG0", "ARGM-LOC"].map(Some)
        );
        assert_eq!([there("ARG0", "kill.01", "die.01"), there("ARGM-DIS", "kill.01", "kill.01")], [None, None]);
    }
}
