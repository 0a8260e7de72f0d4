//! The WordNet and VerbNet similarities of Roth and Frank (2012), section 4.2.

use super::entries::{Entry, Lexicon, WordClass};

/// A lemma's place in both hierarchies, worked out once so that comparing two is one merge.
#[derive(Clone, Debug, Default)]
pub(crate) struct Senses {
    /// Sorted: each synset at or above a sense, with its information content and the least one of a sense below it.
    ancestors: Vec<(u32, f32, f32)>,
    classes: Vec<u32>,
    superclasses: Vec<u32>,
    /// The commoner senses, and the synsets one step from them.
    common: Vec<u32>,
    near: Vec<u32>,
}

impl Lexicon {
    /// A noun that NomBank derives from a verb has that verb's senses and classes too.
    pub fn senses(&self, entry: Entry, class: WordClass) -> Senses {
        let verb = if class == WordClass::Verb { entry } else { self.verb_of(entry) };
        let own = if class == WordClass::Verb { &[] } else { self.synsets(entry, class) };
        let verbal = self.synsets(verb, WordClass::Verb);
        let mut senses = Senses { ancestors: self.ancestors(own.iter().chain(verbal)), ..Senses::default() };
        senses.classes = self.classes.get(verb.index()).to_vec();
        for &class in &senses.classes {
            let parent = |class: &u32| self.class_parent.get(*class as usize).copied().filter(|parent| parent < class);
            senses.superclasses.extend(std::iter::successors(parent(&class), parent));
        }
        senses.common = own.iter().take(3).chain(verbal.iter().take(3)).copied().collect();
        let steps = |&synset: &u32| self.near.get(synset as usize).iter().chain(self.hypernyms.get(synset as usize));
        senses.near = senses.common.iter().flat_map(steps).copied().collect();
        senses
    }

    fn ancestors<'a>(&self, synsets: impl Iterator<Item = &'a u32>) -> Vec<(u32, f32, f32)> {
        let information = |synset: u32| self.information.get(synset as usize).copied().unwrap_or(0.0);
        let mut found: Vec<(u32, f32, f32)> = Vec::new();
        // A few senses have no count, and so no information content.
        for &sense in synsets.filter(|&&sense| information(sense) > 0.0) {
            let (start, own) = (found.len(), information(sense));
            found.push((sense, own, own));
            let mut next = start;
            while let Some(&(synset, ..)) = found.get(next) {
                for &above in self.hypernyms.get(synset as usize) {
                    if found[start..].iter().all(|seen| seen.0 != above) {
                        found.push((above, information(above), own));
                    }
                }
                next += 1;
            }
        }
        found.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.2.total_cmp(&b.2)));
        found.dedup_by_key(|ancestor| ancestor.0);
        found
    }
}

fn overlap(a: &[u32], b: &[u32]) -> bool {
    a.iter().any(|item| b.contains(item))
}

impl Senses {
    /// Lin's measure, 2·IC(lcs) / (IC(s1) + IC(s2)), at its best over all pairs of senses. It corrects equation 3.
    pub fn wordnet(&self, other: &Senses) -> f32 {
        let (mut a, mut b, mut best) = (0, 0, 0.0f32);
        while let (Some(one), Some(two)) = (self.ancestors.get(a), other.ancestors.get(b)) {
            if one.0 == two.0 && one.1 > 0.0 {
                best = best.max(2.0 * one.1 / (one.2 + two.2));
            }
            a += usize::from(one.0 <= two.0);
            b += usize::from(two.0 <= one.0);
        }
        best
    }

    /// Equation 4.
    pub fn verbnet(&self, other: &Senses) -> f32 {
        if overlap(&self.classes, &other.classes) {
            1.0
        } else if overlap(&self.classes, &other.superclasses) || overlap(&self.superclasses, &other.classes) {
            0.8
        } else {
            0.0
        }
    }

    /// Among the commoner senses: 3 for synonyms, 2 for one step apart, 1 for sisters, else 0.
    pub fn closeness(&self, other: &Senses) -> f32 {
        if overlap(&self.common, &other.common) {
            3.0
        } else if overlap(&self.common, &other.near) || overlap(&self.near, &other.common) {
            2.0
        } else {
            f32::from(overlap(&self.near, &other.near))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lin_agrees_with_nltk() {
        let lexicon = crate::lexicon::built_in();
        let rows: Vec<Vec<&str>> =
            include_str!("../../tests/fixtures/lin-nltk.tsv").lines().map(|line| line.split('\t').collect()).collect();
        assert!(rows.len() >= 300);
        for row in rows {
            let class = if row[0] == "n" { WordClass::Noun } else { WordClass::Verb };
            let [a, b] = [row[1], row[2]].map(|lemma| Senses {
                ancestors: lexicon.ancestors(lexicon.synsets(lexicon.entry(lemma), class).iter()),
                ..Senses::default()
            });
            assert!((a.wordnet(&b) - row[3].parse::<f32>().unwrap()).abs() < 1e-4, "{row:?}: {}", a.wordnet(&b));
        }
    }

    #[test]
    fn a_nominalisation_is_compared_through_its_verb() {
        let lexicon = crate::lexicon::built_in();
        let noun = lexicon.senses(lexicon.entry("destruction"), WordClass::Noun);
        let verb = lexicon.senses(lexicon.entry("destroy"), WordClass::Verb);
        assert_eq!((noun.wordnet(&verb), noun.verbnet(&verb)), (1.0, 1.0));
    }

    #[test]
    fn verbnet_scores_a_class_a_subclass_and_neither() {
        let lexicon = crate::lexicon::built_in();
        let score = |a, b| {
            lexicon
                .senses(lexicon.entry(a), WordClass::Verb)
                .verbnet(&lexicon.senses(lexicon.entry(b), WordClass::Verb))
        };
        assert_eq!(
            [score("murder", "assassinate"), score("murder", "kill"), score("murder", "sneeze")],
            [1.0, 0.8, 0.0]
        );
    }
}
