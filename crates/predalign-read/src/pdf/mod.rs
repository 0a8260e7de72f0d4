//! The text of a PDF.

mod drawing;
mod fonts;
mod layout;
mod load;

use lopdf::{DecompressError, Error};

use self::drawing::Drawing;
use super::reading::Limits;

const ADVICE: &str = "run it through text recognition (OCR) first, for instance with ocrmypdf";
const LOCKED: &str = "is a PDF with a password; save a copy that has none";

/// The first few of some pages, as in "pages 2, 5".
fn listed(pages: &[u32]) -> String {
    let numbers: Vec<String> = pages.iter().take(10).map(u32::to_string).collect();
    let (plural, more) = (if pages.len() > 1 { "s" } else { "" }, if pages.len() > 10 { " and more" } else { "" });
    format!("page{plural} {}{more}", numbers.join(", "))
}

/// `warn` hears of pages and letters that could not be read, where the rest could.
pub(super) fn text(bytes: &[u8], limits: &Limits, warn: &dyn Fn(&str)) -> Result<String, String> {
    let fault = |error: Error| match error {
        Error::Decompress(DecompressError::MemoryLimitExceeded { .. }) => limits.file_fault(),
        Error::InvalidPassword => LOCKED.into(),
        error => format!("is a broken PDF: {error}"),
    };
    let pdf = load::load(bytes, limits.record_bytes).map_err(fault)?;
    if pdf.is_encrypted() {
        return Err(LOCKED.into());
    }
    let (mut drawing, mut pages, mut scanned) = (Drawing::new(&pdf, limits.record_bytes), Vec::new(), Vec::new());
    for (number, id) in pdf.get_pages() {
        let lines = drawing.page(id).map_err(|error| format!("{} (at page {number})", fault(error)))?;
        scanned.extend((lines.is_empty() && drawing.has_image).then_some(number));
        pages.push(lines);
    }
    let (known, unknown) = (drawing.known_glyphs, drawing.unknown_glyphs);
    if pages.is_empty() {
        return Err("is a broken PDF: it has no pages".into());
    } else if unknown > known {
        return Err(format!("is a PDF whose fonts do not say which letters they draw; {ADVICE}"));
    } else if pages.iter().all(layout::Lines::is_empty) {
        return Err(format!("is a PDF with no text, such as a scanned one; {ADVICE}"));
    }
    if !scanned.is_empty() {
        warn(&format!("found pictures and no text on {}; if the text is scanned, {ADVICE}", listed(&scanned)));
    }
    if unknown > 0 {
        warn(&format!("its fonts do not say what {unknown} of its characters are, so those are read as U+FFFD"));
    }
    Ok(layout::text(pages))
}
