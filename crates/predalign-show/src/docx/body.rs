//! A redline as paragraphs and tables with revisions (ECMA-376, part 1, section 17.13.5).

use std::collections::{BTreeMap, BTreeSet};

use predalign::Matters;

use super::xml::{self, AUTHOR, PAGE_WIDTH};
use crate::redline::{Fate, Line, Redline, Run, Stretch};

#[derive(Default)]
pub struct Body {
    xml: String,
    /// The rows of the table that is open, and the most cells in one.
    table: (String, usize),
    pub comments: String,
    /// Each target, with the number of its relationship.
    pub links: BTreeMap<String, usize>,
    /// Each revision, comment and moved range has a number of its own.
    last_id: usize,
    /// The changes of earlier comparisons, so that no two moves have one name.
    earlier_changes: usize,
}

/// What stands before and after each run of a stretch, by its place among them.
#[derive(Default)]
struct Anchors {
    before: BTreeMap<usize, String>,
    after: BTreeMap<usize, String>,
    /// The place of the next run to be written.
    next: usize,
}

impl Anchors {
    fn enclose(&mut self, [first, last]: [usize; 2], start: &str, end: &str) {
        self.before.entry(first).or_default().push_str(start);
        self.after.entry(last).or_default().insert_str(0, end);
    }
}

/// The places of the first and the last run that are wanted.
fn extent(runs: &[&Run<'_>], is_wanted: impl Fn(&&Run<'_>) -> bool) -> Option<[usize; 2]> {
    Some([runs.iter().position(&is_wanted)?, runs.iter().rposition(&is_wanted)?])
}

/// The element that tracks a run or a break.
fn tracker(fate: Fate, is_moved: bool) -> Option<&'static str> {
    match fate {
        Fate::Kept => None,
        Fate::Removed => Some(if is_moved { "moveFrom" } else { "del" }),
        Fate::Added => Some(if is_moved { "moveTo" } else { "ins" }),
    }
}

