//! From what the stages found, in indexes of words, to records with text and offsets.

use super::job::Job;
use super::methods::Extracted;
use super::options::Options;
use crate::alignment::implicit::Gap;
use crate::alignment::{self, Alignment, Resources, SURE};
use crate::analysis::{self, Frame};
use crate::annotation::{Naming, Telling, Text};
use crate::blocks::places;
use crate::fragments::{Cut, is_respelled};
use crate::lexicon::Lexicon;
use crate::papers::roth_frank::measures::Measured;
use crate::realisations::{self, Discourse, OmissionModel};
use crate::records::{
    Argument, Both, Certainty, ComparedAs, Comparison, Conflict, Difference, Document, Event, Explanation, Fragment,
    FragmentMethod, Fragments, Implicit, Link, Method, Parse, Phrase, Predicate, RECORD_VERSION, RolePair, Sentence,
    Side, Skipped, Span, Summary, VerdictCounts, Which, rounded,
};
use crate::verdicts::{self, Candidate, Finding};

/// What the verdicts give to a record.
pub(super) struct Judged {
    /// None for a side that is not judged.
    pub findings: Both<Option<Vec<Option<Finding>>>>,
    pub conflicts: Vec<verdicts::Conflict>,
    pub summary: Summary,
}

fn named(text: &Text, naming: &Naming) -> Phrase {
    text.headed(&naming.words, naming.head)
}

fn entities(text: &Text) -> Vec<Vec<Phrase>> {
    let phrases = |chain: Vec<&Naming>| chain.into_iter().map(|naming| named(text, naming)).collect();
    text.entities.chains().into_iter().map(phrases).collect()
}

fn predicate(text: &Text, frame: &Frame, telling: &Telling, lexicon: &Lexicon) -> Predicate {
    predalign_nn::stop_point();
    let (word, roleset) =
        (&text.words[frame.word], frame.sense.as_ref().and_then(|sense| lexicon.rolesets.find(sense)));
    let argument = |argument: &analysis::Argument| {
        let Phrase { start, end, text: spelled, head } = text.headed(&argument.words, argument.head);
        let referent = text.entities.referent(argument.head, &argument.words).map(|naming| named(text, naming));
        Argument {
            role: argument.role.to_string(),
            description: lexicon.rolesets.describe(roleset, &argument.role).into(),
            start,
            end,
            text: spelled,
            head,
            referent,
            inherited: argument.is_inherited,
            omissible: None,
        }
    };
    let speaker = |head: usize| {
        text.entities.fuller_naming(head).map_or_else(|| text.noun_phrase(head), |naming| named(text, naming))
    };
    let Span { start, end, text: spelled } = text.span(&(frame.word..frame.word + 1));
    Predicate {
        start,
        end,
        text: spelled,
        phrase: text.expression(frame.word).map(|expression| text.span(&expression.words)),
        lemma: word.lemma.to_string(),
        pos: word.pos.name().into(),
        roleset: frame.roleset().map(Into::into),
        sentence: word.sentence,
        negated: telling.negation.is_some(),
        modality: telling.modality(),
        attribution: telling.speaker.map(speaker),
        arguments: frame.arguments.iter().map(argument).collect(),
    }
}

fn predicates(text: &Text, lexicon: &Lexicon) -> Vec<Predicate> {
    text.predicates().zip(&text.tellings).map(|(frame, telling)| predicate(text, frame, telling, lexicon)).collect()
}

pub(super) fn parse(document: &Document, text: &Text, lexicon: &Lexicon, model: &OmissionModel) -> Parse {
    let (mut predicates, mut discourse) = (predicates(text, lexicon), Discourse::new(text));
    for (predicate, frame) in predicates.iter_mut().zip(text.predicates()) {
        for (argument, own) in predicate.arguments.iter_mut().zip(&frame.arguments) {
            argument.omissible = Some(rounded(model.omissible(&discourse.of_stated(frame.word, &own.role, own.head))));
        }
    }
    Parse {
        version: RECORD_VERSION,
        id: document.id.clone(),
        text: text.text.clone(),
        blocks: text.blocks.clone(),
        unread: document.unread.clone(),
        sentences: text.to_parse(),
        predicates,
        entities: entities(text),
    }
}

fn sentences(texts: Both<&Text>, side: Which, findings: Option<&[Option<Finding>]>) -> Vec<Sentence> {
    let (here, there) = (texts[side], texts[side.other()]);
    let difference =
        |it: &Candidate| Difference { kind: it.kind, here: here.span(&it.here), there: there.span(&it.there) };
    let places = places(&here.text, &here.blocks);
    let sentence = |(at, words)| {
        let chars = here.extent(words).chars;
        let place = places[here.block_of(at)].clone();
        let unjudged = Sentence { place, ..Sentence::unjudged(chars.start.0, chars.end.0, here.boilerplate[at]) };
        let skipped = |why| Sentence { skipped: Some(why), ..unjudged.clone() };
        let finding: &Finding = match findings.map(|findings| &findings[at]) {
            None => return skipped(Skipped::Source),
            Some(None) if unjudged.boilerplate => return skipped(Skipped::Boilerplate),
            Some(None) => return skipped(Skipped::NoClaim),
            Some(Some(finding)) => finding,
        };
        Sentence {
            verdict: Some(finding.verdict),
            support: Some(f64::from(finding.support).into()),
            evidence: finding.evidence.clone(),
            lacking: finding.lacking.iter().map(|words| here.span(words)).collect(),
            differences: finding.differences.iter().map(difference).collect(),
            weight: Some(f64::from(finding.weight).into()),
            ..unjudged
        }
    };
    here.sentences.iter().enumerate().map(sentence).collect()
}

