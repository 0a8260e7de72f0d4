//! PaRole, step by step as in section 4.2 of Regneri, Wang and Pinkal (2014).

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::analysis::Pos;
use crate::annotation::Text;
use crate::fragments::{Cut, Runs};
use crate::lexicon::Lexicon;
use crate::records::{Both, Which, sides};

/// Each predicate's arguments, by their heads.
type Roles = BTreeMap<usize, BTreeSet<usize>>;

#[derive(Clone, Debug, Default, PartialEq)]
struct PredSet {
    predicates: BTreeSet<usize>,
    arguments: BTreeSet<usize>,
    /// The anchors that led to those arguments.
    anchors: BTreeSet<usize>,
}

/// The paper's labeller makes a predicate of many plain nouns ("his medical license") and ours does not, so such a noun
/// is given its possessor and modifiers as arguments.
fn roles(text: &Text, run: &Range<usize>) -> Roles {
    let of_word = |word: usize| {
        let arguments: BTreeSet<usize> =
            match text.frame_at(word).filter(|frame| frame.roleset().is_some() && text.words[word].pos != Pos::Adj) {
                Some(frame) => frame.arguments.iter().map(|argument| argument.head).collect(),
                None if text.words[word].pos == Pos::Noun => text
                    .children(word)
                    .filter(|&child| matches!(text.words[child].base_relation(), "nmod" | "amod" | "compound"))
                    .collect(),
                None => return None,
            };
        (!arguments.is_empty()).then_some((word, arguments))
    };
    run.clone().filter_map(of_word).collect()
}

/// Every pair of words, one from each run, less punctuation.
fn word_pairs(a: &Text, runs: &Runs) -> impl Iterator<Item = (usize, usize)> {
    runs.a.clone().filter(|&x| a.words[x].pos != Pos::Punct).flat_map(|x| runs.b.clone().map(move |y| (x, y)))
}

/// Section 4.2.1, the basic method: all pairs of words with one lemma.
fn lemma_anchors(Both { a, b }: Both<&Text>, runs: &Runs) -> Vec<(usize, usize)> {
    word_pairs(a, runs).filter(|&(x, y)| a.words[x].lemma_key == b.words[y].lemma_key).collect()
}

/// Section 4.2.1, the second method: both ends of each two dependencies with one label, whose ends are synonyms.
fn triple_anchors(Both { a, b }: Both<&Text>, runs: &Runs, wordnet: &Lexicon) -> Vec<(usize, usize)> {
    let are_synonyms = |(x, y): (usize, usize)| {
        a.words[x].lemma_key == b.words[y].lemma_key || wordnet.synonyms(a.terms[x].entry, b.terms[y].entry)
    };
    let found: BTreeSet<_> = word_pairs(a, runs)
        .filter(|&(x, y)| a.words[x].relation == b.words[y].relation)
        .filter_map(|(x, y)| Some([(x, y), a.words[x].head.zip(b.words[y].head)?]))
        .filter(|ends| ends.iter().copied().all(are_synonyms))
        .flatten()
        .collect();
    found.into_iter().collect()
}

/// Section 4.2.2: each anchor climbs to an argument, which is grouped with the predicates that dominate it.
fn climb(text: &Text, roles: &Roles, anchors: impl Iterator<Item = usize>) -> Vec<PredSet> {
    let dominating = |word: usize| {
        roles.iter().filter(move |(_, arguments)| arguments.contains(&word)).map(|(&predicate, _)| predicate)
    };
    let mut sets = BTreeMap::<usize, PredSet>::new();
    for anchor in anchors {
        if let Some(argument) =
            std::iter::once(anchor).chain(text.ancestors(anchor)).find(|&word| dominating(word).next().is_some())
        {
            let new = || PredSet {
                predicates: dominating(argument).collect(),
                arguments: [argument].into(),
                anchors: BTreeSet::new(),
            };
            sets.entry(argument).or_insert_with(new).anchors.insert(anchor);
        }
    }
    sets.into_values().collect()
}

/// Section 4.2.3: sets are joined while a predicate of one shares an argument with a predicate of another.
fn group(sets: Vec<PredSet>, roles: &Roles) -> Vec<PredSet> {
    let mut groups: Vec<PredSet> = Vec::new();
    for mut set in sets {
        let reach: BTreeSet<usize> = set.predicates.iter().flat_map(|predicate| &roles[predicate]).copied().collect();
        for other in groups
            .extract_if(.., |other| other.predicates.iter().any(|predicate| !roles[predicate].is_disjoint(&reach)))
        {
            set.predicates.extend(other.predicates);
            set.arguments.extend(other.arguments);
            set.anchors.extend(other.anchors);
        }
        groups.push(set);
    }
    groups
}

