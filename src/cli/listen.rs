//! Where a host listens, and how it says so.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use clap::Args;

use super::address::{self, DEFAULT, DEFAULT_WEB};
use super::show_output::ShowOutput;
use super::{Failure, output};
use crate::config::{ConfigError, Located, NetworkConfig, WebOrigin};
use crate::journal::PasswordHash;
use crate::model::OutputLevel;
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
    /// Also serve pages, to play and watch in a browser
    #[arg(long)]
    pub web: bool,
    /// Where to serve the pages; implies --web [default: 127.0.0.1:7879]
    #[arg(long, value_name = "ADDR")]
    web_listen: Option<String>,
    /// What a finished match's page shows of the agents that run here, to anyone with its link
    /// [default: none]
    #[arg(long, value_name = "WHAT", value_enum, ignore_case = true)]
    replay_output: Option<ShowOutput>,
    /// Listen on all interfaces, and print the `join` line and the link to share
    #[arg(long)]
    pub lan: bool,
    #[command(flatten)]
    pub password: PasswordFlag,
}

/// Who can reach a host.
#[derive(Default)]
pub struct Access {
    /// None unless one was named.
    pub address: Option<SocketAddr>,
    /// None if no pages are served.
    pub web_address: Option<SocketAddr>,
    pub origins: Vec<WebOrigin>,
    pub replay_output: OutputLevel,
    pub password: Option<PasswordHash>,
}

impl ListenFlags {
    /// The flags take the place of what a config file has.
    pub fn apply_to_config(&self, config: NetworkConfig) -> Result<Access, ConfigError> {
        let NetworkConfig { listen, password, web, web_listen, origins, replay_output } = config;
        self.apply_to(Access {
            address: resolve(listen, DEFAULT)?,
            web_address: web_address(web, web_listen)?,
            origins,
            replay_output,
            password: password.as_deref().and_then(PasswordHash::unless_empty),
        })
    }

    pub fn apply_to(&self, access: Access) -> Result<Access, ConfigError> {
        let given = |flag, text: &Option<String>, default| {
            resolve(text.as_deref().map(|text| Located::argument(flag, text)), default)
        };
        let address = given("--listen", &self.listen, DEFAULT)?.or(access.address);
        let web_address =
            given("--web-listen", &self.web_listen, DEFAULT_WEB)?.or(access.web_address);
        let widen = |address| if self.lan { on_all_interfaces(address) } else { address };
        let password = self.password.password.as_deref();
        Ok(Access {
            address: address.or(self.lan.then_some(DEFAULT)).map(widen),
            web_address: web_address.or(self.web.then_some(DEFAULT_WEB)).map(widen),
            origins: access.origins,
            replay_output: self.replay_output.map_or(access.replay_output, Into::into),
            password: password.map_or(access.password, PasswordHash::unless_empty),
        })
    }
}

/// From the keys `web` and `web_listen`.
pub fn web_address(
    is_wanted: bool,
    given: Option<Located<String>>,
) -> Result<Option<SocketAddr>, ConfigError> {
    Ok(resolve(given, DEFAULT_WEB)?.or(is_wanted.then_some(DEFAULT_WEB)))
}

pub fn on_all_interfaces(address: SocketAddr) -> SocketAddr {
    (Ipv4Addr::UNSPECIFIED, address.port()).into()
}

fn resolve(
    text: Option<Located<String>>,
    default: SocketAddr,
) -> Result<Option<SocketAddr>, ConfigError> {
    text.map(|text| address::resolve_with(&text, default).map(|all| all[0])).transpose()
}

/// `flag` is the one that chooses another address.
pub fn bind(address: SocketAddr, flag: &str) -> Result<Listener, Failure> {
    Listener::bind(address).map_err(|error| {
        let fix = match error.kind() {
            io::ErrorKind::AddrInUse => {
                format!("stop the program that has that port, or choose another with {flag} (port 0 picks a free one)")
            }
            _ => format!("choose another address with {flag}"),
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
        let flags =
            ListenFlags { listen: Some("127.0.0.1:9".into()), lan: true, ..ListenFlags::default() };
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
