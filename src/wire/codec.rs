use serde::Deserialize;
use serde_json::Value;

use super::format::Format;
use super::from_host::Update;
use crate::erased::Observation;
use crate::model::{Game, Seats};

/// Writes and reads one game's views and events. A host writes them straight from the game's types.
#[derive(Clone, Copy)]
pub struct Codec {
    encode_update: fn(Format, &Observation, Update<(), ()>) -> Vec<u8>,
    read_observation: fn(&Value, &[Value]) -> serde_json::Result<Observation>,
}

impl Codec {
    pub fn of<G: Game>() -> Self {
        Self { encode_update: encode_update::<G>, read_observation: read_observation::<G> }
    }

    /// Encodes `update` with the view and the events of `observation`.
    pub fn encode_update(
        self,
        format: Format,
        observation: &Observation,
        update: Update<(), ()>,
    ) -> Vec<u8> {
        (self.encode_update)(format, observation, update)
    }

    /// The view and the events, as a JSON link would be sent them.
    pub fn to_json(self, observation: &Observation) -> (Value, Value) {
        let frame =
            (self.encode_update)(Format::Json, observation, Update::bare(Seats::NONE, 0, 0));
        let mut update: Value = serde_json::from_slice(&frame).expect("an update is JSON");
        (update["view"].take(), update["events"].take())
    }

    /// Unknown events are skipped, since a newer host may have more kinds.
    pub fn read_observation(self, update: &Update) -> serde_json::Result<Observation> {
        (self.read_observation)(&update.view, &update.events)
    }
}

fn encode_update<G: Game>(
    format: Format,
    observation: &Observation,
    rest: Update<(), ()>,
) -> Vec<u8> {
    let Update { to_act, actions, accepted, forfeit, prompt, text, log, clocks, .. } = rest;
    let (view, events) = (observation.view::<G>(), observation.events::<G>());
    format.encode(&Update {
        view,
        events,
        to_act,
        actions,
        accepted,
        forfeit,
        prompt,
        text,
        log,
        clocks,
    })
}

fn read_observation<G: Game>(view: &Value, events: &[Value]) -> serde_json::Result<Observation> {
    let events = events.iter().filter_map(|event| G::Event::deserialize(event).ok()).collect();
    Ok(Observation::new::<G>(G::View::deserialize(view)?, events))
}
