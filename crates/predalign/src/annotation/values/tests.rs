use super::Agreement::{Compatible, Differs, Follows, Incomparable, Same};
use super::*;

fn only(text: &str) -> Value {
    let found = read(text);
    assert_eq!(found.len(), 1, "{text}: {found:?}");
    found[0].written_on(Some(jiff::civil::date(2021, 6, 9)))
}

fn assert_all(expected: Agreement, pairs: &str) {
    let found = pairs.split(';').map(|pair| pair.trim().split_once(" | ").unwrap());
    let wrong: Vec<_> = found.map(|(a, b)| (a, b, only(a).against(&only(b)))).filter(|it| it.2 != expected).collect();
    assert!(wrong.is_empty(), "not {expected:?}: {wrong:#?}");
}

#[test]
fn one_value_in_two_spellings_is_the_same() {
    assert_all(
        Same,
        "1,200 | twelve hundred; 56, 000 | 56 000; two dozen | 24; two hundred and six | 206; 1,20,000 | 1.2 lakh;
         one million two hundred thousand | 1.2 million; half a million | 500,000; a quarter of a million | 250,000;
         $3.2bn | 3.2 billion dollars; US$4.1m | $4,100,000; Rs 3 crore | 30 million rupees; 75 cents | $0.75;
         £5-8 million | between £5m and £8m; minus 4C | −4 °C; 7 per cent | 7%; half | 50 percent; one in five | 20%;
         three-quarters | 75%; 2½ hours | two and a half hours; a year and a half | 18 months; half an hour | 30 minutes;
         thirty (30) days | 30 days; two weeks | 14 days; 1 hour and 30 minutes | 90 minutes; 16 km | ten miles;
         a 45-year-old | 45; 212F | 100C; 500 mg | 0.5 g; twenty-first | 21st; ４０ | forty; 40[3] | 40;
         14:30 | 2.30 p.m.; half past six | 6:30; four in the afternoon | 4pm; noon | 12 pm; a quarter to nine | 8.45am;
         the fifth of May | May 5; 2020-03-04 | March 4th, 2020; nineteen ninety-eight | 1998; Sept. 3 | 3 September;
         yesterday | 8 June 2021; 18 or older | at least 18; 25 basis points | 0.25 percentage points",
    );
}

#[test]
fn unpadded_minutes_are_read_only_in_a_range() {
    let times = read("8:0-14:0");
    let agreements = [(0, "8am"), (1, "2pm")].map(|(at, time)| times[at].against(&only(time)));
    assert_eq!(agreements, [Same; 2]);
    assert!(read("3:0").iter().all(|score| score.against(&only("3am")) != Same));
}

#[test]
fn an_honest_rounding_follows() {
    assert_all(
        Follows,
        "about 50 | 47; 2 million | 2,030,000; at least 300 | 340; nearly 1,000 | 987; 5% | 5.2%; 10 to 20 | twelve;
         dozens | 48; a third | 34%; more than 200 | at least 214; 20 | at least 20; Tuesday | yesterday;
         in March | 3 March; the 1990s | 1994; around 7pm | 6.50pm",
    );
    assert_all(
        Compatible,
        "47 | about 50; 3 March | in March; at least 12 | 40; 5.2% | 5%; over 200 | 200; 14:00 GMT | 9am",
    );
}

#[test]
fn other_values_differ() {
    assert_all(
        Differs,
        "within 30 days | within 60 days; 30 days | 31 days; $500 | $520; at least 300 | 240; four | five; 2000 | 2001;
         more than 10 | fewer than 10; up to 10 | more than 20; 3 million | 3 billion; 5 km | 5 miles; $40 | €40;
         -3% | 3%; 2 percent | 2 percentage points; 10-20 | 10-30; hundreds | 35; 9am | 9pm; Monday | yesterday;
         May 5 | May 6; second | third; 6 weeks | 6 months; nearly 100 | over 100;
         more than 28 | 28",
    );
    assert_all(Incomparable, "$40 | £31; 3 km | 4 kg; Monday | in March; 9am | nine");
}

#[test]
fn names_and_ordinary_words_are_no_values() {
    for text in ["COVID-19 and the A380", "Theresa May may march", "a year's salary", "at half-time"] {
        assert_eq!(read(text), [], "{text}");
    }
    assert_eq!(read("It rose from 5 to 8, and they won 3-1").len(), 4);
}

#[test]
fn any_run_of_tokens_is_read_without_panic() {
    let tokens: Vec<_> =
        "1 12 000 2020 99999999999999999999 . , - / : $ % ½ [ ] ( ) a half and to of in May pm twenty million é"
            .split(' ')
            .collect();
    let mut chance = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let text: String =
            (0..8).flat_map(|_| [tokens[chance.usize(..tokens.len())], [" ", ""][chance.usize(..2)]]).collect();
        for value in read(&text) {
            assert!(!text[value.words.clone()].is_empty() && value.against(&value) == Same, "{text}");
        }
    }
}
