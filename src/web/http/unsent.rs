//! Limits on the bodies that are made and not yet sent.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

/// For one body, and for all that one address has yet to read.
pub const MAX_BYTES_PER_ADDRESS: usize = 64 << 20;
const MAX_BYTES: usize = 4 * MAX_BYTES_PER_ADDRESS;

/// Their size, by address. Its clones share the count.
#[derive(Clone, Default)]
pub struct Unsent(Arc<Mutex<HashMap<IpAddr, usize>>>);

/// A body that counts against the limits until it is dropped.
pub struct Reserved {
    body: Vec<u8>,
    address: IpAddr,
    unsent: Unsent,
}

impl Unsent {
    /// None if it would pass a limit.
    pub fn reserve(&self, body: Vec<u8>, address: IpAddr) -> Option<Reserved> {
        let mut sizes = self.0.lock();
        let own = sizes.get(&address).unwrap_or(&0) + body.len();
        if own > MAX_BYTES_PER_ADDRESS || sizes.values().sum::<usize>() + body.len() > MAX_BYTES {
            return None;
        }
        sizes.insert(address, own);
        Some(Reserved { body, address, unsent: self.clone() })
    }
}

impl AsRef<[u8]> for Reserved {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

impl Drop for Reserved {
    fn drop(&mut self) {
        let mut sizes = self.unsent.0.lock();
        if let Some(own) = sizes.remove(&self.address).filter(|&own| own > self.body.len()) {
            sizes.insert(self.address, own - self.body.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_that_does_not_read_its_bodies_gets_no_more_and_others_do() {
        let unsent = Unsent::default();
        let reserve = |host: u8| {
            unsent.reserve(vec![0; MAX_BYTES_PER_ADDRESS / 2 + 1], [127, 0, 0, host].into())
        };
        let first = reserve(1).unwrap();
        assert!(reserve(1).is_none());
        assert!(reserve(2).is_some());
        drop(first);
        assert!(unsent.0.lock().is_empty());
    }
}
