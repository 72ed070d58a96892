use std::fmt;
use std::sync::Arc;

use super::Error;
use crate::config::ConfigError;
use crate::engine::GameEntry;
use crate::erased::{AnyAction, Encoder, Observation};

/// An action of some game. It prints in that game's notation.
#[derive(Clone, PartialEq)]
pub struct Action(pub(super) AnyAction);

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// All that one viewer may know.
#[derive(Clone)]
pub struct View {
    pub(super) game: Arc<GameEntry>,
    pub(super) observation: Observation,
}

impl View {
    /// As on the wire.
    pub fn to_json(&self) -> String {
        (self.game.simulation.write_view)(&self.observation)
    }

    /// The list of events that the viewer was told of the latest step.
    pub fn events_json(&self) -> String {
        (self.game.simulation.write_events)(&self.observation)
    }

    /// The actions that the view's owner may play, in the game's notation.
    pub fn legal(&self) -> Vec<String> {
        self.observation.legal()
    }

    /// A seat's view as numbers, if the game has [`Encode`](crate::Encode).
    #[inline]
    pub fn encoding(&self) -> Result<Encoding<'_>, Error> {
        let none = || ConfigError::new(format!("{} has no encoding", self.game.name()));
        let encoder = self.game.simulation.encoder.as_ref().ok_or_else(none)?;
        Ok(Encoding { encoder, view: &self.observation })
    }
}

/// The functions of [`Encode`](crate::Encode), for one view.
#[derive(Clone, Copy)]
pub struct Encoding<'a> {
    encoder: &'a Encoder,
    view: &'a Observation,
}

impl Encoding<'_> {
    /// The dimensions of the tensor.
    pub fn shape(self) -> Vec<usize> {
        (self.encoder.shape)(self.view)
    }

    /// The length of the mask.
    pub fn action_count(self) -> usize {
        (self.encoder.action_count)(self.view)
    }

    /// `tensor` must have the size of the shape, and be all zeros.
    pub fn encode(self, tensor: &mut [f32]) {
        (self.encoder.encode)(self.view, tensor);
    }

    /// `mask` must have an entry for each action, and be all false.
    pub fn mask(self, mask: &mut [bool]) {
        (self.encoder.mask)(self.view, mask);
    }

    /// The action that `index` stands for now, if any. It may be illegal.
    pub fn action_at(self, index: usize) -> Option<Action> {
        (self.encoder.action_at)(self.view, index).map(Action)
    }

    /// The index that stands for `action` now, if any does.
    pub fn action_index(self, action: &Action) -> Option<usize> {
        (self.encoder.action_index)(self.view, &action.0)
    }

    /// How well the seat has done so far.
    pub fn progress(self) -> f32 {
        (self.encoder.progress)(self.view)
    }
}
