//! What a file's first bytes say: how it is compressed, whether it is text, and in which encoding.

use std::io::{Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) type Input = Box<dyn Read + Send>;

pub(super) const SAMPLE: usize = 4096;
/// The largest window that `zstd --long` writes. Its memory is taken only if a file asks for it.
const ZSTD_WINDOW_BITS: u32 = if usize::BITS < 64 { 30 } else { 31 };
/// Files that are not read, by their first bytes, with what to do about each.
const FOREIGN: [(&[u8], &str); 5] = [
    (
        b"\xd0\xcf\x11\xe0",
        "is an old Word or Excel file, or has a password; save a document as .docx with none, and a sheet as CSV",
    ),
    (b"{\\rtf", "is a Rich Text file; save it as .docx or plain text"),
    (b"PAR1\x15", "is a Parquet file, which only pair, mine and counts read; here it must be JSON Lines or CSV"),
    (b"\xfd7zXZ\0", "is compressed with xz; decompress it, or use gzip or zstd"),
    (b"BZh91AY", "is compressed with bzip2; decompress it, or use gzip or zstd"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Text,
    Pdf,
    /// A Word file is a zip file.
    Zip,
    /// Each record of a web archive has its own encoding, and a length in bytes.
    WebArchive,
}

/// The first bytes, and the input with those bytes still to come.
fn sample(mut input: Input) -> std::io::Result<(Vec<u8>, Input)> {
    let mut start = Vec::new();
    input.by_ref().take(SAMPLE as u64).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// The first bytes after any decompression, and all of them.
pub(super) fn decompressed(input: Input) -> std::io::Result<(Vec<u8>, Input)> {
    let (start, input) = sample(input)?;
    match start[..] {
        [0x1f, 0x8b, ..] => sample(Box::new(flate2::read::MultiGzDecoder::new(input))),
        // pzstd starts with a skippable frame (RFC 8878, section 3.1.2).
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            let mut decoder = zstd::Decoder::new(input)?;
            decoder.window_log_max(ZSTD_WINDOW_BITS)?;
            sample(Box::new(decoder))
        }
        _ => Ok((start, input)),
    }
}

/// What a file holds, or what to do if it is of a kind that is not read.
pub(super) fn content(start: &[u8], extension: &str) -> Result<Content, &'static str> {
    match FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
        Some((_, advice)) => Err(advice),
        None if is_picture(start) => {
            Err("is a picture, and predalign reads only text; run it through text recognition (OCR) first")
        }
        None if start.starts_with(b"PK\x03\x04") => Ok(Content::Zip),
        None if start.starts_with(b"%PDF-") || extension == "pdf" => Ok(Content::Pdf),
        None if start.starts_with(b"WARC/1.") => Ok(Content::WebArchive),
        None if extension == "docx" => Ok(Content::Zip),
        None => Ok(Content::Text),
    }
}

/// PNG, JPEG, GIF, TIFF, WebP, HEIC or AVIF.
fn is_picture(start: &[u8]) -> bool {
    let starts: [&[u8]; 6] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"];
    let is_in_container = matches!(start.get(8..12), Some(b"WEBP" | b"heic" | b"heix" | b"mif1" | b"avif"));
    starts.iter().any(|magic| start.starts_with(magic)) || is_in_container && is_binary(start)
}

pub(super) fn is_binary(start: &[u8]) -> bool {
    let controls = start.iter().filter(|&&byte| byte < 0x20 && !b"\t\n\r\x0b\x0c\x1b".contains(&byte)).count();
    start.contains(&0) || controls * 20 > start.len().max(40)
}

/// The encoding of some bytes that are not all ASCII. `is_all` says that none follow them.
pub(super) fn detect(bytes: &[u8], is_all: bool) -> &'static Encoding {
    // A file that starts as UTF-8 is held to that, so that a damaged byte is an error with its line.
    if bytes.utf8_chunks().next().is_some_and(|chunk| !chunk.valid().is_ascii()) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_all);
    // The hint of a British site tells the detector to expect English. Without it, "£" is taken for "Ł".
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// The input as UTF-8, less any byte-order mark, which overrides the encoding. UTF-8 passes through unchecked, so that
/// the reader can name the line of a fault.
pub(super) fn as_utf8(input: impl Read + Send + 'static, encoding: &'static Encoding) -> Input {
    let other = Some(encoding).filter(|&encoding| encoding != UTF_8);
    Box::new(DecodeReaderBytesBuilder::new().encoding(other).utf8_passthru(true).strip_bom(true).build(input))
}
