//! Calls as programs written against release 1 make them.

use predalign_read::TextFormat;

use super::*;

#[test]
fn markup_is_read_from_a_string() {
    assert_eq!(read::from_markdown("# Ferry *aground*\n\nIt sank."), "Ferry aground\n\nIt sank.");
    let found = read::from_html("<title>Ferry aground</title><p>It sank.</p>", &Limits::default());
    assert_eq!(found, Ok((Some("Ferry aground".into()), "It sank.".into())));
}

#[test]
fn only_the_format_of_records_holds_records() {
    let table = source("a.csv", "text\nIt sank.\n").unwrap();
    for format in [TextFormat::Plain, TextFormat::Markdown, TextFormat::Html, TextFormat::Conll, TextFormat::Records] {
        // A new variant would break a match like this one.
        let holds = match format {
            TextFormat::Plain | TextFormat::Markdown | TextFormat::Html | TextFormat::Conll => false,
            TextFormat::Records => true,
        };
        assert_eq!(read::holds_records(&table, Some(format)), holds);
    }
    assert!(read::holds_records(&table, None));
}

#[test]
fn parses_come_apart_with_their_own_ids_or_together_with_the_name_of_the_file() {
    let file = || source("a.conllu", "# newdoc id = x\n1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\n\n".repeat(2)).unwrap();
    assert_eq!(read::parses(file()).unwrap().iter().map(|part| &part.id).collect::<Vec<_>>(), ["x", "x"]);
    let whole = read::document(file(), None).unwrap();
    assert_eq!((whole.id, whole.parse.unwrap().len()), ("a.conllu".into(), 2));
}
