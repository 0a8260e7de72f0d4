//! The heads on top of the encoder. `training/recipe/network.py` defines the same ones.

use std::ops::Range;

use compact_str::CompactString;
use predalign_nn::kernels::{argmax, dot, vectorised};
use predalign_nn::{Array, Linear, LinearScratch, Lists, Norm, Store, Strings, VectorTable};
use serde::Deserialize;

use super::encoder::Encoded;
use super::frame::{Argument, Frame};
use super::lemmas::Rules;
use super::window::{ParsedWindow, Window};
use super::word::{Kind, Pos, Word, key};
use super::{event_words, tree};
use crate::error::Result;
use crate::lexicon::Lexicon;
use crate::text::clean;

const CORE_ROLES: usize = 6;
const KINSHIPS: usize = 8;
const KINDS: [Kind; 4] = [Kind::Human, Kind::Place, Kind::Time, Kind::Thing];

#[derive(Deserialize)]
pub(super) struct Settings {
    pub word_pieces: usize,
    reach: usize,
    particle_reach: usize,
    parts: [(String, usize); 10],
    upos: Vec<String>,
    xpos: Vec<String>,
    rules: Vec<String>,
    relations: Vec<String>,
    roles: Vec<String>,
}

/// The columns of the one projection that feeds all heads.
#[derive(Clone, Copy)]
enum Part {
    Tag,
    ArcDependent,
    ArcHead,
    RelationDependent,
    RelationHead,
    Roleset,
    RolePredicate,
    RoleArgument,
    RoleGate,
    RoleValue,
}

pub(super) struct Heads {
    settings: Settings,
    columns: [Range<usize>; 10],
    pos: Vec<Pos>,
    rules: Rules,
    norm: Norm,
    project: Linear,
    tags: Linear,
    arc: Linear,
    arc_distance: Array<f32>,
    relation_distance: Array<f32>,
    relation: Linear,
    lemmas: Strings,
    particles: Strings,
    candidates: Lists<u32>,
    candidate_particles: Lists<u32>,
    rolesets: Strings,
    roleset_vectors: VectorTable,
    roleset_bias: Array<f32>,
    signatures: Array<u8>,
    role_signature: Array<f32>,
    role_distance: Array<f32>,
    role_kinship: Array<f32>,
    role: Linear,
    meaning: Linear,
}

#[derive(Default)]
pub(super) struct HeadScratch {
    pub linear: LinearScratch,
    parts: Vec<f32>,
    tags: Vec<f32>,
    arcs: Vec<f32>,
    meanings: Vec<f32>,
    hidden: Vec<f32>,
    scores: Vec<f32>,
}

/// One window's rows of the projection. Row 0 is the root.
#[derive(Clone, Copy)]
struct FeatureRows<'a> {
    values: &'a [f32],
    columns: &'a [Range<usize>; 10],
}

impl<'a> FeatureRows<'a> {
    #[inline(always)]
    fn get(self, row: usize, part: Part) -> &'a [f32] {
        &self.values[row * self.columns[9].end..][self.columns[part as usize].clone()]
    }
}

/// How a word stands to a predicate in the tree; earlier rules win.
fn kinship(heads: &[usize], predicate: usize, word: usize) -> usize {
    let (parent, head) = (heads[predicate], heads[word]);
    let rules = [
        word == predicate,
        head == predicate,
        word == parent,
        head == parent,
        heads[head] == predicate,
        word == heads[parent],
        head == heads[parent],
    ];
    rules.iter().position(|&holds| holds).unwrap_or(rules.len())
}

