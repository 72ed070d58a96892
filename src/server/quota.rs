use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::wire::Code;
use crate::wire::from_host::Error;

/// A limit on one kind of thing, in all and for each address.
#[derive(Clone)]
pub struct Quota {
    what: &'static str,
    max: usize,
    max_per_address: usize,
    used: Arc<Mutex<Used>>,
}

#[derive(Default)]
struct Used {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One unit of a [`Quota`], given back when it is dropped.
pub struct Permit {
    used: Arc<Mutex<Used>>,
    address: Option<IpAddr>,
}

impl Quota {
    pub fn new(what: &'static str, max: usize, max_per_address: usize) -> Self {
        Self { what, max, max_per_address, used: Arc::default() }
    }

    pub fn in_use(&self) -> usize {
        self.used.lock().total
    }

    pub fn has_room(&self) -> bool {
        self.in_use() < self.max
    }

    pub fn take(&self, address: IpAddr) -> Result<Permit, Error> {
        self.take_for(Some(address))
    }

    /// With no address, as for a restored match, only the total counts.
    pub fn take_for(&self, address: Option<IpAddr>) -> Result<Permit, Error> {
        let mut used = self.used.lock();
        let own = address.and_then(|it| used.by_address.get(&it).copied()).unwrap_or(0);
        if used.total >= self.max || own >= self.max_per_address {
            let whose = if used.total >= self.max { "" } else { " from your address" };
            return Err(Code::Busy.because(format!("this host takes no more {}{whose}", self.what)));
        }
        used.total += 1;
        used.by_address.extend(address.map(|address| (address, own + 1)));
        Ok(Permit { used: self.used.clone(), address })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut used = self.used.lock();
        used.total -= 1;
        if let Some(address) = self.address
            && let Some(own @ 2..) = used.by_address.remove(&address)
        {
            used.by_address.insert(address, own - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_what_is_left_for_others() {
        let (one, other) = (IpAddr::from([127, 0, 0, 1]), IpAddr::from([127, 0, 0, 2]));
        let quota = Quota::new("links", 3, 2);
        let mut permits = vec![quota.take(one).ok(), quota.take(one).ok()];
        assert!(quota.take(one).is_err());
        permits.push(quota.take(other).ok());
        assert!(quota.take(other).is_err() && permits.iter().all(Option::is_some));
        drop(permits);
        assert!(quota.in_use() == 0 && quota.used.lock().by_address.is_empty());
    }
}
