//! What PropBank's frames say of each numbered role.

use predalign_nn::{Array, Lists, Store, Strings};

use super::plain_roles::plain;
use crate::error::Result;

const CORE_ROLES: usize = 6;

/// A roleset's place in the lexicon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roleset(usize);

pub(crate) struct Rolesets {
    names: Strings,
    descriptions: Strings,
    functions: Array<u8>,
    themes: Lists<u8>,
}

impl Rolesets {
    pub(super) fn load(store: &Store) -> Result<Self> {
        let names = store.strings("rolesets")?;
        Ok(Self {
            functions: store.sized("role.function", names.len() * CORE_ROLES)?,
            descriptions: store.strings("role.description")?,
            themes: store.lists("role.themes")?,
            names,
        })
    }

    pub fn find(&self, name: &str) -> Option<Roleset> {
        self.names.find(name).map(Roleset)
    }

    /// The place of a numbered role, if the roleset has it.
    fn place(&self, roleset: Option<Roleset>, role: &str) -> Option<usize> {
        let number = role.strip_prefix("ARG")?.parse::<usize>().ok().filter(|&number| number < CORE_ROLES)?;
        Some(roleset?.0 * CORE_ROLES + number).filter(|&at| self.functions[at] > 0)
    }

    /// A numbered role's function tag (agent, patient, goal and so on), as a number.
    pub fn function(&self, roleset: Option<Roleset>, role: &str) -> Option<u8> {
        self.place(roleset, role).map(|at| self.functions[at])
    }

    /// A numbered role's VerbNet names, as numbers.
    pub fn themes(&self, roleset: Option<Roleset>, role: &str) -> &[u8] {
        self.place(roleset, role).map_or(&[], |at| self.themes.get(at))
    }

    /// What the roleset calls a numbered role: "buyer".
    pub fn gloss(&self, roleset: Option<Roleset>, role: &str) -> Option<&str> {
        self.place(roleset, role).map(|at| self.descriptions.get(at)).filter(|gloss| !gloss.is_empty())
    }

    /// Any role in plain words.
    pub fn describe(&self, roleset: Option<Roleset>, role: &str) -> &str {
        let role = role.trim_start_matches("R-").trim_start_matches("C-");
        let named = roleset.zip(self.gloss(roleset, role));
        named.and_then(|(roleset, gloss)| plain(self.names.get(roleset.0), role, gloss)).unwrap_or(match role {
            "ARG0" | "ARGA" => "agent",
            "ARG1" => "thing affected",
            "ARGM-TMP" => "time",
            "ARGM-LOC" => "place",
            "ARGM-MNR" => "manner",
            "ARGM-CAU" => "cause",
            "ARGM-PRP" | "ARGM-PNC" => "purpose",
            "ARGM-DIR" => "direction",
            "ARGM-GOL" => "goal",
            "ARGM-COM" => "companion",
            "ARGM-EXT" => "extent",
            "ARGM-NEG" => "negation",
            "ARGM-MOD" => "modal",
            "ARGM-DIS" => "connective",
            "ARGM-ADJ" => "attribute",
            "ARGM-PRD" => "result or state",
            "ARGM-PRR" => "event",
            "ARGM-LVB" => "light verb",
            "V" => "particle",
            _ if role.starts_with("ARGM") => "circumstance",
            _ => "participant",
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn roles_are_told_in_plain_words() {
        let rolesets = crate::lexicon::built_in().rolesets;
        let buy = rolesets.find("buy.01");
        assert_eq!(["ARG0", "ARG2", "ARGM-TMP"].map(|role| rolesets.describe(buy, role)), ["buyer", "seller", "time"]);
        assert_eq!(rolesets.describe(None, "ARG0"), "agent");
    }

    #[test]
    fn a_name_that_would_mislead_is_replaced() {
        let rolesets = crate::lexicon::built_in().rolesets;
        let roles = [("kill.01", "ARG1"), ("look.01", "ARG0"), ("tweet.01", "ARG0"), ("see.01", "ARG2")];
        let names = roles.map(|(roleset, role)| rolesets.describe(rolesets.find(roleset), role));
        assert_eq!(names, ["victim", "viewer", "author", "attribute"]);
    }

    #[test]
    fn no_name_points_to_another_role_by_its_number() {
        let rolesets = crate::lexicon::built_in().rolesets;
        for roleset in (0..rolesets.names.len()).map(super::Roleset) {
            for name in ["ARG0", "ARG1", "ARG2", "ARG3"].map(|role| rolesets.describe(Some(roleset), role)) {
                assert!(!name.is_empty() && ["arg0", "arg1", "arg2"].iter().all(|it| !name.contains(it)), "{name}");
            }
        }
    }
}