impl Heads {
    pub fn load(store: &Store, settings: Settings, width: usize) -> Result<Self> {
        let mut end = 0;
        let columns = settings.parts.each_ref().map(|(_, width)| {
            end += width;
            end - width..end
        });
        let size = |part: Part| settings.parts[part as usize].1;
        let (role, distances, rolesets) =
            (size(Part::RolePredicate), 2 * settings.reach + 5, store.strings("rolesets")?);
        let heads = Self {
            pos: settings.upos.iter().map(|name| Pos::named(name).unwrap_or(Pos::X)).collect(),
            rules: Rules::new(&settings.rules),
            norm: Norm::load(store, "word_norm", width)?,
            project: Linear::load(store, "project", width)?,
            tags: Linear::load(store, "tags", size(Part::Tag))?,
            arc: Linear::load(store, "arc", size(Part::ArcDependent))?,
            arc_distance: store.sized("arc_distance", distances)?,
            relation_distance: store.sized("relation_distance", distances * size(Part::RelationHead))?,
            relation: Linear::load(store, "relation", size(Part::RelationHead))?,
            lemmas: store.strings("lemmas")?,
            particles: store.strings("particles")?,
            candidates: store.lists("candidates")?,
            candidate_particles: store.lists("candidate_particles")?,
            roleset_vectors: VectorTable::load(store, "roleset_vectors")?,
            roleset_bias: store.sized("roleset_bias", rolesets.len())?,
            signatures: store.sized("signatures", (rolesets.len() + 1) * CORE_ROLES)?,
            role_signature: store.array("role_signature")?,
            role_distance: store.sized("role_distance", distances * role)?,
            role_kinship: store.sized("role_kinship", KINSHIPS * role)?,
            role: Linear::load(store, "role", role)?,
            meaning: Linear::load(store, "meaning", width)?,
            rolesets,
            columns,
            settings,
        };
        let (settings, size) = (&heads.settings, |part: Part| heads.columns[part as usize].len());
        let tags = settings.upos.len() + settings.xpos.len() + settings.rules.len() + KINDS.len() + 2;
        let found = [
            heads.project.outputs,
            heads.tags.outputs,
            heads.arc.outputs,
            heads.relation.outputs,
            heads.role.outputs,
            heads.roleset_vectors.len(),
        ];
        let wanted =
            [end, tags, size(Part::ArcHead), settings.relations.len(), settings.roles.len(), heads.rolesets.len()];
        let alike = [Part::RoleArgument, Part::RoleGate, Part::RoleValue].map(size) == [role; 3]
            && size(Part::RelationDependent) == size(Part::RelationHead);
        store.require(
            found == wanted && alike && !settings.upos.is_empty() && !settings.xpos.is_empty(),
            "has heads that do not fit its labels",
        )?;
        Ok(heads)
    }

    /// Near words count by their exact distance, and far ones in two coarse steps.
    #[inline(always)]
    fn distance(&self, from: usize, to: usize) -> usize {
        let (reach, size) = (self.settings.reach, from.abs_diff(to));
        let step = size.min(reach) + usize::from(size > reach + 4) + usize::from(size > 2 * reach + 4);
        if to > from { reach + 2 + step } else { reach + 2 - step }
    }

    pub fn read(
        &self,
        windows: &[Window<'_>],
        encoded: &mut Encoded,
        lexicon: &Lexicon,
        scratch: &mut HeadScratch,
    ) -> Vec<ParsedWindow> {
        let HeadScratch { linear, parts, tags, arcs, meanings, hidden, scores } = scratch;
        self.norm.apply(&mut encoded.mixed);
        let parts = self.project.apply(&encoded.mixed, parts, linear);
        let rectified = self.columns[Part::ArcHead as usize].end;
        vectorised(
            #[inline(always)]
            || {
                parts
                    .chunks_mut(self.project.outputs)
                    .for_each(|row| row[..rectified].iter_mut().for_each(|x| *x = x.max(0.0)))
            },
        );
        let mut through = |part: Part, layer: &Linear, out| {
            hidden.clear();
            parts
                .chunks(self.project.outputs)
                .for_each(|row| hidden.extend_from_slice(&row[self.columns[part as usize].clone()]));
            &*layer.apply(hidden, out, linear)
        };
        let (tags, arcs) = (through(Part::Tag, &self.tags, tags), through(Part::ArcDependent, &self.arc, arcs));
        let meanings = self.meaning.apply(&encoded.top, meanings, linear);
        let mut root = 0;
        let read = |window: &Window<'_>| {
            let size = window.extents.len() + 1;
            let rows = FeatureRows { values: &parts[root * self.project.outputs..], columns: &self.columns };
            let heads = self.attach(rows, &arcs[root * self.arc.outputs..], size, scores);
            self.relation_inputs(rows, &heads, hidden);
            let relations = self.relation.apply(hidden, scores, linear).chunks(self.relation.outputs);
            let mut reading = ParsedWindow::default();
            let mut predicates = Vec::new();
            for (at, (tags, relations)) in
                tags[(root + 1) * self.tags.outputs..].chunks(self.tags.outputs).zip(relations).enumerate()
            {
                let word = self.word(window, at, heads[at + 1], tags, relations, lexicon);
                let in_propbank = tags[tags.len() - 2] > 0.0;
                if (in_propbank || event_words::is_event(&word))
                    && word.base_relation() != "aux"
                    && word.pos != Pos::Punct
                {
                    predicates.push((at + 1, self.roleset(window, at, &word, rows), in_propbank));
                }
                reading.words.push(word);
                reading.meanings.push(&meanings[(root + 1 + at) * self.meaning.outputs..][..self.meaning.outputs]);
            }
            for (row, roleset, in_propbank) in predicates {
                self.role_inputs(rows, &heads, row, roleset, hidden);
                let arguments = self.arguments(self.role.apply(hidden, scores, linear), row - 1, window.first);
                let sense = roleset.map(|roleset| self.rolesets.get(roleset).into());
                reading.frames.push(Frame { word: window.first + row - 1, sense, in_propbank, arguments });
            }
            root += size;
            reading
        };
        windows.iter().map(read).collect()
    }

