use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::time::timeout;

use crate::journal::Endpoint;
use crate::wire::from_host::{self, Listed, Seated};
use crate::wire::tls::{Connector, HandshakeError, TlsError};
use crate::wire::{
    BadMessage, Connection, Create, FromHost, Hello, ReadError, Socket, ToHost, connect,
};

/// How long a host may take to accept a connection or to answer a request.
const TIMEOUT: Duration = Duration::from_secs(10);

/// All that a client needs to connect to a host, and to reconnect.
#[derive(Clone, Debug)]
pub struct Host {
    /// Its name is looked up for each connection.
    pub endpoint: Endpoint,
    /// Those that it had at the start, by which saved tokens are found.
    pub addresses: Vec<SocketAddr>,
    /// Present if the endpoint asks for TLS.
    pub tls: Option<Connector>,
    pub hello: Hello,
}

impl Host {
    async fn connect(&self) -> Result<(Socket, SocketAddr), ConnectError> {
        let socket = connect(&self.endpoint.host, self.endpoint.port).await?;
        let address = socket.peer_addr()?;
        let Some(tls) = &self.tls else { return Ok((Socket::Left(socket), address)) };
        match tls.connect(socket).await {
            Ok(stream) => Ok((Socket::Right(stream), address)),
            Err(HandshakeError::Io(error)) => Err(error.into()),
            Err(HandshakeError::Tls(error)) => Err(ConnectError::Tls(error)),
        }
    }
}

/// A connection that has just been seated, with whatever has been read ahead.
pub struct SeatedConnection {
    pub connection: Connection<FromHost>,
    pub address: SocketAddr,
    pub seated: Seated,
}

#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it does not speak Playhouse's protocol ({0})")]
    NotPlayhouse(String),
    /// It is never retried, since someone else may be answering in the host's place.
    #[error(transparent)]
    Tls(TlsError),
    #[error(transparent)]
    Refused(#[from] from_host::Error),
}

/// A client's connection while it is in the host's lobby, where each request has one answer.
pub struct LobbyConnection {
    connection: Connection<FromHost>,
    address: SocketAddr,
}

impl LobbyConnection {
    /// Connects and says `hello`.
    pub async fn open(host: &Host) -> Result<Self, ConnectError> {
        let (socket, address) =
            timeout(TIMEOUT, host.connect()).await.map_err(io::Error::from)??;
        let mut lobby = Self { address, connection: Connection::framed(socket) };
        let welcome = |answer| matches!(answer, FromHost::Welcome).then_some(());
        lobby.request(&ToHost::Hello(host.hello.clone()), welcome).await?;
        Ok(lobby)
    }

    pub async fn list(&mut self) -> Result<Vec<Listed>, ConnectError> {
        let matches = |answer| match answer {
            FromHost::Matches(listed) => Some(listed.matches),
            _ => None,
        };
        self.request(&ToHost::List, matches).await
    }

    /// Returns the new match's id.
    pub async fn create(&mut self, create: Create) -> Result<String, ConnectError> {
        let id = |answer| match answer {
            FromHost::Created(created) => Some(created.id),
            _ => None,
        };
        self.request(&ToHost::Create(Box::new(create)), id).await
    }

    /// Sends a `join` or a `watch`.
    pub async fn join(&mut self, request: &ToHost) -> Result<Seated, ConnectError> {
        let seated = |answer| match answer {
            FromHost::Seated(seated) => Some(*seated),
            _ => None,
        };
        self.request(request, seated).await
    }

    pub fn into_seated(self, seated: Seated) -> SeatedConnection {
        SeatedConnection { connection: self.connection, address: self.address, seated }
    }

    /// For a connection whose match is over.
    pub fn after_match(connection: Connection<FromHost>, address: SocketAddr) -> Self {
        Self { connection, address }
    }

    pub async fn send(&mut self, message: &ToHost) -> io::Result<()> {
        self.connection.send(message).await
    }

    /// Waits for a message that `pick` takes, or for an error, and answers pings meanwhile.
    pub async fn receive<T>(
        &mut self,
        pick: impl Fn(FromHost) -> Option<T>,
    ) -> Result<T, ConnectError> {
        loop {
            match self.connection.receive().await {
                None => return Err(io::Error::other("it closed the connection").into()),
                Some(Err(
                    ReadError::Frame(problem) | ReadError::Message(BadMessage { problem, .. }),
                )) => {
                    return Err(ConnectError::NotPlayhouse(format!("a bad frame: {problem}")));
                }
                Some(Err(ReadError::Control)) => {}
                Some(Ok(FromHost::Error(error))) => return Err(error.into()),
                Some(Ok(FromHost::Ping)) => self.send(&ToHost::Pong).await?,
                Some(Ok(other)) => {
                    if let Some(answer) = pick(other) {
                        return Ok(answer);
                    }
                }
            }
        }
    }

    async fn request<T>(
        &mut self,
        request: &ToHost,
        pick: impl Fn(FromHost) -> Option<T>,
    ) -> Result<T, ConnectError> {
        let answer = async {
            self.send(request).await?;
            self.receive(pick).await
        };
        timeout(TIMEOUT, answer).await.map_err(io::Error::from)?
    }
}
