//! The rows for the models of phrases and of implicit arguments.

use super::{Place, Row, reader};
use crate::aligner::Aligner;
use crate::alignment::roles::Cast;
use crate::alignment::{Edge, implicit, omissions, stating};
use crate::annotation::Text;
use crate::error::Result;
use crate::fragments::{Runs, aligned, relations};
use crate::reader::Scratch;
use crate::records::{Both, Pair, Which};

/// The names of the features of a pair of phrases, of an implicit argument, and of that once it is stated.
pub fn mining_tasks() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    [
        ("phrases", relations::feature_names()),
        ("implicit", omissions::FEATURES.into()),
        ("stated", stating::FEATURES.into()),
    ]
    .into_iter()
}

/// One pair's rows for the models of phrases and of implicit arguments.
pub struct MiningRows {
    /// A phrase's place is its first code point and its end. The longer phrase comes first.
    pub phrases: Vec<Row>,
    /// The places are the antecedent's head with its predicate, and the stated argument's head with its own.
    pub implicit: Vec<Row>,
}

fn gap_places(texts: Both<&Text>, link: &Edge, gap: &implicit::Gap) -> Option<[Place; 2]> {
    let frames = Both::each(|side| texts[side].predicate(link[side]));
    let place = |side: Which, word: usize| Place {
        side,
        offset: texts[side].offset(word),
        context: texts[side].offset(frames[side].word),
    };
    let stated = place(gap.side.other(), frames[gap.side.other()].arguments[gap.argument].head);
    Some([place(gap.side, gap.antecedent?.head), stated])
}

/// With `are_phrases`, each text is taken as one phrase. Else the rows are of the candidates that `aligned` finds.
pub fn mining_rows(aligner: &Aligner, pairs: &[Pair], are_phrases: bool) -> Result<Vec<MiningRows>> {
    aligner.for_each(pairs, |job| {
        let (texts, resources, links) = (job.texts(), aligner.resources(), aligner.alignment(job).links);
        let described = if are_phrases {
            Vec::from_iter(aligned::whole_row(texts, &links, resources))
        } else {
            aligned::candidate_rows(texts, &links, aligner.phrase_model(), resources)
        };
        let phrases = |(runs, relations::Row { first, features, .. }): (Runs, _)| {
            let place = |side: Which| {
                let chars = texts[side].extent(&runs[side]).chars;
                Place { side, offset: chars.start.0, context: chars.end.0 }
            };
            Row { places: [first, first.other()].map(place), features }
        };
        let links = Vec::from_iter(links.iter().map(|link| link.edge));
        let cast = Cast::new(texts, &links, resources, job.workers);
        let implicit = |implicit::Draft { link, gap, features, .. }| {
            Some(Row { places: gap_places(texts, &links[link], &gap)?, features })
        };
        let drafts = implicit::drafts(&cast, &links, &cast.role_pairs(&links), resources, job.workers);
        MiningRows {
            phrases: described.into_iter().map(phrases).collect(),
            implicit: drafts.into_iter().filter_map(implicit).collect(),
        }
    })
}

/// For each pair, the reader's rows for some implicit arguments. They are placed and chosen as in [`MiningRows`].
pub fn stated_rows(
    aligner: &Aligner,
    pairs: &[Pair],
    is_wanted: impl Fn(&Pair, &[Place; 2]) -> bool + Sync,
) -> Result<Vec<Vec<Row>>> {
    let reader = reader::reader(aligner)?;
    aligner.for_each(pairs, |job| {
        let (texts, mut found) = (job.texts(), Vec::new());
        for link in aligner.alignment(job).links {
            for gap in &link.gaps {
                let Some(places) = gap_places(texts, &link.edge, gap).filter(|it| is_wanted(job.pair, it)) else {
                    continue;
                };
                let Some(statement) = stating::Statement::new(texts, link.edge.ends(), gap) else { continue };
                let (output, mut features) = (statement.read(texts, reader, &mut Scratch::default()), Vec::new());
                stating::stated_features(gap.antecedent.map_or(0.0, |it| it.score), &statement, &output, &mut features);
                found.push(Row { places, features });
            }
        }
        found
    })
}
