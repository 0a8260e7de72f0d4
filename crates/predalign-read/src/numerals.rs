//! The ways in which lists and notes are numbered.

const ROMAN: [(i64, &str); 13] = [
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];

/// In lower case. A number that has no such numeral is in digits.
pub(super) fn roman(mut number: i64) -> String {
    if !(1..4000).contains(&number) {
        return number.to_string();
    }
    let mut numeral = String::new();
    for (value, letters) in ROMAN {
        numeral.push_str(&letters.repeat((number / value) as usize));
        number %= value;
    }
    numeral
}

fn letter(index: i64) -> char {
    char::from(b'a' + (index % 26) as u8)
}

/// As a browser counts: "z", "aa", "ab".
pub(super) fn alphabetic(number: i64) -> String {
    match number {
        ..=0 => number.to_string(),
        1..=26 => letter(number - 1).into(),
        _ => format!("{}{}", alphabetic((number - 1) / 26), letter(number - 1)),
    }
}

/// As Word counts: "z", "aa", "bb", up to thirty letters.
pub(super) fn repeated_letter(number: i64) -> String {
    match number {
        1..=780 => letter(number - 1).to_string().repeat((number as usize).div_ceil(26)),
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_in_each_way() {
        assert_eq!([4, 9, 49, 1994, 0].map(roman), ["iv", "ix", "xlix", "mcmxciv", "0"]);
        assert_eq!([1, 26, 27, 28, 703].map(alphabetic), ["a", "z", "aa", "ab", "aaa"]);
        assert_eq!([1, 26, 27, 28].map(repeated_letter), ["a", "z", "aa", "bb"]);
    }
}
