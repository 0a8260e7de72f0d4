//! The meaning vector of each article's opening, which is the dear part of pairing.

use std::path::Path;

use predalign::Aligner;
use predalign_io::Result;

use super::cards::Weighed;
use crate::spill::Shelf;

const BATCH: usize = 512;

/// Vectors on disk, all of one length.
struct Kept {
    shelf: Shelf,
    /// For each article: the number of its vector on the shelf, from 1, or 0 if it has none.
    slots: Vec<u32>,
    count: u32,
}

impl Kept {
    fn get(&mut self, article: u32) -> Result<Option<Vec<f32>>> {
        let Some(slot) = self.slots[article as usize].checked_sub(1) else { return Ok(None) };
        let size = self.shelf.len() / u64::from(self.count);
        let mut bytes = vec![0; size as usize];
        self.shelf.get_bytes(u64::from(slot) * size, &mut bytes)?;
        Ok(Some(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()))
    }

    fn put(&mut self, article: u32, meaning: &[f32]) -> Result<()> {
        self.count += 1;
        self.slots[article as usize] = self.count;
        self.shelf.put_bytes(&Vec::from_iter(meaning.iter().flat_map(|value| value.to_le_bytes())))
    }
}

pub(super) struct Meanings<'a> {
    aligner: &'a Aligner,
    kept: Option<Kept>,
}

impl<'a> Meanings<'a> {
    /// For a corpus whose articles are each met in one stretch of days.
    pub fn passing(aligner: &'a Aligner) -> Self {
        Self { aligner, kept: None }
    }

    /// For a corpus with undated articles, which may meet any other article again.
    pub fn kept(aligner: &'a Aligner, articles: u64, scratch: &Path) -> Result<Self> {
        let kept = Kept { shelf: Shelf::new(scratch)?, slots: vec![0; articles as usize], count: 0 };
        Ok(Self { aligner, kept: Some(kept) })
    }

    /// Gives some of the cards their vectors.
    pub fn fill(&mut self, cards: &mut [Weighed], mut wanted: Vec<usize>) -> Result<()> {
        wanted.retain(|&at| cards[at].meaning.is_none());
        wanted.sort_unstable();
        wanted.dedup();
        if let Some(kept) = &mut self.kept {
            for &at in &wanted {
                cards[at].meaning = kept.get(cards[at].card.number)?;
            }
            wanted.retain(|&at| cards[at].meaning.is_none());
        }
        for batch in wanted.chunks(BATCH) {
            let openings = Vec::from_iter(batch.iter().map(|&at| cards[at].card.opening.as_str()));
            for (&at, meaning) in batch.iter().zip(self.aligner.embed(&openings)?) {
                if let Some(kept) = self.kept.as_mut().filter(|_| !meaning.is_empty()) {
                    kept.put(cards[at].card.number, &meaning)?;
                }
                cards[at].meaning = Some(meaning);
            }
        }
        Ok(())
    }
}
