//! An HTTP response as a web archive stores it (RFC 9112).

use std::io::Read;

use httparse::Status;

/// Lines of `Name: value`, as both WARC and HTTP have them.
pub(super) struct Headers(pub String);

impl Headers {
    pub fn get(&self, name: &str) -> Option<&str> {
        let mut fields = self.0.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }
}

/// A response that is a web page which was served.
pub(super) struct Page<'a> {
    headers: Headers,
    body: &'a [u8],
}

/// A body that was sent in chunks, as one. None if it is in no chunks: some crawlers join them, and keep the header.
fn joined(mut body: &[u8]) -> Option<Result<Vec<u8>, String>> {
    let mut whole = Vec::new();
    loop {
        let chunk = match httparse::parse_chunk_size(body) {
            Ok(Status::Complete((_, 0))) => return Some(Ok(whole)),
            Ok(Status::Complete((start, size))) => body[start..].split_at_checked(usize::try_from(size).ok()?),
            _ if whole.is_empty() => return None,
            _ => None,
        };
        let Some((chunk, rest)) = chunk else { return Some(Err("is a page whose chunks are cut short".into())) };
        whole.extend_from_slice(chunk);
        body = rest.strip_prefix(b"\r\n").unwrap_or(rest);
    }
}

impl<'a> Page<'a> {
    /// The start of a response is enough to tell whether it is one.
    pub fn of(response: &'a [u8]) -> Option<Self> {
        let end = response.windows(4).position(|bytes| bytes == b"\r\n\r\n")?;
        let headers = Headers(String::from_utf8_lossy(&response[..end]).to_lowercase());
        let is_served = headers.0.split(' ').nth(1).is_some_and(|status| status.starts_with("200"));
        let is_page = headers.get("Content-Type").is_none_or(|kind| kind.contains("html"));
        (is_served && is_page).then_some(Self { headers, body: &response[end + 4..] })
    }

    /// The label of its encoding, if the server named one.
    pub fn encoding(&self) -> Option<String> {
        let (_, label) = self.headers.get("Content-Type")?.split_once("charset=")?;
        Some(label.trim_matches(['"', ';']).into())
    }

    /// Its bytes, decompressed as they are read. gzip and zstd are left, since any reader knows those by their start.
    pub fn body(&self) -> Result<Box<dyn Read + Send>, String> {
        let is_chunked = self.headers.get("Transfer-Encoding").is_some_and(|codings| codings.contains("chunked"));
        let body = is_chunked.then(|| joined(self.body)).flatten().unwrap_or_else(|| Ok(self.body.to_vec()))?;
        // Some crawlers decompress a page, and keep the header.
        let is_plain = body.trim_ascii_start().starts_with(b"<");
        let body = std::io::Cursor::new(body);
        Ok(match self.headers.get("Content-Encoding").filter(|_| !is_plain) {
            Some("br") => Box::new(brotli::Decompressor::new(body, 1 << 16)),
            Some("deflate") => Box::new(flate2::read::ZlibDecoder::new(body)),
            _ => Box::new(body),
        })
    }
}
