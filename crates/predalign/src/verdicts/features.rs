//! What the judge is told of a passage. Nothing here is about the pair as a whole, such as the lengths of its texts.

use predalign_nn::features;

use super::candidate::Source;
use super::case::Case;
use super::cues::Cue;
use super::odds::Odds;
use super::outline::attachment;
use super::reading::ReaderOpinion;
use super::referents::has_other_referent;
use super::speakers::has_other_speaker;
use super::substitutes::{Substitute, substitutes};
use super::view::{highest, known, lowest, mean, weighted_mean};
use crate::analysis::Pos;
use crate::annotation::Agreement;

/// The length of the longest run of items that are true.
fn longest_run(items: impl Iterator<Item = bool>) -> f32 {
    items.fold((0, 0), |(run, longest), goes_on| if goes_on { (run + 1, longest.max(run + 1)) } else { (0, longest) }).1
        as f32
}

features! {
    pub(super) const FAST;
    fn fast(case: &Case<'_>) {
        let (view, here, there, own) = (case.view, case.view.here, case.view.there, case.own);
        let content = || own.words.clone().filter(|&at| here.terms[at].is_content);
        let by_rarity = |measure: &dyn Fn(usize) -> f32| weighted_mean(content().map(|at| (measure(at), here.rarity(at))));
        let is_in_text = |at: usize| case.word(at).is_held || !there.uses(here.terms[at].key).is_empty();
        let missing = |pos: Pos, has: &dyn Fn(usize) -> bool| content().filter(|&at| here.words[at].pos == pos && !has(at)).count() as f32;
        let is_held = |at: usize| case.word(at).is_held || case.word(at).is_reworded;
        let lacking = || case.claiming().map(|at| case.lacks(at));
        let verbs = || own.predicates.clone().filter(|&predicate| here.words[here.predicate(predicate).word].pos == Pos::Verb);
        let anywhere = |predicate: usize| view.best_link(predicate, |_| true);
        let root = own.words.clone().find(|&at| here.words[at].head.is_none());
        let best = case.evidence.first();
        let candidate = |sources: &[Source]| case.candidates.iter().find(|it| sources.contains(&it.source)).map_or(0.0, |it| it.score);
        let second = case.candidates.iter().find(|it| it.heads[0].abs_diff(case.candidates[0].heads[0]) > 3);
        let values = |test: &dyn Fn(&super::matches::ValueMatch) -> bool| case.values.iter().filter(|it| test(it)).count() as f32;
        let best_cues = Vec::from_iter(case.theirs.iter().filter(|it| best.is_some_and(|best| best.passage == there.passage_of[it.word])).filter_map(|it| it.cue));
        let own_cues = Vec::from_iter(case.words.iter().filter_map(|word| word.setting.cue));
        let negations = |cues: &[Cue]| cues.iter().filter(|cue| matches!(cue, Cue::Negation | Cue::Ban)).count();
        let [attached, in_sequence] = case.kept_relations();
        let slots = || content().map(|at| case.word(at).slot).filter(|slot| !slot.is_nan());
        [
            "evidence" => known(best.map(|best| best.score)),
            "second_evidence" => highest(case.evidence.iter().skip(1).map(|it| it.score)),
            "evidence_adds" => case.evidence.iter().skip(1).map(|it| it.adds).sum::<f32>(),
            "passage_cosine" => highest(case.evidence.iter().map(|it| it.cosine)),
            "their_share" => known(best.map(|best| there.passages[best.passage].bag.share_in(&own.bag))),
            "in_best" => by_rarity(&|at| case.word(at).is_in_best.into()),
            "held" => case.held_share(own.words.clone()),
            "in_text" => by_rarity(&|at| is_in_text(at).into()),
            "missing_rarity" => content().filter(|&at| !is_held(at)).map(|at| here.rarity(at)).sum::<f32>(),
            "missing_names" => missing(Pos::Propn, &is_held),
            "unknown_names" => missing(Pos::Propn, &is_in_text),
            "missing_nouns" => missing(Pos::Noun, &is_held),
            "missing_verbs" => missing(Pos::Verb, &is_held),
            "missing_run" => longest_run(content().map(|at| !is_held(at))),
            "held_run" => longest_run(content().map(is_held)),
            "cosine" => by_rarity(&|at| case.word(at).cosine),
            "least_cosine" => lowest(content().map(|at| case.word(at).cosine)),
            "text_cosine" => by_rarity(&|at| view.nearest[at]),
            "least_text_cosine" => lowest(content().map(|at| view.nearest[at])),
            "slot" => mean(slots()),
            "out_of_slot" => slots().filter(|&slot| slot < 1.0).count() as f32,
            "attached" => attached,
            "detached" => content().filter(|&at| is_held(at) && attachment(here, at).is_some_and(|pair| !there.attachments.contains(&pair))).count() as f32,
            "in_sequence" => in_sequence,
            "lacking" => mean(lacking()),
            "most_lacking" => highest(lacking()),
            "least_lacking" => lowest(lacking()),
            "lacking_sum" => lacking().sum::<f32>(),
            "borne_sum" => lacking().map(|score| 1.0 - score).sum::<f32>(),
            "lacking_run" => longest_run(lacking().map(|score| score > 0.5)),
            "root_lacking" => known(root.map(|root| case.lacks(root))),
            "best_link" => highest(own.predicates.clone().map(anywhere)),
            "mean_link" => mean(own.predicates.clone().map(anywhere)),
            "best_verb_link" => highest(verbs().map(|it| case.link(it))),
            "worst_verb_link" => lowest(verbs().map(anywhere)),
            "unlinked" => own.predicates.clone().filter(|&it| anywhere(it) < 0.2).count() as f32,
            "agreed_values" => values(&|it| it.with_partner <= Agreement::Follows),
            "missing_values" => values(&|it| it.with_evidence > Agreement::Follows),
            "unknown_values" => values(&|it| it.with_text > Agreement::Compatible),
            "contrast" => case.candidates.first().map_or(0.0, |it| it.score),
            "second_contrast" => second.map_or(0.0, |it| it.score),
            "value_contrast" => candidate(&[Source::Value]),
            "telling_contrast" => candidate(&[Source::Negation, Source::Modality, Source::AddedCue, Source::DroppedCue]),
            "role_contrast" => candidate(&[Source::Swap, Source::Filler]),
            "word_contrast" => candidate(&[Source::Word]),
            "negations_apart" => negations(&own_cues).abs_diff(negations(&best_cues)) as f32,
            "added_cues" => own_cues.iter().filter(|&&cue| !case.theirs.iter().any(|it| it.cue == Some(cue))).count() as f32,
            "content_words" => content().count() as f32,
        ]
    }
}

