//! A statement that is put together from words of an answer and from other words, and knows which are which.

use std::ops::Range;

use crate::analysis::Analysis;

#[derive(Clone, Debug, Default)]
pub(super) struct Patchwork {
    pub text: String,
    /// For each code point, its place in the answer.
    origins: Vec<Option<usize>>,
}

impl Patchwork {
    pub fn of(text: &Analysis, words: Range<usize>) -> Self {
        let mut found = Self::default();
        for at in words.clone() {
            let (form, extent) = (text.words[at].extent.of(&text.text), &text.words[at].extent);
            let gap = if at > words.start { extent.chars.start.0 - text.words[at - 1].extent.chars.end.0 } else { 0 };
            // Markup and citations leave blanks where the writer had no space.
            let clings = form.starts_with(['.', ',', ';', ':', '!', '?', ')']) && form.len() == 1
                || matches!(form, "'s" | "’s")
                || found.text.ends_with('(');
            if gap > 0 && !clings {
                found.text.push(' ');
                found.origins.push(Some(extent.chars.start.0 - 1));
            }
            found.text.push_str(form);
            found.origins.extend((extent.chars.start.0..extent.chars.end.0).map(Some));
        }
        found
    }

    /// With words that are not the answer's.
    pub fn and(mut self, words: &str) -> Self {
        self.text.push_str(words);
        self.origins.extend(words.chars().map(|_| None));
        self
    }

    pub fn then(mut self, more: &Self) -> Self {
        self.text.push_str(&more.text);
        self.origins.extend(&more.origins);
        self
    }

    pub fn uncapitalised(mut self) -> Self {
        self.text.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        self
    }

    /// With a capital and a full stop.
    pub fn into_sentence(mut self) -> Self {
        let first_word = self.text.split(' ').next().unwrap_or("");
        if first_word.bytes().all(|byte| byte.is_ascii_lowercase() || b",'".contains(&byte)) && !first_word.is_empty() {
            self.text[..1].make_ascii_uppercase();
        }
        if self.text.trim_end_matches(['"', '”', ')']).ends_with(['.', '!', '?']) { self } else { self.and(".") }
    }

    pub fn length(&self) -> usize {
        self.origins.len()
    }

    /// Whether it spells exactly these code points of the answer.
    pub fn is_copy_of(&self, chars: &Range<usize>) -> bool {
        self.origins.iter().copied().eq(chars.clone().map(Some))
    }

    /// The code points of the answer, among `own`, that some of its code points come from.
    pub fn origin(&self, chars: Range<usize>, own: &Range<usize>) -> Option<Range<usize>> {
        let some = self.origins.get(chars.start..chars.end.min(self.length()))?;
        let places = some.iter().flatten().filter(|at| own.contains(at));
        Some(*places.clone().min()?..places.max()? + 1)
    }
}
