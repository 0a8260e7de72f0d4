//! What the learned aligner works out about one text, once for all the pairs that it is in.

use predalign_nn::Vectors;
use predalign_nn::kernels::vectorised;
use rustc_hash::FxHashMap;

use crate::alignment::nearest::joint_vectors;
use crate::analysis::{Frame, Key, Kind, Pos};
use crate::annotation::{Bag, Telling, Text};
use crate::lexicon::{Entry, Lexicon, Senses, WordClass, file};
use crate::text::WordSet;

/// Content words this near a predicate are its window.
const WINDOW: usize = 4;

static APART: WordSet = WordSet::new(
    "another again other second third previous previously earlier prior past former similar separate recent ago last also",
);

/// One predicate.
pub(crate) struct Mention {
    pub word: usize,
    pub entry: Entry,
    /// An index into [`Profile::senses`].
    pub senses: usize,
    pub is_speech: bool,
    /// How many predicates of the text have its lemma.
    pub repeats: usize,
    /// The heads of its participants: its arguments, and for a noun its modifiers too.
    pub participants: Vec<usize>,
    /// The heads of ARG0, ARG1, ARG2, its time and its place.
    pub roles: [Option<usize>; 5],
    /// The words of its arguments, with the names that they stand for; and only the names, numbers and times among them.
    pub words: Bag,
    pub names: Bag,
    pub numbers: Bag,
    pub times: Bag,
    pub window: Bag,
    /// Whether a word such as "another" or "earlier" sets it apart from the story's own event.
    pub is_set_apart: bool,
    /// Whether it has a modal verb or "to", and whether it is an indefinite noun.
    pub is_unreal: bool,
    pub is_indefinite: bool,
    /// The predicate that it depends on, most nearly.
    pub parent: Option<usize>,
    /// The other half of a phrase such as "open fire": a verb's event noun, or that noun's verb.
    pub companion: Entry,
}

/// A sentence or a whole text.
pub(super) struct Stretch {
    pub words: Bag,
    pub names: Bag,
    pub numbers: Bag,
}

pub(crate) struct Profile {
    pub(super) mentions: Vec<Mention>,
    pub(super) senses: Vec<Senses>,
    pub(super) lemmas: FxHashMap<Key, usize>,
    /// For each predicate: the vector that candidates are found by, and the mean vector of its arguments.
    pub(super) joint: Vectors,
    pub(super) contexts: Vectors,
    /// For each predicate: the mean vector of the words that name it, as "drunk driving" does.
    pub(super) phrases: Vectors,
    /// For each entity: the adjectives, numbers and nouns that modify its mentions.
    pub(super) attributes: FxHashMap<u32, Bag>,
    pub(super) sentences: Vec<Stretch>,
    pub(super) sentence_vectors: Vectors,
    pub(super) whole: Stretch,
    /// The vectors of the whole text and of its first two sentences.
    pub(super) whole_vectors: Vectors,
}

/// The mean vector of some words, each weighted by its rarity.
pub(crate) fn push_mean(vectors: &mut Vectors, text: &Text, words: impl Iterator<Item = usize>) {
    predalign_nn::stop_point();
    let mut sum = vec![0.0; text.meanings.width()];
    vectorised(
        #[inline(always)]
        || {
            for at in words {
                text.meaning(at).add_to(&mut sum, text.terms[at].idf.min(4.0) + 0.3);
            }
        },
    );
    vectors.push(&sum);
}

/// Some words, and the fuller mentions that those among them stand for.
fn resolved(text: &Text, words: impl Iterator<Item = usize>) -> Vec<usize> {
    words.flat_map(|at| std::iter::once(at).chain(text.referent(at).unwrap_or(0..0))).collect()
}

fn is_name(text: &Text, at: usize) -> bool {
    text.words[at].pos == Pos::Propn && text.words[at].kind != Kind::Time
}

fn stretch(text: &Text, words: &[usize]) -> Stretch {
    let those = |keep: &dyn Fn(usize) -> bool| text.bag(words.iter().copied().filter(|&at| keep(at)));
    Stretch {
        words: those(&|_| true),
        names: those(&|at| is_name(text, at)),
        numbers: those(&|at| text.words[at].pos == Pos::Num),
    }
}

/// A predicate with the words that are part of its name.
fn naming_words(text: &Text, word: usize) -> impl Iterator<Item = usize> {
    let names_it = move |&child: &usize| match text.words[child].base_relation() {
        "compound" | "flat" | "amod" | "fixed" => true,
        "obj" | "obl" | "xcomp" => text.predicate_at(child).is_some() && text.child(child, "det").is_none(),
        _ => false,
    };
    let whole = text.expression(word).map_or(0..0, |expression| expression.words.clone());
    let is_its_end = move |child: &usize| child + 1 == whole.end;
    std::iter::once(word).chain(text.children(word).filter(move |child| names_it(child) || is_its_end(child)))
}

fn companion(text: &Text, word: usize) -> Option<usize> {
    let is_event_object = |at: usize| text.words[at].relation == "obj" && text.frame_at(at).is_some();
    text.children(word)
        .find(|&child| is_event_object(child))
        .or(text.words[word].head.filter(|_| is_event_object(word)))
}

