//! What has been played in a match, so that `pickle` can play it again.

use std::sync::Arc;

use playhouse::Seat;
use playhouse::simulator::Action;

pub enum Step {
    Act(Seat, String),
    Tick,
    Resign(Seat),
}

impl Step {
    pub fn act(seat: Seat, action: &Action) -> Self {
        Self::Act(seat, action.to_string())
    }
}

/// Clones share their steps, so a search pays nothing for a long past.
#[derive(Clone, Default)]
pub struct History(Option<Arc<Link>>);

struct Link {
    step: Step,
    earlier: History,
}

impl History {
    pub fn push(&mut self, step: Step) {
        let earlier = std::mem::take(self);
        self.0 = Some(Arc::new(Link { step, earlier }));
    }

    pub fn oldest_first(&self) -> impl Iterator<Item = &Step> {
        let links = std::iter::successors(self.0.as_deref(), |link| link.earlier.0.as_deref());
        links.map(|link| &link.step).collect::<Vec<_>>().into_iter().rev()
    }
}

/// In a loop, since recursion would overflow the stack after a long match.
impl Drop for History {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.earlier.0.take();
        }
    }
}
