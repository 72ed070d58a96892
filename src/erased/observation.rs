use std::any::Any;
use std::sync::Arc;

use super::{AnyAction, OTHER_GAME};
use crate::model::{Game, Illegal};

/// What one viewer may know after a step: its view, and the events that it is told. A clone shares
/// them.
#[derive(Clone)]
pub struct Observation(Arc<dyn ErasedObservation>);

struct Typed<G: Game> {
    view: G::View,
    events: Vec<G::Event>,
}

trait ErasedObservation: Any + Send + Sync {
    fn has_events(&self) -> bool;

    fn legal(&self) -> Vec<String>;

    fn check(&self, action: &AnyAction) -> Result<(), Illegal>;
}

impl<G: Game> ErasedObservation for Typed<G> {
    fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    fn legal(&self) -> Vec<String> {
        G::legal(&self.view).iter().map(ToString::to_string).collect()
    }

    fn check(&self, action: &AnyAction) -> Result<(), Illegal> {
        G::check(&self.view, action.get::<G>())
    }
}

impl Observation {
    pub fn new<G: Game>(view: G::View, events: Vec<G::Event>) -> Self {
        Self(Arc::new(Typed::<G> { view, events }))
    }

    /// The same as a new one with no events, in this one's memory if no clone shares it.
    pub(super) fn replace<G: Game>(&mut self, view: G::View) {
        let own = Arc::get_mut(&mut self.0)
            .and_then(|it| (it as &mut dyn Any).downcast_mut::<Typed<G>>());
        if let Some(own) = own {
            own.view = view;
            own.events.clear();
        } else {
            *self = Self::new::<G>(view, Vec::new());
        }
    }

    pub fn view<G: Game>(&self) -> &G::View {
        &self.typed::<G>().view
    }

    pub fn events<G: Game>(&self) -> &[G::Event] {
        &self.typed::<G>().events
    }

    pub fn has_events(&self) -> bool {
        self.0.has_events()
    }

    /// [`Game::legal`], in the game's notation.
    pub fn legal(&self) -> Vec<String> {
        self.0.legal()
    }

    /// [`Game::check`].
    pub fn check(&self, action: &AnyAction) -> Result<(), Illegal> {
        self.0.check(action)
    }

    fn typed<G: Game>(&self) -> &Typed<G> {
        (&*self.0 as &dyn Any).downcast_ref().expect(OTHER_GAME)
    }
}
