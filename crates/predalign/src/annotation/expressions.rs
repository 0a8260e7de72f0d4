//! Predicates of several words: a light verb with its noun ("made a decision"), a phrasal verb ("called it off") and
//! an idiom ("ran aground"). Each is one mention of one event.

use std::ops::Range;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::light_verbs::{Implies, implies};
use crate::analysis::{Analysis, Frame, Pos};
use crate::lexicon::{Entry, Lexicon, WordClass};

/// An idiom has at most so many words after its verb, and a light verb is at most so far from its noun.
const LONGEST_IDIOM: usize = 3;
const FARTHEST_NOUN: usize = 8;

pub(crate) struct Expression {
    /// From its first word to its last. An object may stand between them.
    pub words: Range<usize>,
    /// The word that takes its tense and its negation.
    pub verb: usize,
    /// The lexicon's entry for the whole, such as `run_aground`.
    pub entry: Entry,
}

#[derive(Default)]
pub(super) struct Expressions {
    /// By the word that stands for each: the noun of a light verb, and else the verb.
    pub by_word: FxHashMap<usize, Expression>,
    /// The words after the verb of an idiom, which are no predicates of their own.
    pub absorbed: FxHashSet<usize>,
    /// The noun of each light verb.
    pub nouns: FxHashMap<usize, usize>,
}

fn is_marked_light(verb: &Frame) -> bool {
    verb.sense.as_ref().is_some_and(|sense| sense.ends_with(".LV"))
}

/// The noun that names a verb's event, if the verb is light.
fn event_noun(text: &Analysis, verb: &Frame, lexicon: &Lexicon) -> Option<usize> {
    let marked = verb.argument("ARGM-PRR").map(|argument| argument.head);
    let noun = marked.or(text.child(verb.word, "obj")).or(text.child(verb.word, "nsubj:pass"))?;
    let (word, lemma) = (&text.words[noun], &text.words[verb.word].lemma);
    // "Made a film" is no light verb, and "has support" is a state.
    let stands_for_a_verb = text.frame_at(noun)?.in_propbank
        && word.eventive > 0.5
        && lexicon.verb_of(lexicon.entry(&word.lemma)).is_known()
        && implies(lemma, Implies::OneVerb)
        && lemma != "have"
        && text.child(verb.word, "compound:prt").is_none();
    let is_near = word.pos == Pos::Noun && noun.abs_diff(verb.word) <= FARTHEST_NOUN;
    (is_near && (is_marked_light(verb) || stands_for_a_verb)).then_some(noun)
}

/// The entry of a verb with some more words, if WordNet has that as a verb.
fn entry_with(text: &Analysis, verb: usize, rest: Range<usize>, lexicon: &Lexicon) -> Option<Entry> {
    let mut lemma = CompactString::from_str_to_lowercase(&text.words[verb].lemma);
    rest.for_each(|at| lemma.extend(["_", &CompactString::from_str_to_lowercase(text.form(at))]));
    Some(lexicon.entry(&lemma)).filter(|entry| entry.is_known())
}

/// The other words of the idiom or phrasal verb that a verb opens, and its entry.
fn fixed_part(text: &Analysis, verb: usize, lexicon: &Lexicon) -> Option<(Range<usize>, Entry)> {
    let with_entry = |rest: Range<usize>| {
        let entry = entry_with(text, verb, rest.clone(), lexicon)?;
        (!lexicon.synsets(entry, WordClass::Verb).is_empty()).then_some((rest, entry))
    };
    // Every word must depend on another of them, which "at" in "looked at the wreck" does not.
    let is_whole = |rest: &Range<usize>| {
        !matches!(text.words[rest.end - 1].pos, Pos::Verb | Pos::Aux | Pos::Pron | Pos::Propn)
            && rest.clone().all(|at| text.words[at].head.is_some_and(|head| (verb..rest.end).contains(&head)))
    };
    let ends = verb + 2..=text.sentence_of(verb).end.min(verb + 1 + LONGEST_IDIOM);
    let idiom = ends.rev().map(|end| verb + 1..end).filter(is_whole).find_map(with_entry);
    let later = || text.children(verb).filter(|&child| child > verb);
    let particle = || {
        let at = later().find(|&child| text.words[child].relation == "compound:prt")?;
        Some((at..at + 1, entry_with(text, verb, at..at + 1, lexicon).unwrap_or(Entry::UNKNOWN)))
    };
    let is_near_adverb = |&child: &usize| text.words[child].relation == "advmod" && child <= verb + 1 + LONGEST_IDIOM;
    idiom.or_else(particle).or_else(|| later().filter(is_near_adverb).find_map(|at| with_entry(at..at + 1)))
}

