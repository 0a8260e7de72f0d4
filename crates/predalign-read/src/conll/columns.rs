//! Which column holds what, in each layout.

/// One line of a sentence.
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The places that may hold one thing. CoNLL-2009 has a gold and a predicted column for most, and the gold one wins.
pub(super) type Column = [usize; 2];

const NOWHERE: Column = [usize::MAX; 2];

impl Row {
    /// Empty where the file has `_`, or the `-1` that the MATE tools write for a head that is not known.
    pub fn cell(&self, column: Column) -> &str {
        let cells = column.into_iter().filter_map(|at| self.cells.get(at));
        cells.map(String::as_str).find(|cell| !matches!(*cell, "_" | "" | "-1")).unwrap_or("")
    }

    /// Multiword tokens (`2-3`) and empty nodes (`4.1`) are not words.
    pub fn is_word(&self) -> bool {
        !self.cells[0].contains(['-', '.'])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub least_columns: usize,
    pub form: usize,
    pub lemma: Column,
    pub pos: Column,
    pub tag: Column,
    pub head: Column,
    pub relation: Column,
    pub misc: Column,
    pub roleset: Column,
    /// Universal Propositions 2.0 lists a predicate's roles on its own line, as `A0:1|A1:4`. With none, each predicate
    /// has a column of roles after the roleset.
    pub listed_roles: Option<Column>,
}

const CONLLU: Layout = Layout {
    least_columns: 10,
    form: 1,
    lemma: [2; 2],
    pos: [3; 2],
    tag: [4; 2],
    head: [6; 2],
    relation: [7; 2],
    misc: [9; 2],
    roleset: [10; 2],
    listed_roles: None,
};
const CONLL_2009: Layout = Layout {
    lemma: [2, 3],
    pos: [4, 5],
    tag: [4, 5],
    head: [8, 9],
    relation: [10, 11],
    misc: NOWHERE,
    roleset: [13; 2],
    ..CONLLU
};

impl Layout {
    /// The layout that a CoNLL-U Plus file names in its `# global.columns`.
    pub fn named(names: &str) -> Result<Self, String> {
        let names: Vec<&str> = names.split_whitespace().collect();
        let find = |name: &str| names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let column = |name: &str| find(name).map_or(NOWHERE, |at| [at; 2]);
        let Some(form) = find("FORM").filter(|_| find("ID") == Some(0) && find("HEAD").is_some()) else {
            return Err("needs the columns ID, FORM and HEAD; a file of Universal Propositions 2.0 must first be merged with its treebank".into());
        };
        Ok(Self {
            least_columns: names.len(),
            form,
            lemma: column("LEMMA"),
            pos: column("UPOS"),
            tag: column("XPOS"),
            head: column("HEAD"),
            relation: column("DEPREL"),
            misc: column("MISC"),
            // Version 1.0's columns may follow those that are named.
            roleset: [find("UP:PRED").unwrap_or(names.len()); 2],
            listed_roles: find("UP:ARGHEADS").map(|at| [at; 2]),
        })
    }

    /// The layout that a sentence's words fit.
    pub fn of(words: &[&Row]) -> Self {
        let is_number = |row: &Row, column| row.cell(column).parse::<usize>().is_ok();
        if words
            .iter()
            .all(|row| row.cells.len() >= 12 && is_number(row, CONLL_2009.head) && !is_number(row, CONLLU.head))
        {
            return CONLL_2009;
        }
        let has_list = words.iter().any(|row| row.cell([11; 2]).contains(':'));
        Self { listed_roles: has_list.then_some([11; 2]), ..CONLLU }
    }
}
