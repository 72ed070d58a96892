//! Binding a host's addresses, and saying how to reach them.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use super::access::Access;
use super::pages::Pages;
use super::{Failure, address};
use crate::journal::{CertificateSource, Endpoint, Fingerprint, LogFolder, Trust};
use crate::model::printable;
use crate::wire::Listener;
use crate::wire::tls::{Acceptor, OnNotice};

/// A host's bound addresses.
pub struct Listeners {
    pub link: Option<Listener>,
    pub pages: Option<Pages>,
    /// The lines that say how others join and watch.
    pub invitation: String,
}

impl Listeners {
    /// Binds the addresses that `access` has, and sets their ports in it. A self-signed certificate
    /// is kept in `folder`.
    pub fn bind(
        access: &mut Access,
        folder: &LogFolder,
        on_notice: OnNotice,
    ) -> Result<Self, Failure> {
        let source =
            access.tls.as_ref().filter(|_| access.address.or(access.web_address).is_some());
        let tls = source.map(|source| Acceptor::new(source, folder, on_notice)).transpose()?;
        let link = access.address.map(|at| bind(at, access.lan, "--listen")).transpose()?;
        let link = link.map(|listener| listener.with_tls(tls.clone()));
        let pages = Pages::bind(access, tls.clone())?;
        access.address = link.as_ref().map(Listener::address);
        access.web_address = pages.as_ref().map(Pages::address);

        let fingerprint = tls.map(|tls| tls.fingerprint());
        let mut lines = Vec::from_iter(access.address.map(|at| format!("listening on {at}")));
        lines.extend(fingerprint.map(|fingerprint| format!("fingerprint {fingerprint}")));
        if let Some(bound) = access.address {
            lines.extend(join_lines(
                access,
                bound,
                fingerprint,
                address::on_network(bound, access.lan),
            ));
        }
        lines.extend(pages.as_ref().map(Pages::invitation));
        Ok(Self { link, pages, invitation: lines.join("\n") })
    }
}

/// `flag` is the one that chooses another address.
pub fn bind(address: SocketAddr, is_lan: bool, flag: &str) -> Result<Listener, Failure> {
    let listener = Listener::bind(address).map_err(|error| {
        let fix = match error.kind() {
            io::ErrorKind::AddrInUse => {
                format!("stop the program that has that port, or choose another with {flag} (port 0 picks a free one)")
            }
            _ => format!("choose another address with {flag}"),
        };
        Failure::because(format!("cannot listen on {address}: {error}; {fix}"))
    })?;
    let is_widened = is_lan && address.ip() == Ipv4Addr::UNSPECIFIED;
    Ok(if is_widened { listener.also_on(address::private_ipv6()) } else { listener })
}

fn join_lines(
    access: &Access,
    bound: SocketAddr,
    fingerprint: Option<Fingerprint>,
    mut addresses: Vec<SocketAddr>,
) -> Vec<String> {
    if addresses.is_empty() {
        addresses.push(address::local(bound));
    }
    let mut trust = fingerprint.map(Trust::Fingerprint);
    let hosts = match access.public_url.as_ref().filter(|_| !bound.ip().is_loopback()) {
        Some(url) => {
            // An authority's certificate gets a new fingerprint at each renewal.
            if matches!(access.tls, Some(CertificateSource::Files { .. })) {
                trust = Some(Trust::System);
            }
            vec![format!("{}:{}", printable(url.host()), bound.port())]
        }
        None => addresses.iter().map(ToString::to_string).collect(),
    };
    let scheme = if trust.is_some() { Endpoint::TLS_SCHEME } else { "" };
    let password = if access.password.is_some() { " --password PASSWORD" } else { "" };
    let line = |host| {
        let command = address::join_command(&format!("{scheme}{host}"), trust.as_ref());
        format!("Others join with: {command}{password}")
    };
    let mut lines: Vec<_> = hosts.into_iter().map(line).collect();
    if bound.ip().is_loopback() {
        lines.push(
            "Only this machine can connect; add --lan to let in others on your network.".into(),
        );
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::output;
    use crate::journal::PasswordHash;

    fn line(access: &Access, fingerprint: Option<Fingerprint>, own: &str) -> String {
        let lines = join_lines(
            access,
            "0.0.0.0:9".parse().unwrap(),
            fingerprint,
            vec![own.parse().unwrap()],
        );
        let start = format!("Others join with: {} join ", output::command_name());
        lines.concat().strip_prefix(&start).unwrap().into()
    }

    #[test]
    fn the_line_to_share_has_all_that_a_guest_needs() {
        let mut access = Access { password: PasswordHash::unless_empty("a"), ..Access::default() };
        assert_eq!(line(&access, None, "192.0.2.7:9"), "192.0.2.7:9 --password PASSWORD");
        access.password = None;
        assert_eq!(line(&access, None, "[2001:db8::7]:9"), "'[2001:db8::7]:9'");

        let digits = "ab".repeat(32);
        let fingerprint = digits.parse().ok();
        access.public_url = Some(String::from("https://games.example.org:8443").into());
        access.tls = Some(CertificateSource::SelfSigned);
        let pinned = format!("tls://games.example.org:9 --fingerprint {digits}");
        assert_eq!(line(&access, fingerprint, "192.0.2.7:9"), pinned);
        access.tls = Some(CertificateSource::Files { cert: "a".into(), key: "b".into() });
        assert_eq!(line(&access, fingerprint, "192.0.2.7:9"), "tls://games.example.org:9");
    }
}
