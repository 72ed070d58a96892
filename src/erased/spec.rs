use std::ops::RangeInclusive;
use std::time::Duration;

use super::AnyAction;
use crate::model::{Game, Ranking};

/// The constants of a [`Game`], and its notation.
pub struct GameSpec {
    pub name: &'static str,
    pub rules: u32,
    pub has_secrets: bool,
    pub score_ranking: Ranking,
    pub tick: Option<Duration>,
    seats: fn() -> RangeInclusive<usize>,
    parse_action: fn(&str) -> Result<AnyAction, String>,
}

impl GameSpec {
    pub fn of<G: Game>() -> &'static Self {
        const {
            &Self {
                name: G::NAME,
                rules: G::RULES,
                has_secrets: G::SECRETS,
                score_ranking: G::SCORE_RANKING,
                tick: G::TICK,
                seats: G::seats,
                parse_action: parse_action::<G>,
            }
        }
    }

    pub fn seats(&self) -> RangeInclusive<usize> {
        (self.seats)()
    }

    pub fn parse_action(&self, text: &str) -> Result<AnyAction, String> {
        (self.parse_action)(text)
    }

    pub fn is_real_time(&self) -> bool {
        self.tick.is_some()
    }

    /// Whether it never has more than one seat.
    pub fn is_single_player(&self) -> bool {
        *self.seats().end() == 1
    }
}

fn parse_action<G: Game>(text: &str) -> Result<AnyAction, String> {
    text.parse::<G::Action>().map(AnyAction::new::<G>).map_err(|why| why.to_string())
}
