//! How a message is encoded in a frame.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::lenient::Normalized;
use super::{BadMessage, Inbound, ReadError};
use crate::model::excerpt;

/// Most frames fit, so that encoding one allocates once.
const FRAME_CAPACITY: usize = 512;
const QUOTED_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One map with string keys.
    MessagePack,
    /// One object.
    Json,
}

impl Format {
    /// # Panics
    /// If the message's own `Serialize` fails, which only a game's types can make it do.
    pub fn encode(self, message: &impl Serialize) -> Vec<u8> {
        let mut frame = Vec::with_capacity(FRAME_CAPACITY);
        match self {
            Self::MessagePack => {
                rmp_serde::encode::write_named(&mut frame, message).expect("a message serializes");
            }
            Self::Json => serde_json::to_writer(&mut frame, message).expect("a message serializes"),
        }
        frame
    }

    pub fn decode<M: Inbound>(self, frame: &[u8]) -> Result<M, ReadError> {
        self.decode_exactly(frame).or_else(|error| {
            // Only a message that fails pays for this second reading.
            let normalized = self
                .normalize(frame, M::MAX_DEPTH)
                .filter(|_| matches!(error, ReadError::Message(_)));
            normalized.and_then(|frame| self.decode_exactly(&frame).ok()).ok_or(error)
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::MessagePack => "MessagePack",
            Self::Json => "JSON",
        }
    }

    fn decode_exactly<M: Inbound>(self, frame: &[u8]) -> Result<M, ReadError> {
        match self {
            Self::MessagePack => decode_message_pack(frame),
            Self::Json => decode_json(frame),
        }
    }

    fn normalize(self, frame: &[u8], max_depth: usize) -> Option<Vec<u8>> {
        let Normalized(value) = match self {
            Self::MessagePack => read_whole(frame, max_depth).ok()?,
            Self::Json => serde_json::from_slice(trim_json(frame)).ok()?,
        };
        Some(self.encode(&value?))
    }
}

fn decode_message_pack<M: Inbound>(frame: &[u8]) -> Result<M, ReadError> {
    if !matches!(frame.first(), Some(0x80..=0x8f | 0xde | 0xdf)) {
        return Err(ReadError::Frame("it does not hold a map".into()));
    }
    read_whole(frame, M::MAX_DEPTH).map_err(|problem| {
        match read_whole::<BTreeMap<String, IgnoredAny>>(frame, M::MAX_DEPTH) {
            Ok(_) => ReadError::Message(BadMessage { problem, text: String::new() }),
            Err(problem) => ReadError::Frame(problem),
        }
    })
}

fn read_whole<T: DeserializeOwned>(mut frame: &[u8], max_depth: usize) -> Result<T, String> {
    let mut reader = rmp_serde::Deserializer::new(&mut frame);
    // The reader refuses the level at which its count reaches 0.
    reader.set_max_depth(max_depth + 1);
    let value = T::deserialize(&mut reader).map_err(|error| error.to_string())?;
    if frame.is_empty() { Ok(value) } else { Err("bytes follow its map".into()) }
}

fn trim_json(frame: &[u8]) -> &[u8] {
    frame.strip_prefix("\u{feff}".as_bytes()).unwrap_or(frame).trim_ascii()
}

fn decode_json<M: Inbound>(frame: &[u8]) -> Result<M, ReadError> {
    let frame = trim_json(frame);
    let message = match frame.first() {
        Some(b'{') => serde_json::from_slice(frame).map_err(|error| error.to_string()),
        _ => Err("it is not a JSON object".into()),
    };
    let text = || excerpt(&String::from_utf8_lossy(frame), QUOTED_CHARS);
    message.map_err(|problem| ReadError::Message(BadMessage { problem, text: text() }))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::Format::MessagePack;
    use super::*;
    use crate::wire::ToHost;

    fn round_trip(message: &Value) -> Result<ToHost, ReadError> {
        MessagePack.decode(&MessagePack.encode(message))
    }

    #[test]
    fn a_message_nests_at_most_sixteen_levels() {
        let nested = |levels| (1..levels).fold(json!(0), |inner, _| json!([inner]));
        assert_eq!(round_trip(&json!({"type": "ping", "x": nested(16)})), Ok(ToHost::Ping));
        let deeper = round_trip(&json!({"type": "ping", "x": nested(17)}));
        assert!(matches!(deeper, Err(ReadError::Frame(_))));
    }

    #[test]
    fn a_whole_number_may_be_a_float_in_either_format() {
        for format in [MessagePack, Format::Json] {
            let act = |id| {
                format.decode(&format.encode(&json!({"type": "act", "id": id, "action": "a"})))
            };
            assert_eq!(act(3.0), Ok(ToHost::Act { id: 3, action: "a".into(), note: None }));
            for id in [0.5, -1.0, 1e300] {
                assert!(matches!(act(id), Err(ReadError::Message(_))), "{id}");
            }
        }
    }

    #[test]
    fn a_wrong_map_is_a_bad_message_and_anything_else_a_bad_frame() {
        for message in [
            json!({}),
            json!({"type": 6}),
            json!({"type": "dance"}),
            json!({"type": "act", "id": "0"}),
        ] {
            assert!(matches!(round_trip(&message), Err(ReadError::Message(_))), "{message}");
        }
        let trailing = [MessagePack.encode(&ToHost::Ping), vec![0]].concat();
        for frame in [&[][..], b"\x91\xa4ping", b"\x81\x01\x02", b"\x81\xa4type", &trailing] {
            let decoded = MessagePack.decode::<ToHost>(frame);
            assert!(matches!(decoded, Err(ReadError::Frame(_))), "{frame:?}");
        }
    }
}
