//! A web page that was saved as a single file (MHTML, RFC 2557), which is a MIME message.

use std::io::Cursor;

use mailparse::ParsedMail;
use mailparse::body::Body;

use super::reading::Reading;
use super::source::Source;

/// Whether the start of a file, in lower case, is that of such a page.
pub(super) fn is_start(start: &str) -> bool {
    let head = start.replace('\r', "");
    let head = head.split("\n\n").next().unwrap_or("");
    let has_field = |field: &str| head.lines().any(|line| line.starts_with(field));
    has_field("mime-version:") && has_field("content-type: multipart/related")
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is a damaged MHTML file: {cause}")
}

/// The message with the line ends that MIME asks for, whatever an editor made of them.
fn mended(bytes: &[u8]) -> Vec<u8> {
    let mut mended = Vec::with_capacity(bytes.len());
    let lines = bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    for line in lines.flat_map(|line| line.split(|&byte| byte == b'\r')) {
        mended.extend([line.trim_ascii_end(), b"\r\n"].concat());
    }
    mended
}

/// A part's bytes. The decoder of quoted-printable text would drop any letter that was typed into it unquoted.
fn body(part: &ParsedMail<'_>) -> Result<Vec<u8>, String> {
    let Body::QuotedPrintable(body) = part.get_body_encoded() else { return part.get_body_raw().map_err(damaged) };
    let mut quoted = Vec::new();
    for &byte in body.get_raw() {
        if byte.is_ascii() { quoted.push(byte) } else { quoted.extend(format!("={byte:X}").bytes()) }
    }
    quoted_printable::decode(quoted, quoted_printable::ParseMode::Robust).map_err(damaged)
}

fn text(part: &ParsedMail<'_>, reading: &Reading) -> Result<String, String> {
    let reading = Reading { encoding: part.ctype.params.get("charset").cloned(), ..reading.clone() };
    let source = Source::new("its page", Box::new(Cursor::new(body(part)?)), &reading);
    let limits = reading.limits;
    source.and_then(|mut source| source.read_all(limits.record_bytes, &limits.file_fault())).map_err(damaged)
}

/// The HTML of the page, with its style sheets.
pub(super) fn page(bytes: &[u8], reading: &Reading) -> Result<String, String> {
    // Each part has a boundary, and takes memory however short it is.
    if memchr::memmem::find_iter(bytes, b"\n--").count() > reading.limits.elements() / 10 {
        return Err(reading.limits.elements_fault());
    }
    let bytes = mended(bytes);
    let message = mailparse::parse_mail(&bytes).map_err(damaged)?;
    let page = message.parts().find(|part| matches!(&*part.ctype.mimetype, "text/html" | "application/xhtml+xml"));
    let mut html = text(page.ok_or_else(|| damaged("it holds no web page"))?, reading)?;
    for sheet in message.parts().filter(|part| part.ctype.mimetype == "text/css") {
        let rules = String::from_utf8_lossy(&sheet.get_body_raw().map_err(damaged)?).replace('<', " ");
        html.extend(["<style>", &rules, "</style>"]);
    }
    Ok(html)
}
