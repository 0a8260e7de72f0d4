//! The context of an argument: its predicate's form, and what the other sentences say of its participant.

use rustc_hash::FxHashMap;

use crate::analysis::{Key, Pos};
use crate::annotation::Text;
use crate::records::{Context, GrammaticalRole, PredicateForm};

/// The word by which another sentence, or another text, would name a participant.
pub(super) fn key(text: &Text, head: usize) -> Key {
    let Some(entity) = text.entities.of(head) else { return text.terms[head].key };
    entity.names.last().copied().unwrap_or(text.terms[entity.fullest].key)
}

/// It goes by the word and its auxiliaries alone. A determiner would not do, since an owner takes its place.
fn form(text: &Text, word: usize) -> PredicateForm {
    let has = |relation: &str| text.child(word, relation).is_some();
    match (text.words[word].pos, text.words[word].tag.as_str()) {
        (Pos::Noun | Pos::Propn, _) => PredicateForm::Noun,
        (Pos::Verb | Pos::Aux, _) if has("aux:pass") => PredicateForm::Passive,
        (Pos::Verb | Pos::Aux, "VBG" | "VBN") if !has("aux") => PredicateForm::Participle,
        (Pos::Verb | Pos::Aux, "VB") if !has("aux") && has("mark") => PredicateForm::Infinitive,
        (Pos::Verb | Pos::Aux, _) => PredicateForm::Active,
        _ => PredicateForm::Adjective,
    }
}

fn grammatical_role(text: &Text, head: usize) -> GrammaticalRole {
    match text.words[head].base_relation() {
        "nsubj" => GrammaticalRole::Subject,
        "obj" | "iobj" => GrammaticalRole::Object,
        _ if text.words[head].relation == "nmod:poss" => GrammaticalRole::Possessor,
        _ => GrammaticalRole::Other,
    }
}

/// One text, with the mentions of its participants.
pub(crate) struct Discourse<'a> {
    pub(super) text: &'a Text,
    by_entity: FxHashMap<u32, Vec<usize>>,
    /// What `mentions` has found so far.
    by_participant: FxHashMap<(Option<u32>, [Key; 2]), Vec<usize>>,
}

impl<'a> Discourse<'a> {
    pub fn new(text: &'a Text) -> Self {
        let mut by_entity = FxHashMap::<_, Vec<_>>::default();
        for &head in text.entities.mentions.iter().filter(|&&head| !text.is_boilerplate(head)) {
            text.entities.id(head).into_iter().for_each(|entity| by_entity.entry(entity).or_default().push(head));
        }
        Self { text, by_entity, by_participant: FxHashMap::default() }
    }

    /// The heads, in order, of a word's chain and of the chains that have one of two keys. The keys are the same for
    /// both texts of a link, so the side that states a participant is searched just as the other is.
    fn mentions(&mut self, head: usize, keys: [Key; 2]) -> &[usize] {
        let (text, own) = (self.text, self.text.entities.id(head));
        self.by_participant.entry((own, keys)).or_insert_with(|| {
            let named = keys.iter().flat_map(|&key| text.uses(key)).filter(|&&at| text.words[at].pos != Pos::Pron);
            let mut entities = Vec::from_iter(named.filter_map(|&at| text.entities.id(at)).chain(own));
            entities.sort_unstable();
            entities.dedup();
            let mut heads = Vec::from_iter(entities.iter().filter_map(|it| self.by_entity.get(it)).flatten().copied());
            heads.sort_unstable();
            heads
        })
    }

    /// For a role of the predicate at a word, whose participant has this head somewhere in the text.
    pub(super) fn context(&mut self, word: usize, role: &str, head: usize, keys: [Key; 2]) -> Context {
        let (text, mentions) = (self.text, self.mentions(head, keys));
        let (sentence, index) = (text.sentence_of(word), text.words[word].sentence);
        let earlier = &mentions[..mentions.partition_point(|&at| at < sentence.start)];
        Context {
            role: role.into(),
            lemma: text.words[word].lemma.to_lowercase().into(),
            form: form(text, word),
            told_before: text.uses(text.terms[word].key).first().is_some_and(|&first| first < sentence.start),
            sentence_index: index,
            sentences_back: earlier.last().map(|&last| index - text.words[last].sentence),
            last_role: earlier.last().map(|&last| grammatical_role(text, last)),
            earlier_mentions: earlier.len(),
            later_mentions: mentions.len() - mentions.partition_point(|&at| at < sentence.end),
        }
    }

    /// For an argument that the text states, by itself.
    pub fn of_stated(&mut self, word: usize, role: &str, head: usize) -> Context {
        self.context(word, role, head, [key(self.text, head); 2])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::annotation::sketch;

    #[test]
    fn a_context_is_the_same_whether_or_not_its_argument_is_stated() {
        let first = "Kim/PROPN/2/nsubj resigned=resign/VERB/0/root | 2 resign.01 ARG0=1";
        let stated = "Kim/PROPN/3/nmod:poss 's/PART/1/case decision/NOUN/4/nsubj hurt/VERB/0/root | 3 decide.01 ARG0=1";
        let omitted = "The/DET/2/det decision/NOUN/3/nsubj hurt/VERB/0/root | 2 decide.01";
        let [stated, omitted] = [(stated, 4, 2), (omitted, 3, 0)]
            .map(|(second, word, head)| Discourse::new(&sketch(&[first, second])).of_stated(word, "ARG0", head));
        assert_eq!(stated, omitted);
        assert_eq!((stated.sentences_back, stated.last_role), (Some(1), Some(GrammaticalRole::Subject)));
        assert_eq!((stated.form, stated.earlier_mentions, stated.later_mentions), (PredicateForm::Noun, 1, 0));
    }
}