impl Body {
    fn id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    /// An empty element that says that a break or a row was removed or added.
    fn tracked(&mut self, fate: Fate) -> Option<String> {
        tracker(fate, false).map(|element| format!(r#"<w:{element} w:id="{}" {AUTHOR}/>"#, self.id()))
    }

    /// Adds a comment, and returns what starts its range and what ends it.
    fn comment(&mut self, words: &str) -> [String; 2] {
        let (id, words) = (self.id(), xml::run(words, "t", ""));
        self.comments += &format!(r#"<w:comment w:id="{id}" {AUTHOR} w:initials="P"><w:p>{words}</w:p></w:comment>"#);
        [
            format!(r#"<w:commentRangeStart w:id="{id}"/>"#),
            format!(r#"<w:commentRangeEnd w:id="{id}"/><w:r><w:commentReference w:id="{id}"/></w:r>"#),
        ]
    }

    /// The ranges of a stretch's moves and comments. `general` are comments on the whole document.
    fn anchors(&mut self, redline: &Redline<'_>, stretch: &Stretch<'_>, general: &[String]) -> Anchors {
        let (runs, mut anchors) = (Vec::from_iter(stretch.lines.iter().flat_map(Line::runs)), Anchors::default());
        let moved = BTreeSet::from_iter(runs.iter().filter(|run| run.look.is_moved).filter_map(|run| run.look.change));
        for (change, fate) in moved.into_iter().flat_map(|change| [(change, Fate::Removed), (change, Fate::Added)]) {
            let own = extent(&runs, |run| run.look.change == Some(change) && run.look.fate == fate);
            if let Some((own, element)) = own.zip(tracker(fate, true)) {
                let (id, name) = (self.id(), self.earlier_changes + change);
                let start = format!(r#"<w:{element}RangeStart w:id="{id}" {AUTHOR} w:name="move{name}"/>"#);
                anchors.enclose(own, &start, &format!(r#"<w:{element}RangeEnd w:id="{id}"/>"#));
            }
        }
        for words in general {
            let [start, end] = self.comment(words);
            anchors.enclose([0, 0], &start, &end);
        }
        for &change in stretch.changes.iter().filter(|&&change| redline.notes[change].matters == Matters::Substance) {
            let edited = extent(&runs, |run| run.look.change == Some(change) && run.look.fate != Fate::Kept);
            let own = edited.or_else(|| extent(&runs, |run| run.look.change == Some(change)));
            let [start, end] = self.comment(&redline.notes[change].comment());
            anchors.enclose(own.unwrap_or_default(), &start, &end);
        }
        anchors
    }

    fn run(&mut self, Run { text, look }: &Run<'_>) -> String {
        if look.is_markup {
            return String::new();
        }
        let tracker = tracker(look.fate, look.is_moved && look.change.is_some());
        let link = look.link.filter(|target| xml::is_web_address(target));
        let style = if link.is_some() { r#"<w:rStyle w:val="Hyperlink"/>"# } else { "" };
        let mut run = xml::run(text, if tracker == Some("del") { "delText" } else { "t" }, style);
        if let Some(element) = tracker {
            run = format!(r#"<w:{element} w:id="{}" {AUTHOR}>{run}</w:{element}>"#, self.id());
        }
        let Some(target) = link else { return run };
        let next = self.links.len();
        format!(r#"<w:hyperlink r:id="link{}">{run}</w:hyperlink>"#, self.links.entry(target.into()).or_insert(next))
    }

    fn paragraph(&mut self, line: &Line<'_>, runs: &[Run<'_>], anchors: &mut Anchors) -> String {
        let (mut properties, old) = (xml::paragraph_style(line.style), xml::paragraph_style(line.old_style));
        let is_restyled = properties != old;
        properties.extend(self.tracked(line.fate).map(|mark| format!("<w:rPr>{mark}</w:rPr>")));
        if is_restyled {
            properties += &format!(r#"<w:pPrChange w:id="{}" {AUTHOR}><w:pPr>{old}</w:pPr></w:pPrChange>"#, self.id());
        }
        let mut content = String::new();
        for run in runs {
            content.extend(anchors.before.remove(&anchors.next));
            content += &self.run(run);
            content.extend(anchors.after.remove(&anchors.next));
            anchors.next += 1;
        }
        format!("<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>")
    }

    fn row(&mut self, line: &Line<'_>, anchors: &mut Anchors) {
        if line.style.is_header && line.fate == Fate::Kept {
            self.close_table();
        }
        let mut properties = String::from(if line.style.is_header { "<w:tblHeader/>" } else { "" });
        properties.extend(self.tracked(line.fate));
        let mut cells = String::new();
        for runs in &line.cells {
            cells += &format!("<w:tc>{}</w:tc>", self.paragraph(line, runs, anchors));
        }
        self.table.0 += &format!("<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>");
        self.table.1 = self.table.1.max(line.cells.len());
    }

    fn close_table(&mut self) {
        let (rows, columns) = std::mem::take(&mut self.table);
        if let Some(width) = PAGE_WIDTH.checked_div(columns) {
            // Word would join two tables that nothing parts.
            let gap = if self.xml.ends_with("</w:tbl>") { "<w:p/>" } else { "" };
            let properties = r#"<w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="5000" w:type="pct"/></w:tblPr>"#;
            let grid = format!(r#"<w:gridCol w:w="{width}"/>"#).repeat(columns);
            self.xml += &format!("{gap}<w:tbl>{properties}<w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>");
        }
    }

    pub fn title(&mut self, title: &str) {
        self.close_table();
        let page = if self.xml.is_empty() { "" } else { "<w:pageBreakBefore/>" };
        self.xml +=
            &format!(r#"<w:p><w:pPr><w:pStyle w:val="Title"/>{page}</w:pPr>{}</w:p>"#, xml::run(title, "t", ""));
    }

    /// `general` are comments on the whole document, which stand at its start.
    pub fn redline(&mut self, redline: &Redline<'_>, mut general: Vec<String>) {
        for stretch in redline.stretches.iter().filter(|own| !own.lines.iter().all(Line::is_blank)) {
            let mut anchors = self.anchors(redline, stretch, &std::mem::take(&mut general));
            for line in &stretch.lines {
                if line.is_row() {
                    self.row(line, &mut anchors);
                } else {
                    self.close_table();
                    let paragraph = self.paragraph(line, &line.cells[0], &mut anchors);
                    self.xml += &paragraph;
                }
            }
        }
        self.close_table();
        // A file with no text still has to say what was not read.
        for words in general {
            let range = self.comment(&words).concat();
            self.xml += &format!("<w:p>{range}</w:p>");
        }
        self.earlier_changes += redline.notes.len();
    }

    /// All its paragraphs and tables. A document must end in a paragraph.
    pub fn close(&mut self) -> String {
        let last = if self.xml.ends_with("</w:p>") { "" } else { "<w:p/>" };
        std::mem::take(&mut self.xml) + last
    }
}
