//! Works out the values of a claim that its evidence does not give, from those that it does.

use std::ops::Range;

use super::arithmetic::{Amount, Cues};
use super::context::words_in;
use super::questions::turned;
use super::tables::{peers, series};
use crate::analysis::{Key, Pos};
use crate::annotation::{Agreement, Dimension, Text, Value};
use crate::text::among;

/// With more amounts to choose from, too many wrong results could be made by chance.
const MOST_OPERANDS: usize = 12;
/// So many may be used though the claim does not say which it means.
const UNNAMED_OPERANDS: usize = 3;
/// A source with no more values is evidence as a whole.
const FEW_VALUES: usize = 8;
/// A count up to this may rest on words, as "both" and "a year" do, so it is left to the judge.
const MOST_UNSPOKEN: f64 = 12.0;

/// The share of a sentence of the question that a claim has, if it takes that up.
const LEAST_TAKEN_UP: f32 = 0.3;

const ROUGH: &str = "about around roughly approximately nearly almost just ~";
const SUM: &str =
    "total altogether combined combine together overall all sum both plus include including add + come bring pay owe";
const DIFFERENCE: &str =
    "difference leave left remain remaining still extra save saving gap ahead behind after minus − short margin lead";
const RATE: &str = "each per average mean apiece split × x times";
const RISE: &str = "rise grow growth increase up gain jump climb more higher";
const FALL: &str =
    "fall drop decrease down decline shrink cut reduce reduction less fewer lower cheaper save saving discount off";

/// Something that follows from the source's values.
pub(super) struct Worked {
    /// For the judge, and for the user.
    pub offered: String,
    pub shown: String,
    /// The words of the claim that it explains.
    pub words: Range<usize>,
    /// The source's sentences that it rests on.
    pub sentences: Vec<usize>,
}

/// A claim, with all that its values may be made from.
#[derive(Clone, Copy)]
pub(super) struct Reckoning<'a> {
    pub script: &'a Text,
    pub words: &'a Range<usize>,
    pub source: &'a Text,
    pub evidence: &'a [usize],
    pub question: &'a Text,
}

pub(super) fn amount(text: &Text, value: &Value, sentence: Option<usize>) -> Option<Amount> {
    let (figure, dimension) = (value.point()?, value.dimension().filter(|&it| it != Dimension::Rank)?);
    let written = text.typed(&value.core).0;
    Some(Amount { figure, dimension, unit: value.unit_size()?, is_exact: value.is_exact(), written, sentence })
}

fn gives(theirs: &[Value], value: &Value) -> bool {
    theirs.iter().any(|it| value.against(it) <= Agreement::Follows)
}

