//! The fonts that draw other signs than their codes name. In Symbol, "m" is "µ".

/// What Symbol draws for the codes from 0x20 and from 0xA0 (Adobe's Symbol encoding).
const SYMBOL: [&str; 2] = [
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ 〉∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
];
/// Word stores the codes of such a font in this range of private use.
const PRIVATE: u32 = 0xf000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Font {
    Text,
    Symbol,
    Wingdings,
    Wingdings2,
    /// Another font of pictures.
    Pictures,
}

impl Font {
    pub fn named(name: &str) -> Self {
        match name.to_lowercase().as_str() {
            "symbol" => Self::Symbol,
            "wingdings" => Self::Wingdings,
            "wingdings 2" => Self::Wingdings2,
            "wingdings 3" | "webdings" => Self::Pictures,
            _ => Self::Text,
        }
    }

    /// What it draws for a character. A picture with no name here keeps its private code, so that a change of it shows.
    pub fn sign(self, written: char) -> char {
        let code = match u32::from(written) {
            _ if self == Self::Text => return written,
            code @ (0x20..=0xff | 0xf020..=0xf0ff) => code & 0xff,
            _ => return written,
        };
        let known = match (self, code) {
            (_, 0x20) | (_, 0xa0) if written.is_whitespace() => Some(written),
            (Self::Symbol, ..0xa0) => SYMBOL[0].chars().nth(code as usize - 0x20),
            (Self::Symbol, _) => SYMBOL[1].chars().nth(code as usize - 0xa0),
            (Self::Wingdings, 0x6f..=0x72 | 0xa8) | (Self::Wingdings2, 0x2a | 0xa3) => Some('☐'),
            (Self::Wingdings, 0x78 | 0xfd | 0xfe) | (Self::Wingdings2, 0x51..=0x54) => Some('☒'),
            (Self::Wingdings, 0xfc) | (Self::Wingdings2, 0x50) => Some('✓'),
            (Self::Wingdings, 0xfb) | (Self::Wingdings2, 0x4f) => Some('✗'),
            (Self::Wingdings, 0xdf | 0xe7) => Some('←'),
            (Self::Wingdings, 0xe0 | 0xe8) => Some('→'),
            (Self::Wingdings, 0x6c | 0x9f | 0xa7) => Some('•'),
            (Self::Wingdings, 0x4a) => Some('☺'),
            (Self::Wingdings, 0x4c) => Some('☹'),
            _ => None,
        };
        known.or(char::from_u32(PRIVATE + code)).unwrap_or(written)
    }
}
