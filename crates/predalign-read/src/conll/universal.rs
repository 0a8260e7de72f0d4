//! The English trees of CoNLL-2009 (Surdeanu et al. 2008, table 4), recast in Universal Dependencies.
//!
//! There, "did" heads "did not rescue" and "in" heads "in Kelsby". Every later stage, and negation and modality above
//! all, looks for function words below the word that carries the meaning.

use predalign::ParsedWord;

const AUXILIARIES: [&str; 4] = ["be", "have", "do", "get"];

fn is_verb(word: &ParsedWord) -> bool {
    word.tag.starts_with("VB") || word.tag == "MD"
}

/// The relation that a function word gets, if it should hang from this dependent of its own.
fn demotion(head: &ParsedWord, dependent: &ParsedWord) -> Option<&'static str> {
    match dependent.relation.split('-').next() {
        _ if head.roleset.is_some() && !AUXILIARIES.contains(&head.lemma.as_str()) => None,
        Some("VC") if dependent.tag == "VBN" && matches!(head.lemma.as_str(), "be" | "get") => Some("aux:pass"),
        Some("VC") => Some("aux"),
        Some("IM" | "SUB") => Some("mark"),
        Some("PMOD") => Some(if is_verb(dependent) { "mark" } else { "case" }),
        Some("CONJ") => Some("cc"),
        Some("PRD") if head.lemma == "be" && !is_verb(dependent) => Some("cop"),
        _ => None,
    }
}

/// The universal name of a word's relation. `marks` has the relations of the function words that now hang from it.
fn renamed(word: &ParsedWord, head: Option<&ParsedWord>, marks: &[&str]) -> &'static str {
    let Some(head) = head else { return "root" };
    let (tag, is_clause) = (word.tag.get(..2).unwrap_or(""), is_verb(word) || marks.contains(&"cop"));
    let is_in_noun = head.tag.starts_with("NN") && matches!(word.relation.as_str(), "NMOD" | "APPO" | "LOC" | "TMP");
    match word.relation.split('-').next().unwrap_or("") {
        "P" | "HYPH" => "punct",
        "SBJ" if is_clause => "csubj",
        "SBJ" if word.tag == "EX" => "expl",
        "SBJ" => "nsubj",
        "LGS" => "obl:agent",
        "COORD" if tag == "CC" => "cc",
        "COORD" => "conj",
        "PRT" => "compound:prt",
        "SUFFIX" => "case",
        "NAME" | "TITLE" | "POSTHON" | "HMOD" => "compound",
        "PRN" => "parataxis",
        "OBJ" if is_clause && word.tag != "VBG" => "ccomp",
        "OBJ" | "OPRD" | "PRD" | "AMOD" if is_clause => "xcomp",
        "OBJ" => "obj",
        "OPRD" | "PRD" if !marks.contains(&"case") => "xcomp",
        _ if is_in_noun && marks.contains(&"case") => "nmod",
        _ if is_in_noun
            && is_clause
            && word.relation == "NMOD"
            && marks.is_empty()
            && matches!(word.tag.as_str(), "VBN" | "VBG") =>
        {
            "amod"
        }
        _ if is_in_noun && is_clause => "acl",
        "APPO" => "appos",
        _ if is_clause => "advcl",
        _ => match tag {
            "RB" | "WR" => "advmod",
            "DT" | "PD" | "WD" => "det",
            "JJ" => "amod",
            "CD" if word.relation == "NMOD" || word.relation == "DEP" => "nummod",
            "CC" => "cc",
            _ if word.tag.ends_with('$') && word.tag.len() > 1 => "nmod:poss",
            _ if word.relation == "NMOD" => "compound",
            _ => "obl",
        },
    }
}

/// Recasts a sound tree, if its relations are CoNLL-2009's. An argument that was a preposition becomes its noun.
pub(super) fn convert(words: &mut [ParsedWord]) {
    let is_theirs = |word: &ParsedWord| !word.relation.contains(char::is_lowercase);
    if !words.iter().all(is_theirs) || !words.iter().any(|word| word.head > 0 && !word.relation.is_empty()) {
        return;
    }
    // For each function word, the dependent that takes its place, and its own new relation.
    let mut heirs: Vec<Option<(usize, &str)>> = vec![None; words.len()];
    for (at, word) in words.iter().enumerate().filter(|(_, word)| word.head > 0) {
        heirs[word.head - 1] =
            heirs[word.head - 1].or(demotion(&words[word.head - 1], word).map(|relation| (at, relation)));
    }
    let is_heir = |at: usize| words[at].head > 0 && heirs[words[at].head - 1].is_some_and(|(heir, _)| heir == at);
    // A chain such as "will have been rescued" collapses onto its last word, which takes the place of its first.
    let (mut content, mut top) = (vec![0; words.len()], vec![0; words.len()]);
    let mut marks = vec![Vec::new(); words.len()];
    for first in (0..words.len()).filter(|&at| !is_heir(at)) {
        let chain: Vec<usize> = std::iter::successors(Some(first), |&at| heirs[at].map(|(heir, _)| heir)).collect();
        let last = chain[chain.len() - 1];
        chain.iter().for_each(|&at| content[at] = last);
        (top[last], marks[last]) = (first, chain.iter().filter_map(|&at| Some(heirs[at]?.1)).collect());
    }
    let original = words.to_vec();
    for (at, word) in words.iter_mut().enumerate() {
        if let Some((_, relation)) = heirs[at] {
            (word.head, word.relation) = (content[at] + 1, relation.into());
            if matches!(relation, "aux" | "aux:pass" | "cop") {
                word.pos = "AUX".into();
            }
        } else {
            let head = original[top[at]].head.checked_sub(1).map(|head| content[head]);
            word.relation.clone_from(&original[top[at]].relation);
            // What "to" opens has no subject of its own, whatever its function.
            let is_open = original[top[at]].tag == "TO" && word.relation == "OBJ" && is_verb(word);
            let relation = if is_open { "xcomp" } else { renamed(word, head.map(|head| &original[head]), &marks[at]) };
            let is_passive = relation == "nsubj" && head.is_some_and(|head| marks[head].contains(&"aux:pass"));
            (word.head, word.relation) =
                (head.map_or(0, |head| head + 1), if is_passive { "nsubj:pass" } else { relation }.into());
        }
        // A modal is itself the argument AM-MOD of the verb that it now hangs from.
        word.roles
            .iter_mut()
            .filter(|(head, _)| content[head - 1] != at)
            .for_each(|(head, _)| *head = content[*head - 1] + 1);
    }
}
