use std::net::IpAddr;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::timeout;

use super::quota::Quota;
use crate::wire::Socket;
use crate::wire::tls::{Acceptor, FIRST_BYTE};

/// Each may hold 64 KiB of what its peer has sent.
const MAX_HANDSHAKES: usize = 2048;
const MAX_HANDSHAKES_PER_ADDRESS: usize = 512;

/// Runs the TLS handshakes of all listeners, within limits on their number and time.
pub struct Handshakes {
    running: Quota,
    timeout: Duration,
}

pub enum Opened {
    Ready(Socket),
    /// The peer speaks in the clear to a listener with TLS, and is to be told so.
    NotEncrypted(Socket),
}

impl Handshakes {
    pub fn new(timeout: Duration) -> Self {
        let running = Quota::new("handshakes", MAX_HANDSHAKES, MAX_HANDSHAKES_PER_ADDRESS);
        Self { running, timeout }
    }

    /// None if the handshake failed. With `tls`, it must not run on a match's thread.
    pub async fn open(
        &self,
        socket: TcpStream,
        tls: Option<&Acceptor>,
        address: IpAddr,
    ) -> Option<Opened> {
        let Some(tls) = tls else { return Some(Opened::Ready(Socket::Left(socket))) };
        let handshake = async {
            let mut first = [FIRST_BYTE];
            socket.peek(&mut first).await.ok()?;
            if first != [FIRST_BYTE] {
                return Some(Opened::NotEncrypted(Socket::Left(socket)));
            }
            let _permit = self.running.take(address).ok()?;
            // Boxed, so that a socket that has sent nothing costs little.
            let stream = Box::pin(tls.accept(socket)).await;
            let stream = stream.inspect_err(|error| tracing::debug!(%address, %error, "no TLS"));
            Some(Opened::Ready(Socket::Right(stream.ok()?)))
        };
        timeout(self.timeout, handshake).await.ok()?
    }
}
