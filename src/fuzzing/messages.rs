use super::CATALOG;
use crate::wire::{Format, FromHost, ToHost};

/// What a TCP frame holds.
pub fn frame(bytes: &[u8]) {
    message(Format::MessagePack, bytes);
}

/// An agent's line, or a WebSocket's text.
pub fn json_line(bytes: &[u8]) {
    message(Format::Json, bytes);
}

fn message(format: Format, bytes: &[u8]) {
    if let Ok(message) = format.decode::<ToHost>(bytes) {
        let again = format.decode::<ToHost>(&format.encode(&message));
        assert_eq!(again.as_ref(), Ok(&message));
    }
    if let Ok(FromHost::Update(update)) = format.decode(bytes) {
        for game in CATALOG.games.iter() {
            game.codec.read_observation(&update).ok();
        }
    }
}