    /// Each row's head.
    fn attach(&self, rows: FeatureRows<'_>, dependents: &[f32], size: usize, scores: &mut Vec<f32>) -> Vec<usize> {
        scores.clear();
        vectorised(
            #[inline(always)]
            || {
                for (row, dependent) in dependents.chunks(self.arc.outputs).take(size).enumerate() {
                    for head in 0..size {
                        let bias = if head == 0 { 0.0 } else { self.arc_distance[self.distance(row, head)] };
                        scores.push(dot(dependent, rows.get(head, Part::ArcHead)) / 4.0 + bias);
                    }
                }
            },
        );
        tree::best_tree(scores, size)
    }

    fn relation_inputs(&self, rows: FeatureRows<'_>, heads: &[usize], hidden: &mut Vec<f32>) {
        hidden.clear();
        for (row, &head) in heads.iter().enumerate().skip(1) {
            let distance = &self.relation_distance[self.distance(row, head) * self.relation.inputs..];
            let sums =
                rows.get(row, Part::RelationDependent).iter().zip(rows.get(head, Part::RelationHead)).zip(distance);
            hidden.extend(sums.map(|((dependent, head), distance)| (dependent + head + distance).max(0.0)));
        }
    }

    fn word(
        &self,
        window: &Window<'_>,
        at: usize,
        head: usize,
        tags: &[f32],
        relations: &[f32],
        lexicon: &Lexicon,
    ) -> Word {
        let settings = &self.settings;
        let (upos, rest) = tags.split_at(settings.upos.len());
        let (xpos, rest) = rest.split_at(settings.xpos.len());
        let (rules, rest) = rest.split_at(settings.rules.len());
        let form = &*clean(window.extents[at].of(window.text));
        // The encoder now and then gives a short sentence's full stop another part of speech.
        let is_stop = matches!(form, "." | "," | ";" | "!" | "?");
        let (pos, tag) = (if is_stop { Pos::Punct } else { self.pos[argmax(upos)] }, &settings.xpos[argmax(xpos)]);
        let lemma = self.rules.lemma(form, pos, tag, rules, lexicon);
        let fitting = settings.relations.iter().zip(relations).filter(|(name, _)| (*name == "root") == (head == 0));
        let word = Word {
            extent: window.extents[at].clone(),
            // Whether a name such as "Orion Labs" is a plural is a close call, which must not keep it from matching itself.
            lemma_key: key(lemma
                .strip_suffix('s')
                .filter(|stem| pos == Pos::Propn && stem.len() > 2)
                .unwrap_or(&lemma)),
            lemma,
            pos,
            tag: tag.into(),
            head: head.checked_sub(1).map(|head| window.first + head),
            relation: fitting.max_by(|a, b| a.1.total_cmp(b.1)).map_or("dep", |(name, _)| name).into(),
            kind: KINDS[argmax(&rest[..KINDS.len()])],
            eventive: 0.0,
            sentence: window.sentence,
            is_dateline: false,
        };
        Word { eventive: event_words::probability(rest[KINDS.len() + 1], &word, lexicon), ..word }
    }

