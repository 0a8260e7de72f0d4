//! PDFs. Most are written here, in a font whose letters are all 6 points wide at size 10.

mod layout;
mod limits;
mod marks;
mod programs;

use predalign::{BlockKind, Document};

use super::*;

/// A PDF in the making. Its objects are numbered from 1, and the first is the catalogue.
#[derive(Default)]
struct File {
    objects: Vec<Vec<u8>>,
    pages: Vec<usize>,
    /// More entries for the catalogue, and for the resources that all pages share.
    catalogue: String,
    resources: String,
}

impl File {
    /// Adds an object, and gives a reference to it.
    fn object(&mut self, object: impl Into<Vec<u8>>) -> String {
        self.objects.push(object.into());
        format!("{} 0 R", self.objects.len() + 2)
    }

    fn stream(&mut self, entries: &str, data: impl AsRef<[u8]>) -> String {
        let data = data.as_ref();
        self.object([format!("<<{entries}/Length {}>>stream\n", data.len()).as_bytes(), data, b"\nendstream"].concat())
    }

    fn compressed(&mut self, entries: &str, data: impl AsRef<[u8]>) -> String {
        self.stream(&format!("{entries}/Filter/FlateDecode"), zlib(data.as_ref()))
    }

    fn drawing(&mut self, content: &str) -> String {
        self.compressed("/Subtype/Form/BBox[0 0 612 792]", content)
    }

    fn page(&mut self, content: &str, entries: &str) -> String {
        let content = self.compressed("", content);
        self.page_of(&content, entries)
    }

    fn page_of(&mut self, content: &str, entries: &str) -> String {
        self.pages.push(self.objects.len() + 3);
        self.object(format!("<</Type/Page/Parent 2 0 R/Contents {content}{entries}>>"))
    }

    fn bytes(&self) -> Vec<u8> {
        let font = |key: &str, name: &str| format!("/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}>>");
        let plain = "/F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>";
        let fonts = [font("B", "Courier-Bold"), font("H", "Helvetica"), font("S", "Symbol")].concat();
        let kids = String::from_iter(self.pages.iter().map(|page| format!("{page} 0 R ")));
        let tree = format!(
            "<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 612 792]/Resources<</Font<<{plain}{fonts}>>{}>>>>",
            self.pages.len(),
            self.resources
        );
        let first = [format!("<</Type/Catalog/Pages 2 0 R{}>>", self.catalogue).into_bytes(), tree.into_bytes()];
        let (mut bytes, mut table) = (b"%PDF-1.7\n".to_vec(), String::new());
        for (object, number) in first.iter().chain(&self.objects).zip(1..) {
            table += &format!("{:010} 00000 n \n", bytes.len());
            bytes.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
        }
        let (size, start) = (self.objects.len() + 3, bytes.len());
        let trailer = format!("trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n");
        bytes.extend(format!("xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}").bytes());
        bytes
    }

    fn read(&self) -> Document {
        document(self.bytes())
    }
}

fn zlib(data: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

fn file<T: AsRef<str>>(pages: &[T]) -> File {
    let mut file = File::default();
    pages.iter().for_each(|content| drop(file.page(content.as_ref(), "")));
    file
}

fn document(bytes: impl Into<Vec<u8>>) -> Document {
    read::document_from_bytes("a.pdf", bytes, &Reading::default()).unwrap()
}

/// Lines in a font such as "/F 10", the first at a place from the page's bottom left, and the rest 12 points apart.
fn set(font: &str, x: i32, y: i32, lines: &str) -> String {
    let shown = String::from_iter(lines.lines().map(|line| format!("({line}) Tj T* ")));
    format!("BT {font} Tf 12 TL {x} {y} Td {shown}ET\n")
}

fn at(x: i32, y: i32, lines: &str) -> String {
    set("/F 10", x, y, lines)
}

/// Each block as its kind and its text.
fn blocks(document: &Document) -> Vec<String> {
    let text = |start: usize, end: usize| String::from_iter(document.text.chars().take(end).skip(start));
    document.blocks.iter().map(|block| format!("{}: {}", block.kind, text(block.start, block.end))).collect()
}

fn blocks_of<T: AsRef<str>>(pages: &[T]) -> Vec<String> {
    blocks(&file(pages).read())
}
