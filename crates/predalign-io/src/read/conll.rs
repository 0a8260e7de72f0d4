//! Parses from other tools: CoNLL-U with the Universal Propositions 1.0 columns, and CoNLL-2009.

use predalign::{Document, ParsedSentence, ParsedWord};

use super::Source;
use crate::{Error, Result};

/// One sentence's lines, each with its number and its columns.
type Block = Vec<(usize, Vec<String>)>;

/// Where a layout keeps what. CoNLL-2009 has a gold and a predicted column for most things; the gold one wins.
struct Layout {
    lemma: [usize; 2],
    pos: [usize; 2],
    tag: [usize; 2],
    head: [usize; 2],
    relation: [usize; 2],
    roleset: usize,
}

const CONLLU: Layout = Layout { lemma: [2; 2], pos: [3; 2], tag: [4; 2], head: [6; 2], relation: [7; 2], roleset: 10 };
const CONLL_2009: Layout =
    Layout { lemma: [2, 3], pos: [4, 5], tag: [4, 5], head: [8, 9], relation: [10, 11], roleset: 13 };

fn cell(columns: &[String], places: [usize; 2]) -> &str {
    places
        .iter()
        .filter_map(|&at| columns.get(at))
        .find(|cell| !matches!(cell.as_str(), "_" | ""))
        .map_or("", String::as_str)
}

fn sentence(file: &str, block: &Block) -> Result<ParsedSentence> {
    let is_word = |(_, columns): &&(usize, Vec<String>)| !columns[0].contains(['-', '.']);
    let rows: Vec<_> = block.iter().filter(is_word).collect();
    let is_2009 = rows.iter().all(|(_, columns)| {
        columns.len() >= 12
            && cell(columns, CONLL_2009.head).parse::<usize>().is_ok()
            && cell(columns, CONLLU.head).parse::<usize>().is_err()
    });
    let layout = if is_2009 { CONLL_2009 } else { CONLLU };
    let mut sentence = ParsedSentence::default();
    let mut predicates = 0;
    for (at, (line, columns)) in rows.iter().enumerate() {
        let fault = |cause: String| Error::at(file, *line, cause);
        if columns.len() < 10 {
            return Err(fault(format!(
                "has {} columns; CoNLL-U has 10 or more, with tabs between them",
                columns.len()
            )));
        }
        if columns[0] != (at + 1).to_string() {
            return Err(fault(format!("is word {} of its sentence, but has the number {:?}", at + 1, columns[0])));
        }
        let mut word = ParsedWord::default();
        [word.form, word.lemma, word.pos] =
            [&columns[1], cell(columns, layout.lemma), cell(columns, layout.pos)].map(Into::into);
        [word.tag, word.relation] = [layout.tag, layout.relation].map(|places| cell(columns, places).into());
        word.head = cell(columns, layout.head)
            .parse()
            .map_err(|_| fault(format!("has the head {:?}, which is not a number", columns[layout.head[0]])))?;
        word.space_after = is_2009 || !columns[9].contains("SpaceAfter=No");
        word.roleset = Some(cell(columns, [layout.roleset; 2])).filter(|roleset| !roleset.is_empty()).map(Into::into);
        if word.roleset.is_some() {
            predicates += 1;
            for (other, (line, columns)) in rows.iter().enumerate() {
                let missing =
                    || Error::at(file, *line, format!("has no role column for predicate {predicates} of its sentence"));
                let role = columns.get(layout.roleset + predicates).ok_or_else(missing)?;
                word.roles.extend((!matches!(role.as_str(), "_" | "" | "V")).then(|| (other + 1, role.clone())));
            }
        }
        sentence.words.push(word);
    }
    // The words of a multiword token, such as "don't", have no spaces between them.
    for (line, columns) in block.iter().filter(|(_, columns)| columns[0].contains('-')) {
        let range = columns[0]
            .split_once('-')
            .and_then(|(first, last)| Some(first.parse::<usize>().ok()?.checked_sub(1)?..last.parse::<usize>().ok()?));
        let words = range.and_then(|range| sentence.words.get_mut(range)).ok_or_else(|| {
            Error::at(file, *line, format!("the token {} spans words that the sentence lacks", columns[0]))
        })?;
        let is_spelled =
            columns.get(1).is_some_and(|form| *form == words.iter().map(|word| word.form.as_str()).collect::<String>());
        words.iter_mut().for_each(|word| word.space_after = !is_spelled);
        words
            .iter_mut()
            .rev()
            .take(1)
            .for_each(|word| word.space_after = !columns.get(9).is_some_and(|rest| rest.contains("SpaceAfter=No")));
    }
    sentence.check().map_err(|error| Error::at(file, block.first().map_or(1, |row| row.0), error))?;
    Ok(sentence)
}

/// The documents of a file. In CoNLL-U, `# newdoc` starts one.
pub fn parses(mut source: Source) -> Result<Vec<Document>> {
    let mut documents: Vec<Document> = Vec::new();
    let (mut block, mut bytes) = (Block::new(), 0);
    loop {
        let next = source.next_line()?;
        let line = next.as_ref().map_or("", |(_, line)| line.trim_end_matches(['\r', '\n']));
        let new_document = line.strip_prefix('#').and_then(|comment| comment.trim_start().strip_prefix("newdoc"));
        if documents.is_empty() && !line.trim().is_empty() && !line.starts_with('#') || new_document.is_some() {
            let mut document = Document::default();
            document.id = new_document.and_then(|rest| rest.split_once('=')).map(|(_, id)| id.trim()).into();
            document.parse = Some(Vec::new());
            documents.push(document);
            bytes = 0;
        }
        if let Some(parse) = documents
            .last_mut()
            .and_then(|document| document.parse.as_mut())
            .filter(|_| line.trim().is_empty() && !block.is_empty())
        {
            parse.push(sentence(&source.name, &std::mem::take(&mut block))?);
        }
        let Some((number, _)) = next else { return Ok(documents) };
        if !line.trim().is_empty() && !line.starts_with('#') {
            let columns: Vec<String> = if line.contains('\t') {
                line.split('\t').map(Into::into).collect()
            } else {
                line.split_whitespace().map(Into::into).collect()
            };
            bytes += columns.get(1).map_or(0, String::len) + 1;
            if bytes > source.reading.limits.document_bytes {
                return Err(Error::at(&source.name, number, source.reading.limits.document_fault()));
            }
            block.push((number, columns));
        }
    }
}
