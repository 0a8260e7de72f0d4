//! From another tool's parse to an analysis, and from an analysis to such a parse.

use super::analysed::Analysis;
use super::frame::{Argument, Frame};
use super::word::{Kind, Pos, Word, key};
use crate::error::Result;
use crate::records::{Block, ParsedSentence, ParsedWord};
use crate::text::{clean, extents};

fn from_penn(tag: &str) -> Pos {
    match tag.get(..2).unwrap_or(tag) {
        "NN" if tag.starts_with("NNP") => Pos::Propn,
        "NN" => Pos::Noun,
        "VB" => Pos::Verb,
        "MD" => Pos::Aux,
        "JJ" => Pos::Adj,
        "RB" | "WR" => Pos::Adv,
        "PR" | "WP" | "EX" => Pos::Pron,
        "DT" | "WD" | "PD" => Pos::Det,
        "IN" | "RP" => Pos::Adp,
        "TO" | "PO" => Pos::Part,
        "CC" => Pos::Cconj,
        "CD" => Pos::Num,
        "$" | "SY" => Pos::Sym,
        "HY" | "-L" | "-R" => Pos::Punct,
        _ if !tag.is_empty() && !tag.contains(char::is_alphanumeric) && tag != "_" => Pos::Punct,
        _ => Pos::X,
    }
}

/// CoNLL-2009 writes `A0` and `AM-TMP` for `ARG0` and `ARGM-TMP`.
fn long_role(role: &str) -> compact_str::CompactString {
    let (prefix, rest) = role.split_at(if role.starts_with("R-") || role.starts_with("C-") { 2 } else { 0 });
    match rest.strip_prefix('A').filter(|_| !rest.starts_with("ARG")) {
        Some(rest) => compact_str::format_compact!("{prefix}ARG{rest}"),
        None => role.into(),
    }
}

impl Analysis {
    /// The analysis that another tool made. Its text is its words, with a line for each sentence.
    pub(crate) fn from_parse(sentences: &[ParsedSentence]) -> Result<Self> {
        let mut analysis = Self::default();
        let mut ranges = Vec::new();
        for sentence in sentences.iter().filter(|sentence| !sentence.words.is_empty()) {
            sentence.check()?;
            analysis.sentences.push(ranges.len()..ranges.len() + sentence.words.len());
            for (at, word) in sentence.words.iter().enumerate() {
                ranges.push(analysis.text.len()..analysis.text.len() + word.form.len());
                analysis.text.push_str(&word.form);
                analysis.text.push_str(if at + 1 == sentence.words.len() {
                    "\n"
                } else if word.space_after {
                    " "
                } else {
                    ""
                });
            }
        }
        analysis.text.pop();
        let extents = extents(&analysis.text, &ranges);
        let block = |words: &std::ops::Range<usize>| {
            let chars = extents[words.start].through(&extents[words.end - 1]).chars;
            Block { start: chars.start.0, end: chars.end.0, ..Block::default() }
        };
        analysis.blocks = analysis.sentences.iter().map(block).collect();
        let mut extents = extents.into_iter();
        for (number, sentence) in sentences.iter().filter(|sentence| !sentence.words.is_empty()).enumerate() {
            let first = analysis.words.len();
            for (word, extent) in sentence.words.iter().zip(extents.by_ref()) {
                let at = analysis.words.len();
                if let Some(roleset) = &word.roleset {
                    let argument =
                        |(head, role): &(usize, String)| Argument::new(&long_role(role), first + head - 1, 0..0);
                    let mut arguments: Vec<_> =
                        word.roles.iter().map(argument).filter(|argument| argument.head != at).collect();
                    arguments.sort_by_key(|argument| argument.head);
                    analysis.frames.push(Frame { word: at, sense: Some(roleset.into()), in_propbank: true, arguments });
                }
                let lemma = if word.lemma.is_empty() { clean(&word.form).to_lowercase() } else { word.lemma.clone() };
                analysis.words.push(Word {
                    extent,
                    lemma_key: key(&lemma),
                    lemma: lemma.into(),
                    pos: Pos::named(&word.pos).unwrap_or_else(|| from_penn(&word.tag)),
                    tag: word.tag.as_str().into(),
                    head: word.head.checked_sub(1).map(|head| first + head),
                    relation: word.relation.as_str().into(),
                    kind: Kind::Thing,
                    eventive: f32::from(word.roleset.is_some()),
                    sentence: number,
                    is_dateline: false,
                });
            }
        }
        analysis.frames.retain(|frame| analysis.words[frame.word].base_relation() != "aux");
        Ok(analysis.finish())
    }

