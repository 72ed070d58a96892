use std::any::Any;
use std::fmt::{self, Display};

use super::OTHER_GAME;
use crate::model::Game;

/// An action of some game. It prints in that game's notation.
pub struct AnyAction(Box<dyn ErasedAction>);

trait ErasedAction: Any + Display + Send {
    fn clone_action(&self) -> AnyAction;

    fn equals(&self, other: &dyn Any) -> bool;
}

impl<A: Any + Clone + PartialEq + Display + Send> ErasedAction for A {
    fn clone_action(&self) -> AnyAction {
        AnyAction(Box::new(self.clone()))
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl AnyAction {
    pub fn new<G: Game>(action: G::Action) -> Self {
        Self(Box::new(action))
    }

    pub(super) fn get<G: Game>(&self) -> &G::Action {
        self.as_any().downcast_ref().expect(OTHER_GAME)
    }

    fn as_any(&self) -> &dyn Any {
        &*self.0
    }
}

impl Clone for AnyAction {
    fn clone(&self) -> Self {
        self.0.clone_action()
    }
}

impl PartialEq for AnyAction {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other.as_any())
    }
}

impl Display for AnyAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
