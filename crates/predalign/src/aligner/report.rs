//! From what the stages found, in indexes of words, to records with text and offsets.

use super::{Job, Options};
use crate::alignment::arguments::{Gap, Paired, pair_arguments};
use crate::alignment::learned::SURE;
use crate::alignment::measures::Measured;
use crate::alignment::{Alignment, Edge, Resources};
use crate::analysis::Frame;
use crate::differences::{self, Telling, Told};
use crate::discourse::Text;
use crate::fragments::Cut;
use crate::lexicon::Lexicon;
use crate::records::{
    Argument, Certainty, Comparison, Conflict, Document, Event, Explanation, Fragment, Fragments, Implicit, Link, Pair,
    Parse, Phrase, Predicate, RECORD_VERSION, RolePair, Sentence, Side, Span, Which, rounded,
};
use crate::{FragmentMethod, Method};

fn noun_phrase(text: &Text, head: usize) -> Phrase {
    Phrase::of(text, &text.short_phrase(head), head)
}

fn predicate(text: &Text, frame: &Frame, telling: &Telling, lexicon: &Lexicon) -> Predicate {
    let (word, roleset) =
        (&text.words[frame.word], frame.sense.as_ref().and_then(|sense| lexicon.rolesets.find(sense)));
    let argument = |argument: &crate::analysis::Argument| {
        let Phrase { start, end, text: spelled, head } = Phrase::of(text, &argument.words, argument.head);
        let referent = text.entities.fuller(argument.head).map(|fuller| noun_phrase(text, fuller));
        Argument {
            role: argument.role.to_string(),
            description: lexicon.rolesets.describe(roleset, &argument.role).into(),
            start,
            end,
            text: spelled,
            head,
            referent,
            inherited: argument.is_inherited,
        }
    };
    let Span { start, end, text: spelled } = Span::of_word(text, frame.word);
    Predicate {
        start,
        end,
        text: spelled,
        lemma: word.lemma.to_string(),
        pos: word.pos.name().into(),
        roleset: frame.roleset().map(Into::into),
        sentence: word.sentence,
        negated: telling.negation.is_some(),
        modality: telling.modality(),
        attribution: telling.speaker.map(|speaker| noun_phrase(text, text.entities.fuller(speaker).unwrap_or(speaker))),
        arguments: frame.arguments.iter().map(argument).collect(),
    }
}

pub(super) fn parse(document: &Document, text: &Text, lexicon: &Lexicon) -> Parse {
    let tellings = differences::tellings(text, text.frames.iter().map(|frame| frame.word));
    let predicates =
        text.frames.iter().zip(&tellings).map(|(frame, telling)| predicate(text, frame, telling, lexicon)).collect();
    Parse {
        version: RECORD_VERSION,
        id: document.id.clone(),
        text: text.text.clone(),
        sentences: text.to_parse(),
        predicates,
    }
}

fn side(document: &Document, Told { text, tellings, .. }: Told<'_>, lexicon: &Lexicon) -> Side {
    let sentence = |(words, &boilerplate)| {
        let chars = text.extent(words).chars;
        Sentence { start: chars.start.0, end: chars.end.0, boilerplate }
    };
    Side {
        id: document.id.clone(),
        title: document.title.clone(),
        date: document.date.clone(),
        source: document.source.clone(),
        text: text.text.clone(),
        sentences: text.sentences.iter().zip(&text.boilerplate).map(sentence).collect(),
        predicates: text
            .predicates()
            .zip(tellings)
            .map(|(frame, telling)| predicate(text, frame, telling, lexicon))
            .collect(),
    }
}

fn links(job: &Job<'_>, edges: &[Edge], options: &Options, resources: &Resources) -> Vec<Link> {
    let texts = job.texts();
    let measured = options.explain.then(|| texts.map(|text| Measured::new(text, resources)));
    let link = |(edge, paired): (&Edge, Paired)| {
        let implicit = |gap: &Gap| Implicit {
            side: Which::ALL[gap.side],
            argument: gap.argument,
            role: gap.role.into(),
            description: resources
                .lexicon
                .rolesets
                .describe(texts[gap.side].roleset([edge.a, edge.b][gap.side]), gap.role)
                .into(),
            core: !gap.role.starts_with("ARGM"),
            antecedent: gap.antecedent.map(|(head, _)| noun_phrase(texts[gap.side], head)),
            score: gap.antecedent.map(|(_, score)| rounded(score)),
        };
        let explain = |[a, b]: &[Measured; 2]| {
            let (raw, parameters) = (a.between(edge.a, b, edge.b), &options.parameters);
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
            certainty: (options.method == Method::Learned)
                .then(|| if rounded(edge.score) >= rounded(SURE) { Certainty::Sure } else { Certainty::Possible }),
            roles: paired
                .roles
                .iter()
                .map(|pair| RolePair { a: pair.a, b: pair.b, score: rounded(pair.score) })
                .collect(),
            implicit: paired.gaps.iter().map(implicit).collect(),
            explanation: measured.as_ref().map(explain),
        }
    };
    edges.iter().zip(pair_arguments(texts, edges, resources, job.workers)).map(link).collect()
}

pub(super) fn comparison(job: &Job<'_>, alignment: &Alignment, options: &Options, resources: &Resources) -> Comparison {
    let (pair, texts) = (job.pair, job.texts());
    let documents = [&pair.a, &pair.b];
    let tellings = texts.map(|text| differences::tellings(text, text.predicates().map(|frame| frame.word)));
    let told =
        [0, 1].map(|side| Told { text: texts[side], tellings: &tellings[side], date: documents[side].date.as_deref() });
    let clashes = differences::conflicts(told, &alignment.near, &resources.lexicon, job.workers);
    let conflict = |clash: &differences::Clash| Conflict {
        a: clash.a,
        b: clash.b,
        kind: clash.kind,
        a_span: Span::of(texts[0], &clash.words[0]),
        b_span: Span::of(texts[1], &clash.words[1]),
    };
    let is_news = |event: &&[Vec<usize>; 2]| {
        (0..2).any(|side| event[side].iter().any(|&at| !texts[side].is_boilerplate(texts[side].predicate(at).word)))
    };
    Comparison {
        version: RECORD_VERSION,
        id: pair.id.clone(),
        method: options.method,
        a: side(&pair.a, told[0], &resources.lexicon),
        b: side(&pair.b, told[1], &resources.lexicon),
        links: links(job, &alignment.links, options, resources),
        events: alignment.events.iter().filter(is_news).map(|[a, b]| Event { a: a.clone(), b: b.clone() }).collect(),
        conflicts: clashes.iter().map(conflict).collect(),
        summary: differences::summary(texts, alignment, &clashes, job.workers),
        fields: pair.fields.clone(),
    }
}

pub(super) fn fragments(
    pair: &Pair,
    [a, b]: [&Text; 2],
    method: FragmentMethod,
    cuts: Vec<Cut>,
    steps: Vec<String>,
) -> Fragments {
    let fragment = |cut: Cut| Fragment {
        a: Span::of(a, &cut.words[0]),
        b: Span::of(b, &cut.words[1]),
        relation: cut.relation,
        score: rounded(cut.score),
        reworded: cut.is_reworded([a, b]),
        pattern: cut.pattern,
    };
    let (a_text, b_text) = (a.text.clone(), b.text.clone());
    Fragments {
        version: RECORD_VERSION,
        id: pair.id.clone(),
        method,
        a_text,
        b_text,
        fragments: cuts.into_iter().map(fragment).collect(),
        steps,
        fields: pair.fields.clone(),
    }
}