fn attributes(text: &Text) -> FxHashMap<u32, Bag> {
    let mut words = FxHashMap::<u32, Vec<usize>>::default();
    for (&head, entity) in text.entities.mentions.iter().filter_map(|head| Some((head, text.entities.id(*head)?))) {
        let describes =
            |&child: &usize| matches!(text.words[child].base_relation(), "amod" | "compound" | "nummod" | "appos");
        let own = text.children(head).filter(describes).flat_map(|child| text.short_phrase(child));
        words.entry(entity).or_default().extend(own.filter(|&at| !matches!(&*text.words[at].lemma, "year" | "old")));
    }
    words.into_iter().map(|(entity, words)| (entity, text.bag(words))).collect()
}

fn mention(
    text: &Text,
    frame: &Frame,
    telling: &Telling,
    senses: usize,
    repeats: usize,
    lexicon: &Lexicon,
) -> (Mention, Vec<usize>) {
    let word = &text.words[frame.word];
    let arguments = || frame.participants().map(|(_, argument)| argument);
    let mut participants: Vec<usize> = arguments().map(|argument| argument.head).collect();
    let mut spoken: Vec<usize> = arguments().flat_map(|argument| argument.words.clone()).collect();
    for child in text
        .children(frame.word)
        .filter(|&child| word.pos != Pos::Verb && !participants.contains(&child))
        .collect::<Vec<_>>()
    {
        if matches!(text.words[child].base_relation(), "nmod" | "compound" | "amod" | "nummod" | "nsubj") {
            participants.push(child);
            spoken.extend(text.short_phrase(child));
        }
    }
    let spoken = resolved(text, spoken.into_iter());
    let Stretch { words, names, numbers } = stretch(text, &spoken);
    let times = arguments().filter(|argument| argument.role == "ARGM-TMP").flat_map(|argument| argument.words.clone());
    let sentence = text.sentence_of(frame.word);
    let is_content = |at: &usize| text.terms[*at].is_content;
    let window = (sentence.start..frame.word)
        .rev()
        .filter(is_content)
        .take(WINDOW)
        .chain((frame.word + 1..sentence.end).filter(is_content).take(WINDOW));
    let verb = if word.pos == Pos::Verb {
        text.terms[frame.word].entry
    } else {
        lexicon.verb_of(text.terms[frame.word].entry)
    };
    let mention = Mention {
        word: frame.word,
        entry: text.full_entry(frame.word, lexicon),
        is_speech: lexicon.file(verb, WordClass::Verb) == Some(file::COMMUNICATION_VERB),
        roles: ["ARG0", "ARG1", "ARG2", "ARGM-TMP", "ARGM-LOC"]
            .map(|role| frame.argument(role).map(|argument| argument.head)),
        times: text.bag(times.filter(|&at| matches!(text.words[at].pos, Pos::Propn | Pos::Num))),
        window: text.bag(window),
        parent: text.ancestors(frame.word).find_map(|above| text.predicate_at(above)),
        is_set_apart: text
            .children(frame.word)
            .flat_map(|child| {
                std::iter::once(child).chain(text.children(child).filter(move |_| text.words[child].kind == Kind::Time))
            })
            .any(|at| APART.has(text.form(at))),
        is_unreal: telling.has_modal_or_to,
        is_indefinite: text.child(frame.word, "det").is_some_and(|det| text.words[det].lemma == "a"),
        companion: companion(text, frame.word).map_or(Entry::UNKNOWN, |at| text.terms[at].entry),
        senses,
        repeats,
        participants,
        words,
        names,
        numbers,
    };
    (mention, spoken)
}

impl Profile {
    pub fn new(text: &Text, lexicon: &Lexicon) -> Self {
        let news = || (0..text.words.len()).filter(|&at| !text.is_boilerplate(at));
        let mut profile = Self {
            mentions: Vec::new(),
            senses: Vec::new(),
            lemmas: FxHashMap::default(),
            joint: joint_vectors(text, text.predicates().map(|frame| frame.word), lexicon),
            contexts: Vectors::default(),
            phrases: Vectors::default(),
            attributes: attributes(text),
            sentences: text.sentences.iter().map(|words| stretch(text, &resolved(text, words.clone()))).collect(),
            sentence_vectors: Vectors::default(),
            whole: stretch(text, &news().collect::<Vec<_>>()),
            whole_vectors: Vectors::default(),
        };
        text.sentences.iter().for_each(|words| push_mean(&mut profile.sentence_vectors, text, words.clone()));
        push_mean(&mut profile.whole_vectors, text, news());
        push_mean(&mut profile.whole_vectors, text, news().take(60));
        text.predicates().for_each(|frame| *profile.lemmas.entry(text.words[frame.word].lemma_key).or_default() += 1);
        let mut known = FxHashMap::default();
        for (frame, telling) in text.predicates().zip(&text.tellings) {
            let word = &text.words[frame.word];
            let whole = text.expression(frame.word).map(|expression| expression.entry);
            let whole = whole.filter(|&entry| !lexicon.synsets(entry, WordClass::Verb).is_empty());
            let lemma = (whole.unwrap_or(text.terms[frame.word].entry), word.pos.class().unwrap_or(WordClass::Verb));
            let senses = *known.entry(lemma).or_insert_with(|| {
                profile.senses.push(lexicon.senses(lemma.0, lemma.1));
                profile.senses.len() - 1
            });
            let (mention, spoken) = mention(text, frame, telling, senses, profile.lemmas[&word.lemma_key], lexicon);
            push_mean(&mut profile.contexts, text, spoken.into_iter());
            push_mean(&mut profile.phrases, text, naming_words(text, frame.word));
            profile.mentions.push(mention);
        }
        profile
    }
}
