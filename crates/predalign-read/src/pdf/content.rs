//! Unpacks the pages' content, and counts the work of drawing it before any is done, since the library cannot be stopped
//! once it has started on a page.

use std::rc::Rc;

use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::content::ops::TypedInstruction as Operator;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Object, ObjectIdentifier, Stream};
use hayro_interpret::hayro_syntax::page::{Page, Resources};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::expansion::{is_picture, size_of};

/// The work of starting on a page, a drawing or an annotation, however little is in it.
const SETTING_UP: usize = 100;
/// The lists of resources are looked through for each drawing, so many bytes in the time that one of content takes.
const LIST_BYTES: usize = 32;
/// How deep drawings may be inside drawings. One that draws itself ends here.
const DEEPEST: usize = 32;
/// The most points of one path, letters of one string or saved states. The library holds each of them whole, at up to a
/// thousand bytes apiece.
const MOST_AT_ONCE: usize = 400_000;

/// A page's drawing operators.
pub(super) struct Content {
    pub operators: Vec<u8>,
    /// Whether some cannot be followed. The library stops there in silence.
    pub is_damaged: bool,
}

#[derive(Clone, Copy)]
enum Resource {
    Drawing,
    Pattern,
    Shading,
    State,
    Font,
}

/// What a stream of operators asks for.
#[derive(Default)]
struct Demands {
    size: usize,
    uses: Vec<(Resource, Box<[u8]>)>,
    is_damaged: bool,
}

fn demands_of(operators: &[u8]) -> Result<Demands, String> {
    let mut demands = Demands { size: operators.len(), uses: Vec::new(), is_damaged: true };
    // An operator of ours at the end shows that the library gets there.
    let marked = [operators, b"\n/TheEnd MP\n"].concat();
    let (mut operators, mut points, mut saved, mut outlines) = (TypedIter::new(&marked), 0, 0_usize, None);
    while let Some(operator) = operators.next() {
        let mut uses = |kind: Resource, name: &[u8]| demands.uses.push((kind, name.into()));
        let mut letters = 0;
        match operator {
            Operator::XObject(drawing) => uses(Resource::Drawing, drawing.0),
            Operator::TextFont(font) => uses(Resource::Font, font.0),
            Operator::Shading(shading) => uses(Resource::Shading, shading.0),
            Operator::SetGraphicsState(state) => uses(Resource::State, state.0),
            Operator::NonStrokeColorNamed(paint) => paint.1.iter().for_each(|name| uses(Resource::Pattern, name)),
            Operator::StrokeColorNamed(paint) => paint.1.iter().for_each(|name| uses(Resource::Pattern, name)),
            Operator::MarkedContentPoint(mark) if **mark.0 == *b"TheEnd" => demands.is_damaged = false,
            Operator::SaveState(_) => saved += 1,
            Operator::RestoreState(_) => saved = saved.saturating_sub(1),
            Operator::MoveTo(_) | Operator::LineTo(_) | Operator::RectPath(_) | Operator::ClosePath(_) => points += 1,
            Operator::CubicTo(_) | Operator::CubicStartTo(_) | Operator::CubicEndTo(_) => points += 1,
            Operator::StrokePath(_) | Operator::FillPathNonZero(_) | Operator::FillPathEvenOdd(_) => points = 0,
            Operator::CloseAndStrokePath(_) | Operator::FillAndStrokeNonZero(_) | Operator::EndPath(_) => points = 0,
            Operator::ShowText(text) => letters = text.0.len(),
            Operator::NextLineAndShowText(text) => letters = text.0.len(),
            Operator::ShowTextWithParameters(text) => letters = text.2.len(),
            Operator::ShowTexts(texts) => letters = texts.0.data().len(),
            // From mode 4 on, the letters' outlines are kept, to clip with.
            Operator::TextRenderingMode(mode) if mode.0.as_i64() >= 4 => outlines = outlines.or(Some(0)),
            _ => {}
        }
        outlines = outlines.map(|count| count + letters);
        if points.max(saved).max(letters).max(outlines.unwrap_or(0)) > MOST_AT_ONCE {
            return Err(format!("is a broken PDF: it draws over {MOST_AT_ONCE} things at once"));
        }
    }
    Ok(demands)
}

pub(super) struct Unpacker<'b> {
    budget: &'b mut Budget,
    known: FxHashMap<ObjectIdentifier, Rc<Demands>>,
    /// Whether the latest page has damage.
    is_damaged: bool,
}

impl<'b> Unpacker<'b> {
    pub fn new(budget: &'b mut Budget) -> Self {
        Self { budget, known: FxHashMap::default(), is_damaged: false }
    }

