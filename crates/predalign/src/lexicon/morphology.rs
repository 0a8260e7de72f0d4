//! Lemmas by WordNet's rules, with no context.

use super::entries::{Lexicon, WordClass};

const NOUN_ENDINGS: &[(&str, &str)] = &[
    ("s", ""),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("men", "man"),
    ("ies", "y"),
];
const VERB_ENDINGS: &[(&str, &str)] =
    &[("s", ""), ("ies", "y"), ("es", ""), ("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")];
const ADJECTIVE_ENDINGS: &[(&str, &str)] = &[("er", "e"), ("est", "e"), ("er", ""), ("est", "")];

impl Lexicon {
    pub fn knows(&self, lemma: &str, class: WordClass) -> bool {
        !self.synsets(self.entry(lemma), class).is_empty()
    }

    /// Whether a lower-case word is any form of a known noun, verb or adjective.
    pub fn knows_form(&self, form: &str) -> bool {
        let classes = [WordClass::Noun, WordClass::Verb, WordClass::Adjective];
        classes.into_iter().any(|class| self.knows(form, class) || self.uninflected(form, class).is_some())
    }

    /// The known lemma of which a lower-case word is an inflected form.
    pub fn uninflected(&self, form: &str, class: WordClass) -> Option<String> {
        let (letter, endings) = match class {
            WordClass::Noun => ('n', NOUN_ENDINGS),
            WordClass::Verb => ('v', VERB_ENDINGS),
            WordClass::Adjective => ('a', ADJECTIVE_ENDINGS),
        };
        if let Some(at) = self.irregular_forms.find(&format!("{form} {letter}")) {
            return Some(self.irregular_lemmas.get(at).to_owned());
        }
        let stems = endings.iter().filter_map(|(cut, add)| Some(format!("{}{add}", form.strip_suffix(cut)?)));
        stems.into_iter().find(|lemma| lemma.len() > 1 && self.knows(lemma, class))
    }
}
