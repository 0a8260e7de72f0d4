//! One sentence's lines to its parse.

use predalign::{ParsedSentence, ParsedWord};

use super::columns::{Layout, Row};
use super::universal;
use predalign_io::{Error, Result};

fn has_space_after(row: &Row, layout: &Layout) -> bool {
    !row.cell(layout.misc).contains("SpaceAfter=No")
}

fn word(row: &Row, number: usize, layout: &Layout) -> std::result::Result<ParsedWord, String> {
    if row.cells.len() < layout.least_columns {
        return Err(format!(
            "has {} columns; it needs {} or more, with tabs between them",
            row.cells.len(),
            layout.least_columns
        ));
    }
    if row.cells[0] != number.to_string() {
        return Err(format!("is word {number} of its sentence, but has the number {:?}", row.cells[0]));
    }
    let mut word = ParsedWord::default();
    word.form.clone_from(&row.cells[layout.form]);
    [word.lemma, word.pos, word.tag, word.relation] =
        [layout.lemma, layout.pos, layout.tag, layout.relation].map(|column| row.cell(column).into());
    word.head = row
        .cell(layout.head)
        .parse()
        .map_err(|_| format!("has the head {:?}, which is not a word's number", row.cells[layout.head[0]]))?;
    word.space_after = has_space_after(row, layout);
    word.roleset = Some(row.cell(layout.roleset)).filter(|roleset| !roleset.is_empty()).map(Into::into);
    for item in layout.listed_roles.map_or("", |column| row.cell(column)).split('|').filter(|item| !item.is_empty()) {
        let role = item.rsplit_once(':').and_then(|(role, head)| Some((head.parse().ok()?, role.to_owned())));
        word.roles.push(role.ok_or_else(|| format!("has the argument {item:?}, which is not like A0:3"))?);
    }
    Ok(word)
}

/// Gives each predicate the roles in its own column.
fn add_role_columns(file: &str, words: &mut [ParsedWord], rows: &[&Row], layout: &Layout) -> Result<()> {
    for (number, predicate) in (1..).zip(words.iter_mut().filter(|word| word.roleset.is_some())) {
        for (head, row) in (1..).zip(rows) {
            let missing =
                || Error::at(file, row.line, format!("has no role column for predicate {number} of its sentence"));
            let role = row.cells.get(layout.roleset[0] + number).ok_or_else(missing)?;
            predicate.roles.extend((!matches!(role.as_str(), "_" | "")).then(|| (head, role.clone())));
        }
    }
    Ok(())
}

/// The words of a multiword token, such as "don't", have no spaces between them.
fn join_token(words: &mut [ParsedWord], token: &Row, layout: &Layout) -> Option<()> {
    let (first, last) = token.cells[0].split_once('-')?;
    let words = words.get_mut(first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?)?;
    let spelled = token
        .cells
        .get(layout.form)
        .and_then(|form| words.iter().try_fold(form.as_str(), |rest, word| rest.strip_prefix(&word.form)));
    if spelled == Some("") {
        words.iter_mut().for_each(|word| word.space_after = false);
    }
    words.last_mut()?.space_after = has_space_after(token, layout);
    Some(())
}

/// `named` is the layout that the file names, if it names one.
pub(super) fn parse(file: &str, block: &[Row], named: Option<Layout>) -> Result<ParsedSentence> {
    let rows: Vec<&Row> = block.iter().filter(|row| row.is_word()).collect();
    let (layout, mut sentence) = (named.unwrap_or_else(|| Layout::of(&rows)), ParsedSentence::default());
    for (number, row) in (1..).zip(&rows) {
        sentence.words.push(word(row, number, &layout).map_err(|cause| Error::at(file, row.line, cause))?);
    }
    if layout.listed_roles.is_none() {
        add_role_columns(file, &mut sentence.words, &rows, &layout)?;
    }
    sentence.words.iter_mut().for_each(|word| word.roles.retain(|(_, role)| role != "V"));
    for token in block.iter().filter(|row| row.cells[0].contains('-')) {
        join_token(&mut sentence.words, token, &layout).ok_or_else(|| {
            Error::at(file, token.line, format!("the token {} spans words that the sentence lacks", token.cells[0]))
        })?;
    }
    sentence.check().map_err(|error| Error::at(file, block.first().map_or(1, |row| row.line), error))?;
    universal::convert(&mut sentence.words);
    Ok(sentence)
}
