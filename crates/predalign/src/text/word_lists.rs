//! Lists of words, and tests of whether a word is in one.

/// Whether a word is in a list of lower-case words with spaces between them, in any letter case.
pub(crate) fn among(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|entry| entry.eq_ignore_ascii_case(word.as_bytes()))
}

/// The superscript of each digit, from 0.
pub(crate) const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A fixed set of lower-case words, for lists that are too long, or too often read, for [`among`].
pub(crate) struct WordSet {
    list: &'static str,
    set: std::sync::OnceLock<rustc_hash::FxHashSet<&'static str>>,
}

impl WordSet {
    pub const fn new(list: &'static str) -> Self {
        Self { list, set: std::sync::OnceLock::new() }
    }

    /// Whether the word is in the set, in any letter case.
    pub fn has(&self, word: &str) -> bool {
        let set = self.set.get_or_init(|| self.list.split_whitespace().collect());
        if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            set.contains(compact_str::CompactString::from_str_to_lowercase(word).as_str())
        } else {
            set.contains(word)
        }
    }
}

/// Words that carry grammar and little content.
pub(crate) static FUNCTION_WORDS: WordSet = WordSet::new(
    "a an that the these this those \
     he her him his i it its me my our she their them they us we you your there here what which who whom whose \
     about as at by down for from in into of off on onto out over to under up upon with \
     also and but or so than then \
     am are be been being is was were did do does had has have having can could may might must shall should will would \
     'd 'll 'm 're 's 've ’d ’ll ’m ’re ’s ’ve",
);
