//! From an answer's sentences to the statements that it makes.

use std::ops::Range;

use super::citations::Citation;
use super::claim::{Claim, Form};
use super::context::{is_header, less_announcement, restricts, spelled_row};
use super::page::Page;
use super::patchwork::Patchwork;
use super::questions::{Question, polarity};
use super::sorter::{Sort, Sorter};
use super::stretches::{is_clause, is_fragment, is_negation, stretches, trimmed};
use crate::analysis::{Analysis, Pos};
use crate::records::BlockKind;
use crate::text::among;

/// A longer fragment is not put in the place of a question word.
const LONGEST_SHORT_ANSWER: usize = 10;
/// How many of the blocks above an item may be part of it.
const MOST_CONTEXT: usize = 3;

pub(crate) struct Answer {
    pub(super) page: Page,
    /// The code points of each sentence.
    pub(super) sentences: Vec<Range<usize>>,
    pub(super) claims: Vec<Claim>,
}

/// What a heading or a lead-in gives to the blocks under it.
#[derive(Clone, Default)]
struct Lead {
    words: Range<usize>,
    /// Whether it is part of a whole sentence under it too, and not only of a fragment.
    binds_all: bool,
    citations: Vec<Citation>,
    /// Whether it announces the list of the sources.
    lists_sources: bool,
}

struct Reader<'a> {
    text: &'a Analysis,
    page: &'a Page,
    question: Option<Question<'a>>,
    sorter: &'a Sorter,
    source: &'a str,
    sentences: &'a [Range<usize>],
    /// For each block.
    has_children: Vec<bool>,
    leads: Vec<Lead>,
    claims: Vec<Claim>,
}

