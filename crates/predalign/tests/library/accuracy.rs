//! Floors on a few dozen model-written pairs that no model was trained on. Not every pair has to come out right.
//!
//! A row has the verdict on its second text, the two texts, and the words that should be linked.

use predalign::{Comparison, Effort, Options, Pair, Verdict};

use crate::{ALIGNER, with};

fn compared(effort: Effort) -> Vec<([&'static str; 4], Comparison)> {
    let cells = |row: &'static str| <[_; 4]>::try_from(Vec::from_iter(row.split('\t').chain([""]).take(4))).unwrap();
    let rows = Vec::from_iter(include_str!("../fixtures/accuracy.tsv").lines().map(cells));
    let pairs = Vec::from_iter(rows.iter().map(|row| Pair::new(row[1], row[2])));
    rows.into_iter().zip(with(|options| options.effort = Some(effort)).align_pairs(&pairs).unwrap()).collect()
}

#[test]
fn most_links_are_found_and_unrelated_sentences_get_few() {
    let (mut wanted, mut found, mut stray) = (0, 0, 0);
    for ([verdict, _, _, links], diff) in compared(Effort::Fast) {
        let name =
            |link: &predalign::Link| format!("{}={}", diff.a.predicates[link.a].text, diff.b.predicates[link.b].text);
        let given = Vec::from_iter(diff.links.iter().map(name));
        wanted += links.split_whitespace().count();
        found += links.split_whitespace().filter(|link| given.iter().any(|it| it == link)).count();
        stray += if verdict == "unsupported" { given.len() } else { 0 };
    }
    assert!(100 * found >= 85 * wanted && stray <= 3, "{found} of {wanted} links, and {stray} stray ones");
}

#[test]
fn the_reader_is_asked_about_a_doubtful_link_and_not_about_a_sure_one() {
    let scores = |a: &str, b: &str, words: [&str; 2]| {
        [Effort::Fast, Effort::Careful].map(|effort| {
            let options = Options::builder().effort(effort).min_score(0.01).build().unwrap();
            let diff = ALIGNER.with_options(options).unwrap().align(a, b).unwrap();
            let mut ends = diff.links.iter().map(|link| (diff.predicates(link), link.score));
            ends.find(|((a, b), _)| [&a.text, &b.text] == words).unwrap().1
        })
    };
    let [fast, careful] =
        scores("Flames gutted the mill.", "The mill was destroyed by a fire.", ["gutted", "destroyed"]);
    assert!(fast != careful && careful > 0.5, "{fast} and {careful}");
    let [fast, careful] =
        scores("Pryce traced the illness to a dairy.", "Pryce traced it to a dairy.", ["traced", "traced"]);
    assert_eq!(fast, careful);
}

#[test]
fn most_verdicts_of_each_kind_are_right() {
    for (effort, floor) in [(Effort::Careful, 75), (Effort::Fast, 50)] {
        let all = compared(effort);
        for verdict in Verdict::ALL {
            let own = || all.iter().filter(|(row, _)| row[0] == verdict.name());
            let wrong = own().filter(|(_, diff)| diff.b.sentences[0].verdict != Some(*verdict));
            let wrong = Vec::from_iter(wrong.map(|(row, diff)| (row[2], diff.b.sentences[0].verdict)));
            assert!(100 * wrong.len() <= (100 - floor) * own().count(), "{effort} misses {verdict}: {wrong:#?}");
        }
    }
}