impl Reckoning<'_> {
    fn cues(&self) -> Cues {
        let has = |list: &str| {
            let is_in = |text: &Text, at: usize| among(&text.words[at].lemma, list) || among(text.form(at), list);
            self.words.clone().any(|at| is_in(self.script, at))
                || (0..self.question.words.len()).any(|at| is_in(self.question, at))
        };
        let compares = self.words.clone().any(|at| matches!(self.script.words[at].tag.as_str(), "JJR" | "RBR"));
        let (rise, fall) = (has(RISE), has(FALL));
        Cues { sum: has(SUM), difference: has(DIFFERENCE) || compares || rise || fall, rate: has(RATE), rise, fall }
    }

    /// The sentences whose values may be used, the best first.
    fn sentences(&self) -> Vec<usize> {
        let valued = self.source.values.iter().map(|value| self.source.words[value.core.start].sentence);
        let mut all = self.evidence.to_vec();
        for sentence in valued.filter(|_| self.source.values.len() <= FEW_VALUES) {
            all.extend((!all.contains(&sentence)).then_some(sentence));
        }
        all
    }

    fn values_of(&self, sentence: usize) -> &[Value] {
        self.source.values_in(&self.source.sentences[sentence])
    }

    fn amounts_in(&self, words: &Range<usize>) -> impl Iterator<Item = Amount> {
        let of_value = |value: &Value| amount(self.source, value, Some(self.source.words[value.core.start].sentence));
        self.source.values_in(words).iter().filter_map(of_value)
    }

    /// The terms around each amount of a sentence, as far as the next amounts. Those of a row are the whole row's.
    fn surroundings(&self, sentence: usize) -> Vec<(&Value, Vec<Key>)> {
        let (source, whole) = (self.source, &self.source.sentences[sentence]);
        let values = Vec::from_iter(self.values_of(sentence).iter().filter(|value| value.point().is_some()));
        let is_row = !source.blocks[source.block_of(sentence)].cells.is_empty();
        let around = |at: usize| {
            let start = at.checked_sub(1).filter(|_| !is_row).map_or(whole.start, |before| values[before].words.end);
            let end = values.get(at + 1).filter(|_| !is_row).map_or(whole.end, |next| next.words.start);
            let is_telling = |word: &usize| source.terms[*word].is_content && !values[at].words.contains(word);
            (values[at], (start..end).filter(is_telling).map(|word| source.terms[word].key).collect())
        };
        (0..values.len()).map(around).collect()
    }

    /// The amounts of some sentences that the claim or the question gives, or names by a word that not all of them have.
    /// If it names no two, the first few.
    fn meant(&self, sentences: &[usize]) -> Vec<Amount> {
        let all = Vec::from_iter(sentences.iter().flat_map(|&sentence| self.surroundings(sentence)));
        let is_said = |key: &Key| {
            self.words.clone().any(|at| self.script.terms[at].key == *key) || !self.question.uses(*key).is_empty()
        };
        let is_telling = |key: &Key| is_said(key) && !all.iter().all(|(_, terms)| terms.contains(key));
        let is_named = |(value, terms): &&(&Value, Vec<Key>)| {
            gives(self.script.values_in(self.words), value) || terms.iter().any(is_telling)
        };
        let named = Vec::from_iter(all.iter().filter(is_named));
        let chosen = if named.len() < 2 || all.len() <= UNNAMED_OPERANDS {
            all.iter().take(UNNAMED_OPERANDS).collect()
        } else {
            named
        };
        chosen.into_iter().flat_map(|(value, _)| self.amounts_in(&value.core)).collect()
    }

    /// The amounts like the target that are in one sentence, in one list, or in one column.
    fn series(&self, target: &Amount) -> Vec<Vec<Amount>> {
        let is_alike = |it: &Amount| it.dimension == target.dimension;
        let alike = |words: &Range<usize>| Vec::from_iter(self.amounts_in(words).filter(is_alike));
        let mut all = Vec::from_iter(self.sentences().into_iter().map(|at| alike(&self.source.sentences[at])));
        all.push(all.concat());
        if let Some(&best) = self.evidence.first() {
            let (rows, block) = (peers(self.source, best), &self.source.blocks[self.source.block_of(best)]);
            all.push(alike(&words_in(self.source, block.start..block.end)));
            all.push(rows.iter().flat_map(|row| alike(&words_in(self.source, row.start..row.end))).collect());
            let [columns, _] = series(self.source, &rows);
            let firsts = |cells: &[(String, Range<usize>)]| {
                cells.iter().filter_map(|it| self.amounts_in(&it.1).next()).collect()
            };
            all.extend(columns.iter().map(|column| firsts(&column.cells)));
        }
        all
    }

    /// "3 nights" with its noun, so that the judge sees what is counted.
    fn with_noun(&self, value: &Value) -> String {
        let has_noun = value.core.end < self.words.end && self.script.words[value.core.end].pos == Pos::Noun;
        self.script.typed(&(value.core.start..value.core.end + usize::from(has_noun))).0
    }

    fn by_arithmetic(&self, value: &Value, target: &Amount, operands: &[Amount]) -> Option<Worked> {
        // "No more than four" is no result, and a small count that the source has anywhere is taken from there.
        let is_rough = value.words.clone().any(|at| among(self.script.form(at), ROUGH));
        let is_small_count = target.dimension == Dimension::Count && target.figure <= MOST_UNSPOKEN;
        if !target.is_exact && !is_rough || is_small_count && gives(&self.source.values, value) && !self.cues().sum {
            return None;
        }
        let series = self.series(target);
        let way = target.made_from(operands, &series, self.cues())?;
        let sentences = Vec::from_iter(way.operands.iter().filter_map(|operand| operand.sentence));
        let offered = format!("That makes {} {} ({}).", self.with_noun(value), way.name, way.formula);
        Some(Worked {
            offered,
            shown: format!("{} = {}", way.formula, target.written),
            words: value.words.clone(),
            sentences,
        })
    }

    /// The number of the rows or items of the evidence's list, or of those rows with a cell that the claim names.
    fn by_counting(&self, value: &Value, target: &Amount) -> Option<Worked> {
        let best = *self.evidence.first().filter(|_| target.dimension == Dimension::Count)?;
        let rows = peers(self.source, best);
        let is_named = |words: Range<usize>| {
            let is_said =
                |at: usize| self.words.clone().any(|own| self.script.terms[own].key == self.source.terms[at].key);
            words.len() == 1 && self.source.words[words.start].pos != Pos::Num && is_said(words.start)
        };
        let named = |row: &&crate::records::Block| {
            row.cells.iter().skip(1).filter(|it| is_named(words_in(self.source, it.start..it.end))).count()
        };
        let most = rows.iter().map(named).max()?;
        let count = rows.iter().filter(|row| named(row) == most).count();
        let kind = if rows[0].cells.is_empty() { "items" } else { "rows" };
        (count as f64 == target.figure).then(|| Worked {
            offered: format!("That makes {} in all.", self.with_noun(value)),
            shown: format!("{count} of {} {kind}", rows.len()),
            words: value.words.clone(),
            sentences: vec![best],
        })
    }

    /// A date or a time of day that is a duration away from another, or the duration between two.
    fn by_calendar(&self, value: &Value) -> Option<Worked> {
        let of_sentence = |at: usize| self.values_of(at).iter().map(move |value| (self.source, value, Some(at)));
        let asked = self.question.values.iter().map(|value| (self.question, value, None));
        let known = Vec::from_iter(asked.chain(self.sentences().into_iter().flat_map(of_sentence)).take(MOST_OPERANDS));
        for &(text, start, first) in &known {
            for &(their_text, other, second) in &known {
                let [from, by, result] =
                    [text.typed(&start.core).0, their_text.typed(&other.core).0, self.script.typed(&value.core).0];
                let is_result = |found: Option<Value>| found.is_some_and(|found| value.is_precisely(&found));
                // Which days are working days is not known.
                let is_plain = !by.contains("working") && !by.contains("business");
                let (offered, shown) = match () {
                    () if is_plain && is_result(start.shifted(other, 1)) => {
                        (format!("{by} after {from} is {result}."), format!("{from} + {by} = {result}"))
                    }
                    () if is_plain && is_result(start.shifted(other, -1)) => {
                        (format!("{by} before {from} is {result}."), format!("{from} − {by} = {result}"))
                    }
                    () if is_result(start.until(other)) => {
                        (format!("From {from} to {by} is {result}."), format!("{from} to {by} = {result}"))
                    }
                    () => continue,
                };
                return Some(Worked {
                    offered,
                    shown,
                    words: value.words.clone(),
                    sentences: first.into_iter().chain(second).collect(),
                });
            }
        }
        None
    }

    /// Whether an amount that was not worked out is nowhere to be found, and is given as a result or stands where the
    /// total of a series would.
    fn is_wrong(&self, value: &Value, target: &Amount) -> bool {
        let Cues { sum, difference, rate, .. } = self.cues();
        let is_anywhere = |text: &Text| {
            let numeral = value.numeral(self.script).map(|words| self.script.typed(&words).0);
            text.values
                .iter()
                .any(|it| value.against(it) <= Agreement::Compatible || it.figure() == Some(target.figure))
                || numeral.is_some_and(|numeral| text.text.contains(&numeral))
        };
        let is_spoken = target.figure > MOST_UNSPOKEN || matches!(target.dimension, Dimension::Money(_));
        (sum || difference || rate || self.series(target).iter().any(|amounts| amounts.len() > 2))
            && is_spoken
            && target.is_exact
            && !is_anywhere(self.source)
            && !is_anywhere(self.question)
    }

    /// What askers say of themselves, where the claim takes it up. What they ask, or have heard, bears nothing out.
    pub fn premises(&self) -> Vec<Worked> {
        let (question, own) = (self.question, self.script.bag(self.words.clone()));
        let is_premise = |words: &&Range<usize>| {
            among(question.form(words.start), "i my we our")
                && question.form(words.end - 1) == "."
                && !(*words).clone().any(|at| question.words[at].relation == "ccomp")
                && question.bag((*words).clone()).share_in(&own) >= LEAST_TAKEN_UP
        };
        let premise = |words: &Range<usize>| Worked {
            offered: turned(question, words.clone(), false),
            shown: format!("the question says \"{}\"", question.typed(words).0),
            words: 0..0,
            sentences: Vec::new(),
        };
        question.sentences.iter().filter(is_premise).map(premise).collect()
    }

    /// What can be worked out, and the words of each result that is wrong.
    pub fn sums(&self) -> (Vec<Worked>, Vec<Range<usize>>) {
        let (sentences, values) = (self.sentences(), self.script.values_in(self.words));
        let is_given = |value: &&Value| {
            gives(&self.question.values, value) || sentences.iter().any(|&at| gives(self.values_of(at), value))
        };
        // What the claim takes from elsewhere in the source, it means to use.
        let quoted = values.iter().filter(|value| !is_given(value) && gives(&self.source.values, value));
        let mut operands = Vec::from_iter(quoted.filter_map(|value| amount(self.script, value, None)));
        operands.extend(self.question.values.iter().filter_map(|value| amount(self.question, value, None)));
        operands.extend(self.meant(&sentences));
        operands.truncate(MOST_OPERANDS);
        let (mut worked, mut open) = (Vec::new(), Vec::from_iter(values.iter().filter(|value| !is_given(value))));
        // One result may be made from another, in whichever order the claim gives them.
        for _ in 0..2 {
            open.retain(|value| {
                let target = amount(self.script, value, None);
                let by_amounts = |target: &Amount| {
                    self.by_counting(value, target).or_else(|| self.by_arithmetic(value, target, &operands))
                };
                let found = self.by_calendar(value).or_else(|| by_amounts(target.as_ref()?));
                let is_open = found.is_none();
                operands.extend(target.filter(|_| !is_open));
                worked.extend(found);
                is_open
            });
        }
        let is_wrong =
            |value: &&Value| amount(self.script, value, None).is_some_and(|target| self.is_wrong(value, &target));
        (worked, open.into_iter().filter(is_wrong).map(|value| value.words.clone()).collect())
    }
}
