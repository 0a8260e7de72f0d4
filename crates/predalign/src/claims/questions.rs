//! The statement that a short answer makes together with its question.

use std::ops::Range;

use super::patchwork::Patchwork;
use crate::analysis::{Analysis, Pos};
use crate::text::among;

const AUXILIARIES: &str =
    "am is are was were do does did has have had can ca could may might must shall should will wo would";
const QUESTION_WORDS: &str = "who whom whose what which when where why how";
/// The asker's "I" is the answer's "you", and the other way round.
const PERSONS: [(&str, &str); 9] = [
    ("i", "you"),
    ("me", "you"),
    ("my", "your"),
    ("am", "are"),
    ("'m", "'re"),
    ("our", "your"),
    ("your", "our"),
    ("ca", "can"),
    ("wo", "will"),
];

pub(super) struct Question<'a> {
    text: &'a Analysis,
    /// From its question word or auxiliary to its last word.
    words: Range<usize>,
    /// The source's words, which may show where a subject ends.
    source: &'a str,
}

/// Whether a word answers yes, or no.
pub(super) fn polarity(word: &str) -> Option<bool> {
    among(word, "yes yeah yep correct true no nope incorrect false").then(|| among(word, "yes yeah yep correct true"))
}

/// The asker's words as the answer would say them. In "Do you deliver?", but not in "Can you?", "you" is who answers.
pub(super) fn turned(text: &Analysis, words: Range<usize>, is_addressed: bool) -> String {
    let (typed, places) = text.typed(&words);
    let (mut spelled, mut done) = (String::new(), 0);
    for (at, place) in words.zip(places) {
        let form = text.form(at);
        let swapped =
            PERSONS.iter().find(|(own, _)| own.eq_ignore_ascii_case(form) && text.words[at].pos != Pos::Propn);
        let is_we = is_addressed && among(form, "you") && text.words[at].base_relation() == "nsubj";
        spelled.extend([&typed[done..place.start], swapped.map_or(if is_we { "we" } else { form }, |it| it.1)]);
        done = place.end;
    }
    spelled
}

impl<'a> Question<'a> {
    /// The first sentence that asks something.
    pub fn new(text: &'a Analysis, source: &'a str) -> Option<Self> {
        let asks = |words: &&Range<usize>| text.form(words.end - 1).ends_with('?');
        let words = text.sentences.iter().find(asks).or(text.sentences.last())?;
        let end = words.clone().rfind(|&at| !among(text.form(at), "? . ! ??"))? + 1;
        let opens = |&at: &usize| {
            let is_wh = among(text.form(at), QUESTION_WORDS);
            let follows_preposition = is_wh && at == words.start + 1 && text.words[words.start].pos == Pos::Adp;
            (at == words.start || among(text.form(at - 1), ", : so and") || follows_preposition)
                && (is_wh || among(text.form(at), AUXILIARIES))
        };
        let start = (words.start..end).find(opens).unwrap_or(words.start);
        Some(Self { text, words: start..end, source })
    }

    fn spelled(&self, words: Range<usize>) -> String {
        turned(self.text, words, self.has("do does"))
    }

    fn has(&self, list: &str) -> bool {
        among(self.text.form(self.words.start), list)
    }

    /// The word after the subject that starts at a word.
    fn after_subject(&self, start: usize, auxiliary: &str) -> usize {
        let (text, end) = (self.text, self.words.end);
        if text.words[start].pos == Pos::Pron
            && text.words[start].tag != "PRP$"
            && !among(text.form(start), "this that")
        {
            return start + 1;
        }
        let is_copula = among(auxiliary, "is are was were");
        let is_verb = |&at: &usize| {
            text.words[at].tag == "VB" || text.words[at].tag == "VBN" && text.words[at].relation != "amod"
        };
        let verb = (start + 1..end).find(is_verb).filter(|_| !is_copula);
        // The tree of a question is unsure, as in "Is the lid dishwasher safe?", where a source has "the lid is".
        let is_attested = |&at: &usize| {
            matches!(text.words[at - 1].pos, Pos::Noun | Pos::Propn | Pos::Num)
                && self.source.contains(&format!("{} {auxiliary}", text.form(at - 1)))
        };
        let subject = (start..end).find(|&at| text.words[at].base_relation() == "nsubj");
        let parsed = subject.map(|head| text.phrase(head, |_| true).end.min(end));
        verb.or_else(|| (start + 1..end).find(is_attested)).or(parsed).unwrap_or(end)
    }

