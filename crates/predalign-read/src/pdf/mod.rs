//! The text and the blocks of a PDF.
//!
//! `hayro-interpret` loads the file and says where each glyph is drawn. What comes before it is ours, to keep the work
//! within the limits (`expansion`, `content`), and so is what comes after: glyphs to words and lines, page by page
//! (`pages`), and lines to blocks (`layout`).

mod annotations;
mod bands;
mod breaks;
mod budget;
mod columns;
mod content;
mod drawing;
mod expansion;
mod fonts;
mod grids;
mod gutters;
mod ink;
mod joins;
mod kinds;
mod layout;
mod leaders;
mod line_numbers;
mod lines;
mod margins;
mod notes;
mod pages;
mod paragraphs;
mod shapes;
mod sheet;
mod strings;
mod tables;
mod tags;
mod unread;
mod words;
mod writing;

use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use predalign::Document;

use self::budget::Budget;
use self::pages::Shown;
use self::unread::Kind;
use super::reading::Reading;

const ADVICE: &str = "run it through text recognition (OCR) first, for instance with ocrmypdf";

fn shown(bytes: Vec<u8>, reading: &Reading) -> Result<Shown, String> {
    let mut budget = Budget::new(reading);
    expansion::check_before_loading(&bytes, &mut budget)?;
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => {
            "is a PDF with a password; save a copy that has none"
        }
        LoadPdfError::Decryption(_) => {
            "is a PDF that is encrypted in a way that cannot be read; save a copy that is not"
        }
        LoadPdfError::Invalid => "is a broken PDF: no pages can be found in it",
    })?;
    expansion::check_resources(&pdf, &mut budget)?;
    pages::shown(&pdf, &mut budget)
}

/// `warn` hears of pages and letters that could not be read, where the rest could.
pub(super) fn document(bytes: Vec<u8>, reading: &Reading, warn: &dyn Fn(&str)) -> Result<Document, String> {
    // The library is young, and a file that it trips over must not end a run over many files.
    let shown = catch_unwind(AssertUnwindSafe(|| shown(bytes, reading)));
    let shown = shown.unwrap_or_else(|_| Err("is a broken PDF: its pages cannot be drawn".into()))?;
    let (damaged, scanned) = (shown.unread.pages(Kind::Damage), shown.unread.pages(Kind::Scan));
    if shown.pages.is_empty() {
        return Err("is a broken PDF: it has no pages".into());
    } else if shown.unnamed_glyphs > shown.named_glyphs {
        return Err(format!("is a PDF whose fonts do not say which letters they draw; {ADVICE}"));
    } else if shown.pages.iter().all(|page| page.lines.is_empty() && page.aside.is_empty()) {
        return Err(match damaged {
            Some(pages) => format!("is a broken PDF: no text can be read on {pages}"),
            None => format!("is a PDF with no text, such as a scanned one; {ADVICE}"),
        });
    }
    if let Some(pages) = damaged {
        warn(&format!("is damaged on {pages}, so some of its text may be missing"));
    }
    if let Some(pages) = scanned {
        warn(&format!("found pictures and no text on {pages}; if the text is scanned, {ADVICE}"));
    }
    if let unnamed @ 1.. = shown.unnamed_glyphs {
        warn(&format!("its fonts do not say what {unnamed} of its characters are, so those are read as U+FFFD"));
    }
    layout::document(shown, reading)
}
