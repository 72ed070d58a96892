use std::sync::Arc;

use super::catch_panic;
use super::counters::Counters;
use crate::journal::{ForfeitRecord, JournalError, ParsedJournal, Record};
use crate::model::{Forfeit, Game, Illegal, Outcome, Seat, Seed, SetupError, Step};

/// A match at rest: new, or as its journal leaves it.
pub struct MatchState<G: Game> {
    pub options: Arc<G::Options>,
    pub game: G,
    pub counters: Counters<G>,
}

/// One moment of a journal that is played again.
pub struct Replayed<'a, G: Game> {
    pub game: &'a G,
    /// Empty at the start.
    pub step: &'a Step<G::Event>,
    pub cue: Cue<G>,
    pub counters: &'a Counters<G>,
}

/// What led to a moment.
pub enum Cue<G: Game> {
    Start,
    Act(Seat, G::Action),
    Tick,
    Forfeit(Box<ForfeitRecord>),
}

impl<G: Game> Cue<G> {
    pub fn play(&self, game: &mut G) -> Result<Step<G::Event>, Illegal> {
        match self {
            Self::Start => Ok(Step::default()),
            Self::Act(seat, action) => game.apply(*seat, action),
            Self::Tick => Ok(game.tick()),
            Self::Forfeit(record) => Ok(game.retire(record.seat)),
        }
    }

    /// Whether viewers get an update. Input in real time shows only with the next tick.
    pub fn is_shown(&self) -> bool {
        G::TICK.is_none() || !matches!(self, Self::Act(..))
    }

    pub fn forfeit(&self) -> Option<(Seat, Forfeit)> {
        match self {
            Self::Forfeit(record) => Some((record.seat, record.cause)),
            _ => None,
        }
    }
}

impl<G: Game> MatchState<G> {
    pub fn new(options: G::Options, seats: usize, seed: Seed) -> Result<Self, SetupError> {
        SetupError::check_range("seats", seats, G::seats())?;
        let game =
            catch_panic(|| G::new(&options, seats, seed.game_rng())).map_err(|panic| {
                SetupError::new("options", format!("were too much for the game: {panic}"))
            })??;
        Ok(Self::of(options, game, seats))
    }

    /// A match that starts from `game`.
    pub fn of(options: G::Options, game: G, seats: usize) -> Self {
        Self { options: options.into(), game, counters: Counters::new(seats) }
    }

    /// Plays a journal that starts here, and shows each moment to `watch`. A line that the rules
    /// refuse, or an outcome that they do not give, is damage.
    pub fn replay(
        mut self,
        journal: &ParsedJournal,
        mut watch: impl FnMut(Replayed<'_, G>),
    ) -> Result<Self, JournalError> {
        let Self { game, counters, .. } = &self;
        catch_panic(|| watch(Replayed { game, step: &Step::default(), cue: Cue::Start, counters }))
            .map_err(|panic| journal.damage(1, panic))?;
        for (line, record) in &journal.records {
            catch_panic(|| self.redo(record, &mut watch))
                .map_err(|panic| journal.damage(*line, panic))?
                .map_err(|problem| journal.damage(*line, problem))?;
        }
        Ok(self)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.standings().map(|standings| self.counters.outcome(&standings))
    }

    fn redo(
        &mut self,
        record: &Record,
        watch: &mut impl FnMut(Replayed<'_, G>),
    ) -> Result<(), String> {
        match record {
            Record::Act { seat, action: text } => self
                .redo_action(*seat, text, watch)
                .map_err(|why| format!("`{text}` by seat {seat} is illegal: {why}")),
            Record::Ticks { .. } if G::TICK.is_none() => Err("this game has no ticks".into()),
            Record::Ticks { n } => (0..*n).try_for_each(|_| {
                if self.game.standings().is_some() {
                    return Err("a tick follows the end of the match".into());
                }
                self.counters.count_tick();
                self.play(Cue::Tick, watch)
            }),
            Record::Forfeit(forfeit) => {
                if self.counters.has_forfeited(forfeit.seat) || self.game.standings().is_some() {
                    return Err(format!("seat {} forfeits when it no longer plays", forfeit.seat));
                }
                self.counters.count_forfeit(forfeit.seat, forfeit.cause);
                self.play(Cue::Forfeit(forfeit.clone()), watch)
            }
            Record::Over { outcome } if *outcome != self.outcome() => {
                Err("the outcome differs from the one that the actions give".into())
            }
            _ => Ok(()),
        }
    }

    fn redo_action(
        &mut self,
        seat: Seat,
        text: &str,
        watch: &mut impl FnMut(Replayed<'_, G>),
    ) -> Result<(), String> {
        let action = text.parse::<G::Action>().map_err(|why| why.to_string())?;
        if !self.game.to_act().contains(seat) {
            return Err("it is not that seat's turn".into());
        }
        self.counters.count_action(seat, &action);
        self.play(Cue::Act(seat, action), watch)
    }

    fn play(&mut self, cue: Cue<G>, watch: &mut impl FnMut(Replayed<'_, G>)) -> Result<(), String> {
        let step = cue.play(&mut self.game).map_err(|why| why.to_string())?;
        watch(Replayed { game: &self.game, step: &step, cue, counters: &self.counters });
        Ok(())
    }
}
