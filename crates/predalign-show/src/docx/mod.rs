//! Two versions as a Word file, with each edit as a tracked change, and a comment on each change of substance.

mod body;
mod xml;

use std::io::{Cursor, Write};

use predalign::{ComparedAs, Comparison};
use predalign_io::{Error, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use self::body::Body;
use self::xml::{OPENING, WORD};
use crate::digest::{Changes, Digest};
use crate::redline::Redline;

/// The parts that are the same in every file.
const FIXED_PARTS: [(&str, &str); 5] = [
    ("[Content_Types].xml", include_str!("parts/content-types.xml")),
    ("_rels/.rels", include_str!("parts/package.rels")),
    ("word/styles.xml", include_str!("parts/styles.xml")),
    ("word/numbering.xml", include_str!("parts/numbering.xml")),
    ("word/settings.xml", include_str!("parts/settings.xml")),
];
const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Gathers one or more comparisons into a Word file.
#[derive(Default)]
pub struct TrackedChanges {
    body: Body,
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::file("the Word file", error.to_string())
}

impl TrackedChanges {
    pub fn new() -> Self {
        Self::default()
    }

    /// A whole file for one comparison.
    pub fn file(comparison: &Comparison) -> Result<Vec<u8>> {
        let mut changes = Self::new();
        changes.comparison(comparison)?;
        changes.finish()
    }

    /// Starts a page with a title, to stand before each of several comparisons.
    pub fn title(&mut self, title: &str) {
        self.body.title(title);
    }

    pub fn comparison(&mut self, comparison: &Comparison) -> Result<()> {
        if comparison.compared_as != ComparedAs::Versions {
            let cause = format!(
                "tracked changes need two versions, but these texts were compared as {}",
                comparison.compared_as
            );
            return Err(predalign::Error::Option(cause).into());
        }
        let digest = Digest::of_pair(comparison);
        self.body.redline(&Redline::new(&digest, &Changes::of(&digest)), digest.notes());
        Ok(())
    }

    fn relationships(&self) -> String {
        let own = ["styles", "numbering", "settings", "comments"]
            .map(|part| format!(r#"<Relationship Id="{part}" Type="{RELATIONSHIPS}/{part}" Target="{part}.xml"/>"#));
        let links = self.body.links.iter().map(|(target, id)| {
            let target = xml::escaped(target);
            format!(r#"<Relationship Id="link{id}" Type="{RELATIONSHIPS}/hyperlink" Target="{target}" TargetMode="External"/>"#)
        });
        let all = String::from_iter(own.into_iter().chain(links));
        format!(
            r#"{OPENING}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{all}</Relationships>"#
        )
    }

    /// The file's bytes. It holds no date, so the same comparison always gives the same ones.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        let (body, comments) = (self.body.close(), &self.body.comments);
        let page = r#"<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>"#;
        let document = format!(
            r#"{OPENING}<w:document xmlns:w="{WORD}" xmlns:r="{RELATIONSHIPS}"><w:body>{body}{page}</w:body></w:document>"#
        );
        let comments = format!(r#"{OPENING}<w:comments xmlns:w="{WORD}">{comments}</w:comments>"#);
        let relationships = self.relationships();
        let own_parts = [
            ("word/document.xml", &*document),
            ("word/comments.xml", &*comments),
            ("word/_rels/document.xml.rels", &*relationships),
        ];
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in FIXED_PARTS.into_iter().chain(own_parts) {
            zip.start_file(name, SimpleFileOptions::DEFAULT).map_err(failed)?;
            zip.write_all(content.as_bytes()).map_err(failed)?;
        }
        Ok(zip.finish().map_err(failed)?.into_inner())
    }
}