impl Reader<'_> {
    fn citations_in(&self, chars: Range<usize>) -> Vec<Citation> {
        let all = &self.page.citations;
        let place = |at: usize| all.partition_point(|citation| citation.chars.start < at);
        let names_sources = |citation: &&Citation| citation.is_dangling || !citation.parts.is_empty();
        all[place(chars.start)..place(chars.end)].iter().filter(names_sources).cloned().collect()
    }

    /// A sentence's citations, with any that stand on a line of their own after it.
    fn citations_of(&self, sentence: usize) -> Vec<Citation> {
        self.citations_in(
            self.sentences[sentence].start..self.sentences.get(sentence + 1).map_or(usize::MAX, |it| it.start),
        )
    }

    fn above(&self, sentence: usize) -> impl Iterator<Item = &Lead> {
        let blocks = &self.text.blocks;
        let chain = std::iter::successors(blocks[self.text.block_of(sentence)].under, |&at| blocks[at].under);
        chain.take(MOST_CONTEXT).map(|at| &self.leads[at])
    }

    fn add(&mut self, sentence: usize, words: &Range<usize>, statement: Patchwork, form: Form) {
        let mut citations = self.citations_of(sentence);
        if citations.is_empty() {
            citations =
                self.above(sentence).map(|lead| lead.citations.clone()).find(|it| !it.is_empty()).unwrap_or_default();
        }
        let chars = self.text.extent(words).chars;
        let statement =
            if statement.is_copy_of(&self.sentences[sentence]) { statement } else { statement.into_sentence() };
        self.claims.push(Claim { sentence, chars: chars.start.0..chars.end.0, statement, form, citations });
    }

    /// A statement after the lead-ins and headings that are part of it.
    fn in_context(&self, sentence: usize, mut statement: Patchwork, mut is_open: bool) -> Patchwork {
        for lead in self.above(sentence).filter(|lead| !lead.words.is_empty()) {
            if lead.binds_all || is_open {
                let last = self.text.words[lead.words.end - 1].pos;
                let runs_on =
                    matches!(last, Pos::Aux | Pos::Part | Pos::Adp) && !statement.text.starts_with(char::is_uppercase);
                statement =
                    Patchwork::of(self.text, lead.words.clone()).and(if runs_on { " " } else { ": " }).then(&statement);
                is_open = false;
            }
        }
        statement
    }

    /// Takes "Yes.", "No, it isn't." or "You can." off the front of an answer's first sentence.
    fn take_yes_or_no(&mut self, sentence: usize, all: &mut Vec<Range<usize>>) {
        let text = self.text;
        let is_echo = |words: &&Range<usize>| {
            let is_empty = |at: usize| matches!(text.words[at].pos, Pos::Pron | Pos::Aux | Pos::Part | Pos::Punct);
            let is_pro_verb = |at: usize| among(&text.words[at].lemma, "do be have can");
            (*words).clone().all(|at| is_empty(at) || is_pro_verb(at))
                && words.len() > 2
                && text.form(words.end - 1) != ":"
        };
        let first = all[0].clone();
        let is_alone = (first.start + 1..first.end).next().is_none_or(|next| among(text.form(next), ", . ! : ; — – -"));
        let said = polarity(text.form(first.start)).filter(|_| is_alone);
        let echoed = Some(&first).filter(is_echo).filter(|_| self.question.is_some());
        let Some(is_affirmed) = said.or(echoed.map(|words| !words.clone().any(|at| is_negation(text, at)))) else {
            return;
        };
        let end = if said.is_some() { first.end.min(first.start + 2) } else { first.end };
        all[0].start = end;
        all.retain(|words| !words.is_empty());
        all.drain(..all.iter().take_while(is_echo).count());
        let words = first.start..if said.is_some() { first.start + 1 } else { end };
        match self.question.as_ref().and_then(|question| question.answered_with(is_affirmed)) {
            Some(statement) => self.add(sentence, &words, statement, Form::Qualified),
            None => self.add(sentence, &words, Patchwork::of(text, words.clone()), Form::Unasked),
        }
    }

    /// A label that the source has too names something in it, however much it looks like "Summary:".
    fn sort(&self, words: &Range<usize>) -> Sort {
        let is_named = || {
            let label = Patchwork::of(self.text, words.start..words.end - 1).text;
            self.text.form(words.end - 1) == ":" && label.contains(' ') && self.source.contains(&label)
        };
        match self.sorter.sort(self.text, words) {
            Sort::Aside if is_named() => Sort::Topic,
            sort => sort,
        }
    }

    /// The runs of stretches that are no asides, each with whether it claims anything by itself.
    fn kept(&self, sentence: usize, all: &[Range<usize>]) -> Vec<(Range<usize>, bool)> {
        let text = self.text;
        let sorted = Vec::from_iter(all.iter().map(|words| (words, self.sort(words))));
        let mut kept = Vec::new();
        for run in sorted.split(|(_, sort)| *sort == Sort::Aside).filter(|run| !run.is_empty()) {
            let words = run[0].0.start..run[run.len() - 1].0.end;
            // In "As for the fee, I don't know" and "If it fails, tell me", the opening goes with the aside.
            let is_before_aside = words.end < text.sentences[sentence].end;
            let is_label = run.iter().all(|(_, sort)| *sort == Sort::Topic);
            let is_opening = among(text.form(words.start), "if should when whether")
                || !is_clause(text, &words) && matches!(text.words[words.start].pos, Pos::Adp | Pos::Sconj | Pos::Part);
            let leads_in = text.form(text.sentences[sentence].end - 1) == ":";
            let is_dependent = is_before_aside && (is_label || is_opening);
            if words.clone().any(|at| text.form(at).contains(char::is_alphanumeric)) && (!is_dependent || leads_in) {
                kept.push((words, !is_label && !is_dependent));
            }
        }
        kept
    }

    fn add_statement(&mut self, sentence: usize, words: Range<usize>) {
        let text = self.text;
        let words = trimmed(text, words.clone(), words.start > text.sentences[sentence].start);
        let Some(last) = words.clone().rfind(|&at| !among(text.form(at), ". !")) else { return };
        let is_open = is_fragment(text, &words) && !words.clone().any(|at| among(text.form(at), ": – —"));
        let own = Patchwork::of(text, words.clone());
        let statement = self.in_context(sentence, own.clone(), is_open);
        let is_item = text.blocks[text.block_of(sentence)].kind == BlockKind::Item;
        let is_short = is_open && words.len() <= LONGEST_SHORT_ANSWER && statement.length() == own.length();
        let is_name_or_number = {
            let is_common = |at: usize| text.words[at].is_content() && text.form(at).starts_with(char::is_lowercase);
            words.clone().filter(|&at| is_common(at)).count() <= usize::from(own.text.contains(char::is_numeric))
        };
        let short = Patchwork::of(text, words.start..last + 1);
        match &self.question {
            Some(question) if is_short && (self.claims.is_empty() || is_item && words.len() <= 4) => {
                let filled = question.filled_with(&short);
                let statement =
                    filled.unwrap_or_else(|| if is_name_or_number { question.followed_by(&short) } else { own });
                self.add(sentence, &words, statement, Form::Stated);
            }
            None if is_short && text.sentences.len() == 1 && is_name_or_number => {
                self.add(sentence, &words, own, Form::Bare)
            }
            _ => self.add(sentence, &words, statement, Form::Stated),
        }
    }

    /// Each clause of "A [1], while B [2]" is held to its own sources.
    fn add_cited_clauses(&mut self, sentence: usize, words: Range<usize>, all: &[Range<usize>]) {
        let (text, extent) = (self.text, self.sentences[sentence].clone());
        let (mut start, mut first_char, mut clauses) = (words.start, extent.start, Vec::new());
        for cut in all.iter().map(|stretch| stretch.start).filter(|&cut| words.start < cut && cut < words.end) {
            let (own, later) =
                (self.citations_in(first_char..text.offset(cut)), self.citations_in(text.offset(cut)..extent.end));
            let follows_mark =
                own.last().is_some_and(|it| !it.is_prose && it.chars.start > text.offset(cut.max(2) - 2));
            if follows_mark && !later.is_empty() && is_clause(text, &(start..cut)) && is_clause(text, &(cut..words.end))
            {
                clauses.push((std::mem::replace(&mut start, cut)..cut, own));
                first_char = text.offset(cut);
            }
        }
        if clauses.is_empty() {
            return self.add_statement(sentence, words);
        }
        clauses.push((start..words.end, self.citations_in(first_char..extent.end)));
        for (clause, citations) in clauses {
            let (before, has_joint) = (self.claims.len(), among(text.form(clause.start), "while whereas"));
            self.add_statement(
                sentence,
                clause.start + usize::from(has_joint && clause.start > words.start)..clause.end,
            );
            self.claims[before..].iter_mut().for_each(|claim| claim.citations.clone_from(&citations));
        }
    }

    fn read_prose(&mut self, sentence: usize) {
        let (text, block) = (self.text, self.text.block_of(sentence));
        let (whole, kind) = (&text.sentences[sentence], text.blocks[block].kind);
        let mut all = stretches(text, whole);
        if self.claims.is_empty() {
            self.take_yes_or_no(sentence, &mut all);
        }
        let mut kept = self.kept(sentence, &all);
        let is_last = sentence + 1 == text.sentences.len() || text.block_of(sentence + 1) != block;
        let is_title = kind == BlockKind::Heading && text.sentences.len() > 1;
        if is_title
            || is_last && self.has_children[block] && (text.form(whole.end - 1) == ":" || kind == BlockKind::Item)
        {
            let (words, is_claim) = kept.last().cloned().unwrap_or_default();
            // The title of the whole answer names its subject, and adds nothing to a sentence that has one.
            let binds_all = !(is_claim || is_title && block == 0) && restricts(text, &words);
            // A heading may be a headline, but a word or two is only ever a topic, and so is "How to apply".
            let asks = is_title && among(text.form(whole.start), "what how why when where who which");
            kept.retain(|(words, is_claim)| {
                *is_claim && !asks && (!is_title || words.len() > 3 || is_clause(text, words))
            });
            let words = if is_title && !kept.is_empty() { 0..0 } else { less_announcement(text, words) };
            let lists_sources =
                whole.len() <= 3 && whole.clone().any(|at| among(&text.words[at].lemma, "source reference citation"));
            self.leads[block] = Lead { words, binds_all, citations: self.citations_of(sentence), lists_sources };
        }
        for (words, _) in kept {
            self.add_cited_clauses(sentence, words, &all);
        }
    }

    fn read(&mut self, sentence: usize) {
        let (text, block) = (self.text, self.text.block_of(sentence));
        let is_reference = self.above(sentence).next().is_some_and(|lead| lead.lists_sources)
            && self.citations_of(sentence).iter().any(|it| !it.is_dangling)
            && !is_clause(text, &text.sentences[sentence]);
        match text.blocks[block].kind {
            _ if is_reference || is_header(text, block) => {}
            BlockKind::Code => {}
            BlockKind::Row => {
                for (words, statement) in spelled_row(text, &text.blocks[block]) {
                    let statement = self.in_context(sentence, statement, false);
                    self.add(sentence, &words, statement, Form::Stated);
                }
            }
            _ => self.read_prose(sentence),
        }
    }

    /// A "yes" or "no" is the whole answer if nothing else is claimed.
    fn finish(mut self) -> Vec<Claim> {
        match self.claims.as_mut_slice() {
            [only] if only.form == Form::Qualified => only.form = Form::Stated,
            [only] if only.form == Form::Unasked => {
                if let Some(question) = &self.question {
                    (only.statement, only.form) = (question.followed_by(&only.statement), Form::Stated);
                }
            }
            _ => self.claims.retain(|claim| claim.form != Form::Unasked),
        }
        self.claims
    }
}