    pub fn page(&mut self, page: &Page<'_>) -> Result<Content, String> {
        self.is_damaged = false;
        self.budget.spend(SETTING_UP)?;
        let streams = match page.raw().get::<Object<'_>>("Contents") {
            Some(Object::Array(parts)) => parts.iter::<Object<'_>>().map(Object::into_stream).collect(),
            Some(Object::Null(_)) => Vec::new(),
            None if !page.raw().contains_key("Contents") => Vec::new(),
            other => vec![other.and_then(Object::into_stream)],
        };
        let mut operators = Vec::new();
        for stream in streams {
            match stream {
                Some(stream) => operators.extend(self.unpack(&stream)?),
                None => self.is_damaged = true,
            }
            operators.push(b'\n');
        }
        self.follow(&demands_of(&operators)?, page.resources(), 0)?;
        for annotation in page.raw().get::<Array<'_>>("Annots").unwrap_or_default().filter_iter::<Dict<'_>>() {
            self.budget.spend(SETTING_UP + annotation.data().len() / 8)?;
            let looks = match annotation.get::<Dict<'_>>("AP").and_then(|looks| looks.get::<Object<'_>>("N")) {
                Some(Object::Dict(states)) => {
                    states.keys().filter_map(|state| states.get::<Stream<'_>>(state)).collect()
                }
                other => Vec::from_iter(other.and_then(Object::into_stream)),
            };
            looks.iter().try_for_each(|look| self.draw(look, page.resources(), 0))?;
        }
        Ok(Content { operators, is_damaged: self.is_damaged })
    }

    fn unpack(&mut self, stream: &Stream<'_>) -> Result<Vec<u8>, String> {
        self.budget.spend(size_of(stream, self.budget.left()).saturating_add(1))?;
        let bytes = stream.decoded_data().unwrap_or_default().into_owned();
        // An empty stream, compressed, has a few bytes too.
        self.is_damaged |= bytes.is_empty() && stream.raw_data().len() > 32;
        Ok(bytes)
    }

    fn draw<'a>(&mut self, drawing: &Stream<'a>, outer: &Resources<'a>, depth: usize) -> Result<(), String> {
        if depth > DEEPEST {
            return Err("is a broken PDF: a drawing is inside itself".into());
        }
        self.budget.spend(SETTING_UP)?;
        let demands = match self.known.get(&drawing.obj_id()) {
            Some(known) => self.budget.spend(known.size).map(|()| known.clone())?,
            None => Rc::new(demands_of(&self.unpack(drawing)?)?),
        };
        self.known.insert(drawing.obj_id(), demands.clone());
        let own = drawing.dict().get::<Dict<'_>>("Resources").map(Resources::new);
        self.follow(&demands, own.as_ref().unwrap_or(outer), depth + 1)
    }

    fn follow(&mut self, demands: &Demands, resources: &Resources<'_>, depth: usize) -> Result<(), String> {
        let lists = [
            &resources.fonts,
            &resources.x_objects,
            &resources.ext_g_states,
            &resources.color_spaces,
            &resources.patterns,
        ];
        self.budget.spend(lists.iter().map(|list| list.data().len()).sum::<usize>() / LIST_BYTES)?;
        self.is_damaged |= demands.is_damaged;
        for (kind, name) in &demands.uses {
            let stream = match kind {
                Resource::Drawing => resources.x_objects.get::<Stream<'_>>(name),
                Resource::Pattern => resources.patterns.get::<Stream<'_>>(name),
                Resource::Shading => resources.shadings.get::<Stream<'_>>(name),
                Resource::State => mask_of(resources, name),
                Resource::Font => None,
            };
            match (kind, stream) {
                // In place of a missing font the library draws ASCII, and nothing else.
                (Resource::Font, _) => self.is_damaged |= !resources.fonts.contains_key(name),
                (Resource::Drawing, None) => self.is_damaged = true,
                (Resource::Drawing, Some(stream)) if is_picture(&stream) => self.budget.spend(SETTING_UP)?,
                (Resource::Drawing, Some(stream)) => self.draw(&stream, resources, depth)?,
                (_, Some(stream)) => {
                    self.budget.spend(size_of(&stream, self.budget.left()).saturating_add(SETTING_UP))?
                }
                (_, None) => {}
            }
        }
        Ok(())
    }
}

/// The drawing that a graphics state takes as its mask.
fn mask_of<'a>(resources: &Resources<'a>, state: &[u8]) -> Option<Stream<'a>> {
    resources.ext_g_states.get::<Dict<'_>>(state)?.get::<Dict<'_>>("SMask")?.get("G")
}
