//! WebSocket: a frame is a text message that holds JSON.

use std::io::{self, Read, Write};

use tokio_util::bytes::{Buf, Bytes, BytesMut};
use tungstenite::error::CapacityError;
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::protocol::frame::{CloseFrame, FrameHeader};
use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

use super::stream::{Framing, StreamTransport};
use super::{NoFrame, Socket};
use crate::wire::format::Format;
use crate::wire::{Connection, Inbound, ToHost};

const FRAME_RULE: &str = "a frame is a WebSocket text message with one JSON object";
/// The library's default of 128 KiB for each link is cleared before every read.
const READ_BYTES: usize = 256;
const MAX_HEADER_BYTES: usize = 10;

impl Connection<ToHost> {
    /// The host's end of a socket whose HTTP upgrade is done. `unread` came after the request.
    pub fn websocket(socket: Socket, unread: Vec<u8>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .max_message_size(Some(ToHost::MAX_BYTES))
            .max_frame_size(Some(ToHost::MAX_BYTES));
        let framing = WebSocketContext::from_partially_read(unread, Role::Server, Some(config));
        Self::new(StreamTransport::new(socket, framing), Format::Json, FRAME_RULE)
    }
}

impl Framing for WebSocketContext {
    fn split(
        &mut self,
        input: &mut BytesMut,
        output: &mut Vec<u8>,
    ) -> Result<Option<Bytes>, NoFrame> {
        let buffers = &mut Buffers { input, output };
        match self.read(buffers) {
            Ok(Message::Text(text)) => Ok(Some(text.into())),
            Ok(Message::Ping(_) | Message::Pong(_)) => {
                self.flush(buffers).ok();
                Err(NoFrame::Control)
            }
            Ok(Message::Binary(_) | Message::Frame(_)) => {
                Err(NoFrame::Invalid("it is binary".into()))
            }
            // The buffer is empty, or the peer has closed.
            Ok(Message::Close(_))
            | Err(Error::Io(_) | Error::ConnectionClosed | Error::AlreadyClosed) => Ok(None),
            Err(Error::Capacity(CapacityError::MessageTooLong { .. })) => Err(NoFrame::TooLong),
            Err(error) => Err(NoFrame::Invalid(error.to_string())),
        }
    }

    fn wrap(frame: &mut Vec<u8>) {
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        let mut bytes = [0; MAX_HEADER_BYTES];
        let length = frame.len() as u64;
        header.format(length, &mut &mut bytes[..]).expect("a header without a mask fits");
        frame.splice(..0, bytes[..header.len(length)].iter().copied());
    }

    fn has_ended(&self) -> bool {
        !self.can_read()
    }

    fn end(&mut self, output: &mut Vec<u8>) {
        let normal = CloseFrame { code: CloseCode::Normal, reason: "".into() };
        self.close(&mut Buffers { input: &mut BytesMut::new(), output }, Some(normal)).ok();
    }
}

/// Lets the library read and write a transport's buffers as if they were a socket.
struct Buffers<'a> {
    input: &'a mut BytesMut,
    output: &'a mut Vec<u8>,
}

impl Read for Buffers<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.input.is_empty() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.input.reader().read(into)
    }
}

impl Write for Buffers<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
