//! Notices text that is not English.

/// Shorter texts cannot be told apart.
const LEAST_LETTERS: usize = 30;
/// How many characters of a text are looked at.
const SAMPLE: usize = 600;
/// After so many texts only one in so many is looked at, since that takes longer than reading it.
const STRIDE: usize = 200;
const MOST_WARNINGS: usize = 5;

/// Warns of the first few foreign texts in a run.
#[derive(Default)]
pub struct LanguageCheck {
    texts: usize,
    warnings: usize,
}

impl LanguageCheck {
    pub fn warning(&mut self, place: impl FnOnce() -> String, text: &str) -> Option<String> {
        self.texts += 1;
        if self.warnings >= MOST_WARNINGS || self.texts > STRIDE && !self.texts.is_multiple_of(STRIDE) {
            return None;
        }
        let start = &text[..text.char_indices().nth(SAMPLE).map_or(text.len(), |(at, _)| at)];
        let is_long =
            start.chars().filter(|c| c.is_alphabetic()).map(|c| if c > '\u{2e80}' { 4 } else { 1 }).sum::<usize>()
                >= LEAST_LETTERS;
        // The detector takes learned English words for Latin.
        let found = is_long.then(|| whatlang::detect(start)).flatten().filter(|found| {
            !matches!(found.lang(), whatlang::Lang::Eng | whatlang::Lang::Lat) && found.is_reliable()
        })?;
        self.warnings += 1;
        let more = if self.warnings == MOST_WARNINGS { " (later texts are not checked)" } else { "" };
        Some(format!(
            "{}: this looks like {}, not English; predalign's results for it will be poor{more}",
            place(),
            found.lang().eng_name()
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_foreign_text_gets_a_warning() {
        let warning = |text| LanguageCheck::default().warning(|| "a.txt".into(), text);
        assert!(
            warning("Die Fähre ist am Montagmorgen vor dem Hafen auf Grund gelaufen, verletzt wurde niemand.")
                .unwrap()
                .contains("German")
        );
        assert_eq!(
            [warning("Storm destroys harbour bridge, cuts power across northern towns"), warning("Ja")],
            [None, None]
        );
    }
}
