use predalign::{Document, ParsedWord};
use serde_json::json;

use super::*;

fn file(rows: &[&str]) -> String {
    rows.iter()
        .map(|row| if row.starts_with('#') { format!("{row}\n") } else { row.replace(' ', "\t") + "\n" })
        .collect()
}

fn parses(rows: &[&str]) -> Result<Vec<Document>> {
    read::documents_in(source("a.conllu", file(rows))?, None, &Default::default())?.map(|found| Ok(found?.1)).collect()
}

fn words(rows: &[&str]) -> Vec<ParsedWord> {
    parses(rows).unwrap().remove(0).parse.unwrap().remove(0).words
}

const SANK: [&str; 2] = ["1 It it PRON PRP _ 2 nsubj _ _", "2 sank sink VERB VBD _ 0 root _ _"];

#[test]
fn conllu_is_read_with_multiword_tokens_and_empty_nodes() {
    let rows = [
        "1 Kim Kim PROPN NNP _ 4 nsubj _ _ _ ARG0",
        "2-3 didn't _ _ _ _ _ _ _ _ _ _",
        "2 did do AUX VBD _ 4 aux _ _ _ _",
        "3 n't not PART RB _ 4 advmod _ _ _ ARGM-NEG",
        "4 pay pay VERB VB _ 0 root _ _ pay.01 V",
        "4.1 pay pay VERB VB _ _ _ _ _",
    ];
    let documents = parses(&rows).unwrap();
    let words = &documents[0].parse.as_ref().unwrap()[0].words;
    assert_eq!(words.iter().map(|word| word.space_after).collect::<Vec<_>>(), [true, false, true, true]);
    assert_eq!(words[3].roles, [(1, "ARG0".into()), (3, "ARGM-NEG".into())]);
    let cycle = ["1 a a X X _ 2 dep _ _", "2 b b X X _ 1 dep _ _"];
    assert!(message(parses(&cycle)).contains("a.conllu:1: the heads form a cycle"));
}

#[test]
fn a_tree_from_mate_hangs_its_function_words_from_their_content_words() {
    let found = words(&[
        "1 Crews _ crew _ NNS _ _ -1 2 _ SBJ _ _ A1",
        "2 may _ may _ MD _ _ -1 0 _ ROOT _ _ AM-MOD",
        "3 not _ not _ RB _ _ -1 2 _ ADV _ _ AM-NEG",
        "4 be _ be _ VB _ _ -1 2 _ VC _ _ _",
        "5 sent _ send _ VBN _ _ -1 4 _ VC Y send.01 _",
        "6 to _ to _ TO _ _ -1 5 _ DIR _ _ A2",
        "7 Kelsby _ kelsby _ NNP _ _ -1 6 _ PMOD _ _ _",
    ]);
    let tree: Vec<_> = found.iter().map(|word| format!("{}:{}", word.head, word.relation)).collect();
    assert_eq!(tree, ["5:nsubj:pass", "5:aux", "5:advmod", "5:aux:pass", "0:root", "7:case", "5:obl"]);
    assert_eq!(found[4].roles, [(1, "A1".into()), (2, "AM-MOD".into()), (3, "AM-NEG".into()), (7, "A2".into())]);
}

#[test]
fn universal_propositions_2_lists_roles_beside_the_predicate() {
    let named = words(&[
        "# global.columns = ID FORM HEAD UP:PRED UP:ARGHEADS UP:ARGSPANS",
        "1 It 2 _ _ _",
        "2 sank 0 sink.01 A1:1|V:2 A1:1-1",
    ]);
    let unnamed = words(&[&format!("{} _ _ _", SANK[0]), &format!("{} sink.01 A1:1 A1:1-1", SANK[1])]);
    assert_eq!([&named[1].roles, &unnamed[1].roles], [&[(1, "A1".to_owned())]; 2]);
    assert!(
        message(parses(&["# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS", "1 _ _ _"]))
            .contains("merged with its treebank")
    );
}

#[test]
fn newdoc_starts_a_document() {
    let found =
        parses(&["# newdoc id = first", SANK[0], SANK[1], "", SANK[0], SANK[1], "# newdoc", SANK[0], SANK[1]]).unwrap();
    let found: Vec<_> = found.iter().map(|document| json!([document.id, document.text])).collect();
    assert_eq!(found, [json!(["first", "It sank\nIt sank"]), json!(["a.conllu#2", "It sank"])]);
}

#[test]
fn a_side_of_a_pair_may_be_a_parse() {
    let pair = |b: &str| {
        let record = json!({"a": {"id": 4, "conllu": file(&SANK)}, "b": b});
        read::pair_from(record.as_object().unwrap(), 1, &PairFields::default(), &Limits::default())
    };
    let both = pair(&file(&SANK)).unwrap();
    assert_eq!((both.a.id, &*both.a.text, both.b.parse.unwrap()[0].words[0].head), (4.into(), "It sank", 2));
    assert!(pair(&file(&[SANK[0], SANK[0]])).unwrap_err().contains("its parse:2: is word 2"));
}

#[test]
fn parses_come_apart_with_their_own_ids_or_together_with_the_name_of_the_file() {
    let file = || source("a.conllu", "# newdoc id = x\n1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\n\n".repeat(2)).unwrap();
    assert_eq!(read::parses(file()).unwrap().iter().map(|part| &part.id).collect::<Vec<_>>(), ["x", "x"]);
    let whole = read::document(file(), None).unwrap();
    assert_eq!((whole.id, whole.parse.unwrap().len()), ("a.conllu".into(), 2));
}
