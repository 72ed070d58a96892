//! Where a host listens, and how it says so.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use clap::Args;

use super::{Failure, address, output};
use crate::config::{ConfigError, Located};
use crate::journal::PasswordHash;
use crate::wire::Listener;

const PASSWORD_VARIABLE: &str = "PLAYHOUSE_PASSWORD";

#[derive(Args, Default)]
pub struct PasswordFlag {
    /// The password that remote players must give
    #[arg(long, value_name = "TEXT", env = PASSWORD_VARIABLE, hide_env_values = true)]
    pub password: Option<String>,
}

impl PasswordFlag {
    /// What a command line without the flag gives.
    pub fn from_environment() -> Self {
        Self { password: std::env::var(PASSWORD_VARIABLE).ok() }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Network")]
pub struct ListenFlags {
    /// Where to listen for remote players; port 0 picks one [default: 127.0.0.1:7878]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Listen on all interfaces, and print the `join` line to share
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    pub password: PasswordFlag,
}

/// Who can reach a host.
#[derive(Default)]
pub struct Access {
    /// None unless one was named.
    pub address: Option<SocketAddr>,
    pub password: Option<PasswordHash>,
}

impl ListenFlags {
    /// The flags take the place of what a config file has.
    pub fn apply_to_config(
        &self,
        listen: Option<&Located<String>>,
        password: Option<&str>,
    ) -> Result<Access, ConfigError> {
        let address = listen.map(address::resolve).transpose()?.map(|all| all[0]);
        self.apply_to(Access { address, password: password.and_then(PasswordHash::unless_empty) })
    }

    pub fn apply_to(&self, Access { address, password }: Access) -> Result<Access, ConfigError> {
        let given = self
            .listen
            .as_deref()
            .map(|text| address::resolve(&Located::argument("--listen", text)));
        let address = given.transpose()?.map(|all| all[0]).or(address);
        let everywhere = (Ipv4Addr::UNSPECIFIED, address.unwrap_or(address::DEFAULT).port()).into();
        Ok(Access {
            address: if self.lan { Some(everywhere) } else { address },
            password: self
                .password
                .password
                .as_deref()
                .map_or(password, PasswordHash::unless_empty),
        })
    }
}

pub fn bind(address: SocketAddr) -> Result<Listener, Failure> {
    Listener::bind(address).map_err(|error| {
        let fix = match error.kind() {
            io::ErrorKind::AddrInUse => {
                "stop the program that has that port, or choose another with --listen (port 0 picks a free one)"
            }
            _ => "choose another address with --listen",
        };
        Failure::because(format!("cannot listen on {address}: {error}; {fix}"))
    })
}

/// Says where the host listens and how to join it, and returns those lines.
pub fn announce(address: SocketAddr, has_password: bool) -> String {
    let lines = announcement(address, has_password, address::of_this_machine).join("\n");
    output::note(&lines);
    lines
}

fn announcement(address: SocketAddr, has_password: bool, own: fn() -> Vec<IpAddr>) -> Vec<String> {
    let mut ips = if address.ip().is_unspecified() { own() } else { vec![address.ip()] };
    if ips.is_empty() {
        ips.push(Ipv4Addr::LOCALHOST.into());
    }
    let password = if has_password { " --password PASSWORD" } else { "" };
    let join = |ip| {
        format!(
            "Others join with: {} join {}{password}",
            output::command_name(),
            SocketAddr::new(ip, address.port())
        )
    };
    let mut lines = vec![format!("listening on {address}")];
    lines.extend(ips.into_iter().map(join));
    if address.ip().is_loopback() {
        lines.push(
            "Only this machine can connect; add --lan to let in others on your network.".into(),
        );
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lan_keeps_the_port_and_prints_the_line_to_share() {
        let password = PasswordFlag { password: None };
        let flags = ListenFlags { listen: Some("127.0.0.1:9".into()), lan: true, password };
        let address = flags.apply_to(Access::default()).unwrap().address.unwrap();
        assert_eq!(
            announcement(address, true, || vec![[192, 0, 2, 7].into()]),
            [
                "listening on 0.0.0.0:9",
                &format!(
                    "Others join with: {} join 192.0.2.7:9 --password PASSWORD",
                    output::command_name()
                )
            ]
        );
    }
}
