use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::SocketLimit;
use crate::config::Limits;
use crate::wire::Code;
use crate::wire::from_host::Error;

/// Sockets beyond the limit on links, on which clients can be told that the host is busy.
const SPARE_SOCKETS: usize = 32;
/// Open files that are neither links nor journals: the runtimes', the listeners and the log.
const OTHER_FILES: usize = 24;
const FILES_PER_THREAD: usize = 4;
/// Three pipes and a handle on the process.
const FILES_PER_PROGRAM: usize = 4;

/// How many connections and unfinished matches a host allows.
#[derive(Clone)]
pub struct Capacity {
    pub links: Quota,
    pub matches: Quota,
    pub unattended: Quota,
    /// Counts sockets before their `hello` too, so that one address cannot take the spare ones.
    pub sockets: SocketLimit,
}

impl Capacity {
    pub fn new(limits: &Limits) -> Self {
        Self {
            links: Quota::new("connections", limits.links, limits.links_per_address),
            matches: Quota::new("matches", limits.matches, limits.matches_per_address),
            sockets: SocketLimit::new(
                limits.links + SPARE_SOCKETS,
                limits.links_per_address + SPARE_SOCKETS / 2,
            ),
            unattended: Quota::new(
                "matches of only agents",
                limits.unattended,
                limits.unattended_per_address,
            ),
        }
    }

    /// Lowers `limits` so that a process with this many open files never runs out of them. A match
    /// has one file for its journal, and usually two for its links.
    pub fn fit(limits: &Limits, files: usize, threads: usize, has_journals: bool) -> Limits {
        let files = files.saturating_sub(
            SPARE_SOCKETS
                + OTHER_FILES
                + FILES_PER_THREAD * threads
                + FILES_PER_PROGRAM * limits.programs,
        );
        let matches = if has_journals { limits.matches.min(files / 3) } else { limits.matches };
        let journals = if has_journals { matches } else { 0 };
        Limits { matches, links: limits.links.min(files - journals), ..*limits }
    }
}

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
    pub(super) fn new(what: &'static str, max: usize, max_per_address: usize) -> Self {
        Self { what, max, max_per_address, used: Arc::default() }
    }

    pub fn in_use(&self) -> usize {
        lock(&self.used).total
    }

    pub(super) fn has_room(&self) -> bool {
        self.in_use() < self.max
    }

    pub(super) fn take(&self, address: IpAddr) -> Result<Permit, Error> {
        self.take_for(Some(address))
    }

    /// With no address, as for a restored match, only the total counts.
    pub(super) fn take_for(&self, address: Option<IpAddr>) -> Result<Permit, Error> {
        let mut used = lock(&self.used);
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
        let mut used = lock(&self.used);
        used.total -= 1;
        if let Some(address) = self.address
            && let Some(own @ 2..) = used.by_address.remove(&address)
        {
            used.by_address.insert(address, own - 1);
        }
    }
}

fn lock(used: &Mutex<Used>) -> MutexGuard<'_, Used> {
    used.lock().unwrap_or_else(PoisonError::into_inner)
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
        assert!(quota.in_use() == 0 && lock(&quota.used).by_address.is_empty());
    }

    #[test]
    fn sixteen_thousand_files_hold_five_thousand_matches() {
        let fitted = Capacity::fit(&Limits::default(), 16_384, 8, true);
        assert!(fitted.matches >= 5000 && fitted.links >= 10_000);
        assert!(fitted.matches + fitted.links + SPARE_SOCKETS + OTHER_FILES < 16_384);
    }
}
