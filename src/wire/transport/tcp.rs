//! TCP: a frame is a 4-byte big-endian length, then that many bytes of MessagePack.

use tokio_util::bytes::{Bytes, BytesMut};
use tokio_util::codec::{Decoder, LengthDelimitedCodec};

use super::stream::{Framing, StreamTransport};
use super::{NoFrame, Socket};
use crate::wire::format::Format;
use crate::wire::{Connection, Inbound};

const FRAME_RULE: &str = "a frame is a 4-byte big-endian length, then one MessagePack map";

impl<M: Inbound> Connection<M> {
    /// For a socket that carries frames from its first byte.
    pub fn framed(socket: Socket) -> Self {
        let framing = LengthDelimitedCodec::builder().max_frame_length(M::MAX_BYTES).new_codec();
        Self::new(StreamTransport::new(socket, framing), Format::MessagePack, FRAME_RULE)
    }
}

impl Framing for LengthDelimitedCodec {
    fn split(&mut self, buffer: &mut BytesMut, _: &mut Vec<u8>) -> Result<Option<Bytes>, NoFrame> {
        Ok(self.decode(buffer).map_err(|_| NoFrame::TooLong)?.map(BytesMut::freeze))
    }

    fn wrap(frame: &mut Vec<u8>) {
        // A longer frame is over every peer's limit, and is refused there.
        let length = u32::try_from(frame.len()).unwrap_or(u32::MAX);
        frame.splice(..0, length.to_be_bytes());
    }
}
