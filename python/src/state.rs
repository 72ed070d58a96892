use std::sync::Mutex;

use numpy::{PyArray1, PyArrayDyn};
use playhouse::simulator::{self, Simulator};
use playhouse::{Seat, Seats, Viewer};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::convert::{self, from_json, guarded, illegal, invalid, result_name, to_json};
use crate::history::{History, Step};
use crate::view::View;

type Object<'py> = Bound<'py, PyAny>;
/// A [`Step`] for `pickle`: a seat and its action, a seat alone that resigned, or neither for a tick.
type PickledStep = (Option<i64>, Option<String>);

/// One match, with the real rules and all its secrets.
///
/// `game` is a name from `playhouse list`. `options` are laid over the `preset`, or else over the
/// defaults. `seats` is by default the number that `playhouse play` has. A `seed` gives the match of
/// `playhouse play --seed`; without one it is new. Wrong input raises `ValueError`.
#[pyclass(module = "playhouse_games")]
pub struct State {
    simulator: Simulator,
    /// A class must be `Sync`. Nothing ever waits for this lock.
    state: Mutex<simulator::State>,
    seed: u64,
    /// The view that it was sampled from, if it was.
    origin: Option<simulator::View>,
    history: History,
}

impl State {
    fn of(
        simulator: Simulator,
        state: simulator::State,
        seed: u64,
        origin: Option<simulator::View>,
    ) -> Self {
        Self { simulator, state: state.into(), seed, origin, history: History::default() }
    }

    fn with<T>(&self, work: impl FnOnce(&mut simulator::State) -> PyResult<T>) -> PyResult<T> {
        let mut state = self.state.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        guarded(|| work(&mut state))
    }

    fn seat(&self, index: i64) -> PyResult<Seat> {
        convert::seat(index, self.seats()?)
    }

    fn viewer(&self, seat: Option<i64>) -> PyResult<Viewer> {
        seat.map_or(Ok(Viewer::Spectator), |index| self.seat(index).map(Viewer::Seat))
    }

    fn seen_by(&self, seat: Option<i64>) -> PyResult<View> {
        let viewer = self.viewer(seat)?;
        let view = self.with(|state| Ok(state.view(viewer)))?;
        Ok(View { simulator: self.simulator.clone(), view })
    }

    fn events<'py>(&self, py: Python<'py>, seat: Option<i64>) -> PyResult<Object<'py>> {
        from_json(py, &self.seen_by(seat)?.view.events_json())
    }
}

fn indices(seats: Seats) -> Vec<usize> {
    seats.iter().map(Seat::index).collect()
}

#[pymethods]
impl State {
    #[new]
    #[pyo3(signature = (game, seats=None, options=None, seed=None, *, preset=None))]
    fn new(
        py: Python<'_>,
        game: &str,
        seats: Option<i64>,
        options: Option<&Object<'_>>,
        seed: Option<&Object<'_>>,
        preset: Option<&str>,
    ) -> PyResult<Self> {
        let simulator = convert::simulator(game, preset, &to_json(py, options)?)?;
        let seats =
            seats.map_or(Ok(simulator.default_seats()), |it| convert::count("seats", it))?;
        let seed = convert::seed(py, seed)?;
        let state = guarded(|| simulator.start(seats, seed).map_err(invalid))?;
        Ok(Self::of(simulator, state, seed, None))
    }

    /// A match that `view` could have come from, with what the view hides drawn at random.
    ///
    /// `options` are those of the view's match. It raises `ValueError` if that match is over, or no
    /// match has this view.
    #[staticmethod]
    #[pyo3(signature = (game, options, view, seed=None))]
    fn sample(
        py: Python<'_>,
        game: &str,
        options: Option<&Object<'_>>,
        view: &Object<'_>,
        seed: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        Self::_sample(py, &View::new(py, game, options, view)?, seed)
    }

    #[staticmethod]
    fn _sample(py: Python<'_>, view: &View, seed: Option<&Object<'_>>) -> PyResult<Self> {
        let (View { simulator, view }, seed) = (view, convert::seed(py, seed)?);
        let state = py.detach(|| guarded(|| simulator.sample(view, seed).map_err(invalid)))?;
        Ok(Self::of(simulator.clone(), state, seed, Some(view.clone())))
    }

