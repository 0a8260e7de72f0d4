//! Each table's columns, with their types.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Text,
    Integer,
    Real,
    Boolean,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Links,
    Implicit,
    Conflicts,
    Summary,
    Fragments,
    Events,
    Pairs,
    Paraphrases,
    Realisations,
}

/// Each column's name, with `#` after an integer, `%` after a real number and `?` after a boolean.
fn layout(table: Table) -> &'static str {
    match table {
        Table::Links => {
            "id a_id b_id event# score% certainty \
             a_text a_start# a_end# a_lemma a_roleset a_negated? a_modality a_attribution a_sentence \
             b_text b_start# b_end# b_lemma b_roleset b_negated? b_modality b_attribution b_sentence roles conflict"
        }
        Table::Implicit => {
            "id omitting_side omitting_id stating_id link_score% role description core? \
             predicate predicate_start# predicate_end# roleset sentence \
             antecedent antecedent_start# antecedent_end# antecedent_score% \
             stated_role stated_text stated_start# stated_end# stated_predicate stated_predicate_start# stated_predicate_end# stated_sentence"
        }
        Table::Conflicts => {
            "id a_id b_id kind a_predicate a_text a_start# a_end# a_sentence b_predicate b_text b_start# b_end# b_sentence"
        }
        Table::Summary => "id a_id b_id agree# conflict# a_only# b_only# a_supported% b_supported% conflicts",
        Table::Fragments => "id relation score% a_text a_start# a_end# b_text b_start# b_end# a_pattern b_pattern",
        Table::Events => {
            "event# texts# text_id predicate start# end# negated? modality attribution sentence disagreements"
        }
        Table::Pairs => predalign_io::cells::PAIRS,
        Table::Paraphrases => {
            "kind a b stories# count# score% example_id example_a example_b relation outlets# entailment_score% spelling?"
        }
        Table::Realisations => {
            "id story# item# side text_id link_score% role stated? realised other_realised \
             participant participant_start# participant_end# predicate predicate_start# predicate_end# \
             lemma form told_before? sentence_index# is_new? sentences_back# last_role earlier_mentions# later_mentions# \
             sentence"
        }
    }
}

impl Table {
    pub fn columns(self) -> impl Iterator<Item = (&'static str, Type)> {
        layout(self).split_whitespace().map(|column| match column.split_at(column.len() - 1) {
            (name, "#") => (name, Type::Integer),
            (name, "%") => (name, Type::Real),
            (name, "?") => (name, Type::Boolean),
            _ => (column, Type::Text),
        })
    }
}
