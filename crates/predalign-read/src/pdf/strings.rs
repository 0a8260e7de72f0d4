//! The strings of a PDF's objects, as opposed to those that its pages draw (ISO 32000-2, section 7.9.2).

use hayro_interpret::hayro_syntax::object::{Dict, Object};

/// PDFDocEncoding from 0x80 to 0xA0. The rest is Latin-1.
const UPPER: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";

pub(super) fn decoded(bytes: &[u8]) -> String {
    let of_byte =
        |&byte: &u8| byte.checked_sub(0x80).and_then(|at| UPPER.chars().nth(at.into())).unwrap_or(byte.into());
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned(),
        None => bytes.iter().map(of_byte).collect(),
    }
}

/// An entry's text, if it is a string.
pub(super) fn text_at(entries: &Dict<'_>, key: &str) -> Option<String> {
    Some(decoded(&entries.get::<Object<'_>>(key)?.into_string()?))
}

/// An entry's name, or "" if it has none.
pub(super) fn name_at(entries: &Dict<'_>, key: &str) -> String {
    entries.get::<Object<'_>>(key).and_then(Object::into_name).map(|name| name.as_str().into()).unwrap_or_default()
}
