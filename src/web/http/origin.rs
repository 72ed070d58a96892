//! Keeps other sites out. Any page may open a WebSocket to this address, and may point its own name
//! at it.

use std::net::IpAddr;

use hyper::HeaderMap;
use hyper::header::{HOST, ORIGIN};
use hyper::http::uri::Authority;

use crate::config::WebOrigin;

pub struct OriginCheck {
    origins: Vec<WebOrigin>,
    /// The names that the host answers to, beside its addresses and `localhost`.
    names: Vec<String>,
}

impl OriginCheck {
    pub fn new(origins: Vec<WebOrigin>) -> Self {
        let machine = names_of(&gethostname::gethostname().to_string_lossy());
        let listed = origins.iter().map(|origin| origin.host().into());
        let names = listed.chain(machine).collect();
        Self { origins, names }
    }

    /// Fails with the reason.
    pub fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let header =
            |name| headers.get(name).map(|it| it.to_str().unwrap_or("").to_ascii_lowercase());
        let host = header(HOST).unwrap_or_default();
        if !host.parse().is_ok_and(|host: Authority| self.is_own_name(host.host())) {
            return Err(
                "This host is not served under that name. Open it by its address, or add the site to `origins` in its config file.",
            );
        }
        let is_allowed = |origin: String| {
            let site = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            site == Some(&host) || self.origins.iter().any(|listed| listed.as_str() == origin)
        };
        if header(ORIGIN).is_none_or(is_allowed) {
            Ok(())
        } else {
            Err(
                "Pages of other sites cannot use this host, unless `origins` in its config file lists them.",
            )
        }
    }

    fn is_own_name(&self, name: &str) -> bool {
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || name.rsplit('.').next() == Some("localhost")
            || self.names.iter().any(|own| own == name)
    }
}

/// A system may give its name with a domain, as macOS does. Multicast DNS has only the first label.
fn names_of(machine: &str) -> [String; 3] {
    let full = machine.to_ascii_lowercase();
    let short = full.split('.').next().unwrap_or_default().to_owned();
    [format!("{short}.local"), short, full]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_is_known_with_and_without_its_domain() {
        assert_eq!(names_of("Mac.lan"), ["mac.local", "mac", "mac.lan"]);
    }
}
