use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The connection state of a seat's player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Connected,
    /// Its link is open, but it has not answered several pings.
    Silent,
    Gone,
}
