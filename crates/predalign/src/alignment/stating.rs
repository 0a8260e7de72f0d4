//! With `careful`, an implicit argument is stated in its sentence, and the reader says whether the text bears that out.

use std::collections::BTreeMap;
use std::ops::Range;

use predalign_nn::kernels::log_odds;
use predalign_nn::{Workers, features};

use super::aligned::Link;
use super::implicit::{Antecedent, Gap};
use super::implicit_model::ImplicitModel;
use crate::analysis::Pos;
use crate::annotation::Text;
use crate::error::Result;
use crate::reader::{Input, Output, Reader, Scratch, Script};
use crate::records::{Both, Which};

/// The reader would not lift a lower score to where anybody looks.
const LEAST_READ: f32 = 0.4;
/// So many words on each side of the predicate, and of the antecedent, are read.
const REACH: usize = 24;

/// An argument as it is to be stated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Statement<'a> {
    side: Which,
    predicate: usize,
    role: &'static str,
    antecedent: usize,
    preposition: &'a str,
}

impl<'a> Statement<'a> {
    /// It takes the other text's preposition where that is likely to fit.
    pub fn new(texts: Both<&'a Text>, link: Both<usize>, gap: &Gap) -> Option<Self> {
        let (here, there) = (texts[gap.side], texts[gap.side.other()]);
        let (own, theirs) = (here.predicate(link[gap.side]), there.predicate(link[gap.side.other()]));
        let marker = there.child(theirs.arguments[gap.argument].head, "case");
        let marker = marker.filter(|&at| there.words[at].pos == Pos::Adp).map(|at| there.words[at].lemma.as_str());
        let is_verb = here.words[own.word].pos == Pos::Verb;
        let preposition = match (gap.role, marker) {
            ("ARG0", _) => "by",
            ("ARG1", None | Some("of")) if is_verb => "",
            (_, Some(marker)) => marker,
            ("ARG1", _) => "of",
            ("ARGM-TMP", _) => "on",
            ("ARGM-LOC", _) => "in",
            ("ARGM-CAU", _) => "because of",
            _ => "to",
        };
        Some(Self {
            side: gap.side,
            predicate: own.word,
            role: gap.role,
            antecedent: gap.antecedent?.head,
            preposition,
        })
    }

    fn around(text: &Text, word: usize) -> Range<usize> {
        let sentence = text.sentence_of(word);
        sentence.start.max(word.saturating_sub(REACH))..sentence.end.min(word + REACH)
    }

    /// The text as it is, and then the predicate's sentence with the argument, whose words stand for no word.
    fn scripts(&self, text: &Text) -> Both<Script> {
        let (mut source, mut stated) = (Script::default(), Script::default());
        let mut shown = vec![self.predicate.min(self.antecedent), self.predicate.max(self.antecedent)];
        shown.dedup_by_key(|word| text.words[*word].sentence);
        for word in shown {
            source.add(text, Self::around(text, word), None);
            source.close(".");
        }
        let own = Self::around(text, self.predicate);
        let object = text.frame_at(self.predicate).and_then(|frame| frame.argument("ARG1"));
        let object = object.filter(|it| text.words[it.head].relation == "obj" && it.words.start > self.predicate);
        let last = text.expression(self.predicate).map_or(self.predicate + 1, |expression| expression.words.end);
        let cut = object.map_or(last, |object| object.words.end).min(own.end);
        stated.add(text, own.start..cut, None);
        stated.space();
        stated.write(self.preposition);
        stated.add(text, text.short_phrase(self.antecedent), Some(&(0..0)));
        stated.add(text, cut..own.end, None);
        Both::new(source, stated)
    }

    /// The reader's output, with marks only for the words that were put in.
    pub fn read(&self, texts: Both<&Text>, reader: &Reader, scratch: &mut Scratch) -> Output {
        let spelled = self.scripts(texts[self.side]).map(|script| script.spelled(reader));
        let input = Input { pieces: spelled.as_ref().map(|it| &it.pieces[..]), expected: None };
        let mut output = reader.read(&[input], scratch).remove(0).unwrap_or_default();
        let mut words = spelled.b.words.iter();
        output.marks.b.retain(|_| words.next().is_some_and(Range::is_empty));
        output
    }
}

features! {
    pub(crate) const FEATURES;
    fn stated_features(score: f32, statement: &Statement<'_>, output: &Output) {
        let borne_out = || output.marks.b.iter().map(|marks| marks[0]);
        [
            "unread+" => log_odds(score),
            "entailment+" => log_odds(output.inference.entailment),
            "contradiction-" => log_odds(output.inference.contradiction),
            "supported+" => log_odds(output.verdicts[0]),
            "least_borne_out+" => log_odds(borne_out().fold(1.0, f32::min)),
            "most_borne_out+" => log_odds(borne_out().fold(0.0, f32::max)),
            "is_core" => !statement.role.starts_with("ARGM"),
        ]
    }
}

/// Scores the likelier antecedents again. An error of `go_on` ends the work.
pub(crate) fn reread(
    texts: Both<&Text>,
    links: &mut [Link],
    (reader, model): (&Reader, &ImplicitModel),
    workers: Workers,
    go_on: &(dyn Fn() -> Result<()> + Sync),
) -> Result<()> {
    // A predicate with several links has the same gap in each.
    let mut asked = BTreeMap::<Statement<'_>, Vec<&mut Antecedent>>::new();
    for Link { edge, gaps, .. } in links {
        for gap in gaps {
            let statement = Statement::new(texts, edge.ends(), gap);
            if let Some((statement, antecedent)) = statement.zip(gap.antecedent.as_mut())
                && antecedent.score >= LEAST_READ
            {
                asked.entry(statement).or_default().push(antecedent);
            }
        }
    }
    let statements = Vec::from_iter(asked.keys().copied());
    let outputs = workers.map_with(&statements, |scratch, it| go_on().map(|()| it.read(texts, reader, scratch)))?;
    for ((statement, antecedents), output) in asked.into_iter().zip(outputs) {
        let output = output?;
        for antecedent in antecedents {
            let mut row = Vec::new();
            stated_features(antecedent.score, &statement, &output, &mut row);
            antecedent.score = model.stated.probabilities(&row)[0];
        }
    }
    Ok(())
}
