//! Plain names for the roles whose names in PropBank would mislead, such as "corpse" for whoever is killed or shot.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// A line has one of PropBank's names, or one role of one roleset, and then the plain name. They are model-written.
static NAMES: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| include_str!("plain_roles.tsv").lines().filter_map(|line| line.split_once('\t')).collect());

/// The plain name of a roleset's role, which PropBank calls `gloss`. None if that only points to another role.
pub(super) fn plain<'a>(roleset: &str, role: &str, gloss: &'a str) -> Option<&'a str> {
    let listed = NAMES.get(&*compact_str::format_compact!("{roleset} {role}")).or_else(|| NAMES.get(gloss));
    // "Specific part of arg1" is a specific part.
    let kept = gloss.split_once(" of arg").filter(|(_, rest)| is_number(rest)).map_or(gloss, |(start, _)| start);
    let points_on = kept.split("arg").skip(1).any(is_number);
    listed.copied().or((!points_on).then(|| kept.trim_end_matches(" itself").trim_end_matches('?')))
}

fn is_number(rest: &str) -> bool {
    rest.trim_start().starts_with(|first: char| first.is_ascii_digit())
}