features! {
    pub(super) const READ;
    fn read(case: &Case<'_>, odds: Odds, reading: &ReaderOpinion<'_>) {
        let marks = || case.claiming().map(|at| reading.marks[at - case.own.words.start]);
        let is_agreed = |at: usize| case.value(at).is_some_and(|value| value.with_partner <= Agreement::Compatible);
        let differing = case.own.words.clone().filter(|&at| !is_agreed(at)).map(|at| reading.marks[at - case.own.words.start].differing);
        let most = |measure: &dyn Fn(Substitute) -> f32| substitutes(case).map(measure).fold(0.0, f32::max);
        let wrong = |at: usize| { let mark = reading.marks[at - case.own.words.start]; mark.lacking + mark.differing };
        [
            "fast_supported" => odds.supported,
            "fast_unsupported" => odds.unsupported,
            "fast_conflict" => odds.conflict,
            "other_speaker" => f32::from(has_other_speaker(case)),
            "other_referent" => f32::from(has_other_referent(case)),
            "substitute" => most(&|it| it.slot * it.distance),
            "substitute_slot" => most(&|it| it.slot * f32::from(it.distance > 0.0)),
            "substitute_marked" => most(&|it| it.slot * wrong(it.word)),
            "read_entailment" => reading.inference.entailment,
            "read_contradiction" => reading.inference.contradiction,
            "read_supported" => reading.verdicts[0],
            "read_partial" => reading.verdicts[1],
            "read_unsupported" => reading.verdicts[2],
            "read_conflict" => reading.verdicts[3],
            "read_lacking" => mean(marks().map(|mark| mark.lacking)),
            "read_most_lacking" => highest(marks().map(|mark| mark.lacking)),
            "read_lacking_sum" => marks().map(|mark| mark.lacking).sum::<f32>(),
            "read_differing" => highest(differing),
            "read_differing_there" => highest(reading.theirs.iter().map(|&(_, differing)| differing)),
            "read_least_lacking" => lowest(marks().map(|mark| mark.lacking)),
            "read_most_wrong" => highest(marks().map(|mark| mark.lacking + mark.differing)),
            "marked_contrast" => case.candidates.iter().map(|it| it.score * reading.differing(case, it)[0]).fold(0.0, f32::max),
            "read_contrast" => case.candidates.iter().map(|it| reading.weigh(case, it)).fold(0.0, f32::max),
        ]
    }
}
