//! The feature rows that the training recipe fits its trees to. They come from the code that uses the trees.

use std::io::Write;

use predalign::{Which, research};

/// A line for each task: its name, and then the names of its features.
pub fn write_names(mut out: impl Write) -> std::io::Result<()> {
    let mut tasks =
        research::linker_tasks().chain(research::judge::questions()).chain(research::mining::mining_tasks());
    tasks.try_for_each(|(task, features)| writeln!(out, "{task} {}", features.join(" ")))?;
    out.flush()
}

/// Each row as little-endian floats: its pair's number, its two places' offsets, sides and contexts, and its features.
pub fn write_rows(rows: Vec<Vec<research::Row>>, mut out: impl Write) -> std::io::Result<()> {
    for (number, rows) in rows.into_iter().enumerate() {
        for research::Row { places: [one, other], features } in rows {
            let [one_side, other_side] = [one.side, other.side].map(|side| usize::from(side == Which::B));
            let place = [number, one.offset, other.offset, one_side, other_side, one.context, other.context];
            let mut values = place.into_iter().map(|value| value as f32).chain(features);
            values.try_for_each(|value| out.write_all(&value.to_le_bytes()))?;
        }
    }
    out.flush()
}
