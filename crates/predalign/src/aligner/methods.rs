//! Runs the methods that the options name. A new method is one line here.

use super::job::Job;
use super::loaded::Loaded;
use super::options::Options;
use crate::alignment::{Alignment, Edge, Link, Links, Resources, learned, nearest, sentence_pairs};
use crate::annotation::Predicates;
use crate::fragments::{Cut, aligned};
use crate::papers::regneri::{giza, parole, vp};
use crate::papers::roth_frank::{greedy, lemma, measures, mincut, word_align};
use crate::reader::Reader;
use crate::records::{Both, FragmentMethod, Method};

/// The predicates that a method aligns.
pub(super) fn predicates(method: Method) -> Predicates {
    if matches!(method, Method::Nearest | Method::Learned) { Predicates::All } else { Predicates::Papers }
}

/// Whether a chosen method reads a statistical word alignment.
pub(super) fn need_word_links(options: &Options) -> bool {
    options.method == Method::WordAlign || matches!(options.fragment_method, FragmentMethod::Giza | FragmentMethod::Vp)
}

/// The trees' scores for `learned`, and those that its links go by. The judge was fitted to the first.
pub(super) struct Scores {
    pub near: Vec<Edge>,
    pub revised: Vec<Edge>,
}

/// `scores` are worked out here if they are needed and not given.
pub(super) fn align(job: &Job<'_>, scores: Option<Scores>, options: &Options, resources: &Resources) -> Alignment {
    let (texts @ Both { a, b }, parameters) = (job.texts(), &options.parameters);
    let weighted = || measures::edges(a, b, parameters, options.threshold.unwrap_or(parameters.threshold), resources);
    let from_edges = |edges| Links::from_edges(edges, texts.map(|text| text.predicate_count()), options.min_score);
    let mut links = match options.method {
        Method::Lemma => from_edges(lemma::links(a, b)),
        Method::Greedy => from_edges(greedy::links(weighted())),
        Method::WordAlign => from_edges(word_align::links(a, b, &job.word_links)),
        Method::Mincut => from_edges(mincut::links(weighted())),
        Method::Nearest => from_edges(nearest::links(a, b, options.threshold, &resources.lexicon)),
        Method::Learned => {
            let (texts, least) = (job.prepared(), options.min_score.or(options.threshold));
            let links = |scores| learned::links(texts, scores, least, resources, job.workers);
            match scores {
                Some(Scores { near, revised }) => Links { near, ..links(revised) },
                None => links(learned::scores(texts, resources, job.workers)),
            }
        }
    };
    if options.one_to_one {
        // A light verb's link only repeats that of its noun.
        links.links.retain(|link| a.noun_of(link.a).is_none() && b.noun_of(link.b).is_none());
        links.keep_one_an_event((options.method == Method::Learned).then_some(learned::SURELY_ONE));
    }
    Alignment::new(texts, links, resources, job.workers)
}

/// A pair's fragments.
#[derive(Default)]
pub(super) struct Extracted {
    pub cuts: Vec<Cut>,
    /// What each step of `parole` did, if that was asked for.
    pub steps: Vec<String>,
}

/// Only the method `aligned` reads `links`, and asks the reader.
pub(super) fn extract(
    job: &Job<'_>,
    links: &[Link],
    reader: Option<&Reader>,
    options: &Options,
    loaded: &Loaded,
) -> Extracted {
    let Loaded { resources, phrases, .. } = loaded;
    let (texts, method, Extracted { mut cuts, mut steps }) =
        (job.texts(), options.fragment_method, Extracted::default());
    let settings = aligned::Settings { keep_identical: options.keep_identical, patterns: options.patterns, reader };
    let sentences = match method {
        FragmentMethod::Aligned => aligned::sentences(texts, links),
        _ => sentence_pairs::find(texts.a, texts.b),
    };
    for runs in sentences {
        let word_links: Vec<_> =
            job.word_links.iter().filter(|(a, b)| runs.a.contains(a) && runs.b.contains(b)).copied().collect();
        let steps = options.explain.then_some(&mut steps);
        cuts.extend(match method {
            FragmentMethod::Giza => giza::cuts(texts, &word_links),
            FragmentMethod::Vp => vp::cuts(texts, &runs, &word_links),
            FragmentMethod::Parole => parole::cuts(texts, &runs, None, steps),
            FragmentMethod::ParoleWn => parole::cuts(texts, &runs, Some(&resources.lexicon), steps),
            FragmentMethod::Aligned => aligned::cuts(texts, &runs, links, settings, phrases, resources),
        });
    }
    cuts.retain(|cut| options.min_fragment_score.is_none_or(|least| cut.score >= least));
    cuts.sort_by_key(|cut| cut.words.as_ref().map(|run| (run.start, run.end)));
    cuts.dedup_by(|x, y| x.words == y.words);
    Extracted { cuts, steps }
}
