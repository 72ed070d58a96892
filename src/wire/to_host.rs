use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Inbound, Kind};

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", try_from = "Fields")]
pub enum ToHost {
    Hello(Hello),
    List,
    Create(Box<Create>),
    Join {
        #[serde(rename = "match")]
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        token: Option<String>,
    },
    Watch {
        #[serde(rename = "match")]
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<String>,
    },
    Act {
        id: u64,
        action: String,
    },
    Resign,
    Claim,
    /// After `over`, asks to play again with the same players.
    Rematch,
    Ping,
    Pong,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Hello {
    pub protocol: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
    /// Whether prompts list the legal actions. They do unless this is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Create {
    pub game: String,
    /// For each seat, `remote` or an agent that the host offers.
    pub seats: Vec<String>,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub options: Value,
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
            },
            "hello" => Self::Hello(Hello { protocol, name, password, legal }),
            "list" => Self::List,
            "create" => Self::Create(Box::new(Create {
                game: fields.game.ok_or_else(|| missing("game"))?,
                seats: fields.seats.ok_or_else(|| missing("seats"))?,
                options: fields.options.unwrap_or_default(),
            })),
            "join" => Self::Join { id: fields.r#match, token: fields.token },
            "watch" => Self::Watch { id: fields.r#match },
            "resign" => Self::Resign,
            "claim" => Self::Claim,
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
            Self::Act { .. } | Self::Resign | Self::Claim => Kind::Play,
            _ => Kind::Other,
        }
    }
}
