use std::sync::Arc;

use parking_lot::Mutex;

/// The encodings of one update that several spectators are sent, so that each is made once.
#[derive(Clone, Default)]
pub struct SharedEncoding(Arc<Mutex<Vec<Encoded>>>);

/// A format's name, and which optional parts the encoding has.
type Variant = (&'static str, [bool; 2]);

struct Encoded {
    variant: Variant,
    bytes: Vec<u8>,
}

impl SharedEncoding {
    pub fn get_or_encode(&self, variant: Variant, encode: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
        let mut known = self.0.lock();
        if let Some(encoded) = known.iter().find(|encoded| encoded.variant == variant) {
            return encoded.bytes.clone();
        }
        let bytes = encode();
        known.push(Encoded { variant, bytes: bytes.clone() });
        bytes
    }
}
