//! The ways in which a page numbers items.

use crate::numerals::{alphabetic, roman};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    Bullet,
    Decimal,
    LowerLetter,
    UpperLetter,
    LowerRoman,
    UpperRoman,
}

impl Marker {
    /// None for a bullet.
    pub fn numeral(self, number: i64) -> Option<String> {
        Some(match self {
            Self::Bullet => return None,
            Self::Decimal => number.to_string(),
            Self::LowerLetter => alphabetic(number),
            Self::UpperLetter => alphabetic(number).to_uppercase(),
            Self::LowerRoman => roman(number),
            Self::UpperRoman => roman(number).to_uppercase(),
        })
    }
}

pub(super) fn marker(name: &str) -> Option<Marker> {
    Some(match name {
        "decimal" | "decimal-leading-zero" | "1" => Marker::Decimal,
        "lower-alpha" | "lower-latin" | "a" => Marker::LowerLetter,
        "upper-alpha" | "upper-latin" | "A" => Marker::UpperLetter,
        "lower-roman" | "i" => Marker::LowerRoman,
        "upper-roman" | "I" => Marker::UpperRoman,
        "none" | "disc" | "circle" | "square" => Marker::Bullet,
        _ => return None,
    })
}
