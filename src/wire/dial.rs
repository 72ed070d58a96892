use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::time::timeout;

use super::from_host::{self, Listed, Seated};
use super::{BadMessage, Connection, Create, FromHost, Hello, ReadError, ToHost, connect};

/// How long a host may take to accept a connection or to answer a request.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum DialError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it does not speak Playhouse's protocol ({0})")]
    Foreign(String),
    #[error(transparent)]
    Refused(#[from] from_host::Error),
}

/// A client's connection while it is in the host's lobby, where each request has one answer.
pub struct Dialled {
    transport: Connection<FromHost>,
    pub host: SocketAddr,
}

impl Dialled {
    /// Connects and says `hello`.
    pub async fn greet(address: &[SocketAddr], hello: Hello) -> Result<Self, DialError> {
        let (transport, host) =
            timeout(PATIENCE, connect(address)).await.map_err(io::Error::from)??;
        let mut dialled = Self { host, transport };
        let welcome = |answer| matches!(answer, FromHost::Welcome).then_some(());
        dialled.ask(&ToHost::Hello(hello), welcome).await?;
        Ok(dialled)
    }

    pub async fn list(&mut self) -> Result<Vec<Listed>, DialError> {
        let matches = |answer| match answer {
            FromHost::Matches(listed) => Some(listed.matches),
            _ => None,
        };
        self.ask(&ToHost::List, matches).await
    }

    /// Gives the new match's id.
    pub async fn create(&mut self, create: Create) -> Result<String, DialError> {
        let id = |answer| match answer {
            FromHost::Created(created) => Some(created.id),
            _ => None,
        };
        self.ask(&ToHost::Create(Box::new(create)), id).await
    }

    /// Sends a `join` or a `watch`.
    pub async fn enter(&mut self, request: &ToHost) -> Result<Seated, DialError> {
        let seated = |answer| match answer {
            FromHost::Seated(seated) => Some(*seated),
            _ => None,
        };
        self.ask(request, seated).await
    }

    /// Gives up the connection to a [`Link`](super::Link), with whatever has been read ahead.
    pub fn into_transport(self) -> Connection<FromHost> {
        self.transport
    }

    async fn ask<T>(
        &mut self,
        request: &ToHost,
        pick: impl Fn(FromHost) -> Option<T>,
    ) -> Result<T, DialError> {
        let answer = async {
            self.transport.send(request).await?;
            loop {
                match self.transport.receive().await {
                    None => return Err(io::Error::other("it closed the connection").into()),
                    Some(Err(
                        ReadError::Frame(problem) | ReadError::Message(BadMessage { problem, .. }),
                    )) => {
                        return Err(DialError::Foreign(format!("a bad frame: {problem}")));
                    }
                    Some(Ok(FromHost::Error(error))) => return Err(error.into()),
                    Some(Ok(FromHost::Ping)) => self.transport.send(&ToHost::Pong).await?,
                    Some(Ok(other)) => match pick(other) {
                        Some(answer) => return Ok(answer),
                        None => continue,
                    },
                }
            }
        };
        timeout(PATIENCE, answer).await.map_err(io::Error::from)?
    }
}
