//! One shape for the records of two texts and of several, and each sentence's standing among all the other texts.

use std::ops::Range;

use predalign::{
    Both, ComparedAs, Comparison, Conflict, Disagreement, Figure, Link, Sentence, Share, Summary, Survey, Verdict,
    Which,
};

use serde::Serialize;

use super::text::{Quote, Text, range};

/// Which texts a record judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Each against the others.
    Diff,
    /// Only the second, against the first.
    Check,
    /// None, as in a record of release 1.
    Unjudged,
}

/// A sentence among several texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub text: usize,
    pub sentence: usize,
}

/// The comparison of two of the texts.
pub struct TextPair<'a> {
    pub texts: Both<usize>,
    pub sentences: Both<&'a [Sentence]>,
    pub links: &'a [Link],
    pub conflicts: &'a [Conflict],
}

/// One event: its predicates in each text, and where three or more texts disagree about it.
pub struct Mentions<'a> {
    pub by_text: Vec<&'a [usize]>,
    pub disagreements: &'a [Disagreement],
}

/// What one other text makes of a sentence.
#[derive(Clone, Copy)]
pub struct Judgement<'a> {
    pub by: usize,
    pub verdict: Verdict,
    pub sentence: &'a Sentence,
}

/// What all the other texts make of a sentence.
#[derive(Clone, Default)]
pub struct Standing<'a> {
    pub judgements: Vec<Judgement<'a>>,
}

impl<'a> Standing<'a> {
    /// A conflict with any text, or else the judgement of the text that bears out most.
    pub fn decisive(&self) -> Option<&Judgement<'a>> {
        self.judgements.iter().min_by_key(|judgement| {
            (judgement.verdict != Verdict::Conflict, judgement.verdict, std::cmp::Reverse(judgement.sentence.support))
        })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.decisive().map(|judgement| judgement.verdict)
    }

    pub fn weight(&self) -> Share {
        self.judgements.iter().filter_map(|judgement| judgement.sentence.weight).max().unwrap_or_default()
    }

    /// The code points that the other texts do not bear out.
    pub fn lacking(&self) -> Vec<Range<usize>> {
        self.decisive().iter().flat_map(|judgement| &judgement.sentence.lacking).map(range).collect()
    }
}

pub struct Digest<'a> {
    pub mode: Mode,
    pub compared_as: ComparedAs,
    pub texts: Vec<Text<'a>>,
    pub pairs: Vec<TextPair<'a>>,
    pub events: Vec<Mentions<'a>>,
    /// For each text, and each of its sentences.
    pub standings: Vec<Vec<Standing<'a>>>,
    /// Only two texts have one.
    pub summary: Option<&'a Summary>,
    pub figures: &'a [Figure],
}

fn mode(summary: &Summary) -> Mode {
    match (summary.verdicts.a, summary.verdicts.b) {
        (None, None) => Mode::Unjudged,
        (None, Some(_)) => Mode::Check,
        _ => Mode::Diff,
    }
}

impl<'a> Digest<'a> {
    pub fn of_pair(comparison: &'a Comparison) -> Self {
        let pair = TextPair {
            texts: Both::new(0, 1),
            sentences: Both::each(|which| comparison.side(which).sentences.as_slice()),
            links: &comparison.links,
            conflicts: &comparison.conflicts,
        };
        let events =
            comparison.events.iter().map(|event| Mentions { by_text: vec![&event.a, &event.b], disagreements: &[] });
        let (mut a, mut b, mode) =
            (Text::new(0, &comparison.a), Text::new(1, &comparison.b), mode(&comparison.summary));
        if mode == Mode::Check {
            (a.label, b.label) = ("Source".into(), "Text".into());
        }
        Self {
            summary: Some(&comparison.summary),
            compared_as: comparison.compared_as,
            figures: &comparison.figures,
            ..Self::new(mode, vec![a, b], vec![pair], events.collect())
        }
    }

    pub fn of_survey(survey: &'a Survey) -> Self {
        let pairs = survey.pairs.iter().map(|pair| TextPair {
            texts: Both::new(pair.a, pair.b),
            sentences: pair.sentences.as_ref().map(Vec::as_slice),
            links: &pair.links,
            conflicts: &pair.conflicts,
        });
        let events = survey.events.iter().map(|event| Mentions {
            by_text: event.mentions.iter().map(Vec::as_slice).collect(),
            disagreements: &event.disagreements,
        });
        let texts = survey.texts.iter().enumerate().map(|(at, side)| Text::new(at, side)).collect();
        let is_judged = survey.pairs.iter().any(|pair| mode(&pair.summary) != Mode::Unjudged);
        Self::new(if is_judged { Mode::Diff } else { Mode::Unjudged }, texts, pairs.collect(), events.collect())
    }

    fn new(mode: Mode, texts: Vec<Text<'a>>, pairs: Vec<TextPair<'a>>, events: Vec<Mentions<'a>>) -> Self {
        let mut standings: Vec<_> =
            texts.iter().map(|text| vec![Standing::default(); text.side.sentences.len()]).collect();
        for pair in &pairs {
            for &which in Which::ALL {
                let by = pair.texts[which.other()];
                for (standing, sentence) in standings[pair.texts[which]].iter_mut().zip(pair.sentences[which]) {
                    standing.judgements.extend(sentence.verdict.map(|verdict| Judgement { by, verdict, sentence }));
                }
            }
        }
        Self { mode, compared_as: ComparedAs::Reports, texts, pairs, events, standings, summary: None, figures: &[] }
    }

    pub fn standing(&self, place: Place) -> &Standing<'a> {
        &self.standings[place.text][place.sentence]
    }

    /// Every sentence, text by text.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let of_text = |(text, own): (usize, &Vec<_>)| (0..own.len()).map(move |sentence| Place { text, sentence });
        self.standings.iter().enumerate().flat_map(of_text)
    }

    /// The sentences that have a verdict.
    pub fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = Place> {
        self.places().filter(move |&place| self.standing(place).verdict() == Some(verdict))
    }

    pub fn quote(&self, place: Place, marks: &[Range<usize>]) -> Quote {
        self.texts[place.text].quote(place.sentence, marks)
    }

    /// The sentences that a judgement rests on, the best first.
    pub fn evidence(&self, judgement: &Judgement<'a>) -> impl Iterator<Item = Place> + use<'a> {
        let (text, count) = (judgement.by, self.standings[judgement.by].len());
        judgement.sentence.evidence.iter().filter(move |&&at| at < count).map(move |&sentence| Place { text, sentence })
    }
}
