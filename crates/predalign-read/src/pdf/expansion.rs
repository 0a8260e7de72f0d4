//! Measures a PDF's compressed streams before the library unpacks them, since it sets no limit of its own.

use std::io::{Read, copy, sink};

use hayro_interpret::hayro_syntax::object::{Dict, MaybeRef, Name, ObjRef, Object, Stream};
use hayro_interpret::hayro_syntax::reader::{Reader, ReaderContext, ReaderExt};
use hayro_interpret::hayro_syntax::{Filter, Pdf};
use memchr::memmem;
use rustc_hash::FxHashSet;

use super::budget::Budget;

/// A byte of a table of objects takes this many once it is loaded.
const TABLE_WEIGHT: usize = 8;
/// Encrypted objects are unpacked while the file is loaded, before they can be measured. Counted at this many times
/// their size, those that fit the default limit cannot unpack to a gigabyte.
const SEALED_WEIGHT: usize = 40;
/// A font's outlines are only held, and never worked through, so this many bytes count as one.
const FONT_BYTES: usize = 4;
/// Keys that lead from what a page draws to the rest of the document, or to what is never unpacked.
const NOT_FOLLOWED: [&str; 10] = ["Parent", "P", "Dest", "A", "AA", "FS", "Metadata", "PieceInfo", "MK", "V"];

/// The most that a filter makes of one byte.
fn greatest_ratio(filter: Filter) -> usize {
    match filter {
        Filter::LzwDecode => 2800,
        Filter::FlateDecode => 1032,
        Filter::RunLengthDecode => 64,
        Filter::Ascii85Decode => 4,
        _ => 1,
    }
}

fn inflated_size(data: &[u8], most: usize) -> usize {
    // The library reads what lies before the data's start as zeros, so a stored block of those goes first.
    const WINDOW: u64 = 1 << 15;
    let zeros = [0, 0x00, 0x80, 0xff, 0x7f].chain(std::io::repeat(0).take(WINDOW));
    let body = match data {
        [method, flags, body @ ..]
            if method & 15 == 8 && flags & 32 == 0 && u16::from_be_bytes([*method, *flags]) % 31 == 0 =>
        {
            body
        }
        _ => data,
    };
    let mut decoder = flate2::read::DeflateDecoder::new(zeros.chain(body));
    // What comes before any damage is unpacked all the same.
    _ = copy(&mut decoder.by_ref().take(WINDOW + (most as u64).min(u64::MAX / 2) + 1), &mut sink());
    decoder.total_out().saturating_sub(WINDOW) as usize
}

/// A stream's parameters say when its codes grow, so both ways are tried.
fn lzw_size(data: &[u8], most: usize) -> usize {
    use weezl::{BitOrder::Msb, LzwStatus, decode::Decoder};
    let size_by = |mut decoder: Decoder| {
        let (mut rest, mut size, mut buffer) = (data, 0, [0; 8192]);
        loop {
            let step = decoder.decode_bytes(rest, &mut buffer);
            (rest, size) = (&rest[step.consumed_in..], size + step.consumed_out);
            if size > most || !matches!(step.status, Ok(LzwStatus::Ok)) {
                return size;
            }
        }
    };
    size_by(Decoder::with_tiff_size_switch(Msb, 8)).max(size_by(Decoder::new(Msb, 8)))
}

/// The bytes that some printable text stands for. The library decodes only whole streams, so one is made of it.
fn from_printable(text: &[u8], filter: &str) -> Vec<u8> {
    let object =
        [format!("<</Filter/{filter}/Length {}>>stream\n", text.len()).as_bytes(), text, b"\nendstream"].concat();
    let stream = Reader::new(&object).read_indirect::<Stream<'_>>(&ReaderContext::dummy());
    stream.and_then(|stream| stream.decoded().ok()).unwrap_or_default().into_owned()
}

/// No less than a stream's decompressed size. The count stops once it is past `most`.
pub(super) fn size_of(stream: &Stream<'_>, most: usize) -> usize {
    let (mut data, mut filters) = (stream.raw_data(), stream.filters().into_iter());
    let size = loop {
        match filters.next() {
            None => break data.len(),
            Some(Filter::Crypt) => {}
            Some(Filter::Ascii85Decode) if data.len() / 8 <= most => data = from_printable(&data, "A85").into(),
            Some(Filter::AsciiHexDecode) => data = from_printable(&data, "AHx").into(),
            Some(Filter::FlateDecode) => break inflated_size(&data, most),
            Some(Filter::LzwDecode) => break lzw_size(&data, most),
            Some(other) => break data.len().saturating_mul(greatest_ratio(other)),
        }
    };
    // Hardly any file compresses twice, so the worst is assumed of one that does.
    filters.map(greatest_ratio).fold(size, usize::saturating_mul)
}