/// The end of section 4.2.3: every anchor of each set has its partner in the other.
fn all_match(ours: &PredSet, theirs: &PredSet, anchors: &[(usize, usize)]) -> bool {
    let inside = || anchors.iter().filter(|(x, y)| ours.anchors.contains(x) && theirs.anchors.contains(y));
    ours.anchors.iter().all(|x| inside().any(|anchor| anchor.0 == *x))
        && theirs.anchors.iter().all(|y| inside().any(|anchor| anchor.1 == *y))
}

/// Section 4.2.4: the smallest span with the set's words and all their dependents. In the paper's trees a preposition
/// or subordinator heads its phrase, and in ours it depends on it, so one at the very start is left out.
fn realise(text: &Text, set: &PredSet) -> Range<usize> {
    let members = || set.predicates.iter().chain(&set.arguments).copied();
    let (first, last) = (members().min().unwrap_or(0), members().max().unwrap_or(0));
    let is_inside = |&at: &usize| {
        std::iter::once(at)
            .chain(text.ancestors(at))
            .any(|word| set.predicates.contains(&word) || set.arguments.contains(&word))
    };
    let is_opener =
        |&at: &usize| at < first && matches!(text.words[at].base_relation(), "case" | "mark" | "cc" | "punct");
    let start = text.sentence_of(first).filter(is_inside).find(|at| !is_opener(at)).unwrap_or(first);
    text.trimmed(start..text.sentence_of(last).rfind(is_inside).unwrap_or(last) + 1, first)
}

/// With WordNet, the search runs once from each kind of anchor, and a pair that both find is given twice. In one search,
/// a further anchor would mostly fall into a set that is already there, and could only block it.
pub(crate) fn cuts(
    texts: Both<&Text>,
    runs: &Runs,
    wordnet: Option<&Lexicon>,
    mut steps: Option<&mut Vec<String>>,
) -> Vec<Cut> {
    let mut cuts = search(texts, runs, &lemma_anchors(texts, runs), steps.as_deref_mut());
    if let Some(wordnet) = wordnet {
        if let Some(steps) = &mut steps {
            steps.push("again, from dependency triples and WordNet".into());
        }
        cuts.extend(search(texts, runs, &triple_anchors(texts, runs, wordnet), steps));
    }
    cuts
}

