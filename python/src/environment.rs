//! One learner's matches against built-in agents, one after another.

use playhouse::simulator::{Error, Player, Simulator, State, View};
use playhouse::{Rng, Seat, Verdict, Viewer};

/// What all the matches of a batch have in common.
pub struct Setup {
    pub simulator: Simulator,
    pub seats: usize,
    /// None for one that each match's seed decides.
    pub seat: Option<Seat>,
    /// The name and the settings of the agent in each other seat, in order.
    pub opponents: Vec<(String, String)>,
    /// Whether a reward includes the change in the game's `progress`.
    pub has_shaping: bool,
}

pub struct Environment {
    /// It gives the seed of each match after the first.
    seeds: Rng,
    pub episode: Episode,
}

pub struct Episode {
    pub seed: u64,
    pub seat: Seat,
    pub state: State,
    /// By seat, with None for the learner.
    players: Vec<Option<Player>>,
    view: View,
    progress: f32,
    /// The step that ended it.
    pub ending: Option<Transition>,
}

/// What a step gives, beside the next observation.
#[derive(Clone, Copy, Default)]
pub struct Transition {
    pub reward: f32,
    pub is_over: bool,
    pub was_illegal: bool,
    pub has_won: bool,
    pub score: i64,
}

impl Environment {
    pub fn new(setup: &Setup, seed: u64) -> Result<Self, Error> {
        Ok(Self { seeds: Rng::new(seed), episode: Episode::new(setup, seed)? })
    }

    pub fn next_episode(&mut self, setup: &Setup) -> Result<(), Error> {
        self.episode = Episode::new(setup, self.seeds.next_u64())?;
        Ok(())
    }
}

impl Episode {
    fn new(setup: &Setup, seed: u64) -> Result<Self, Error> {
        let seat = setup.seat.unwrap_or(Seat::new((seed % setup.seats as u64) as usize));
        let mut state = setup.simulator.start(setup.seats, seed)?;
        let mut players = Vec::new();
        for (other, (name, settings)) in
            Seat::all(setup.seats).filter(|&it| it != seat).zip(&setup.opponents)
        {
            players.resize_with(other.index(), || None);
            players.push(Some(setup.simulator.player(name, settings, other, seed)?));
        }
        if !setup.simulator.is_real_time() {
            play_turns(&mut state, &mut players)?;
        }
        let view = state.view(Viewer::Seat(seat));
        let progress = view.encoding()?.progress();
        Ok(Self { seed, seat, state, players, view, progress, ending: None })
    }

    /// The dimensions of an observation, and the number of actions.
    pub fn sizes(&self) -> Result<(Vec<usize>, usize), Error> {
        self.view.encoding().map(|encoding| (encoding.shape(), encoding.action_count()))
    }

    /// Both slices must be all zeros.
    pub fn observe(&self, observation: &mut [f32], mask: &mut [bool]) -> Result<(), Error> {
        let encoding = self.view.encoding()?;
        encoding.encode(observation);
        if self.ending.is_none() {
            encoding.mask(mask);
        }
        Ok(())
    }

    /// An illegal action forfeits, as in an arena. After the end, a step changes nothing.
    pub fn step(&mut self, setup: &Setup, index: usize) -> Result<Transition, Error> {
        if let Some(ending) = self.ending {
            return Ok(Transition { reward: 0.0, ..ending });
        }
        let Self { seat, state, players, .. } = self;
        let action = self.view.encoding()?.action_at(index);
        let was_illegal = action.is_none_or(|action| state.apply(*seat, &action).is_err());
        if was_illegal {
            state.retire(*seat)?;
        } else if setup.simulator.is_real_time() {
            play_tick(state, players)?;
        } else {
            play_turns(state, players)?;
        }
        let mut transition = Transition { was_illegal, ..Transition::default() };
        if !state.to_act().contains(*seat) {
            // A seat that is out has lost, even if the others play on.
            let standing = state.standings().map(|all| all.as_slice()[seat.index()]);
            let result = standing.map_or(Verdict::Loss, |it| it.result);
            transition.reward = match result {
                Verdict::Win => 1.0,
                Verdict::Draw => 0.0,
                Verdict::Loss => -1.0,
            };
            transition.has_won = result == Verdict::Win;
            transition.score = standing.map_or(0, |it| it.score);
            transition.is_over = true;
            self.ending = Some(transition);
        }
        state.update_view(Viewer::Seat(*seat), &mut self.view);
        if setup.has_shaping {
            let progress = self.view.encoding()?.progress();
            transition.reward += progress - std::mem::replace(&mut self.progress, progress);
        }
        Ok(transition)
    }
}

/// Plays in seat order, until it is the learner's turn or the learner is out.
fn play_turns(state: &mut State, players: &mut [Option<Player>]) -> Result<(), Error> {
    let has_player = |players: &[Option<Player>], seat: Seat| {
        players.get(seat.index()).is_some_and(Option::is_some)
    };
    while let Some(seat) = state.to_act().iter().next()
        && state.eliminated().iter().all(|out| has_player(players, out))
        && let Some(Some(player)) = players.get_mut(seat.index())
    {
        state.apply(seat, &player.act(state))?;
    }
    Ok(())
}

fn play_tick(state: &mut State, players: &mut [Option<Player>]) -> Result<(), Error> {
    for seat in state.to_act().iter() {
        if let Some(Some(player)) = players.get_mut(seat.index()) {
            state.apply(seat, &player.act(state))?;
        }
    }
    Ok(state.tick()?)
}