/// Gives the noun of a light verb what the sentence says of the verb.
fn take_over(noun: &mut Frame, verb: &Frame) {
    noun.arguments.retain(|own| own.head != verb.word);
    for argument in &verb.arguments {
        let is_stated = noun
            .arguments
            .iter()
            .any(|own| own.words.contains(&argument.head) || own.is_core() && own.role == argument.role);
        // The verb's other numbered roles are not the noun's.
        let carries_over = argument.role == "ARG0" || argument.role.starts_with("ARGM");
        if carries_over && !is_stated && !argument.words.contains(&noun.word) {
            noun.arguments.push(argument.clone());
        }
    }
    noun.arguments.sort_by_key(|argument| argument.head);
}

impl Expressions {
    pub fn find(text: &Analysis, lexicon: &Lexicon) -> Self {
        let mut found = Self::default();
        for frame in text.frames.iter().filter(|frame| text.words[frame.word].pos == Pos::Verb) {
            predalign_nn::stop_point();
            let verb = frame.word;
            if found.absorbed.contains(&verb) {
                continue;
            }
            let noun = event_noun(text, frame, lexicon)
                .filter(|noun| !found.by_word.contains_key(noun) && !found.absorbed.contains(noun));
            match (fixed_part(text, verb, lexicon), noun) {
                (Some((rest, entry)), noun) if noun.is_none() || !is_marked_light(frame) => {
                    found.by_word.insert(verb, Expression { words: verb..rest.end, verb, entry });
                    found.absorbed.extend(rest.filter(|word| !found.by_word.contains_key(word)));
                }
                (_, Some(noun)) => {
                    let words = verb.min(noun)..verb.max(noun) + 1;
                    found.by_word.insert(noun, Expression { words, verb, entry: Entry::UNKNOWN });
                    found.nouns.insert(verb, noun);
                }
                _ => {}
            }
        }
        found
    }

    /// Gives each expression the arguments of all its words. No part of it is its own argument.
    pub fn gather_arguments(&self, text: &mut Analysis) {
        for at in 0..text.frames.len() {
            let Some(expression) = self.by_word.get(&text.frames[at].word) else { continue };
            let mut frame = text.frames[at].clone();
            if expression.verb != frame.word {
                text.frame_at(expression.verb).into_iter().for_each(|verb| take_over(&mut frame, verb));
            }
            // In "took part in the raid", the argument that "part" heads still says in what.
            frame.arguments.retain(|own| !self.absorbed.contains(&own.head) || own.words.end > expression.words.end);
            text.frames[at] = frame;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::annotation::sketch;

    /// Each predicate's word, with all the words of its expression.
    fn predicates(sentence: &str) -> Vec<String> {
        let text = sketch(&[sentence]);
        let spelled = |word: usize| match text.expression(word) {
            Some(expression) => format!("{}: {}", text.form(word), text.span(&expression.words).text),
            None => text.form(word).into(),
        };
        let is_own = |at: &usize| text.noun_of(*at).is_none();
        (0..text.predicate_count()).filter(is_own).map(|at| spelled(text.predicate(at).word)).collect()
    }

    #[test]
    fn a_light_verb_goes_by_its_noun_which_takes_its_subject_and_its_negation() {
        let sentence = "Kim/PROPN/3/nsubj never/ADV/3/advmod made=make/VERB/0/root a/DET/5/det decision/NOUN/3/obj \
                        | 3 make.LV ARG0=1 | 5 decide.01";
        assert_eq!(predicates(sentence), ["decision: made a decision"]);
        let text = sketch(&[sentence]);
        assert_eq!((text.predicate(1).argument("ARG0").unwrap().head, text.tellings[1].negation), (0, Some(1)));
    }

    #[test]
    fn an_idiom_and_a_phrasal_verb_go_by_their_verb() {
        let idiom = "Guards/NOUN/2/nsubj opened=open/VERB/0/root fire/NOUN/2/obj | 2 open.01 ARG0=1 ARG1=3 | 3 fire.01";
        assert_eq!(predicates(idiom), ["opened: opened fire"]);
        let phrasal = "Kim/PROPN/2/nsubj called=call/VERB/0/root it/PRON/2/obj off/ADP/2/compound:prt | 2 call_off.13";
        assert_eq!(predicates(phrasal), ["called: called it off"]);
    }

    #[test]
    fn a_preposition_with_its_own_noun_is_no_part_of_the_verb() {
        let sentence = "Kim/PROPN/2/nsubj looked=look/VERB/0/root at/ADP/4/case ships/NOUN/2/obl | 2 look.01";
        assert_eq!(predicates(sentence), ["looked"]);
    }
}
