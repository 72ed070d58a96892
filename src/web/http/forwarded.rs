use std::net::{IpAddr, SocketAddr};

use hyper::HeaderMap;

use crate::config::TrustedProxies;

const HEADER: &str = "x-forwarded-for";

/// The client for whom the trusted `proxy` has sent a request.
///
/// Each proxy adds its own peer to the end of the header, and all before that is the peer's claim.
/// So the header is read backwards, only as far as the proxies are trusted.
pub fn client_address(proxy: IpAddr, headers: &HeaderMap, proxies: &TrustedProxies) -> IpAddr {
    let lines = headers.get_all(HEADER).iter().rev();
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut client = proxy;
    for hop in hops.map_while(parse) {
        client = hop;
        if !proxies.contains(hop) {
            break;
        }
    }
    client
}

/// Some proxies add the port, or brackets.
fn parse(hop: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(hop).ok()?.trim();
    let bare = text.trim_matches(['[', ']']).parse();
    bare.or_else(|_| text.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

#[cfg(test)]
mod tests {
    use hyper::header::HeaderValue;

    use super::*;

    #[test]
    fn only_what_trusted_proxies_have_added_counts() {
        let proxies = TrustedProxies(vec!["10.0.0.0/8".parse().unwrap()]);
        let cases: [(&[&[u8]], _); 8] = [
            (&[], "10.0.0.1"),
            (&[b"192.0.2.1"], "192.0.2.1"),
            (&[b"192.0.2.9, 192.0.2.1"], "192.0.2.1"),
            (&[b"192.0.2.9", b"192.0.2.1:4000,10.0.0.2"], "192.0.2.1"),
            (&[b"\xff, 192.0.2.1"], "192.0.2.1"),
            (&[b"192.0.2.9, unknown"], "10.0.0.1"),
            (&[b"[2001:db8::1]:4000"], "2001:db8::1"),
            (&[b"192.0.2.1, ::ffff:10.0.0.2"], "192.0.2.1"),
        ];
        for (lines, expected) in cases {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append(HEADER, HeaderValue::from_bytes(line).unwrap());
            }
            let client = client_address([10, 0, 0, 1].into(), &headers, &proxies);
            assert_eq!(client.to_string(), expected, "{lines:?}");
        }
    }
}