    /// The best of the rolesets that the lemma can have. One with a particle needs that particle to follow.
    fn roleset(&self, window: &Window<'_>, at: usize, word: &Word, rows: FeatureRows<'_>) -> Option<usize> {
        let find = |word: &str| self.lemmas.find(&CompactString::from_str_to_lowercase(word));
        let lemma = find(&word.lemma).or_else(|| find(&clean(window.extents[at].of(window.text))))?;
        let following =
            window.extents[at + 1..].iter().take(self.settings.particle_reach).map(|extent| extent.of(window.text));
        let fits = |&(_, &particle): &(&u32, &u32)| {
            let particle = self.particles.get(particle as usize);
            particle.is_empty() || following.clone().any(|word| word.eq_ignore_ascii_case(particle))
        };
        let score = |roleset: usize| {
            let vector = self.roleset_vectors.get(roleset);
            let sum: f32 =
                vector.values.iter().zip(rows.get(at + 1, Part::Roleset)).map(|(&a, b)| f32::from(a) * b).sum();
            Some((sum * vector.scale + self.roleset_bias.get(roleset)?, roleset))
        };
        let candidates = self.candidates.get(lemma).iter().zip(self.candidate_particles.get(lemma)).filter(fits);
        candidates
            .filter_map(|(&roleset, _)| score(roleset as usize))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, roleset)| roleset)
    }

    fn role_inputs(
        &self,
        rows: FeatureRows<'_>,
        heads: &[usize],
        predicate: usize,
        roleset: Option<usize>,
        hidden: &mut Vec<f32>,
    ) {
        let width = self.role.inputs;
        let mut own = rows.get(predicate, Part::RolePredicate).to_vec();
        for &function in &self.signatures[roleset.unwrap_or(self.rolesets.len()) * CORE_ROLES..][..CORE_ROLES] {
            own.iter_mut()
                .zip(self.role_signature.iter().skip(usize::from(function) * width))
                .for_each(|(sum, value)| *sum += value);
        }
        hidden.resize((heads.len() - 1) * width, 0.0);
        vectorised(
            #[inline(always)]
            || {
                let (own, gate) = (&own[..width], &rows.get(predicate, Part::RoleGate)[..width]);
                for (row, hidden) in (1..).zip(hidden.chunks_exact_mut(width)) {
                    let (argument, value) =
                        (&rows.get(row, Part::RoleArgument)[..width], &rows.get(row, Part::RoleValue)[..width]);
                    let distance = &self.role_distance[self.distance(predicate, row) * width..][..width];
                    let kinship = &self.role_kinship[kinship(heads, predicate, row) * width..][..width];
                    for at in 0..width {
                        hidden[at] =
                            (own[at] + argument[at] + gate[at] * value[at] + distance[at] + kinship[at]).max(0.0);
                    }
                }
            },
        );
    }

    /// Each word's best role. A numbered role goes to one word only: the one that is surest of it.
    fn arguments(&self, scores: &[f32], predicate: usize, first: usize) -> Vec<Argument> {
        let mut found: Vec<(f32, Argument)> = Vec::new();
        for (at, scores) in scores.chunks(self.role.outputs).enumerate() {
            let role = 1 + argmax(&scores[1..]);
            if scores[role] > scores[0] && at != predicate {
                let argument = Argument::new(&self.settings.roles[role], first + at, first + at..first + at + 1);
                found.push((-scores.iter().map(|score| (score - scores[role]).exp()).sum::<f32>(), argument));
            }
        }
        let beaten = |(score, argument): &(f32, Argument)| {
            argument.is_core()
                && found
                    .iter()
                    .any(|(rival, other)| other.role == argument.role && (*rival, argument.head) > (*score, other.head))
        };
        found.iter().filter(|entry| !beaten(entry)).map(|(_, argument)| argument.clone()).collect()
    }
}
