use std::sync::Arc;

use serde_json::Value;

use super::HintFn;
use crate::erased::Observation;
use crate::players::Pool;

/// Works out one client's hints on the pool, one at a time.
pub struct Hints {
    compute: HintFn,
    pool: Pool,
    pub latest: Option<Observation>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Working,
    /// Another was asked for meanwhile.
    Behind,
}

impl Hints {
    pub fn new(compute: HintFn, pool: Pool) -> Self {
        Self { compute, pool, latest: None, state: State::Idle }
    }

    /// Starts on the latest view, unless one is being worked out. Then that is done next.
    pub fn request(&mut self) -> Option<impl Future<Output = Option<Value>> + use<>> {
        let observation = self.latest.clone()?;
        if self.state != State::Idle {
            self.state = State::Behind;
            return None;
        }
        self.state = State::Working;
        let compute = Arc::clone(&self.compute);
        Some(self.pool.compute(move || compute(&observation)))
    }

    /// Returns whether another is wanted.
    pub fn on_done(&mut self) -> bool {
        std::mem::replace(&mut self.state, State::Idle) == State::Behind
    }
}