fn search(texts: Both<&Text>, runs: &Runs, anchors: &[(usize, usize)], steps: Option<&mut Vec<String>>) -> Vec<Cut> {
    let roles = Both::each(|side| roles(texts[side], &runs[side]));
    let sets = Both::each(|side| climb(texts[side], &roles[side], anchors.iter().map(|&(x, y)| Both::new(x, y)[side])));
    let groups = Both::each(|side| group(sets[side].clone(), &roles[side]));
    let matching: Vec<_> = groups
        .a
        .iter()
        .flat_map(|ours| groups.b.iter().map(move |theirs| Both::new(ours, theirs)))
        .filter(|sets| all_match(sets.a, sets.b, anchors))
        .collect();
    let cuts: Vec<_> =
        matching.iter().map(|sets| Cut::plain(Both::each(|side| realise(texts[side], sets[side])), anchors)).collect();
    if let Some(steps) = steps {
        let words = |side: Which, words: &BTreeSet<usize>| {
            words.iter().map(|&at| texts[side].form(at)).collect::<Vec<_>>().join(", ")
        };
        let show = |side: Which, set: &PredSet| {
            format!("{{{} | {}}}", words(side, &set.predicates), words(side, &set.arguments))
        };
        let spell = |side: Which, run: &Range<usize>| texts[side].extent(run).of(&texts[side].text);
        let mut step = |name: &str, items: Vec<String>| {
            steps.push(format!("{name}: {}", if items.is_empty() { "none".into() } else { items.join("; ") }))
        };
        step("anchors", anchors.iter().map(|&(x, y)| format!("{} = {}", texts.a.form(x), texts.b.form(y))).collect());
        for (name, sets) in [("predicate sets", &sets), ("grouped sets", &groups)] {
            sides().for_each(|side| {
                step(&format!("{name} of {side}"), sets[side].iter().map(|set| show(side, set)).collect())
            });
        }
        step(
            "all anchors match",
            matching
                .iter()
                .map(|Both { a: ours, b: theirs }| format!("{} = {}", show(Which::A, ours), show(Which::B, theirs)))
                .collect(),
        );
        step(
            "realised",
            cuts.iter()
                .map(|cut| format!("{} = {}", spell(Which::A, &cut.words.a), spell(Which::B, &cut.words.b)))
                .collect(),
        );
    }
    cuts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::annotation::sketch;
    use crate::fragments::spelled;

    /// The shape of the paper's Figure 1, in other words.
    fn pair() -> [Text; 2] {
        [
            sketch(&[
                "to/PART/2/mark win/VERB/0/root her/PRON/5/nmod:poss coastal/ADJ/5/amod permit/NOUN/2/obj back/ADP/2/compound:prt | 2 win.01 ARG1=5",
            ]),
            sketch(&[
                "restore/VERB/0/root Roy/PROPN/5/nmod:poss 's/PART/2/case coastal/ADJ/5/amod permit/NOUN/1/obj | 1 restore.01 ARG1=5",
            ]),
        ]
    }

    #[test]
    fn a_verb_and_its_noun_give_a_fragment_each() {
        let [a, b] = pair();
        let found = spelled(Both::new(&a, &b), &cuts(Both::new(&a, &b), &Both::new(0..6, 0..5), None, None));
        assert_eq!(
            found,
            [
                ["her coastal permit", "Roy 's coastal permit"],
                ["win her coastal permit back", "restore Roy 's coastal permit"]
            ]
        );
    }

    #[test]
    fn an_anchor_climbs_to_an_argument_or_is_dropped() {
        let text = sketch(&["two/NUM/2/nummod ships/NOUN/3/nsubj sank/VERB/0/root | 3 sink.01 ARG1=2"]);
        let sets = climb(&text, &roles(&text, &(0..3)), [0, 2].into_iter());
        assert_eq!(sets, [PredSet { predicates: [2].into(), arguments: [1].into(), anchors: [0].into() }]);
    }

    #[test]
    fn sets_join_through_an_argument_that_is_in_neither() {
        let text = sketch(&[
            "Kim/PROPN/2/nsubj sold/VERB/0/root fish/NOUN/2/obj and/CCONJ/5/cc bought/VERB/2/conj nets/NOUN/5/obj | 2 sell.01 ARG0=1 ARG1=3 | 5 buy.01 ARG0=1 ARG1=6",
        ]);
        let roles = roles(&text, &(0..6));
        let sets = climb(&text, &roles, [2, 5].into_iter());
        assert_eq!(
            (sets.len(), group(sets, &roles)),
            (2, vec![PredSet { predicates: [1, 4].into(), arguments: [2, 5].into(), anchors: [2, 5].into() }])
        );
    }

    #[test]
    fn an_anchor_whose_partner_is_elsewhere_blocks_the_pair() {
        let set = |anchors: &[usize]| PredSet { anchors: anchors.iter().copied().collect(), ..PredSet::default() };
        assert!(all_match(&set(&[0, 1]), &set(&[5, 6]), &[(0, 5), (1, 6)]));
        assert!(!all_match(&set(&[0, 1]), &set(&[5]), &[(0, 5), (1, 6)]));
    }

    #[test]
    fn a_pronoun_is_an_anchor() {
        let [a, b] = ["cheek", "face"].map(|noun| sketch(&[&format!("her/PRON/2/nmod:poss {noun}/NOUN/0/root")]));
        let found = cuts(Both::new(&a, &b), &Both::new(0..2, 0..2), None, None);
        assert_eq!(spelled(Both::new(&a, &b), &found), [["her cheek", "her face"]]);
    }

    #[test]
    fn triples_give_a_pair_that_a_stray_anchor_blocks() {
        let a = sketch(&["Kim/PROPN/2/nsubj buy/VERB/0/root car/NOUN/2/obj | 2 buy.01 ARG0=1 ARG1=3"]);
        let b = sketch(&[
            "purchase/VERB/0/root car/NOUN/1/obj and/CCONJ/4/cc thank/VERB/1/conj Kim/PROPN/4/obj | 1 purchase.01 ARG1=2 | 4 thank.01 ARG1=5",
        ]);
        let (texts, runs) = (Both::new(&a, &b), Both::new(0..3, 0..5));
        assert_eq!(cuts(texts, &runs, None, None), []);
        let found = cuts(texts, &runs, Some(&crate::lexicon::built_in()), None);
        assert_eq!(spelled(texts, &found), [["Kim buy car", "purchase car and thank Kim"]]);
    }

    #[test]
    fn wordnet_adds_the_synonyms_in_matching_triples() {
        let [a, b] = ["buy/VERB/0/root car/NOUN/1/obj", "purchase/VERB/0/root automobile/NOUN/1/obj"]
            .map(|words| sketch(&[words]));
        assert_eq!(lemma_anchors(Both::new(&a, &b), &Both::new(0..2, 0..2)), []);
        assert_eq!(
            triple_anchors(Both::new(&a, &b), &Both::new(0..2, 0..2), &crate::lexicon::built_in()),
            [(0, 0), (1, 1)]
        );
    }
}