fn side(document: &Document, text: &Text, sentences: Vec<Sentence>, lexicon: &Lexicon) -> Side {
    Side {
        id: document.id.clone(),
        title: document.title.clone(),
        date: document.date.clone(),
        source: document.source.clone(),
        text: text.text.clone(),
        parts: document.parts.clone(),
        blocks: text.blocks.clone(),
        unread: document.unread.clone(),
        sentences,
        predicates: predicates(text, lexicon),
        entities: entities(text),
    }
}

fn links(texts: Both<&Text>, alignment: &Alignment, options: &Options, resources: &Resources) -> Vec<Link> {
    let measured = options.explain.then(|| texts.map(|text| Measured::new(text, resources)));
    let mut discourses = options.realisations.then(|| texts.map(Discourse::new));
    let link = |link @ alignment::Link { edge, roles, gaps }: &alignment::Link| {
        let is_sure = rounded(edge.score) >= rounded(SURE);
        // The other methods do not say how sure they are, so all their links count.
        let discourses = discourses.as_mut().filter(|_| is_sure || options.method != Method::Learned);
        let implicit = |gap: &Gap| Implicit {
            side: gap.side,
            argument: gap.argument,
            role: gap.role.into(),
            description: resources.lexicon.rolesets.describe(texts[gap.side].roleset(edge[gap.side]), gap.role).into(),
            core: !gap.role.starts_with("ARGM"),
            antecedent: gap.antecedent.map(|antecedent| texts[gap.side].noun_phrase(antecedent.head)),
            score: gap.antecedent.map(|antecedent| rounded(antecedent.score)),
            in_clause: gap.antecedent.is_some_and(|antecedent| antecedent.is_in_clause),
        };
        let explain = |measured: &Both<Measured>| {
            let (raw, parameters) = (measured.a.between(edge.a, &measured.b, edge.b), &options.parameters);
            Explanation {
                raw: raw.into(),
                normalised: parameters.normalised(raw).into(),
                weights: parameters.shares().into(),
            }
        };
        Link {
            a: edge.a,
            b: edge.b,
            score: rounded(edge.score),
            certainty: (options.method == Method::Learned).then_some(if is_sure {
                Certainty::Sure
            } else {
                Certainty::Possible
            }),
            roles: roles.iter().map(|pair| RolePair { a: pair.a, b: pair.b, score: rounded(pair.score) }).collect(),
            implicit: gaps.iter().map(implicit).collect(),
            realisations: discourses.map(|discourses| realisations::of_link(discourses, link)).unwrap_or_default(),
            explanation: measured.as_ref().map(explain),
        }
    };
    alignment.links.iter().map(link).collect()
}

pub(super) fn comparison(
    job: &Job<'_>,
    alignment: &Alignment,
    Judged { findings, conflicts, mut summary }: Judged,
    options: &Options,
    resources: &Resources,
) -> Comparison {
    let texts = job.texts();
    let conflict = |found: &verdicts::Conflict| Conflict {
        a: found.predicates.a,
        b: found.predicates.b,
        kind: found.kind,
        a_span: texts.a.span(&found.words.a),
        b_span: texts.b.span(&found.words.b),
    };
    let sentences = Both::each(|side| sentences(texts, side, findings[side].as_deref()));
    summary.verdicts = Both::each(|side| findings[side].as_ref().map(|_| VerdictCounts::of(&sentences[side])));
    let compared_as = if findings.a.is_none() { ComparedAs::Claims } else { ComparedAs::Reports };
    let conflicts = conflicts.iter().map(conflict).collect();
    Comparison { compared_as, conflicts, summary, ..unjudged(job, alignment, sentences, options, resources) }
}

/// A record with its texts and their alignment, but as yet no conflicts and no summary.
pub(super) fn unjudged(
    job: &Job<'_>,
    alignment: &Alignment,
    sentences: Both<Vec<Sentence>>,
    options: &Options,
    resources: &Resources,
) -> Comparison {
    let (pair, texts) = (job.pair, job.texts());
    let events = alignment.told_events(texts).map(|event| Event { a: event.a.clone(), b: event.b.clone() });
    Comparison {
        version: RECORD_VERSION,
        id: pair.id.clone(),
        compared_as: ComparedAs::Reports,
        method: options.method,
        a: side(&pair.a, texts.a, sentences.a, &resources.lexicon),
        b: side(&pair.b, texts.b, sentences.b, &resources.lexicon),
        links: links(texts, alignment, options, resources),
        events: events.collect(),
        conflicts: Vec::new(),
        figures: Vec::new(),
        summary: Summary::default(),
        fields: pair.fields.clone(),
    }
}

pub(super) fn fragments(job: &Job<'_>, method: FragmentMethod, Extracted { cuts, steps }: Extracted) -> Fragments {
    let texts = job.texts();
    let fragment = |cut: Cut| Fragment {
        a: texts.a.span(&cut.words.a),
        b: texts.b.span(&cut.words.b),
        relation: cut.relation,
        score: rounded(cut.score),
        reworded: cut.is_reworded(texts),
        respelled: cut.is_reworded(texts) && is_respelled(texts, &cut.words),
        pattern: cut.pattern,
    };
    Fragments {
        version: RECORD_VERSION,
        id: job.pair.id.clone(),
        method,
        a_text: texts.a.text.clone(),
        b_text: texts.b.text.clone(),
        fragments: cuts.into_iter().map(fragment).collect(),
        steps,
        fields: job.pair.fields.clone(),
    }
}
