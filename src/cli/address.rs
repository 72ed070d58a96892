use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use crate::config::{ConfigError, Located};
use crate::web;
use crate::wire::DEFAULT_PORT;

pub const DEFAULT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), DEFAULT_PORT);
pub const DEFAULT_WEB: SocketAddr = SocketAddr::new(DEFAULT.ip(), web::DEFAULT_PORT);

/// Looks up `HOST`, `HOST:PORT`, `:PORT` or `PORT`. It returns at least one address, IPv4 first.
pub fn resolve(address: &Located<String>) -> Result<Vec<SocketAddr>, ConfigError> {
    resolve_with(address, DEFAULT)
}

/// As [`resolve`], with what is left out taken from `default`.
pub fn resolve_with(
    address: &Located<String>,
    default: SocketAddr,
) -> Result<Vec<SocketAddr>, ConfigError> {
    let text = address.value.trim();
    let wrong = |why: String| {
        ConfigError::new(why)
            .help(format!("write HOST or HOST:PORT, such as {default}"))
            .at(&address.origin)
    };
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

/// The addresses by which other machines can reach this one.
pub fn of_this_machine() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    interfaces
        .map(|interface| interface.ip())
        .filter(|ip| ip.is_ipv4() && !ip.is_loopback())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_host_or_the_port_may_be_left_out() {
        let first = |text: &str| resolve(&text.to_owned().into()).map(|all| all[0].to_string());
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
