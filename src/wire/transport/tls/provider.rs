use rustls::crypto::{CryptoProvider, ring};

/// The one that async-nats uses too, so that a build compiles one library of cryptography.
#[allow(deprecated, reason = "rustls warns that it has no post-quantum key exchange")]
pub fn provider() -> CryptoProvider {
    ring::default_provider()
}
