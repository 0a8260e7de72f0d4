//! The rows and cells of a table (ECMA-376, part 1, section 17.4).

use std::collections::HashMap;
use std::rc::Rc;

use super::reader::{Done, Reader};
use super::xml::Node;
use crate::flow::Flow;
use crate::table::{Cell, Row, Table};

/// Word has no wider table.
const MOST_COLUMNS: usize = 63;

impl Reader<'_, '_> {
    /// Whether all the text of a row is bold.
    fn is_bold(&self, row: &Node) -> bool {
        let mut looks = Vec::new();
        for paragraph in row.gathered(&["p"]) {
            let look = self.styles.of_paragraph(paragraph).look;
            let runs = paragraph.gathered(&["r"]).into_iter().filter(|run| !run.words().trim().is_empty());
            looks.extend(runs.map(|run| self.styles.of_run(run, look)));
        }
        looks.len() > 1 && looks.iter().all(|look| look.is_bold == Some(true))
    }

    pub fn table(&mut self, node: &Node, flow: &mut Flow) -> Done {
        let (mut table, none) = (Table::default(), Node::default());
        // The row and the index of the cell that starts in each column, and that a cell below may be merged with.
        let mut above = HashMap::<usize, (usize, usize)>::new();
        for row_node in node.gathered(&["tr"]) {
            let properties = row_node.child("trPr").unwrap_or(&none);
            if properties.child("del").is_some() {
                continue;
            }
            let is_header =
                properties.switch("tblHeader") == Some(true) || table.rows.is_empty() && self.is_bold(row_node);
            let (mut row, mut starts) = (Row { cells: Vec::new(), is_header }, HashMap::new());
            let mut column = properties.number("gridBefore").unwrap_or(0).min(MOST_COLUMNS);
            row.cells.extend((column > 0).then(|| Cell { content: Rc::default(), columns: column, rows: 1 }));
            let (first_page, mut last_page) = (self.page, self.page);
            for cell in row_node.gathered(&["tc"]) {
                let properties = cell.child("tcPr").unwrap_or(&none);
                let columns = properties.number("gridSpan").unwrap_or(1).clamp(1, MOST_COLUMNS);
                let goes_on = |merge| properties.child(merge).is_some() && properties.value(merge) != Some("restart");
                if let Some(&(top, index)) = above.get(&column).filter(|_| goes_on("vMerge")) {
                    table.rows[top].cells[index].rows += 1;
                    starts.insert(column, (top, index));
                } else if let Some(left) = row.cells.last_mut().filter(|_| goes_on("hMerge")) {
                    left.columns += columns;
                } else {
                    // Each cell of a row that goes over to the next page notes that break.
                    let mut content = Flow::default();
                    self.page = first_page;
                    self.blocks(cell, &mut content)?;
                    last_page = last_page.max(self.page);
                    starts.insert(column, (table.rows.len(), row.cells.len()));
                    row.cells.push(Cell { content: Rc::new(content), columns, rows: 1 });
                }
                column += columns;
            }
            (above, self.page) = (starts, last_page);
            table.rows.push(row);
        }
        table.write(flow, self.assembly)
    }
}
