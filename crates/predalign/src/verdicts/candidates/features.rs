//! What is measured of a candidate, to tell a real difference from two facts that only look alike.

use predalign_nn::features;

use crate::alignment::{likeness, spelling};
use crate::analysis::{Kind, Pos};
use crate::annotation::{Dimension, is_negator};
use crate::lexicon::WordClass;
use crate::records::Both;
use crate::verdicts::candidate::{Candidate, Source};
use crate::verdicts::case::Case;
use crate::verdicts::matches::{Setting, closest_in};
use crate::verdicts::outline::Outline;
use crate::verdicts::view::{highest, known, mean};

fn is_listed(text: &Outline<'_>, word: usize) -> bool {
    let is_conjunct = |at: usize| text.words[at].relation == "conj" || text.child(at, "conj").is_some();
    text.words[word].pos != Pos::Verb && is_conjunct(word)
        || text.words[word].head.is_some_and(|head| text.words[head].pos.is_nominal() && is_conjunct(head))
}

fn negators(text: &Outline<'_>, word: usize) -> f32 {
    text.passages[text.passage_of[word]].words.clone().filter(|&at| is_negator(text, at)).count() as f32
}

features! {
    pub(in crate::verdicts) const FEATURES;
    fn features(case: &Case<'_>, candidate: &Candidate) {
        let (view, here, there, lexicon) = (case.view, case.view.here, case.view.there, case.view.lexicon);
        let ([x, y], source) = (candidate.heads, candidate.source);
        let (words, terms) = ([&here.words[x], &there.words[y]], [here.terms[x], there.terms[y]]);
        let other = &there.passages[there.passage_of[y]];
        let evidence = case.evidence.iter().find(|nominee| nominee.passage == there.passage_of[y]);
        let values = here.value_of[x].zip(there.value_of[y]).map(|(x, y)| (&here.values[x], &there.values[y]));
        let values = values.filter(|_| source == Source::Value);
        let (ours, theirs) = match values {
            Some((ours, theirs)) => (Setting::of_value(here, ours), Setting::of_value(there, theirs)),
            None => (case.word(x).setting, Setting::new(there, y)),
        };
        let value = case.value(x).filter(|_| values.is_some());
        let predicates = candidate.predicates.or(here.governor[x].zip(there.governor[y]).map(Into::into));
        let of_predicates = |measure: &dyn Fn(usize, usize) -> f32| known(predicates.map(|[p, q]| measure(p, q)));
        let heads = words[0].head.zip(words[1].head);
        let entities = here.entities.of(x).zip(there.entities.of(y));
        let rest = || case.claiming().filter(|at| !candidate.here.contains(at));
        let is_in_other = |at: usize| there.terms[other.words.clone()].iter().any(|term| term.key == here.terms[at].key);
        let is_in_own = |at: usize| here.terms[case.own.words.clone()].iter().any(|term| term.key == there.terms[at].key);
        let their_near = (y.saturating_sub(5)..y + 6).filter(|at| other.words.contains(at) && !candidate.there.contains(at));
        let is_kind = |a: usize, b: usize| [WordClass::Noun, WordClass::Verb].iter().any(|&it| lexicon.is_kind_of(terms[a].entry, terms[b].entry, it));
        let is_lexical = matches!(source, Source::Word | Source::Filler | Source::Negation) && terms[0].key != terms[1].key;
        let lexical = |test: &dyn Fn() -> bool| known(is_lexical.then(test));
        let arguments_held = |p: usize, _| {
            let words = here.predicate(p).arguments.iter().flat_map(|argument| argument.words.clone());
            mean(words.filter(|&at| here.terms[at].is_content && !candidate.here.contains(&at)).map(|at| f32::from(is_in_other(at))))
        };
        let their_arguments_held = |_, q: usize| {
            let words = there.predicate(q).arguments.iter().flat_map(|argument| argument.words.clone());
            mean(words.filter(|&at| there.terms[at].is_content && !candidate.there.contains(&at)).map(|at| f32::from(is_in_own(at))))
        };
        [
            "is_value" => source == Source::Value,
            "is_negation" => source == Source::Negation,
            "is_modality" => source == Source::Modality,
            "is_swap" => source == Source::Swap,
            "is_filler" => source == Source::Filler,
            "is_word" => source == Source::Word,
            "is_added_cue" => source == Source::AddedCue,
            "is_dropped_cue" => source == Source::DroppedCue,
            "kind" => candidate.kind as u8,
            "evidence+" => known(evidence.map(|nominee| nominee.score)),
            "evidence_lead+" => known(evidence.map(|nominee| nominee.score - case.evidence[0].score)),
            "passage_cosine+" => known(evidence.map(|nominee| nominee.cosine)),
            "rest_there+" => mean(rest().map(|at| f32::from(is_in_other(at)))),
            "their_share+" => other.bag.share_in(&case.own.bag),
            "rest_lacking-" => mean(rest().map(|at| case.lacks(at))),
            "near_there+" => mean(case.around(&candidate.here, 5).filter(|&at| case.claims(at)).map(|at| f32::from(is_in_other(at)))),
            "their_near_here+" => mean(their_near.filter(|&at| there.terms[at].is_content).map(|at| f32::from(is_in_own(at)))),
            "lacking+" => highest(candidate.here.clone().filter(|at| case.own.words.contains(at)).map(|at| case.lacks(at))),
            "slot+" => ours.slot(&theirs),
            "own_slot-" => case.word(x).slot,
            "is_held" => case.word(x).is_held,
            "is_reworded-" => case.word(x).is_reworded,
            "uses_there-" => there.uses(terms[0].key).len().min(4) as f32,
            "their_uses_here-" => here.uses(terms[1].key).len().min(4) as f32,
            "theirs_is_in_passage" => is_in_own(y),
            "cosine" => here.meaning(x).dot(there.meaning(y)),
            "likeness" => likeness(Both::new(here, there), Both::new(x, y)),
            "vector_cosine" => lexicon.vector(terms[0].entry).dot(lexicon.vector(terms[1].entry)),
            "spelling" => spelling(here.form(x), there.form(y)),
            "synonyms-" => lexical(&|| lexicon.synonyms(terms[0].entry, terms[1].entry) || lexicon.derived(terms[0].entry, terms[1].entry)),
            "antonyms+" => lexical(&|| lexicon.antonyms(terms[0].entry, terms[1].entry)),
            "opposed+" => lexical(&|| lexicon.opposed(terms[0].entry, terms[1].entry)),
            "is_kind-" => lexical(&|| is_kind(0, 1) || is_kind(1, 0)),
            "is_inside-" => lexical(&|| lexicon.is_inside(terms[0].entry, terms[1].entry) || lexicon.is_inside(terms[1].entry, terms[0].entry)),
            "names" => words.iter().filter(|word| word.pos == Pos::Propn).count() as f32,
            "verbs" => words.iter().filter(|word| word.pos == Pos::Verb).count() as f32,
            "modifiers" => words.iter().filter(|word| matches!(word.pos, Pos::Adj | Pos::Adv)).count() as f32,
            "content_words" => terms.iter().filter(|term| term.is_content).count() as f32,
            "humans" => words.iter().filter(|word| word.kind == Kind::Human).count() as f32,
            "same_kind+" => words[0].kind == words[1].kind,
            "same_tag+" => words[0].tag == words[1].tag,
            "same_relation+" => words[0].relation == words[1].relation,
            "same_case+" => known(here.case_of(x).zip(there.case_of(y)).map(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs))),
            "same_head+" => here.head_term(x) == there.head_term(y),
            "head_cosine+" => known(heads.map(|(x, y)| here.meaning(x).dot(there.meaning(y)))),
            "listed-" => u8::from(is_listed(here, x)) + u8::from(is_listed(there, y)),
            "rarity" => terms[0].idf.min(terms[1].idf),
            "name_overlap-" => known(entities.map(|(ours, theirs)| ours.name_overlap(theirs))),
            "shares_noun" => known(entities.map(|(ours, theirs)| ours.shares_noun(theirs))),
            "entities_clash+" => known(entities.map(|(ours, theirs)| ours.clashes_with(theirs))),
            "cue" => known(ours.cue.map(|cue| cue as u8)),
            "their_cue" => known(theirs.cue.map(|cue| cue as u8)),
            "same_cue-" => known(ours.cue.zip(theirs.cue).map(|(ours, theirs)| ours == theirs)),
            "negators_apart" => (negators(here, x) - negators(there, y)).abs(),
            "link+" => of_predicates(&|p, q| view.link(p, q)),
            "link_lead+" => of_predicates(&|p, q| view.link(p, q) - highest(view.partners[p].iter().filter(|it| it.0 != q).map(|it| it.1))),
            "same_predicate+" => of_predicates(&|p, q| (here.terms[here.predicate(p).word].key == there.terms[there.predicate(q).word].key).into()),
            "predicate_verbs" => of_predicates(&|p, q| f32::from(here.words[here.predicate(p).word].pos == Pos::Verb) + f32::from(there.words[there.predicate(q).word].pos == Pos::Verb)),
            "same_polarity" => of_predicates(&|p, q| (here.tellings[p].negation.is_some() == there.tellings[q].negation.is_some()).into()),
            "modality" => of_predicates(&|p, _| (here.tellings[p].modality() as u8).into()),
            "their_modality" => of_predicates(&|_, q| (there.tellings[q].modality() as u8).into()),
            "arguments_held+" => of_predicates(&arguments_held),
            "their_arguments_held+" => of_predicates(&their_arguments_held),
            "value_fit+" => known(value.and_then(|value| value.partner).map(|(_, fit)| fit)),
            "value_apart+" => known(value.map(|value| value.with_partner as u8)),
            "value_apart_in_evidence+" => known(value.map(|value| value.with_evidence as u8)),
            "value_apart_in_text+" => known(value.map(|value| value.with_text as u8)),
            "their_value_apart+" => known(values.and_then(|(_, theirs)| here.values[case.own.values.clone()].iter().map(|it| theirs.against(it) as u8).min())),
            "their_value_apart_in_text+" => known(values.map(|(_, theirs)| closest_in(theirs, here) as u8)),
            "value_ratio" => known(values.and_then(|(ours, theirs)| Some((ours.size()? / theirs.size()?).abs().ln().abs().min(20.0) as f32))),
            "exact_values" => known(values.map(|(ours, theirs)| u8::from(ours.is_exact()) + u8::from(theirs.is_exact()))),
            "has_unit" => known(values.and_then(|(ours, _)| ours.dimension()).map(|it| !matches!(it, Dimension::Count | Dimension::Rank))),
            "same_dimension+" => known(values.map(|(ours, theirs)| ours.dimension() == theirs.dimension())),
        ]
    }
}

pub(in crate::verdicts) fn rows(case: &Case<'_>, candidates: &[Candidate]) -> Vec<f32> {
    let mut rows = Vec::with_capacity(candidates.len() * FEATURES.len());
    candidates.iter().for_each(|candidate| features(case, candidate, &mut rows));
    rows
}