/// Counts the streams that are unpacked to load a file: those that hold objects, and the tables of where objects are.
pub(super) fn check_before_loading(bytes: &[u8], budget: &mut Budget) -> Result<(), String> {
    let (context, is_encrypted) = (ReaderContext::dummy(), memmem::find(bytes, b"/Encrypt").is_some());
    let mut looked_at = 0;
    for start in memmem::find_iter(bytes, b"obj") {
        let mut reader = Reader::new_with(bytes, start + 3);
        reader.skip_white_spaces_and_comments();
        let mut ahead = reader.clone();
        let entries = ahead.read_with_context::<Dict<'_>>(&context).unwrap_or_default();
        // Objects that lie inside one another would be read again and again.
        looked_at += ahead.offset() - start;
        if looked_at / 8 > bytes.len() {
            return Err("is a broken PDF: its objects overlap".into());
        }
        let (is_table, has_objects) = (entries.contains_key("W"), entries.contains_key("First"));
        ahead.skip_white_spaces_and_comments();
        if !(is_table || has_objects) || ahead.peek_tag(b"stream").is_none() {
            continue;
        }
        let Some(stream) = reader.read_indirect::<Stream<'_>>(&context) else { break };
        looked_at += reader.offset() - start;
        let mut size = size_of(&stream, budget.left());
        if is_encrypted && has_objects || entries.get_ref("Filter").is_some() {
            let later_filters = stream.filters().into_iter().filter(|&filter| filter != Filter::Crypt).skip(1);
            let assumed = later_filters.map(greatest_ratio).fold(SEALED_WEIGHT, usize::saturating_mul);
            size = size.max(stream.raw_data().len().saturating_mul(assumed));
        }
        budget.spend(size.saturating_mul(if is_table { TABLE_WEIGHT } else { 1 }))?;
    }
    Ok(())
}

/// How an object was reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reached {
    Otherwise,
    AsFont,
    AsListOfDrawings,
    AsDrawing,
}

/// Counts once each stream that the pages' resources lead to, such as fonts and colour profiles. Pictures are never
/// unpacked, and what is drawn is counted each time that it is.
pub(super) fn check_resources(pdf: &Pdf, budget: &mut Budget) -> Result<(), String> {
    let (mut seen, mut seen_lists) = (FxHashSet::<(ObjRef, Reached)>::default(), FxHashSet::default());
    let mut due = Vec::new();
    for page in pdf.pages().iter() {
        let own = page.resources();
        for list in [&own.fonts, &own.color_spaces, &own.ext_g_states, &own.patterns, &own.shadings, &own.x_objects] {
            let reached =
                if std::ptr::eq(list, &own.x_objects) { Reached::AsListOfDrawings } else { Reached::Otherwise };
            if seen_lists.insert((list.data().as_ptr(), reached)) {
                due.push((MaybeRef::NotRef(Object::Dict(list.clone())), reached));
            }
        }
        due.extend(page.raw().get_raw::<Object<'_>>("Annots").map(|annotations| (annotations, Reached::Otherwise)));
    }
    while let Some((object, reached)) = due.pop() {
        let object = match object {
            MaybeRef::Ref(id) if seen.insert((id, reached)) => pdf.xref().get::<Object<'_>>(id.into()),
            MaybeRef::Ref(_) => None,
            MaybeRef::NotRef(object) => Some(object),
        };
        let entries = match object {
            Some(Object::Array(items)) => {
                due.extend(items.raw_iter().filter(may_lead_on).map(|item| (item, Reached::Otherwise)));
                continue;
            }
            Some(Object::Dict(entries)) => entries,
            Some(Object::Stream(stream)) => {
                match reached {
                    Reached::AsDrawing if is_picture(&stream) => continue,
                    Reached::AsDrawing => {}
                    Reached::AsFont => {
                        budget.spend(size_of(&stream, budget.left().saturating_mul(FONT_BYTES)) / FONT_BYTES)?;
                    }
                    _ => budget.spend(size_of(&stream, budget.left()))?,
                }
                stream.dict().clone()
            }
            _ => continue,
        };
        for (key, value) in entries.entries().filter(|(_, value)| may_lead_on(value)) {
            match key.as_str() {
                _ if reached == Reached::AsListOfDrawings => due.push((value, Reached::AsDrawing)),
                "XObject" => due.push((value, Reached::AsListOfDrawings)),
                "FontFile" | "FontFile2" | "FontFile3" => due.push((value, Reached::AsFont)),
                key if NOT_FOLLOWED.contains(&key) && is_annotation_or_drawing(&entries) => {}
                _ => due.push((value, Reached::Otherwise)),
            }
        }
    }
    Ok(())
}

fn may_lead_on(object: &MaybeRef<Object<'_>>) -> bool {
    matches!(object, MaybeRef::Ref(_) | MaybeRef::NotRef(Object::Array(_) | Object::Dict(_)))
}

fn is_annotation_or_drawing(entries: &Dict<'_>) -> bool {
    entries.contains_key("Rect") || entries.contains_key("BBox")
}

pub(super) fn is_picture(stream: &Stream<'_>) -> bool {
    stream.dict().get::<Name<'_>>("Subtype").as_deref() == Some(b"Image")
}
