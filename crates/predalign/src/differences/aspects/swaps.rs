//! Whether two participants have changed places.

use super::Pairing;
use crate::alignment::likeness;
use crate::analysis::{Argument, Pos};
use crate::lexicon::WordClass;
use crate::records::ConflictKind;
use crate::text::{WordSet, among};

/// Their two sides can change places.
static MUTUAL: WordSet = WordSet::new(
    "be meet marry wed join merge fight battle face play match resemble tie date divorce debate collide clash equal follow \
     speak talk",
);
/// The likeness from which a participant is surely the same.
const SAME: f32 = 0.8;

impl<'a> Pairing<'a> {
    /// To beat is a way to defeat, and has the same roles.
    fn is_one_a_kind_of_the_other(&self) -> bool {
        let entries = [0, 1].map(|side| self.texts[side].full_entry(self.frames[side].word, self.lexicon));
        (0..2).any(|side| self.lexicon.is_kind_of(entries[side], entries[1 - side], WordClass::Verb))
    }

    /// An argument of the first predicate, and the second's in surely the same role: "buyer" is one role of "buy" and "sell".
    fn in_one_role(&self, role: &str, pair: [usize; 2]) -> Option<[&'a Argument; 2]> {
        let rolesets = [0, 1].map(|side| self.texts[side].roleset(pair[side]));
        let gloss = |side: usize, role: &str| self.lexicon.rolesets.gloss(rolesets[side], role);
        let by_gloss = ["ARG0", "ARG1", "ARG2"].into_iter().find(|other| {
            gloss(0, role).is_some_and(|own| among(own, "buyer seller lender borrower"))
                && gloss(0, role) == gloss(1, other)
        });
        let is_one_frame =
            self.frames[0].sense == self.frames[1].sense && (role != "ARG2" || self.frames[0].sense.is_some());
        let there = by_gloss
            .or((is_one_frame || role != "ARG2" && (self.are_synonyms() || self.is_one_a_kind_of_the_other()))
                .then_some(role))?;
        let found = [self.frames[0].argument(role)?, self.frames[1].argument(there)?];
        // "Agreed with" holds both ways. Only an agent follows "by", and a modifier of a noun may have any role.
        let is_unsure = |side: usize| {
            let text = self.texts[side];
            let marker = text.case_of(found[side].head).unwrap_or("");
            among(marker, "with against")
                || marker == "by" && found[side].role != "ARG0"
                || text.words[self.frames[side].word].pos == Pos::Noun && marker.is_empty()
        };
        (!is_unsure(0) && !is_unsure(1)).then_some(found)
    }

    /// The objects of one verb, whichever senses and roles the labeller gave them.
    fn objects(&self) -> Option<[&'a Argument; 2]> {
        let [ours, theirs] = [0, 1].map(|side| {
            let (text, frame) = (self.texts[side], self.frames[side]);
            let object = text.child(frame.word, "obj")?;
            Some((text.terms[frame.word].key, frame.arguments.iter().find(|argument| argument.head == object)?))
        });
        ours.zip(theirs).filter(|(ours, theirs)| ours.0 == theirs.0).map(|(ours, theirs)| [ours.1, theirs.1])
    }

    /// Compares the agent with each other core participant; whether they are swapped.
    pub(super) fn swapped(&mut self, pair: [usize; 2]) -> bool {
        let texts = self.texts;
        let is_mutual = (0..2).any(|side| MUTUAL.has(&texts[side].words[self.frames[side].word].lemma));
        let Some(agents) = self.in_one_role("ARG0", pair).filter(|_| !is_mutual) else { return false };
        let alike = |x: &Argument, y: &Argument| likeness(texts.into(), [x.head, y.head].into());
        let mut is_straight = false;
        let patients = self.in_one_role("ARG1", pair).or_else(|| self.objects());
        for others in [patients, self.in_one_role("ARG2", pair)].into_iter().flatten() {
            let crossed = alike(agents[0], others[1]).min(alike(others[0], agents[1]));
            let straight = [agents, others].map(|[ours, theirs]| alike(ours, theirs));
            if crossed >= SAME && straight[0].max(straight[1]) < crossed - 0.15 {
                self.verdict.shared += 2;
                self.verdict.shared_weight +=
                    self.shared_weight([agents[0], others[1]]) + self.shared_weight([others[0], agents[1]]);
                self.note(ConflictKind::RolesSwapped, false, agents.map(|agent| agent.words.clone()));
                return true;
            }
            is_straight |= straight[0].min(straight[1]) >= SAME;
        }
        if is_straight {
            self.note(ConflictKind::RolesSwapped, true, agents.map(|agent| agent.words.clone()));
        }
        false
    }
}
