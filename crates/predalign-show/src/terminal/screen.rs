//! Lines for a terminal: wrapped, perhaps in colour, and safe from the text in them.

use textwrap::core::display_width;

use crate::is_unsafe;

/// The parameters of an SGR escape sequence.
#[derive(Clone, Copy)]
pub struct Style(&'static str);

impl Style {
    pub const BOLD: Self = Self("1");
    pub const DIM: Self = Self("2");
    pub const RED: Self = Self("31");
    pub const GREEN: Self = Self("32");
    pub const YELLOW: Self = Self("33");
    pub const CYAN: Self = Self("36");
    /// Marked words are underlined too, so that they show to those who cannot tell the colours apart.
    pub const DIFFERING: Self = Self("1;4;31");
    pub const INSERTED: Self = Self("1;4;32");
    pub const LACKING: Self = Self("4;33");
}

/// Text on one line, with control characters spelled out, so that it cannot restyle the terminal.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if c.is_whitespace() => line.extend((!line.ends_with(' ')).then_some(' ')),
            _ if is_unsafe(c) => line.extend(c.escape_default()),
            _ => line.push(c),
        }
    }
    line
}

pub struct Screen {
    pub width: usize,
    has_colour: bool,
    out: String,
}

impl Screen {
    pub fn new(width: usize, has_colour: bool) -> Self {
        Self { width: width.max(24), has_colour, out: String::new() }
    }

    pub fn paint(&self, style: Style, text: &str) -> String {
        if self.has_colour && !text.is_empty() { format!("\x1b[{}m{text}\x1b[0m", style.0) } else { text.into() }
    }

    /// Marks words by their style, or without colour by [[brackets]]. Each word is painted alone, so that no underline
    /// runs into the next line's indent.
    pub fn mark(&self, style: Style, text: &str) -> String {
        if self.has_colour {
            text.split(' ').map(|word| self.paint(style, word)).collect::<Vec<_>>().join(" ")
        } else {
            format!("[[{text}]]")
        }
    }

    /// Wraps text after a prefix, and indents what follows as far as the prefix goes.
    pub fn line(&mut self, prefix: &str, text: &str) {
        let indent = " ".repeat(display_width(prefix).min(self.width / 2));
        let options = textwrap::Options::new(self.width)
            .initial_indent(prefix)
            .subsequent_indent(&indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, options) {
            self.out.push_str(line.trim_end());
            self.out.push('\n');
        }
    }

    pub fn gap(&mut self) {
        self.out.push('\n');
    }

    pub fn heading(&mut self, text: &str) {
        self.gap();
        self.line("", &self.paint(Style::BOLD, text));
    }

    /// What has been written since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.out)
    }
}
