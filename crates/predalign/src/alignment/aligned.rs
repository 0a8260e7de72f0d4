//! The one alignment of two texts. Later stages only read it.

use predalign_nn::Workers;

use super::edges::Edge;
use super::events::Mentions;
use super::implicit::{self, Gap};
use super::links::Links;
use super::resources::Resources;
use super::roles::Cast;
use crate::annotation::Text;
use crate::records::{Both, sides};

/// Two predicates that tell one event.
pub(crate) struct Link {
    pub edge: Edge,
    /// The arguments that name one participant, by their indexes among the two predicates' arguments.
    pub roles: Vec<Edge>,
    /// The arguments that one side leaves unsaid.
    pub gaps: Vec<Gap>,
}

pub(crate) struct Alignment {
    /// In text order.
    pub links: Vec<Link>,
    pub events: Vec<Mentions>,
    /// Every pair that comes near to a link, before any option thins them out, scored from 0 to 1.
    pub near: Vec<Edge>,
}

impl Alignment {
    pub fn new(
        texts: Both<&Text>,
        Links { links, events, near }: Links,
        resources: &Resources,
        workers: Workers,
    ) -> Self {
        let cast = Cast::new(texts, &links, resources, workers);
        let roles = cast.role_pairs(&links);
        let gaps = implicit::gaps(&cast, &links, &roles, resources, workers);
        let link = |((edge, roles), gaps)| Link { edge, roles, gaps };
        Self { links: links.into_iter().zip(roles).zip(gaps).map(link).collect(), events, near }
    }

    /// Whether a group of predicates is an event: it is in both texts and more than a thing, or one of them names an
    /// event by itself.
    pub fn is_event(texts: Both<&Text>, group: &Mentions) -> bool {
        sides().all(|side| !group[side].is_empty())
            && sides().any(|side| group[side].iter().any(|&at| !texts[side].is_thing(at)))
            || sides().any(|side| group[side].iter().any(|&at| texts[side].is_event(at)))
    }

    /// The events with a mention outside boilerplate.
    pub fn told_events(&self, texts: Both<&Text>) -> impl Iterator<Item = &Mentions> {
        self.events
            .iter()
            .filter(move |event| Self::is_event(texts, event) && sides().any(|side| texts[side].tells(&event[side])))
    }
}