    /// The game's name.
    #[getter]
    fn game(&self) -> &'static str {
        self.simulator.game()
    }

    /// The options, with every default filled in.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        from_json(py, &self.simulator.options_json())
    }

    /// How many seats the match has.
    #[getter]
    fn seats(&self) -> PyResult<usize> {
        self.with(|state| Ok(state.seats()))
    }

    /// Whether the match advances by `tick`.
    #[getter]
    fn is_real_time(&self) -> bool {
        self.simulator.is_real_time()
    }

    /// The seats that may act now. There are none once the match is decided.
    #[getter]
    fn to_act(&self) -> PyResult<Vec<usize>> {
        self.with(|state| Ok(indices(state.to_act())))
    }

    /// The seats that are out of the match, by its rules or by resigning.
    #[getter]
    fn eliminated(&self) -> PyResult<Vec<usize>> {
        self.with(|state| {
            Ok(indices(state.eliminated().iter().chain(state.retired().iter()).collect()))
        })
    }

    /// None until the match is decided. Then each seat's `result`, `rank`, `score` and `forfeit`.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyDict>>>> {
        let (standings, retired) = self.with(|state| Ok((state.standings(), state.retired())))?;
        let Some(standings) = standings else { return Ok(None) };
        let entry = |(index, standing): (usize, &playhouse::Standing)| {
            let entry = PyDict::new(py);
            entry.set_item("result", result_name(standing.result))?;
            entry.set_item("rank", standing.rank)?;
            entry.set_item("score", standing.score)?;
            entry.set_item("forfeit", retired.contains(Seat::new(index)).then_some("resigned"))?;
            Ok(Some(entry))
        };
        standings.as_slice().iter().enumerate().map(entry).collect()
    }

    /// The actions that `seat` may play now, in the game's notation.
    fn legal(&self, seat: i64) -> PyResult<Vec<String>> {
        let seen = self.seen_by(Some(seat))?;
        guarded(|| Ok(seen.view.legal()))
    }

    /// Plays an action, and returns the events that `seat` is told.
    ///
    /// It raises `IllegalAction`, and changes nothing, if the rules refuse it. In real time it only
    /// sets the seat's input, which holds until the next.
    fn apply<'py>(&mut self, py: Python<'py>, seat: i64, action: &str) -> PyResult<Object<'py>> {
        let (actor, action) =
            (self.seat(seat)?, self.simulator.parse_action(action).map_err(illegal)?);
        self.with(|state| state.apply(actor, &action).map_err(illegal))?;
        self.history.push(Step::act(actor, &action));
        self.events(py, Some(seat))
    }

    /// Advances a match in real time by one tick, and returns the events that everyone is told.
    fn tick<'py>(&mut self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.with(|state| state.tick().map_err(illegal))?;
        self.history.push(Step::Tick);
        self.events(py, None)
    }

    /// Takes `seat` out of the match, and returns the events that it is told.
    fn resign<'py>(&mut self, py: Python<'py>, seat: i64) -> PyResult<Object<'py>> {
        let leaver = self.seat(seat)?;
        self.with(|state| state.retire(leaver).map_err(illegal))?;
        self.history.push(Step::Resign(leaver));
        self.events(py, Some(seat))
    }

    /// What `seat` may know, as an agent is sent it. None is the spectator.
    #[pyo3(signature = (seat=None))]
    fn view<'py>(&self, py: Python<'py>, seat: Option<i64>) -> PyResult<Object<'py>> {
        from_json(py, &self.seen_by(seat)?.view.to_json())
    }

    /// The position as the console draws it for `seat`. None is the spectator.
    #[pyo3(signature = (seat=None))]
    fn text(&self, seat: Option<i64>) -> PyResult<String> {
        let viewer = self.viewer(seat)?;
        self.with(|state| Ok(state.text(viewer)))
    }

    /// The view of `seat` as an environment gives it.
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: i64,
    ) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        self.seen_by(Some(seat))?.observation(py)
    }

    /// A 1 at the index of each action that `seat` may play now.
    fn action_mask<'py>(&self, py: Python<'py>, seat: i64) -> PyResult<Bound<'py, PyArray1<i8>>> {
        self.seen_by(Some(seat))?.action_mask(py)
    }

    /// The action that `index` stands for now. It raises `IllegalAction` if it stands for none.
    fn action_at(&self, seat: i64, index: i64) -> PyResult<String> {
        self.seen_by(Some(seat))?.action_at(index)
    }

    /// The index of `action` now, or None if it has none.
    fn action_index(&self, seat: i64, action: &str) -> PyResult<Option<usize>> {
        self.seen_by(Some(seat))?.action_index(action)
    }

    /// How well `seat` has done so far. An environment's reward includes the change in it.
    fn progress(&self, seat: i64) -> PyResult<f32> {
        self.seen_by(Some(seat))?.progress()
    }

    /// An independent copy, with the same secrets and the same luck to come.
    fn clone(&self) -> PyResult<Self> {
        let state = self.with(|state| Ok(state.clone()))?;
        let copy = Self::of(self.simulator.clone(), state, self.seed, self.origin.clone());
        Ok(Self { history: self.history.clone(), ..copy })
    }

    fn __copy__(&self) -> PyResult<Self> {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Object<'_>) -> PyResult<Self> {
        self.clone()
    }

    /// How to start the match again, and its steps.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Object<'py>, Bound<'py, PyTuple>, Vec<PickledStep>)> {
        let class: Bound<'_, PyType> = py.get_type::<Self>();
        let (game, options) = (self.game(), self.options(py)?);
        let (start, arguments) = match &self.origin {
            None => {
                (class.into_any(), (game, self.seats()?, options, self.seed).into_pyobject(py)?)
            }
            Some(view) => {
                let view = from_json(py, &view.to_json())?;
                (class.getattr("sample")?, (game, options, view, self.seed).into_pyobject(py)?)
            }
        };
        let index = |seat: &Seat| Some(seat.index() as i64);
        let steps = self.history.oldest_first().map(|step| match step {
            Step::Act(seat, action) => (index(seat), Some(action.clone())),
            Step::Resign(seat) => (index(seat), None),
            Step::Tick => (None, None),
        });
        Ok((start, arguments, steps.collect()))
    }

    fn __setstate__(&mut self, py: Python<'_>, steps: Vec<PickledStep>) -> PyResult<()> {
        for step in steps {
            match step {
                (Some(seat), Some(action)) => self.apply(py, seat, &action),
                (Some(seat), None) => self.resign(py, seat),
                (None, _) => self.tick(py),
            }?;
        }
        Ok(())
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<State of {}, to_act={:?}>", self.game(), self.to_act()?))
    }
}
