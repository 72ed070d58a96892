use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::config::Limits;
use crate::journal::{LogFolder, WriteQuota};
use crate::wire::Code;
use crate::wire::from_host::Error;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Limits the size of all journals, and what the matches of one address write in a day.
pub struct DiskBudget {
    total: Meter,
    max_per_address: u64,
    /// When the current day began, and the addresses that have created a match since.
    today: Mutex<(Instant, HashMap<IpAddr, Meter>)>,
}

#[derive(Clone)]
struct Meter {
    bytes: Arc<AtomicU64>,
    max: u64,
    key: &'static str,
}

impl Meter {
    fn new(max: u64, key: &'static str) -> Self {
        Self { bytes: Arc::default(), max, key }
    }

    fn is_full(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) >= self.max
    }

    /// Matches that people play or watch may continue until then.
    fn is_twice_full(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) / 2 >= self.max
    }
}

impl DiskBudget {
    pub fn new(limits: &Limits) -> Self {
        Self {
            total: Meter::new((limits.journals_mib as u64) << 20, "journals_mib"),
            max_per_address: (limits.journals_mib_per_address as u64) << 20,
            today: Mutex::new((Instant::now(), HashMap::new())),
        }
    }

    pub fn measure(&self, folder: &LogFolder) {
        let journals = folder.journals();
        let sizes = journals.iter().filter_map(|(_, path)| Some(path.metadata().ok()?.len()));
        self.total.bytes.store(sizes.sum(), Ordering::Relaxed);
    }

    pub fn is_full(&self) -> bool {
        self.total.is_full()
    }

    /// Notices journals that were deleted, if that could make room.
    pub fn measure_if_full(&self, folder: &LogFolder) {
        if self.is_full() {
            self.measure(folder);
        }
    }

    pub fn check_room(&self, creator: IpAddr) -> Result<(), Error> {
        if self.is_full() {
            Err(Code::Busy.because("this host has no room for more journals"))
        } else if self.of_address(creator).is_full() {
            Err(Code::Busy
                .because("this host has no room today for more journals from your address"))
        } else {
            Ok(())
        }
    }

    /// Counts one match's writes. They fail past a limit, or past twice that while `is_attended`.
    pub fn quota(
        &self,
        creator: Option<IpAddr>,
        is_attended: impl Fn() -> bool + Send + Sync + 'static,
    ) -> WriteQuota {
        let meters = [Some(self.total.clone()), creator.map(|address| self.of_address(address))];
        WriteQuota::new(move |bytes| {
            let meters = meters.iter().flatten();
            if let Some(Meter { key, .. }) =
                meters.clone().find(|it| it.is_full() && (it.is_twice_full() || !is_attended()))
            {
                return Err(io::Error::other(format!("`limits.{key}` is reached")));
            }
            for meter in meters {
                meter.bytes.fetch_add(bytes as u64, Ordering::Relaxed);
            }
            Ok(())
        })
    }

    fn of_address(&self, address: IpAddr) -> Meter {
        let mut today = self.today.lock();
        if today.0.elapsed() > DAY {
            *today = (Instant::now(), HashMap::new());
        }
        let new = || Meter::new(self.max_per_address, "journals_mib_per_address");
        today.1.entry(address).or_insert_with(new).clone()
    }
}