    /// The words from an auxiliary on, with the subject put back before it.
    fn uninverted(&self, auxiliary: usize, is_affirmed: bool) -> Option<String> {
        let is_not = |at: usize| at < self.words.end && among(self.text.form(at), "not n't n’t");
        let start = Some(auxiliary + 1 + usize::from(is_not(auxiliary + 1))).filter(|&at| at < self.words.end)?;
        let verb = self.spelled(auxiliary..auxiliary + 1).to_lowercase();
        let end = self.after_subject(start, &verb);
        let verb = match (verb.as_str(), is_affirmed) {
            ("do", true) => "",
            ("can", false) => "cannot",
            (_, false) => &format!("{verb} not"),
            _ => &verb,
        };
        let parts = [&self.spelled(start..end), verb, &self.spelled(end..self.words.end)];
        Some(Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" "))
    }

    /// What "yes" or "no" states, unless the question is a request, offers a choice or cannot be answered so.
    pub fn answered_with(&self, is_affirmed: bool) -> Option<Patchwork> {
        let form = |at: usize| if at < self.words.len() { self.text.form(self.words.start + at) } else { "" };
        let is_request = among(form(1), "you") && among(form(2), "tell help explain please show give list know check");
        let has_choice = self.words.clone().any(|at| among(self.text.form(at), "or"));
        let is_polar = self.has(AUXILIARIES) && !is_request && !(has_choice && is_affirmed);
        let statement = self.uninverted(self.words.start, is_affirmed).filter(|_| is_polar)?;
        Some(Patchwork::default().and(&statement))
    }

    /// The question with a name, a number or a phrase in the place of its question word.
    pub fn filled_with(&self, answer: &Patchwork) -> Option<Patchwork> {
        let (text, Range { start, end }) = (self.text, self.words.clone());
        let is_verb = |&at: &usize| {
            text.words[at].pos == Pos::Aux || matches!(text.words[at].tag.as_str(), "VBZ" | "VBD" | "VBP" | "MD")
        };
        let verb = (start + 1..end).find(is_verb).filter(|_| self.has(QUESTION_WORDS))?;
        // "How many seats" and "75" make "75 seats".
        let is_counted = among(text.form(start + 1), "many") && !answer.text.contains(' ') && verb > start + 2;
        let counted = if is_counted { format!(" {}", self.spelled(start + 2..verb)) } else { String::new() };
        let answer = answer.clone().and(&counted);
        let next = (verb + 1..end).find(|&at| !matches!(text.words[at].pos, Pos::Adv | Pos::Part));
        let starts_subject = |at: usize| {
            text.words[at].pos.is_nominal() || text.words[at].pos == Pos::Det || text.words[at].relation == "amod"
        };
        let has_main_verb = (verb + 2..end).any(|at| matches!(text.words[at].tag.as_str(), "VB" | "VBN" | "VBG"));
        let is_copula = among(text.form(verb), "is are was were 's ’s");
        let is_adverbial = self.has("when where why how") && !among(text.form(start + 1), "many");
        // In "What is the fee?" the subject follows, but in "How many guests were students?" it is what is asked.
        let names_subject = self.has("what") || next.is_some_and(|at| among(text.form(at), "there"));
        let is_inverted = text.words[verb].pos == Pos::Aux
            && next.is_some_and(starts_subject)
            && (has_main_verb || is_adverbial || is_copula && names_subject);
        if !is_inverted {
            return Some(answer.and(" ").and(&self.spelled(verb..end).replacen("'s ", "is ", usize::from(is_copula))));
        }
        let has_preposition = answer
            .text
            .split(' ')
            .next()
            .is_some_and(|word| among(word, "in on at by from to after before within until every"));
        let is_time_of_day =
            answer.text.contains(':') || answer.text.ends_with("m") || !answer.text.contains(char::is_numeric);
        let link = match () {
            () if has_preposition || text.words[end - 1].pos == Pos::Adp => " ",
            () if start > 0 && text.words[start - 1].pos == Pos::Adp => {
                &format!(" {} ", text.form(start - 1).to_lowercase())
            }
            () if self.has("where") || among(text.form(verb - 1), "year city country month") => " in ",
            () if self.has("when") && answer.text.ends_with("day") => " on ",
            () if self.has("when") && is_time_of_day && !answer.text.starts_with(char::is_uppercase) => " at ",
            () if self.has("when") => " in ",
            () => " ",
        };
        let clause = self.uninverted(verb, true)?.replace(" 's", " is");
        Some(Patchwork::default().and(&clause).and(link).then(&if has_preposition {
            answer.uncapitalised()
        } else {
            answer
        }))
    }

    /// The question and then the answer, where no statement can be made of them.
    pub fn followed_by(&self, answer: &Patchwork) -> Patchwork {
        Patchwork::default().and(&self.spelled(self.words.clone())).and(": ").then(answer)
    }
}
