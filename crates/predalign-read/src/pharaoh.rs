//! Word alignments in Pharaoh format: a line for each pair, of links such as `3-5`.

use super::source::Source;
use predalign_io::{Error, Result};

pub fn word_links(mut source: Source) -> Result<Vec<Vec<(usize, usize)>>> {
    source.require_text()?;
    let mut lines = Vec::new();
    while let Some((number, line)) = source.next_line()? {
        let link = |link: &str| {
            let parsed = link.split_once(['-', '?', 'p']).and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
            parsed.ok_or_else(|| Error::at(&source.name, number, format!("{link:?} is not a word link such as 3-5")))
        };
        lines.push(line.split_whitespace().map(link).collect::<Result<_>>()?);
    }
    Ok(lines)
}
