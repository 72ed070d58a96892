use tokio_util::sync::CancellationToken;

use crate::runtime::Panic;

/// What follows a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Another match of the same kind.
    PlayAgain,
    Leave,
}

/// How a terminal's session ends: by quitting or at the match's end, and with which choice.
pub struct Exit {
    phase: Phase,
    quit: CancellationToken,
    /// Whether the match is being given up for a new one.
    pub is_restarting: bool,
    failure: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Playing,
    /// The match has been asked to save and stop.
    Quitting,
    /// The match has ended, and the people are asked what comes next.
    Asking,
    Done(Next),
}

impl Exit {
    pub fn new(quit: CancellationToken) -> Self {
        Self { phase: Phase::Playing, quit, is_restarting: false, failure: None }
    }

    pub fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    pub fn is_quitting(&self) -> bool {
        self.phase == Phase::Quitting
    }

    pub fn is_asking(&self) -> bool {
        self.phase == Phase::Asking
    }

    /// After a failure, the game's dialogue and screen must not be called again.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Takes a person's choice, which may come before the match has ended.
    pub fn choose(&mut self, next: Next) {
        match (self.phase, next) {
            (Phase::Done(_), _) => {}
            (Phase::Asking, _) => self.phase = Phase::Done(next),
            (_, Next::PlayAgain) => self.is_restarting = true,
            (_, Next::Leave) => {
                (self.phase, self.is_restarting) = (Phase::Quitting, false);
                self.quit.cancel();
            }
        }
    }

    pub fn fail(&mut self, reason: String) {
        self.failure.get_or_insert(reason);
        self.choose(Next::Leave);
    }

    pub fn fail_on_panic(&mut self, result: Result<(), Panic>) {
        if let Err(panic) = result {
            self.fail(format!("the game could not be shown: {panic}"));
        }
    }

    /// The match has ended.
    pub fn close(&mut self, asks: bool) {
        self.phase = if self.is_restarting {
            Phase::Done(Next::PlayAgain)
        } else if asks && !self.has_failed() {
            Phase::Asking
        } else {
            Phase::Done(Next::Leave)
        };
    }

    /// None until the session is over.
    pub fn result(&self) -> Option<Result<Next, String>> {
        let Phase::Done(next) = self.phase else { return None };
        Some(self.failure.clone().map_or(Ok(next), Err))
    }
}
