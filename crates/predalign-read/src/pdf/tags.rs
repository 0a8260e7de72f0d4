//! The tags with which many programs say what a PDF's paragraphs, headings and tables are (ISO 32000-2, section 14.7).
//! They are only hints: the words and their order always come from what the page shows.

use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{Array, Dict, MaybeRef, ObjRef, Object};
use rustc_hash::{FxHashMap, FxHashSet};

use super::strings::name_at;

/// Tags that lie deeper are not followed, and nor are those of a row's further cells.
const DEEPEST: usize = 100;
const MOST_COLUMNS: usize = 64;
/// After so many tags, the rest of the document is read as if it had none.
const MOST_TAGS: u32 = 1_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Text,
    Heading(u8),
    Note,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Tag {
    /// The number of the paragraph, or of whatever else is the smallest block around it.
    pub block: u32,
    pub role: Role,
    /// The numbers of its row and its cell.
    pub cell: Option<(u32, u32)>,
}

pub(super) struct TaggedRow {
    pub table: u32,
    pub is_header: bool,
    /// For each column, the cell that covers it and how many rows it covers from here on.
    pub places: Vec<(u32, usize)>,
}

#[derive(Default)]
pub(super) struct Tags {
    /// By a page's number in the file, and the number that marks some of its content.
    marked: FxHashMap<(u32, u32), Tag>,
    pub rows: Vec<TaggedRow>,
    /// The tables that have several columns. One with fewer is only a frame.
    pub wide_tables: FxHashSet<u32>,
}

/// What an element takes over from the one that it is in.
#[derive(Clone, Copy, Default)]
struct Around {
    tag: Tag,
    page: u32,
    table: Option<u32>,
    is_in_row: bool,
    is_in_head: bool,
    depth: usize,
}

struct Walk<'a> {
    pdf: &'a Pdf,
    /// The standard name for each of the program's own.
    names: Dict<'a>,
    seen: FxHashSet<ObjRef>,
    count: u32,
    tags: Tags,
}

fn span(cell: &Dict<'_>, key: &str) -> usize {
    let in_list = || cell.get::<Array<'_>>("A")?.filter_iter::<Dict<'_>>().find_map(|attributes| attributes.get(key));
    cell.get::<Dict<'_>>("A").and_then(|attributes| attributes.get(key)).or_else(in_list).unwrap_or(1)
}

impl Tags {
    pub fn of(pdf: &Pdf, catalogue: &Dict<'_>) -> Self {
        let root = catalogue.get::<Dict<'_>>("StructTreeRoot").unwrap_or_default();
        let names = root.get("RoleMap").unwrap_or_default();
        let mut walk = Walk { pdf, names, seen: FxHashSet::default(), count: 0, tags: Self::default() };
        root.get_raw("K").into_iter().for_each(|kids| walk.visit(kids, Around::default()));
        walk.tags.wide_tables = walk.tags.rows.iter().filter(|row| row.places.len() > 1).map(|row| row.table).collect();
        walk.tags
    }

    pub fn get(&self, page: u32, mark: u32) -> Option<Tag> {
        self.marked.get(&(page, mark)).copied()
    }

    /// Gives the latest row the cells that reach down into its next places from the row above.
    fn continue_cells(&mut self) {
        let [.., above, row] = &mut self.rows[..] else { return };
        while let Some(&(cell, rows @ 2..)) = above.places.get(row.places.len()).filter(|_| above.table == row.table) {
            row.places.push((cell, rows - 1));
        }
    }
}

impl<'a> Walk<'a> {
    fn visit(&mut self, kid: MaybeRef<Object<'a>>, around: Around) {
        self.count += 1;
        let kid = match kid {
            _ if around.depth > DEEPEST || self.count > MOST_TAGS => None,
            MaybeRef::Ref(id) => self.seen.insert(id).then(|| self.pdf.xref().get(id.into())).flatten(),
            MaybeRef::NotRef(object) => Some(object),
        };
        let mut inside = Around { depth: around.depth + 1, ..around };
        match kid {
            Some(Object::Number(mark)) => _ = self.tags.marked.insert((around.page, mark.as_i64() as u32), around.tag),
            Some(Object::Array(kids)) => kids.raw_iter().for_each(|kid| self.visit(kid, inside)),
            Some(Object::Dict(element)) if !element.contains_key("Stm") => {
                inside.page = element.get_ref("Pg").map_or(around.page, |page| page.obj_number);
                self.enter(&element, &mut inside);
                element
                    .get_raw("K")
                    .or_else(|| element.get_raw("MCID"))
                    .into_iter()
                    .for_each(|kids| self.visit(kids, inside));
            }
            _ => {}
        }
    }

    fn enter(&mut self, element: &Dict<'_>, inside: &mut Around) {
        let own = name_at(element, "S");
        let name = Some(name_at(&self.names, &own)).filter(|name| !name.is_empty()).unwrap_or(own);
        // A table inside a cell is only that cell's text.
        let table = inside.table.filter(|_| inside.tag.cell.is_none());
        match (name.as_str(), table) {
            ("Table", _) if inside.tag.cell.is_none() => (inside.table, inside.is_in_row) = (Some(self.count), false),
            ("THead", Some(_)) => inside.is_in_head = true,
            ("TR", Some(table)) => {
                self.tags.rows.push(TaggedRow { table, is_header: true, places: Vec::new() });
                self.tags.continue_cells();
                inside.is_in_row = true;
            }
            ("TD" | "TH", Some(_)) if inside.is_in_row => {
                let number = self.tags.rows.len() as u32 - 1;
                let row = &mut self.tags.rows[number as usize];
                let columns = span(element, "ColSpan").max(1).min(MOST_COLUMNS.saturating_sub(row.places.len()));
                row.places.extend(std::iter::repeat_n((self.count, span(element, "RowSpan")), columns));
                row.is_header &= name == "TH" || inside.is_in_head;
                inside.tag.cell = (columns > 0).then_some((number, self.count));
                self.tags.continue_cells();
            }
            ("H1" | "H2" | "H3" | "H4" | "H5" | "H6", _) => inside.tag.role = Role::Heading(name.as_bytes()[1] - b'0'),
            ("H" | "Title", _) => inside.tag.role = Role::Heading(1),
            ("Note" | "FENote", _) => inside.tag.role = Role::Note,
            ("P" | "LI" | "TD" | "TH" | "TOCI" | "Caption" | "BlockQuote" | "Div", _) => {}
            _ => return,
        }
        inside.tag.block = self.count;
    }
}
