//! What one pair's fragments say for the table of paraphrases.

use predalign::{Fragment, Fragments, Relation};
use predalign_show::id_text;
use serde::{Deserialize, Serialize};

/// Scores are added as whole numbers of this size, so that no sum depends on its order.
pub(super) const UNIT: f64 = 1e-4;

/// Two wordings, seen once in each other's place. All its fields have them in the order of the key.
#[derive(Serialize, Deserialize)]
pub(super) struct Sighting {
    /// `fragment` or `pattern`, then its two sides.
    pub key: [String; 3],
    pub relation: Relation,
    /// Whether they differ only in spelling or abbreviation.
    #[serde(default)]
    pub is_respelled: bool,
    pub story: u32,
    /// The outlet that used each wording, if it is known.
    pub outlets: [Option<String>; 2],
    pub score: u64,
    /// The pair's id, and the two fragments as they stand there.
    pub example: [String; 3],
}

/// In lower case, with no article in front and one kind of apostrophe.
fn normal(phrase: &str) -> String {
    let lower = phrase.to_lowercase().replace('’', "'");
    let words: Vec<&str> = lower.split_whitespace().collect();
    words[usize::from(words.len() > 1 && matches!(words[0], "the" | "a" | "an"))..].join(" ")
}

/// The two sides, with their slots named in the order of the first.
fn normal_pattern([first, second]: [&str; 2]) -> [String; 2] {
    let is_slot = |c: &char| matches!(c, 'W'..='Z');
    let slots: Vec<char> = first.chars().filter(is_slot).collect();
    [first, second].map(|side| {
        side.replace('’', "'")
            .chars()
            .map(|c| slots.iter().position(|slot| *slot == c).and_then(|at| "XYZW".chars().nth(at)).unwrap_or(c))
            .collect::<String>()
    })
}

/// "Calder said" and "Calder told" are everywhere, and only introduce what was said.
fn is_speech_tag(phrase: &str) -> bool {
    const VERBS: [&str; 9] = ["said", "says", "say", "told", "tells", "added", "wrote", "tweeted", "announced"];
    phrase.split_whitespace().any(|word| VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(word)))
}

/// Whether one phrase only adds words to the other. That "a red car" entails "a car" is not worth listing.
fn only_adds(a: &str, b: &str) -> bool {
    let is_within = |short: &str, long: &str| short.split(' ').all(|word| long.split(' ').any(|other| other == word));
    is_within(a, b) || is_within(b, a)
}

fn have_other_digits(phrases: [&str; 2]) -> bool {
    let [a, b] = phrases.map(|phrase| String::from_iter(phrase.matches(char::is_numeric)));
    !a.is_empty() && !b.is_empty() && a != b
}

fn of_fragment(fragment: &Fragment, id: &str, story: u32, outlets: [Option<&str>; 2]) -> Vec<Sighting> {
    let texts = [&*fragment.a.text, &*fragment.b.text];
    // The paper's methods give no relation, and do not compare values.
    let unjudged = if have_other_digits(texts) { Relation::Related } else { Relation::Paraphrase };
    let relation = fragment.relation.unwrap_or(unjudged);
    // A row must be the same whichever text came first, so it takes the order that sorts first.
    let sighting = |kind: &str, sides: [&str; 2], spell: fn([&str; 2]) -> [String; 2]| {
        let (forward, backward) = (spell(sides), spell([sides[1], sides[0]]));
        let is_turned = backward < forward;
        let (first, second, [a, b]) = if is_turned { (1, 0, backward) } else { (0, 1, forward) };
        let relation = match relation {
            Relation::Paraphrase => relation,
            // A pattern leaves out the words that make one phrase say more.
            _ if kind == "pattern" || only_adds(&a, &b) => Relation::Related,
            Relation::Containment if is_turned => Relation::BackwardsContainment,
            Relation::BackwardsContainment if is_turned => Relation::Containment,
            _ => relation,
        };
        Sighting {
            key: [kind.into(), a, b],
            relation,
            is_respelled: fragment.respelled,
            story,
            outlets: [outlets[first], outlets[second]].map(|outlet| outlet.map(str::to_lowercase)),
            score: (fragment.score / UNIT).round() as u64,
            example: [id, texts[first], texts[second]].map(Into::into),
        }
    };
    let pattern = fragment.pattern.iter().filter(|pattern| pattern.reworded);
    let pattern = pattern.map(|pattern| sighting("pattern", [&pattern.a, &pattern.b], normal_pattern));
    pattern.chain([sighting("fragment", texts, |sides| sides.map(normal))]).collect()
}

/// Fragments that differ only in inflection, as "said" and "says" do, are not worth listing. Those that are only
/// related are kept, since they count against a paraphrase that is seen elsewhere.
pub(super) fn of(record: &Fragments, story: u32, outlets: [Option<&str>; 2]) -> Vec<Sighting> {
    let is_listed = |it: &&Fragment| it.reworded && !(is_speech_tag(&it.a.text) && is_speech_tag(&it.b.text));
    let id = id_text(&record.id);
    record.fragments.iter().filter(is_listed).flat_map(|fragment| of_fragment(fragment, &id, story, outlets)).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn seen(texts: [&str; 2], relation: &str, pattern: [&str; 2]) -> Vec<([String; 3], Relation, [Option<String>; 2])> {
        let [a, b] = texts.map(|text| json!({"start": 0, "end": text.len(), "text": text}));
        let pattern = json!({"a": pattern[0], "b": pattern[1], "reworded": true});
        let fragment =
            json!({"a": a, "b": b, "relation": relation, "score": 0.9, "reworded": true, "pattern": pattern});
        let found = of_fragment(&serde_json::from_value(fragment).unwrap(), "1", 0, texts.map(Some));
        found.into_iter().map(|sighting| (sighting.key, sighting.relation, sighting.outlets)).collect()
    }

    #[test]
    fn a_sighting_is_the_same_from_either_side() {
        assert_eq!(
            seen(["sold it", "bought it"], "paraphrase", ["X sold Y to Z", "Z bought Y from X"]),
            seen(["bought it", "sold it"], "paraphrase", ["X bought Y from Z", "Z sold Y to X"])
        );
        let forward = seen(["the oak", "a tree"], "containment", ["X", "Y X"]);
        assert_eq!(forward, seen(["a tree", "the oak"], "backwards-containment", ["Y X", "X"]));
        assert_eq!((&*forward[1].0[1], forward[1].1), ("oak", Relation::Containment));
    }

    #[test]
    fn an_added_word_is_no_entailment_worth_listing() {
        assert_eq!(seen(["a red car", "the car"], "containment", ["X", "Y X"])[1].1, Relation::Related);
    }

    #[test]
    fn a_speech_tag_is_told_from_a_phrase() {
        assert_eq!(["Calder said", "told the court", "an essay"].map(is_speech_tag), [true, true, false]);
    }
}
