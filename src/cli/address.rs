use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::Path;

use super::output;
use crate::config::{ConfigError, Located};
use crate::journal::{Endpoint, Trust};
use crate::text::shell_quoted;
use crate::web;
use crate::wire::DEFAULT_PORT;

pub const DEFAULT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), DEFAULT_PORT);
pub const DEFAULT_WEB: SocketAddr = SocketAddr::new(DEFAULT.ip(), web::DEFAULT_PORT);
pub const DEFAULT_METRICS: SocketAddr = SocketAddr::new(DEFAULT.ip(), 7880);

/// A host to join, with its addresses. `trust` implies `tls://`.
pub fn resolve_endpoint(
    address: &Located<String>,
    trust: Option<Trust>,
) -> Result<(Endpoint, Vec<SocketAddr>), ConfigError> {
    let text = address.value.trim();
    let (text, tls) = match strip_tls(text) {
        Some(rest) => (rest.trim_end_matches('/'), Some(trust.unwrap_or_default())),
        None => (text, trust),
    };
    let found = resolve(&Located { value: text.into(), origin: address.origin.clone() }, DEFAULT)?;
    let host = Some(split(text).0).filter(|host| !host.is_empty());
    let host = host.map_or_else(|| DEFAULT.ip().to_string(), String::from);
    Ok((Endpoint { host, port: found[0].port(), tls }, found))
}

/// What follows `tls://`, if `address` starts with that.
pub fn strip_tls(address: &str) -> Option<&str> {
    let (scheme, rest) = address.split_at_checked(Endpoint::TLS_SCHEME.len())?;
    scheme.eq_ignore_ascii_case(Endpoint::TLS_SCHEME).then_some(rest)
}

/// The command that joins `host`, as it would be typed in a shell.
pub fn join_command(host: &str, trust: Option<&Trust>) -> String {
    let flag = match trust {
        None | Some(Trust::System) => String::new(),
        Some(Trust::Authority(path)) => format!(" --ca {}", shell_quoted(path)),
        Some(Trust::Fingerprint(fingerprint)) => format!(" --fingerprint {fingerprint}"),
    };
    format!("{} join {}{flag}", output::command_name(), shell_quoted(Path::new(host)))
}

/// Looks up `HOST`, `HOST:PORT`, `:PORT` or `PORT`, with what is left out taken from `default`. It
/// returns at least one address, IPv4 first.
pub fn resolve(
    address: &Located<String>,
    default: SocketAddr,
) -> Result<Vec<SocketAddr>, ConfigError> {
    let text = address.value.trim();
    let wrong = |why: String| {
        ConfigError::new(why)
            .help(format!("write HOST or HOST:PORT, such as {default}"))
            .at(&address.origin)
    };
    if let Some((scheme, _)) = text.split_once("://") {
        return Err(wrong(format!("this address cannot start with `{scheme}://`")));
    }
    let (host, port) = split(text);
    let port = port.map_or(Ok(default.port()), str::parse);
    let port = port.map_err(|_| wrong(format!("`{text}` has no port from 0 to 65535")))?;
    if host.is_empty() {
        return Ok(vec![SocketAddr::new(default.ip(), port)]);
    }
    let mut found: Vec<_> = (host, port).to_socket_addrs().into_iter().flatten().collect();
    found.sort_by_key(SocketAddr::is_ipv6);
    if found.is_empty() { Err(wrong(format!("no host is called `{host}`"))) } else { Ok(found) }
}

fn split(text: &str) -> (&str, Option<&str>) {
    let bare = |host| str::trim_matches(host, ['[', ']']);
    if bare(text).parse::<IpAddr>().is_ok() {
        return (bare(text), None);
    }
    match text.rsplit_once(':') {
        Some((host, port)) => (bare(host), Some(port)),
        None if text.bytes().all(|byte| byte.is_ascii_digit()) => ("", Some(text)),
        None => (text, None),
    }
}

/// Where this machine reaches a listener on `bound`.
pub fn local(bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, bound.port()).into() } else { bound }
}

/// The addresses by which other machines can reach a listener on `bound`, if that is on every
/// interface. Those of IPv6 are long, so `--lan` gives them only where there is no other.
pub fn on_network(bound: SocketAddr, is_lan: bool) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return Vec::new();
    }
    let (mut shown, ipv6): (Vec<_>, Vec<_>) =
        of_this_machine().filter(|ip| !ip.is_loopback()).partition(IpAddr::is_ipv4);
    if bound.is_ipv6() {
        shown.extend(ipv6);
    } else if is_lan && shown.is_empty() {
        shown.extend(ipv6.into_iter().filter(is_private_ipv6));
    }
    shown.into_iter().map(|ip| (ip, bound.port()).into()).collect()
}

/// What `--lan` listens on beside `0.0.0.0`. A public address of IPv6 has no NAT before it, so it
/// would open a home's machine to the internet.
pub fn private_ipv6() -> impl Iterator<Item = IpAddr> {
    of_this_machine().filter(is_private_ipv6)
}

fn is_private_ipv6(ip: &IpAddr) -> bool {
    matches!(ip, IpAddr::V6(ip) if ip.is_loopback() || ip.is_unique_local())
}

/// Without the link-local ones of IPv6, which mean nothing without their interface.
fn of_this_machine() -> impl Iterator<Item = IpAddr> {
    let ips = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|it| it.ip());
    ips.filter(|ip| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_host_or_the_port_may_be_left_out() {
        let first =
            |text: &str| resolve(&text.to_owned().into(), DEFAULT).map(|all| all[0].to_string());
        for (text, address) in [
            ("127.0.0.2", "127.0.0.2:7878"),
            ("127.0.0.2:9", "127.0.0.2:9"),
            (":0", "127.0.0.1:0"),
            ("9000", "127.0.0.1:9000"),
            ("::1", "[::1]:7878"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(first(text).unwrap(), address);
        }
        assert!(first("127.0.0.1:99999").is_err());
    }
}
