use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;

use crate::players::Attendance;

pub struct Job {
    pub work: Box<dyn FnOnce() + Send>,
    pub attendance: Option<Attendance>,
}

impl Job {
    fn is_attended(&self) -> bool {
        self.attendance.as_ref().is_none_or(|attendance| !attendance.is_empty())
    }
}

/// Picks the next job. Addresses take turns, and jobs of unattended matches come last.
///
/// A running job cannot be interrupted, so a job that must not wait gets an extra thread: an
/// attended one never waits for an unattended one, nor an address with none running for another.
pub struct Scheduler {
    threads: usize,
    /// Only those with a job that waits or runs.
    clients: BTreeMap<Option<IpAddr>, Client>,
    attended: usize,
    unattended: usize,
    turn: u64,
}

#[derive(Default)]
struct Client {
    attended: Queue,
    unattended: Queue,
    last_turn: u64,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    running: usize,
}

/// A running job's place, for [`Scheduler::finish`].
pub struct Slot {
    address: Option<IpAddr>,
    is_attended: bool,
}

impl Client {
    fn queue(&mut self, is_attended: bool) -> &mut Queue {
        if is_attended { &mut self.attended } else { &mut self.unattended }
    }

    /// Moves the jobs whose matches someone has entered, and the next ones that everyone has left.
    fn reclassify(&mut self) {
        let (attended, unattended) = (&mut self.attended.waiting, &mut self.unattended.waiting);
        while let Some(index) = unattended.iter().position(Job::is_attended) {
            attended.extend(unattended.remove(index));
        }
        while let Some(job) = attended.pop_front_if(|job| !job.is_attended()) {
            unattended.push_back(job);
        }
    }
}

impl Scheduler {
    pub fn new(threads: usize) -> Self {
        Self { threads, clients: BTreeMap::new(), attended: 0, unattended: 0, turn: 0 }
    }

    pub fn max_running(&self) -> usize {
        3 * self.threads
    }

    #[cfg(feature = "web")]
    pub fn waiting(&self) -> usize {
        self.clients
            .values()
            .map(|it| it.attended.waiting.len() + it.unattended.waiting.len())
            .sum()
    }

    pub fn push(&mut self, address: Option<IpAddr>, job: Job) {
        self.clients.entry(address).or_default().queue(job.is_attended()).waiting.push_back(job);
    }

    /// The job that may start now, if there is one.
    pub fn start_next(&mut self) -> Option<(Job, Slot)> {
        self.clients.values_mut().for_each(Client::reclassify);
        self.start(true).or_else(|| self.start(false))
    }

    fn start(&mut self, is_attended: bool) -> Option<(Job, Slot)> {
        let waiting = self.clients.iter_mut().filter_map(|(address, client)| {
            let (last_turn, queue) = (client.last_turn, client.queue(is_attended));
            (!queue.waiting.is_empty()).then_some((queue.running, last_turn, *address))
        });
        let (own_running, _, address) = waiting.min()?;
        let has_room = if is_attended {
            self.attended < if own_running == 0 { 2 * self.threads } else { self.threads }
        } else {
            self.attended + self.unattended < self.threads
        };
        let client = self.clients.get_mut(&address).filter(|_| has_room)?;
        self.turn += 1;
        client.last_turn = self.turn;
        let queue = client.queue(is_attended);
        let job = queue.waiting.pop_front()?;
        queue.running += 1;
        *self.running(is_attended) += 1;
        Some((job, Slot { address, is_attended }))
    }

    pub fn finish(&mut self, Slot { address, is_attended }: Slot) {
        *self.running(is_attended) -= 1;
        let Some(client) = self.clients.get_mut(&address) else { return };
        client.queue(is_attended).running -= 1;
        let is_idle = |queue: &Queue| queue.running == 0 && queue.waiting.is_empty();
        if is_idle(&client.attended) && is_idle(&client.unattended) {
            self.clients.remove(&address);
        }
    }

    fn running(&mut self, is_attended: bool) -> &mut usize {
        if is_attended { &mut self.attended } else { &mut self.unattended }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn push(scheduler: &mut Scheduler, host: u8, count: usize, attendance: Option<&Attendance>) {
        for _ in 0..count {
            let job = Job { work: Box::new(|| {}), attendance: attendance.cloned() };
            scheduler.push(Some([127, 0, 0, host].into()), job);
        }
    }

    fn start_all(scheduler: &mut Scheduler) -> Vec<Slot> {
        std::iter::from_fn(|| scheduler.start_next()).map(|(_, slot)| slot).collect()
    }

    fn hosts(slots: &[Slot]) -> Vec<String> {
        slots.iter().map(|slot| slot.address.unwrap().to_string().split_off(8)).collect()
    }

    #[test]
    fn an_address_does_not_wait_for_the_backlog_of_another() {
        let mut scheduler = Scheduler::new(2);
        push(&mut scheduler, 1, 40, None);
        let mut running = start_all(&mut scheduler);
        assert_eq!(hosts(&running), ["1", "1"]);
        push(&mut scheduler, 2, 40, None);
        let second = start_all(&mut scheduler);
        assert_eq!(hosts(&second), ["2"]);
        running.extend(second);
        running.into_iter().for_each(|slot| scheduler.finish(slot));
        assert_eq!(hosts(&start_all(&mut scheduler)), ["1", "2"]);
    }

    #[test]
    fn an_unattended_match_comes_last_until_someone_enters_it() {
        let (mut scheduler, abandoned, watched) =
            (Scheduler::new(1), Attendance::default(), Attendance::default());
        push(&mut scheduler, 1, 40, Some(&abandoned));
        push(&mut scheduler, 1, 1, Some(&watched));
        let mut background = start_all(&mut scheduler);
        assert!(background.len() == 1 && !background[0].is_attended);

        let _spectator = watched.enter();
        let (_, slot) = scheduler.start_next().expect("it does not wait");
        assert!(slot.is_attended);
        scheduler.finish(background.remove(0));
        assert!(scheduler.start_next().is_none());
        scheduler.finish(slot);
        assert_eq!(start_all(&mut scheduler).len(), 1);
    }
}