impl Answer {
    /// `text` is the analysis of the page's bare words.
    pub fn new(page: Page, text: &Analysis, question: &Analysis, source: &str, sorter: &Sorter) -> Self {
        let (sentences, count) = (page.extents(text), text.blocks.len());
        let mut has_children = vec![false; count];
        let judged = text.blocks.iter().filter(|block| block.kind != BlockKind::Code);
        judged.filter_map(|block| block.under).for_each(|above| has_children[above] = true);
        let mut reader = Reader {
            text,
            page: &page,
            question: Question::new(question, source),
            sorter,
            source,
            sentences: &sentences,
            has_children,
            leads: vec![Lead::default(); count],
            claims: Vec::new(),
        };
        (0..sentences.len()).for_each(|sentence| reader.read(sentence));
        let claims = reader.finish();
        Self { page, sentences, claims }
    }

    /// Whether each sentence is one claim, just as it stands.
    pub(super) fn is_plain(&self) -> bool {
        let is_plain = |(claim, own): (&Claim, _)| claim.form == Form::Stated && claim.statement.is_copy_of(own);
        self.page.thoughts.is_empty()
            && self.page.citations.is_empty()
            && self.claims.len() == self.sentences.len()
            && self.claims.iter().zip(&self.sentences).all(is_plain)
    }
}
