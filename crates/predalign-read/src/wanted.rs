//! The names that a reader looks for among a record's fields or a table's columns.

/// The two texts of the MSR Paraphrase Corpus.
pub(super) const MSR_SIDES: [&str; 2] = ["#1 String", "#2 String"];

/// A name less its letter case, spaces, hyphens and underscores.
pub(super) fn plain(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, ' ' | '_' | '-' | '\u{feff}' | '\u{a0}')).flat_map(char::to_lowercase)
}

pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    plain(one).eq(plain(other))
}

/// The columns that make a row of a table its header: one name from each list.
#[derive(Clone)]
pub struct Wanted {
    pub columns: Vec<Vec<String>>,
    /// The same in words, for when there is no such row.
    pub description: String,
}

impl Wanted {
    pub(super) fn is_met_by<'a>(&self, header: impl IntoIterator<Item = &'a String> + Clone) -> bool {
        let is_there = |name: &String| header.clone().into_iter().any(|column| is_same_name(column, name));
        self.columns.iter().all(|names| names.iter().any(is_there))
    }
}
