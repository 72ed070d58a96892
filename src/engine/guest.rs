use actix::Actor;

use super::cast::PlayerKind;
use super::{Match, Registration};
use crate::config::{ConfigError, SeatConfig};
use crate::journal::TokenFile;
use crate::model::{Game, Rng};
use crate::players::{CoordinatorProxy, Host, Network, Part, Pool, Visit};
use crate::tui::terminal::Terminal;

/// A guest that a host has seated, and who is to play for it.
pub struct Attendance<'a> {
    pub host: Host,
    pub visit: Visit,
    pub token_file: Option<TokenFile>,
    /// `human` for a spectator too.
    pub player: SeatConfig,
    pub rng: Rng,
    pub pool: &'a Pool,
    /// A human needs one. Otherwise it shows the match, if there is one.
    pub terminal: Option<&'a Terminal>,
}

impl<G: Game> Registration<G> {
    pub(super) fn start_guest(&self, attendance: Attendance<'_>) -> Result<Match, ConfigError> {
        let Attendance { host, visit, token_file, player, rng, pool, terminal } = attendance;
        let is_seated = visit.seated.seat.is_some();
        let human = |part| {
            let locals = visit.seated.seat.filter(|_| part != Part::Onlooker).into_iter().collect();
            Some(self.start_human(rng.fork(0), terminal?, part, Some(Network::Host), locals))
        };
        let (player, onlooker) = match self.cast(&player)?.kind {
            PlayerKind::Agent(machine) => {
                (Some(machine.start(rng.fork(1), Some(pool), None).0), human(Part::Onlooker))
            }
            _ if is_seated => (human(Part::Sole), None),
            _ => (None, human(Part::Onlooker)),
        };
        Ok(Match(
            CoordinatorProxy::new(host, visit, token_file, player, onlooker).start().recipient(),
        ))
    }
}
