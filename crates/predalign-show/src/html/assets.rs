//! The page's templates, styles and scripts, which are part of the binary.

pub const TEMPLATES: [(&str, &str); 8] = [
    ("opening", include_str!("templates/opening.html")),
    ("pair", include_str!("templates/pair.html")),
    ("findings", include_str!("templates/findings.html")),
    ("prose", include_str!("templates/prose.html")),
    ("viewer", include_str!("templates/viewer.html")),
    ("redline", include_str!("templates/redline.html")),
    ("index", include_str!("templates/index.html")),
    ("closing", include_str!("templates/closing.html")),
];

const STYLES: [&str; 7] = [
    include_str!("styles/base.css"),
    include_str!("styles/findings.css"),
    include_str!("styles/blocks.css"),
    include_str!("styles/viewer.css"),
    include_str!("styles/redline.css"),
    include_str!("styles/index.css"),
    include_str!("styles/print.css"),
];

/// Each module comes after those that it imports.
const SCRIPTS: [&str; 13] = [
    include_str!("scripts/dom.js"),
    include_str!("scripts/history.js"),
    include_str!("scripts/detail.js"),
    include_str!("scripts/panes.js"),
    include_str!("scripts/bars.js"),
    include_str!("scripts/card.js"),
    include_str!("scripts/filters.js"),
    include_str!("scripts/viewer.js"),
    include_str!("scripts/controls.js"),
    include_str!("scripts/folds.js"),
    include_str!("scripts/redline.js"),
    include_str!("scripts/index.js"),
    include_str!("scripts/main.js"),
];

/// The page as far as its title.
pub fn start() -> String {
    include_str!("templates/start.html").replace("/* style */", &STYLES.concat())
}

/// The modules as one. That needs no bundler, as long as each import takes one line and no two share a top-level name.
pub fn script() -> String {
    SCRIPTS.concat().split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect()
}
