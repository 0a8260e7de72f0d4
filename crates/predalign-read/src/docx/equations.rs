//! An equation on one line (ECMA-376, part 1, section 22.1).

use super::xml::Node;
use crate::formula::{fraction, root, scripted};

pub(super) fn text(node: &Node) -> String {
    let part = |name| node.child(name).map(text).unwrap_or_default();
    let parts = |name, between: &str| Vec::from_iter(node.all(name).map(text)).join(between);
    let sign = |properties, name, usual| node.child(properties).and_then(|own| own.value(name)).unwrap_or(usual);
    match &*node.name {
        "t" => node.text.clone(),
        "f" => fraction(&part("num"), &part("den")),
        "sSup" | "sSub" | "sSubSup" => scripted(&part("e"), &part("sub"), &part("sup")),
        "sPre" => scripted("", &part("sub"), &part("sup")) + &part("e"),
        "limLow" => scripted(&part("e"), &part("lim"), ""),
        "limUpp" => scripted(&part("e"), "", &part("lim")),
        "rad" => root(&part("deg"), &part("e")),
        "nary" => format!("{} {}", scripted(sign("naryPr", "chr", "∫"), &part("sub"), &part("sup")), part("e")),
        "d" => {
            // The sign between the parts is copied for each, so it is held to one character.
            let between = String::from_iter(sign("dPr", "sepChr", "|").chars().take(1));
            [sign("dPr", "begChr", "("), &parts("e", &between), sign("dPr", "endChr", ")")].concat()
        }
        "func" => format!("{} {}", part("fName"), part("e")),
        "acc" => part("e") + sign("accPr", "chr", "\u{302}"),
        "bar" => part("e") + "\u{305}",
        "m" => format!("[{}]", parts("mr", "; ")),
        "mr" => parts("e", ", "),
        "eqArr" => parts("e", "; "),
        "oMathPara" => parts("oMath", "; "),
        _ => node.shown().map(text).collect(),
    }
}