    /// Takes from our analysis of the same words what only the encoder knows: meaning vectors and the kinds of
    /// participants. A parse that marks no predicate takes our predicates and roles too, on its own tree.
    pub(super) fn adopt(&mut self, ours: Self) {
        for (word, ours) in self.words.iter_mut().zip(ours.words) {
            (word.kind, word.eventive) = (ours.kind, ours.eventive);
        }
        self.meanings = ours.meanings;
        if self.frames.is_empty() {
            *self = Self { frames: ours.frames, ..std::mem::take(self) }.finish();
        }
    }

    pub(crate) fn to_parse(&self) -> Vec<ParsedSentence> {
        let word = |at: usize, first: usize| {
            let (word, frame) = (&self.words[at], self.frame_at(at).filter(|frame| frame.roleset().is_some()));
            ParsedWord {
                form: word.extent.of(&self.text).into(),
                start: word.extent.chars.start.0,
                end: word.extent.chars.end.0,
                lemma: word.lemma.to_string(),
                pos: word.pos.name().into(),
                tag: word.tag.to_string(),
                head: word.head.map_or(0, |head| head - first + 1),
                relation: word.relation.to_string(),
                space_after: self.words.get(at + 1).is_none_or(|next| next.extent.bytes.start > word.extent.bytes.end),
                roleset: frame.and_then(Frame::roleset).map(Into::into),
                roles: frame
                    .iter()
                    .flat_map(|frame| &frame.arguments)
                    .map(|argument| (argument.head - first + 1, argument.role.to_string()))
                    .collect(),
            }
        };
        let sentence = |words: &std::ops::Range<usize>| {
            let chars = self.extent(words).chars;
            ParsedSentence {
                start: chars.start.0,
                end: chars.end.0,
                words: words.clone().map(|at| word(at, words.start)).collect(),
            }
        };
        self.sentences.iter().map(sentence).collect()
    }
}

/// A small analysis for tests. A sentence is `form[=lemma]/POS/head/relation …`, then `| word roleset ROLE=head …` for each predicate.
#[cfg(test)]
pub(crate) fn sketch(sentences: &[&str]) -> Analysis {
    let word = |word: &str| {
        let fields: Vec<&str> = word.split('/').collect();
        let (form, lemma) = fields[0].split_once('=').unwrap_or((fields[0], ""));
        let (pos, head, relation) = (fields[1].into(), fields[2].parse().unwrap(), fields[3].into());
        ParsedWord {
            form: form.into(),
            lemma: lemma.into(),
            pos,
            head,
            relation,
            space_after: true,
            ..ParsedWord::default()
        }
    };
    let sentence = |sentence: &&str| {
        let mut parts = sentence.split(" | ");
        let mut words: Vec<_> = parts.next().unwrap().split_whitespace().map(word).collect();
        for fields in parts.map(|frame| frame.split_whitespace().collect::<Vec<_>>()) {
            let word = &mut words[fields[0].parse::<usize>().unwrap() - 1];
            word.roleset = Some(fields[1].into());
            word.roles = fields[2..]
                .iter()
                .filter_map(|role| role.split_once('='))
                .map(|(role, head)| (head.parse().unwrap(), role.into()))
                .collect();
        }
        ParsedSentence { words, ..ParsedSentence::default() }
    };
    Analysis::from_parse(&sentences.iter().map(sentence).collect::<Vec<_>>()).unwrap()
}
