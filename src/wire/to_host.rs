use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Inbound, Kind};
use crate::model::Seat;

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", try_from = "Fields")]
pub enum ToHost {
    Hello(Hello),
    List,
    /// Asks about one match, which may be private or over.
    Find {
        #[serde(rename = "match")]
        id: String,
    },
    Create(Box<Create>),
    Join {
        #[serde(rename = "match")]
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        token: Option<String>,
        /// By default the lowest free seat.
        #[serde(skip_serializing_if = "Option::is_none")]
        seat: Option<Seat>,
    },
    Watch {
        #[serde(rename = "match")]
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<String>,
    },
    Act {
        id: u64,
        action: String,
        /// Why this action was chosen, for the journal. It is cut after 4 KiB.
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<String>,
    },
    Resign,
    Claim,
    /// Stops the ticks, for the only person in a real-time match.
    Pause,
    Resume,
    /// Asks for the game's hint on the latest view.
    Hint,
    /// After `over`, asks to play again with the same players.
    Rematch,
    Ping,
    Pong,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Hello {
    pub protocol: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
    /// Whether prompts list the legal actions. They do unless this is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<bool>,
    /// Whether to be sent the rules, and the position with each prompt, in plain words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<bool>,
    /// Whether to be sent what a client needs to show the match to a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display: Option<bool>,
}

/// The optional parts of messages that a `hello` asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wants {
    pub legal: bool,
    pub text: bool,
    pub display: bool,
}

impl Hello {
    pub fn wants(&self) -> Wants {
        Wants {
            legal: self.legal.unwrap_or(true),
            text: self.text.unwrap_or(false),
            display: self.display.unwrap_or(false),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Create {
    pub game: String,
    /// For each seat, `remote` or an agent that the host offers.
    pub seats: Vec<String>,
    /// A named set of options, under `options`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preset: Option<String>,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub options: Value,
    /// Whether the match is never listed, and has an id that cannot be guessed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub private: Option<bool>,
}

/// Every field of every message. Reading a tagged enum directly would copy each message into an
/// untyped value first, and would take a number for a `type`.
#[derive(Deserialize, JsonSchema)]
struct Fields {
    r#type: String,
    id: Option<u64>,
    action: Option<String>,
    r#match: Option<String>,
    token: Option<String>,
    protocol: Option<u64>,
    name: Option<String>,
    password: Option<String>,
    legal: Option<bool>,
    game: Option<String>,
    seats: Option<Vec<String>>,
    options: Option<Value>,
    // These are untyped, since other messages may have fields of these names, which are ignored.
    text: Option<Value>,
    display: Option<Value>,
    preset: Option<Value>,
    private: Option<Value>,
    seat: Option<Value>,
    note: Option<Value>,
}

fn flag(field: &str, value: Option<Value>) -> Result<Option<bool>, String> {
    let read = |value: Value| value.as_bool().ok_or_else(|| format!("`{field}` is true or false"));
    value.map(read).transpose()
}

fn preset(value: Value) -> Result<String, String> {
    value.as_str().map(String::from).ok_or_else(|| "`preset` is a preset's name".into())
}

fn seat(value: Value) -> Result<Seat, String> {
    Seat::deserialize(value).map_err(|_| "`seat` is a seat's number, from 0".into())
}

/// A note that is not text is kept as JSON, so that it never costs the action.
fn note(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

impl TryFrom<Fields> for ToHost {
    type Error = String;

    fn try_from(fields: Fields) -> Result<Self, String> {
        let Fields { r#type, protocol, name, password, legal, .. } = fields;
        let missing = |field| format!("`{type}` needs the field `{field}`");
        Ok(match r#type.as_str() {
            "act" => Self::Act {
                id: fields.id.ok_or_else(|| missing("id"))?,
                action: fields.action.ok_or_else(|| missing("action"))?,
                note: fields.note.map(note),
            },
            "hello" => Self::Hello(Hello {
                protocol,
                name,
                password,
                legal,
                text: flag("text", fields.text)?,
                display: flag("display", fields.display)?,
            }),
            "list" => Self::List,
            "find" => Self::Find { id: fields.r#match.ok_or_else(|| missing("match"))? },
            "create" => Self::Create(Box::new(Create {
                game: fields.game.ok_or_else(|| missing("game"))?,
                seats: fields.seats.ok_or_else(|| missing("seats"))?,
                options: fields.options.unwrap_or_default(),
                preset: fields.preset.map(preset).transpose()?,
                private: flag("private", fields.private)?,
            })),
            "join" => Self::Join {
                id: fields.r#match,
                token: fields.token,
                seat: fields.seat.map(seat).transpose()?,
            },
            "watch" => Self::Watch { id: fields.r#match },
            "resign" => Self::Resign,
            "claim" => Self::Claim,
            "pause" => Self::Pause,
            "resume" => Self::Resume,
            "hint" => Self::Hint,
            "rematch" => Self::Rematch,
            "ping" => Self::Ping,
            "pong" => Self::Pong,
            other => return Err(format!("no message has the type `{other}`")),
        })
    }
}

impl Inbound for ToHost {
    const MAX_BYTES: usize = 64 << 10;
    const MAX_DEPTH: usize = 16;

    fn kind(&self) -> Kind {
        match self {
            Self::Ping => Kind::Ping,
            Self::Act { .. }
            | Self::Resign
            | Self::Claim
            | Self::Pause
            | Self::Resume
            | Self::Hint => Kind::Play,
            _ => Kind::Other,
        }
    }
}
