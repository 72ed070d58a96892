//! On a socket, a frame is a 4-byte big-endian length, then one MessagePack map with string keys.
//! To and from a child process, it is one line of JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::model::excerpt;

const LENGTH_BYTES: usize = 4;
/// Most frames fit, so that writing one allocates once.
const USUAL_BYTES: usize = 512;
const QUOTED_CHARS: usize = 200;

/// The messages that one side of a link reads.
pub trait Inbound: DeserializeOwned + Send + Unpin + 'static {
    const MOST_BYTES: usize;
    /// How deeply maps and lists may nest, the message itself included.
    const MOST_LEVELS: usize;

    fn kind(&self) -> Kind;
}

/// What a link needs to know of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ping,
    Pong,
    /// For the match that the peer is in.
    Play,
    Other,
}

/// One message, ready to be written.
#[derive(Clone, Debug)]
pub struct Frame(pub(super) Vec<u8>);

impl Frame {
    /// # Panics
    /// If the message's own `Serialize` fails, which only a game's types can make it do.
    pub fn of(message: &impl Serialize) -> Self {
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        bytes.extend([0; LENGTH_BYTES]);
        rmp_serde::encode::write_named(&mut bytes, message).expect("a message serializes");
        let length = u32::try_from(bytes.len() - LENGTH_BYTES).expect("a message is under 4 GiB");
        bytes[..LENGTH_BYTES].copy_from_slice(&length.to_be_bytes());
        Self(bytes)
    }
}

/// How a peer's messages are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    MessagePack,
    JsonLines,
}

impl Format {
    /// # Panics
    /// As [`Frame::of`].
    pub fn frame(self, message: &impl Serialize) -> Frame {
        match self {
            Self::MessagePack => Frame::of(message),
            Self::JsonLines => {
                let mut line = serde_json::to_vec(message).expect("a message serializes");
                line.push(b'\n');
                Frame(line)
            }
        }
    }
}

/// A frame or a line that holds no known message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadMessage {
    pub problem: String,
    /// The start of a line. Empty for MessagePack.
    pub text: String,
}

/// Why the body of a frame is no message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// It is not one map within the limits, so the peer does not speak this protocol.
    Frame(String),
    /// It is a map, with an unknown `type` or a wrong field.
    Message(BadMessage),
}

pub fn decode<M: Inbound>(body: &[u8]) -> Result<M, Malformed> {
    if !matches!(body.first(), Some(0x80..=0x8f | 0xde | 0xdf)) {
        return Err(Malformed::Frame("it does not hold a map".into()));
    }
    read(body, M::MOST_LEVELS).map_err(|problem| {
        match read::<BTreeMap<String, IgnoredAny>>(body, M::MOST_LEVELS) {
            Ok(_) => Malformed::Message(BadMessage { problem, text: String::new() }),
            Err(problem) => Malformed::Frame(problem),
        }
    })
}

pub fn decode_line<M: Inbound>(line: &[u8]) -> Result<M, Malformed> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let message = match line.first() {
        Some(b'{') => serde_json::from_slice(line).map_err(|error| error.to_string()),
        _ => Err("it is not a JSON object".into()),
    };
    let text = || excerpt(&String::from_utf8_lossy(line), QUOTED_CHARS);
    message.map_err(|problem| Malformed::Message(BadMessage { problem, text: text() }))
}

fn read<T: DeserializeOwned>(mut body: &[u8], levels: usize) -> Result<T, String> {
    let mut reader = rmp_serde::Deserializer::new(&mut body);
    // The reader refuses the level at which its count reaches 0.
    reader.set_max_depth(levels + 1);
    let value = T::deserialize(&mut reader).map_err(|error| error.to_string())?;
    if body.is_empty() { Ok(value) } else { Err("bytes follow its map".into()) }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::wire::ToHost;

    fn decoded(message: &Value) -> Result<ToHost, Malformed> {
        decode(&Frame::of(message).0[LENGTH_BYTES..])
    }

    #[test]
    fn sixteen_levels_are_the_most() {
        let nested = |levels| (1..levels).fold(json!(0), |inner, _| json!([inner]));
        assert_eq!(decoded(&json!({"type": "ping", "x": nested(16)})), Ok(ToHost::Ping));
        let deeper = decoded(&json!({"type": "ping", "x": nested(17)}));
        assert!(matches!(deeper, Err(Malformed::Frame(_))));
    }

    #[test]
    fn a_wrong_map_is_told_from_what_is_no_map() {
        for message in [
            json!({}),
            json!({"type": 6}),
            json!({"type": "dance"}),
            json!({"type": "act", "id": "0"}),
        ] {
            assert!(matches!(decoded(&message), Err(Malformed::Message(_))), "{message}");
        }
        let trailing = [&Frame::of(&ToHost::Ping).0[LENGTH_BYTES..], &[0]].concat();
        for body in [&[][..], b"\x91\xa4ping", b"\x81\x01\x02", b"\x81\xa4type", &trailing] {
            assert!(matches!(decode::<ToHost>(body), Err(Malformed::Frame(_))), "{body:?}");
        }
    }
}
