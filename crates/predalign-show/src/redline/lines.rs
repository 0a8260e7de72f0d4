//! What a redline is made of.

use predalign::{BlockKind, Matters};
use serde::Serialize;

use crate::shapes::Style;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Kept,
    Removed,
    Added,
}

/// All that sets a run apart from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Look<'a> {
    pub fate: Fate,
    /// None for kept words.
    pub matters: Option<Matters>,
    /// Whether the other version has these very words in another place.
    pub is_moved: bool,
    /// The change that its sentence is in.
    pub change: Option<usize>,
    pub link: Option<&'a str>,
    /// Whether the edit is to where the link leads, so that the words alone would show no difference.
    pub is_redirected: bool,
    /// Whether it is markup, which is here only because nothing else was edited.
    pub is_markup: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Run<'a> {
    pub text: String,
    #[serde(flatten)]
    pub look: Look<'a>,
}

/// A paragraph, a heading, an item or a row.
#[derive(Clone, Debug, Serialize)]
pub struct Line<'a> {
    pub style: Style,
    /// The same, unless the line was kept and restyled.
    pub old_style: Style,
    /// What became of the break that ends it. Where only one version has that, the other runs on into the next line.
    pub fate: Fate,
    /// Any line but a row has one.
    pub cells: Vec<Vec<Run<'a>>>,
}

impl<'a> Line<'a> {
    pub fn runs(&self) -> impl Iterator<Item = &Run<'a>> {
        self.cells.iter().flatten()
    }

    pub fn is_row(&self) -> bool {
        self.style.kind == BlockKind::Row
    }

    pub fn is_blank(&self) -> bool {
        self.runs().all(|run| run.text.trim().is_empty())
    }

    /// The lines as one version has them: less what has the fate that only the other has.
    pub fn without(lines: &[Self], hidden: Fate) -> Vec<Self> {
        let (mut shown, mut carried) = (Vec::new(), Vec::new());
        for line in lines {
            let kept = |cell: &Vec<Run<'a>>| Vec::from_iter(cell.iter().filter(|run| run.look.fate != hidden).cloned());
            let mut cells = Vec::from_iter(line.cells.iter().map(kept));
            if line.fate == hidden {
                carried.extend(cells.into_iter().flatten());
                continue;
            }
            if let Some(first) = cells.first_mut() {
                first.splice(..0, carried.drain(..));
            }
            let style = if hidden == Fate::Added { line.old_style } else { line.style };
            shown.push(Self { style, old_style: style, fate: Fate::Kept, cells });
        }
        shown
    }
}
