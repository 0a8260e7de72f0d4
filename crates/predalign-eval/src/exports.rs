//! The feature rows that the training recipe fits its trees to. They come from the code that uses the trees.

use std::io::Write;

use predalign::{Aligner, Pair, Which, research};

/// A line for each task: its name, and then the names of its features.
pub fn write_names(mut out: impl Write) -> std::io::Result<()> {
    research::linker_tasks().try_for_each(|(task, features)| writeln!(out, "{task} {}", features.join(" ")))?;
    out.flush()
}

/// Each row as little-endian floats: its pair's number, its two places' offsets, sides and contexts, and its features.
pub fn write_rows(
    aligner: &Aligner,
    task: &str,
    pairs: &[Pair],
    mut out: impl Write,
) -> Result<(), Box<dyn std::error::Error>> {
    for (number, rows) in research::linker_rows(aligner, task, pairs)?.into_iter().enumerate() {
        for research::Row { places: [one, other], features } in rows {
            let [one_side, other_side] = [one.side, other.side].map(|side| usize::from(side == Which::B));
            let place = [number, one.offset, other.offset, one_side, other_side, one.context, other.context];
            let mut values = place.into_iter().map(|value| value as f32).chain(features);
            values.try_for_each(|value| out.write_all(&value.to_le_bytes()))?;
        }
    }
    Ok(out.flush()?)
}
