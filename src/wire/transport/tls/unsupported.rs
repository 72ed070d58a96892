//! A build without the feature `tls`, which refuses to encrypt.

use std::io;

use tokio::net::TcpStream;

use super::{HandshakeError, OnNotice};
use crate::config::ConfigError;
use crate::journal::{CertificateSource, Fingerprint, LogFolder, Trust};

pub type TlsStream = TcpStream;

#[derive(Clone)]
pub enum Acceptor {}

#[derive(Clone, Debug)]
pub enum Connector {}

fn unsupported() -> ConfigError {
    ConfigError::new("this build has no TLS").help("build it with playhouse's feature `tls`")
}

impl Acceptor {
    pub fn new(_: &CertificateSource, _: &LogFolder, _: OnNotice) -> Result<Self, ConfigError> {
        Err(unsupported())
    }

    pub fn fingerprint(&self) -> Fingerprint {
        match *self {}
    }

    pub async fn accept(&self, _: TcpStream) -> io::Result<TlsStream> {
        match *self {}
    }
}

impl Connector {
    pub fn new(_: &str, _: &Trust) -> Result<Self, ConfigError> {
        Err(unsupported())
    }

    pub async fn connect(&self, _: TcpStream) -> Result<TlsStream, HandshakeError> {
        match *self {}
    }
}
