//! Why `join` failed, and how to fix it.

use std::io::ErrorKind;

use crate::cli::Failure;
use crate::client::{ClientError, ConnectError};
use crate::config::ConfigError;
use crate::wire::Code;

pub fn explain(error: ClientError, host: &str) -> Failure {
    match error {
        ClientError::Connect { error: ConnectError::Refused(refusal), .. }
            if matches!(refusal.code, Code::NoSuchGame | Code::NoSuchAgent | Code::BadOptions) =>
        {
            ConfigError::new(format!("the host says: {refusal}")).into()
        }
        ClientError::Connect { error, has_saved_seat } => Failure::because(format!(
            "cannot join {host}: {error}; {}",
            fix(&error, has_saved_seat)
        )),
        ClientError::NoMatchChosen => {
            Failure::because(format!("{error}; name one with --match ID"))
        }
        ClientError::UnknownGame(error) => {
            Failure::because(format!("{error}; run the same playhouse as the host"))
        }
        ClientError::Agent(error) => error.into(),
        ClientError::Stopped | ClientError::TokenFile(_) | ClientError::Io(_) => {
            Failure::because(error)
        }
    }
}

fn fix(error: &ConnectError, has_saved_seat: bool) -> &'static str {
    match error {
        ConnectError::Io(_) if has_saved_seat => {
            "check that the host is running; your seat is kept, so join again once it has resumed"
        }
        ConnectError::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
            "check the address, and that the host is running; from another machine it needs --lan"
        }
        ConnectError::Io(_) => "check the address, the network and any firewall",
        ConnectError::NotPlayhouse(_) => {
            "check the address, and that the port is the one after `listening on` and not the pages'"
        }
        ConnectError::Tls(error) => error.fix,
        ConnectError::Refused(refusal) => match refusal.code {
            Code::BadPassword => "give the host's password with --password or PLAYHOUSE_PASSWORD",
            Code::BadProtocol => "run the same playhouse as the host",
            Code::TlsRequired => "use the `join` line that the host printed",
            Code::BadToken => "leave out --token to take a free seat",
            Code::MatchFull => {
                "return to your seat with the same --name, or use --watch, or at a server start another match with --new GAME"
            }
            Code::NoSuchMatch => "at a server, --new GAME starts one",
            _ => "try again later, or join a match that exists already",
        },
    }
}
