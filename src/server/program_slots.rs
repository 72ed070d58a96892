use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::Semaphore;

use crate::config::Limits;
use crate::players::StartGate;
use crate::wire::Code;
use crate::wire::from_host::Error;

/// Limits the agents that run as child processes. A match takes its slots only when it starts, and
/// waits for them then if it must.
pub struct ProgramSlots {
    total: Arc<Semaphore>,
    max: usize,
    max_per_address: usize,
    by_address: Mutex<HashMap<IpAddr, Weak<Semaphore>>>,
}

impl ProgramSlots {
    pub fn new(limits: &Limits) -> Self {
        let (max, max_per_address) = (limits.programs, limits.programs_per_address);
        Self {
            total: Semaphore::new(max).into(),
            max,
            max_per_address,
            by_address: Mutex::default(),
        }
    }

    pub fn check_room(&self, programs: usize) -> Result<(), Error> {
        if self.total.available_permits() < programs {
            return Err(Code::Busy.because("this host takes no more matches with that agent"));
        }
        Ok(())
    }

    /// The gate for a match with this many programs, unless it has none.
    pub fn gate(&self, programs: usize, creator: Option<IpAddr>) -> Option<StartGate> {
        if programs == 0 {
            return None;
        }
        let own = creator.map(|address| (self.of_address(address), self.max_per_address));
        let semaphores = own.into_iter().chain([(Arc::clone(&self.total), self.max)]);
        Some(StartGate::new(async move {
            let mut permits = Vec::new();
            for (semaphore, max) in semaphores {
                permits.extend(semaphore.acquire_many_owned(programs.min(max) as u32).await);
            }
            permits
        }))
    }

    fn of_address(&self, address: IpAddr) -> Arc<Semaphore> {
        let mut all = self.by_address.lock();
        all.get(&address).and_then(Weak::upgrade).unwrap_or_else(|| {
            all.retain(|_, semaphore| semaphore.strong_count() > 0);
            let semaphore = Arc::new(Semaphore::new(self.max_per_address));
            all.insert(address, Arc::downgrade(&semaphore));
            semaphore
        })
    }
}
