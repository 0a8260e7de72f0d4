//! What the reader is shown of a passage and of the other text.

use std::collections::BTreeSet;
use std::ops::Range;

use super::case::Case;
use super::context::{Above, Role, spell};
use super::cues::Cue;
use super::odds::Job;
use super::outline::{Outline, Passage};
use super::wording::plain;
use crate::annotation::Agreement;
use crate::reader::Script;
use crate::records::BlockKind;

/// A claim is read against all of a source with so many words and marks.
const WHOLE_SOURCE: usize = 170;
/// A longer source gives up to so many: for passages that add words of the claim, for others while some of its words
/// are still missing, and once none is.
const FOR_ITS_WORDS: usize = 160;
const FOR_REWORDINGS: usize = 110;
const FOR_CONTEXT: usize = 70;
/// A word with more uses than this does not say where to look.
const MOST_USES: usize = 16;
/// A lead-in of up to so many words is said again before each item that completes it.
const SHORT_LEAD_IN: usize = 12;

fn has_subject(text: &Outline<'_>, passage: &Passage) -> bool {
    passage.words.clone().any(|at| text.words[at].base_relation() == "nsubj")
}

/// Whether the passage says something else, or nothing, without what it stands under.
fn depends_on(case: &Case<'_>, above: Above) -> bool {
    let (here, there) = (case.view.here, case.view.there);
    let parent = &here.passages[above.passage];
    match above.role {
        Role::Title | Role::Header => false,
        // A heading that the other text cannot know would only seem to be a further claim.
        Role::Heading => there.twins.says(&parent.wording) || there.twins.says(&case.own.wording),
        Role::LeadIn => !has_subject(here, case.own) || parent.words.clone().any(|at| Cue::of(here, at).is_some()),
    }
}

/// The passage's values that the evidence bears out in other words, each with those words.
fn respellings(case: &Case<'_>) -> Vec<[Range<usize>; 2]> {
    let (here, there, mut found) = (case.view.here, case.view.there, Vec::new());
    // Values that differ only in case or in raised digits may not be the same at all.
    let letters = |text: &Outline<'_>, words: &Range<usize>| {
        plain(&text.typed(words).0).to_lowercase().replace(|c: char| c.is_numeric() && !c.is_ascii(), "")
    };
    for (value, matched) in here.values[case.own.values.clone()].iter().zip(&case.values) {
        let Some((partner, _)) = matched.partner else { continue };
        let theirs = &there.values[partner].words;
        if matched.with_partner <= Agreement::Follows && letters(here, &value.words) != letters(there, theirs) {
            found.push([value.words.clone(), theirs.clone()]);
        }
    }
    found
}

/// The passage, with each value that the evidence bears out spelled as it is there: the network cannot do sums.
pub(super) fn passage(case: &Case<'_>) -> Script {
    let (here, there, mut script) = (case.view.here, case.view.there, Script::default());
    for above in case.own.context.iter().filter(|&&above| depends_on(case, above)) {
        spell(&mut script, here, &here.passages[above.passage].words, &|script, run| {
            script.add(here, run, Some(&(0..0)));
        });
        script.close(":");
    }
    let respellings = respellings(case);
    spell(&mut script, here, &case.own.words, &|script, run| {
        let mut next = run.start;
        for [ours, theirs] in &respellings {
            if next <= ours.start && ours.end <= run.end {
                script.add(here, next..ours.start, None);
                script.add(there, theirs.clone(), Some(ours));
                next = ours.end;
            }
        }
        script.add(here, next..run.end, None);
    });
    script
}

/// Adds passages while there is room: those with the most of the claim's missing words, and then the likeliest.
fn fill(case: &Case<'_>, shown: &mut BTreeSet<usize>) {
    let (view, there) = (case.view, case.view.there);
    let mut options = Vec::from_iter(case.passed_over.iter().map(|nominee| nominee.passage));
    // The passage before the best may say who "she" is.
    options.splice(..0, case.evidence.first().and_then(|best| best.passage.checked_sub(1)));
    for &(key, _) in case.own.bag.items() {
        if there.uses(key).len() + view.columns_with(key).len() <= MOST_USES {
            options.extend(there.uses(key).iter().map(|&word| there.passage_of[word]));
            options.extend(view.columns_with(key));
        }
    }
    let size = |passage: usize| there.passages[passage].words.len();
    let mut missing = case.own.bag.items().to_vec();
    loop {
        missing.retain(|&(key, _)| !shown.iter().any(|&passage| view.has(passage, key)));
        let gain = |passage: usize| missing.iter().filter(|it| view.has(passage, it.0)).fold(0.0, |sum, it| sum + it.1);
        let most = |passage: usize| match () {
            () if gain(passage) > 0.0 => FOR_ITS_WORDS,
            () if missing.is_empty() => FOR_CONTEXT,
            () => FOR_REWORDINGS,
        };
        let taken: usize = shown.iter().map(|&passage| size(passage)).sum();
        options.retain(|&passage| !shown.contains(&passage) && taken + size(passage) <= most(passage));
        let Some(&best) = options.iter().rev().max_by(|&&x, &&y| f32::total_cmp(&gain(x), &gain(y))) else { break };
        shown.insert(best);
    }
}

/// A cell's constant in plain English, unless the passage itself speaks of that constant.
fn constant(case: &Case<'_>, cell: &Range<usize>) -> Option<&'static str> {
    let (here, there) = (case.view.here, case.view.there);
    let written = there.form(cell.start);
    let plain = match written {
        "true" => "yes",
        "false" => "no",
        "null" => "unknown",
        _ => return None,
    };
    (cell.len() == 1 && case.own.words.clone().all(|at| here.form(at) != written)).then_some(plain)
}

/// The words that an item such as "feed the deer" goes on from.
fn completed(text: &Outline<'_>, passage: usize) -> Option<usize> {
    let own = &text.passages[passage];
    let is_item = text.blocks.get(text.block_of(own.sentence)).is_some_and(|block| block.kind == BlockKind::Item);
    let lead_in = own.context.last().filter(|above| above.role == Role::LeadIn)?.passage;
    (is_item && !has_subject(text, own) && text.passages[lead_in].words.len() <= SHORT_LEAD_IN).then_some(lead_in)
}

/// The evidence in text order, with what it stands under.
pub(super) fn evidence(case: &Case<'_>, job: Job) -> Script {
    let there = case.view.there;
    let mut shown = BTreeSet::from_iter(case.evidence.iter().map(|nominee| nominee.passage));
    match job {
        Job::Claims if there.words.len() <= WHOLE_SOURCE => shown.extend(0..there.passages.len()),
        Job::Claims => fill(case, &mut shown),
        Job::Reports => {}
    }
    let context = Vec::from_iter(shown.iter().flat_map(|&passage| &there.passages[passage].context));
    shown.extend(context.iter().map(|above| above.passage));
    let (mut script, mut order) = (Script::default(), Vec::new());
    for passage in shown {
        order.extend(completed(there, passage).filter(|lead_in| order.last() != Some(lead_in)));
        order.push(passage);
    }
    for passage in order {
        let role = context.iter().find(|above| above.passage == passage).map(|above| above.role);
        if role != Some(Role::Header) {
            spell(&mut script, there, &there.passages[passage].words, &|script, run| match constant(case, &run) {
                Some(plain) => script.write_for(run, plain),
                None => script.add(there, run, None),
            });
            script.close(if role.is_some() { ":" } else { "." });
        }
    }
    script
}
