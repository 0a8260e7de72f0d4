//! Sentences that belong to the page and not to the story: pleas, credits, links and repeated captions.

use regex::{RegexSet, RegexSetBuilder};
use rustc_hash::FxHashSet;

use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::records::{BlockKind, ComparedAs};

/// Matched against a sentence in lower case. Each is narrow, because a false match hides news.
const PATTERNS: &[&str] = &[
    r"^\W*(ad|advertisement|sponsored( content)?|loading|skip advertisement|story continues below.*|continued below.*)\W*$",
    r"^\W*(read more|read next|read also|also read|see also|see more|learn more|more coverage|full coverage|continue reading|related( stories| articles| video| coverage| content)?|more from [a-z .]+|watch( more)?|recommended|don.{1,3}t miss|trending)\s*([:|>]|\W*$)",
    r"^\W*(read|watch|see) (more|the (full|original|rest of the|whole)) (story|article|video|report|at|on|from|about|here)",
    r"\b(click|tap) here\b|^\W*scroll down for|\benable javascript\b|\byour browser (does not|is not)",
    r"^\W*(please )?(sign up|subscribe|register|log in|download|donate|join|support|follow|like|get|receive|let|want|enjoy(ing)?|start|stay|keep)\b.*\b(newsletters?|inbox|our app|our journalism|journalism|subscriptions?|e-?mail (alerts|updates)|news alerts|daily briefing|podcast|on (twitter|facebook|instagram))\b",
    r"\b(sign up|subscribe) (here|now|today|for (our|the|free)|to (our|get|receive))\b.{0,12}\b(newsletter|e-?mail|free|daily)|\bsubscribe to\b.*\bnewsletters?\b|^\W*(sign up|subscribe)\b",
    r"\b(to|in) your inbox\b|\bby signing up,? you agree|\bprotected by recaptcha\b|\bthank you for (subscribing|signing up)|^\W*the news and stories that matter",
    r"^\W*(copyright\s*)?(©|\(c\))\s*\d{4}|^\W*copyright \d{4}|\ball rights reserved\b|\bmay not be published, broadcast\b|\breprint permission\b",
    r"^\W*(photo|photograph|image|picture|illustration|video|caption|credit|photo credit|image credit|file photo)s?( by| courtesy|\s*:)|^\W*file\s*[-:]|\bfile photo\b",
    r"\((ap|afp|reuters|getty|epa)[ /](photo|image)|\(photo( by|:)|\bgetty images\b|/(ap|afp|reuters|epa|getty)\W*$|\b(toggle|hide) caption\b|\benlarge this image\b|\b(image|media) (caption|copyright)\b",
    r"\bcontributed (to this (report|story|article)|reporting)\b|^\W*(additional )?(reporting|writing|editing) by\b|^\W*(this|a version of this) (story|article) (has been updated|was (originally|first) published|originally appeared)",
    r"^\W*(send|e-?mail) (letters|tips|comments|us|him|her|them)\b.*@|\bcan be reached (at|by|on)\b.*@|^\W*(contact|follow|reach|write to)\b.* @?\S*@|^\W*share (this|on)\b|^\W*visit .{1,30} for more\b",
    r"^\W*this is a (developing|breaking)( news)? story\b|^\W*(please )?(check back|refresh( this page)?) for (more )?updates",
    r"^\W*(the )?(opinions|views) expressed (by|in|here|are)\b",
    r"^\W*(please )?consider (making )?a (contribution|donation)|\byour (financial )?(support|contribution) (helps|will|makes|enables)\b.*\b(journalism|reporting|our staff|free)\b",
];

/// A longer sentence is no plea or credit, though it may have the words of one, as a transcript without stops does.
const MOST_WORDS: usize = 40;
/// A shorter sentence may well be said twice on purpose.
const SHORTEST_REPEAT: usize = 7;

pub(crate) struct Boilerplate {
    built_in: regex::bytes::RegexSet,
    own: RegexSet,
}

impl Boilerplate {
    /// `patterns` are the user's own regular expressions, matched in any letter case.
    pub fn new(patterns: &[String]) -> Result<Self> {
        let failed =
            |error: regex::Error| Error::Option(format!("a boilerplate pattern is no regular expression: {error}"));
        Ok(Self {
            // Without Unicode classes these compile in a tenth of the time, which every run pays.
            built_in: regex::bytes::RegexSetBuilder::new(PATTERNS)
                .unicode(false)
                .dot_matches_new_line(true)
                .build()
                .map_err(failed)?,
            own: RegexSetBuilder::new(patterns).case_insensitive(true).build().map_err(failed)?,
        })
    }

    /// Whether a sentence of a report is boilerplate.
    pub fn is_in_report(&self, sentence: &str) -> bool {
        predalign_nn::stop_point();
        let is_short = sentence.split_whitespace().nth(MOST_WORDS).is_none();
        is_short && self.built_in.is_match(sentence.to_ascii_lowercase().as_bytes()) || self.matches(sentence)
    }

    /// Whether one of the user's own patterns matches a sentence.
    pub fn matches(&self, sentence: &str) -> bool {
        self.own.is_match(sentence)
    }

    /// Whether each sentence is boilerplate. Only a report has any but what the user's own patterns match.
    pub fn mark(&self, analysis: &Analysis, job: ComparedAs) -> Vec<bool> {
        let mut seen = FxHashSet::default();
        let is_boilerplate = |(at, words): (usize, &std::ops::Range<usize>)| {
            let sentence = analysis.extent(words).of(&analysis.text);
            let block = analysis.blocks.get(analysis.block_of(at));
            let is_aside = block.is_some_and(|block| matches!(block.kind, BlockKind::Margin | BlockKind::Metadata));
            let is_repeat =
                words.len() >= SHORTEST_REPEAT && !seen.insert((sentence, block.and_then(|block| block.under)));
            match job {
                ComparedAs::Reports => is_aside || is_repeat || self.is_in_report(sentence),
                _ => self.matches(sentence),
            }
        };
        let marked = Vec::from_iter(analysis.sentences.iter().enumerate().map(is_boilerplate));
        // Boilerplate stands around a story. A text that has nothing else is the story.
        if job == ComparedAs::Reports && !marked.contains(&false) {
            self.mark(analysis, ComparedAs::Claims)
        } else {
            marked
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pleas_credits_and_links_are_boilerplate() {
        let patterns = Boilerplate::new(&["^brought to you by".into()]).unwrap();
        for sentence in [
            "Sign up for the Harbour Post newsletter.",
            "READ MORE: Ferry fares rise",
            "(AP Photo/Lee Roy)",
            "© 2021 Harbour Post",
            "Brought to you by Brill",
        ] {
            assert!(patterns.is_in_report(sentence), "{sentence}");
        }
    }

    #[test]
    fn a_long_sentence_is_not_whatever_words_it_has() {
        let transcript = "so then you click here ".to_owned() + &"and the boats go out with the tide ".repeat(6);
        assert!(!Boilerplate::new(&[]).unwrap().is_in_report(&transcript));
    }

    #[test]
    fn news_about_such_things_is_not() {
        let patterns = Boilerplate::new(&[]).unwrap();
        for sentence in [
            "Thousands signed up for the vaccine.",
            "The paper closed its newsletter.",
            "Children read more books in May.",
            "The photo showed the wreck.",
        ] {
            assert!(!patterns.is_in_report(sentence), "{sentence}");
        }
    }
}
