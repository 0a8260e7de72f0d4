//! What is drawn among the text: text boxes, SmartArt and watermarks, which are read, and pictures, which are not.

use std::collections::HashMap;

use predalign::{BlockKind, UnreadKind};

use super::reader::{Done, Reader};
use super::xml::Node;
use crate::flow::Flow;

const PARTS: [&str; 8] = ["txbxContent", "relIds", "textpath", "blip", "imagedata", "chart", "OLEObject", "control"];

impl Reader<'_, '_> {
    pub fn drawing(&mut self, drawing: &Node) -> Done {
        let about = drawing.find("docPr");
        let name = ["descr", "title"].iter().find_map(|name| about?.attribute(name).filter(|text| !text.is_empty()));
        let parts = drawing.gathered(&PARTS);
        let is_file = parts.iter().any(|part| &*part.name == "OLEObject");
        for (at, part) in parts.into_iter().enumerate() {
            let what = match &*part.name {
                "txbxContent" => {
                    self.text_box(part)?;
                    continue;
                }
                "relIds" => {
                    self.diagram(part)?;
                    continue;
                }
                "textpath" => {
                    self.boxes.start(BlockKind::Paragraph, 0);
                    self.boxes.push(part.attribute("string").unwrap_or(""), &None);
                    continue;
                }
                "chart" => "a chart",
                "OLEObject" => "an embedded file",
                "control" => "a control of a form",
                // This picture only stands for the file.
                _ if is_file => continue,
                _ => "a picture",
            };
            let id = ["embed", "link", "id"].iter().find_map(|name| part.attribute(name));
            let fingerprint = self.package.fingerprint(self.relations.target(id).unwrap_or(""));
            self.assembly.count_bytes(fingerprint.len())?;
            self.assembly.unread(UnreadKind::Object, what, name.filter(|_| at == 0).unwrap_or(""), &fingerprint);
        }
        Ok(())
    }

    fn text_box(&mut self, content: &Node) -> Done {
        let (mut boxes, mut own) = (std::mem::take(&mut self.boxes), Flow::default());
        self.blocks(content, &mut own)?;
        boxes.append(own);
        self.boxes = boxes;
        Ok(())
    }

    /// Each shape of SmartArt is an item. The shapes are in the order of their places under each other.
    fn diagram(&mut self, parts: &Node) -> Done {
        let name = self.relations.target(parts.attribute("dm")).unwrap_or("").to_owned();
        let data = self.package.xml(&name, self.assembly)?;
        if data.name.is_empty() {
            self.assembly.unread(UnreadKind::Object, "a diagram whose text is missing", "", b"");
        }
        for (depth, words) in shapes(&data) {
            self.boxes.start(BlockKind::Item, depth);
            self.boxes.push(&words, &None);
        }
        Ok(())
    }
}

/// The text of each shape, with the number of shapes above it.
fn shapes(data: &Node) -> Vec<(usize, String)> {
    let points = data.gathered(&["pt"]);
    let mut texts: HashMap<_, _> = points.iter().map(|point| (point.attribute("modelId"), point)).collect();
    let mut below = HashMap::<_, Vec<(Option<u32>, _)>>::new();
    for tie in
        data.gathered(&["cxn"]).into_iter().filter(|tie| tie.attribute("type").is_none_or(|kind| kind == "parOf"))
    {
        let rank = tie.attribute("srcOrd").and_then(|rank| rank.parse().ok());
        below.entry(tie.attribute("srcId")).or_default().push((rank, tie.attribute("destId")));
    }
    // The diagram's own point comes first, and leads to the others. Any that nothing leads to follow in their order.
    let mut due = Vec::from_iter(points.iter().rev().map(|point| (0, point.attribute("modelId"))));
    let mut found = Vec::new();
    while let Some((depth, id)) = due.pop() {
        let Some(point) = texts.remove(&id) else { continue };
        let words = String::from_iter(point.gathered(&["p"]).iter().map(|paragraph| paragraph.words()));
        let mut under = below.remove(&id).unwrap_or_default();
        under.sort();
        due.extend(under.into_iter().rev().map(|(_, id)| (depth + usize::from(!words.trim().is_empty()), id)));
        found.push((depth, words));
    }
    found
}
