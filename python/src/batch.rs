//! Many environments that step in one call, without the GIL.

use std::sync::{Mutex, MutexGuard, PoisonError};

use numpy::{PyArray1, PyArray2, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use playhouse::Viewer;
use playhouse::simulator::Error;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::convert::{self, guarded, invalid, to_json};
use crate::environment::{Environment, Setup, Transition};

const MAX_ENVIRONMENTS: usize = 1 << 20;
const MAX_THREADS: usize = 1024;
/// In all the observations of a step together.
const MAX_VALUES: usize = 1 << 30;

/// An environment, with its observation and its mask.
type Row<'a> = (&'a mut Environment, (&'a mut [f32], &'a mut [bool]));
type Observations<'py> = Bound<'py, PyArrayDyn<f32>>;
type Masks<'py> = Bound<'py, PyArray2<bool>>;
type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// With the rewards, and whether each match is over, ended by an illegal action and won, and its score.
type Stepped<'py> = (
    Observations<'py>,
    Masks<'py>,
    Column<'py, f32>,
    Column<'py, bool>,
    Column<'py, bool>,
    Column<'py, bool>,
    Column<'py, i64>,
);

#[pyclass(module = "playhouse_games._native")]
pub struct Batch {
    setup: Setup,
    /// A class must be `Sync`. Nothing ever waits for this lock.
    environments: Mutex<Vec<Environment>>,
    #[pyo3(get)]
    shape: Vec<usize>,
    #[pyo3(get)]
    action_count: usize,
    threads: Threads,
}

struct Threads {
    count: usize,
    /// With the process that made it, since a forked one has none of its threads.
    pool: Option<(u32, ThreadPool)>,
}

impl Threads {
    /// None if the calling thread does all the work.
    fn pool(&mut self) -> PyResult<Option<&ThreadPool>> {
        if self.count > 1
            && self.pool.as_ref().is_none_or(|(owner, _)| *owner != std::process::id())
        {
            let pool = ThreadPoolBuilder::new().num_threads(self.count).build();
            let pool = pool
                .map_err(|why| PyRuntimeError::new_err(format!("cannot start threads: {why}")))?;
            std::mem::forget(self.pool.replace((std::process::id(), pool)));
        }
        Ok(self.pool.as_ref().map(|(_, pool)| pool))
    }
}

impl Batch {
    fn environments(&self) -> MutexGuard<'_, Vec<Environment>> {
        self.environments.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `work` in each environment, and then observes it. Environments share nothing, so the
    /// number of threads changes no result.
    fn run<'py>(
        &mut self,
        py: Python<'py>,
        work: impl Fn(&Setup, usize, &mut Environment) -> Result<Transition, Error> + Sync,
    ) -> PyResult<(Observations<'py>, Masks<'py>, Vec<Transition>)> {
        let Self { setup, shape, action_count, threads, .. } = self;
        let environments = self.environments.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (count, size, pool) = (environments.len(), shape.iter().product(), threads.pool()?);
        let observations = PyArrayDyn::zeros(py, [&[count], &shape[..]].concat(), false);
        let masks = PyArray2::zeros(py, [count, *action_count], false);
        let (mut values, mut flags) = (observations.readwrite(), masks.readwrite());
        let (values, flags) = (values.as_slice_mut()?, flags.as_slice_mut()?);
        let each = |(index, (environment, (observation, mask))): (usize, Row<'_>)| {
            let transition = work(setup, index, environment)?;
            environment.episode.observe(observation, mask).map(|()| transition)
        };
        let mut all = || -> Result<Vec<_>, Error> {
            let Some(pool) = pool else {
                let outputs = values.chunks_mut(size).zip(flags.chunks_mut(*action_count));
                let mut transitions = Vec::with_capacity(count);
                for row in environments.iter_mut().zip(outputs).enumerate() {
                    transitions.push(each(row)?);
                }
                return Ok(transitions);
            };
            let outputs = values.par_chunks_mut(size).zip(flags.par_chunks_mut(*action_count));
            pool.install(|| {
                environments.par_iter_mut().zip(outputs).enumerate().map(each).collect()
            })
        };
        let transitions = py.detach(|| guarded(|| all().map_err(invalid)))?;
        Ok((observations, masks, transitions))
    }

    fn check_length(&self, what: &str, length: usize) -> PyResult<()> {
        match self.environments().len() {
            count if count == length => Ok(()),
            count => Err(invalid(format!(
                "expected {count} {what}, one for each environment, not {length}"
            ))),
        }
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, *, preset, options, opponents, seat, shaping, count, threads))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python<'_>,
        game: &str,
        preset: Option<&str>,
        options: Option<&Bound<'_, PyAny>>,
        opponents: Vec<(String, Option<Bound<'_, PyAny>>)>,
        seat: Option<i64>,
        shaping: bool,
        count: i64,
        threads: i64,
    ) -> PyResult<Self> {
        let within = |name: &str, value: i64, max: usize| {
            let value = usize::try_from(value).ok().filter(|it| (1..=max).contains(it));
            value.ok_or_else(|| invalid(format!("`{name}` must be from 1 to {max}")))
        };
        let count = within("num_envs", count, MAX_ENVIRONMENTS)?;
        let threads = Threads { count: within("threads", threads, MAX_THREADS)?, pool: None };
        let seats = opponents.len() + 1;
        let simulator = convert::simulator(game, preset, &to_json(py, options)?)?;
        simulator
            .start(seats, 0)
            .map_err(|why| invalid(format!("`opponents` has {}, but {why}", seats - 1)))?;
        let opponent =
            |(name, settings): (_, Option<_>)| Ok((name, to_json(py, settings.as_ref())?));
        let setup = Setup {
            simulator,
            seats,
            seat: seat.map(|index| convert::seat(index, seats)).transpose()?,
            opponents: opponents.into_iter().map(opponent).collect::<PyResult<_>>()?,
            has_shaping: shaping,
        };
        let first = guarded(|| Environment::new(&setup, 0).map_err(invalid))?;
        let (shape, action_count) = first.episode.sizes().map_err(invalid)?;
        within("num_envs", count as i64, MAX_VALUES / shape.iter().product::<usize>())?;
        let seed = convert::seed(py, None)?;
        let start = |index| Environment::new(&setup, seed.wrapping_add(index as u64));
        let environments = py.detach(|| {
            guarded(|| (0..count).map(start).collect::<Result<Vec<_>, _>>().map_err(invalid))
        })?;
        Ok(Self { setup, environments: environments.into(), shape, action_count, threads })
    }

    /// Starts a match in each environment that is `chosen`: with its seed, or else with its next one.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Option<Vec<Option<Bound<'py, PyAny>>>>,
        chosen: Option<PyReadonlyArray1<'py, bool>>,
    ) -> PyResult<(Observations<'py>, Masks<'py>)> {
        let count = self.environments().len();
        let read = |seed: Option<_>| seed.map(|it| convert::seed(py, Some(&it))).transpose();
        let seeds =
            seeds.map_or(Ok(vec![None; count]), |all| all.into_iter().map(read).collect())?;
        let chosen = chosen.map_or(vec![true; count], |it| it.as_array().to_vec());
        self.check_length("seeds", seeds.len())?;
        self.check_length("flags", chosen.len())?;
        let (observations, masks, _) = self.run(py, |setup, index, environment| {
            match (chosen[index], seeds[index]) {
                (false, _) => {}
                (true, Some(seed)) => *environment = Environment::new(setup, seed)?,
                (true, None) => environment.next_episode(setup)?,
            }
            Ok(Transition::default())
        })?;
        Ok((observations, masks))
    }

    /// With `restarts`, an environment whose match is over starts the next, and ignores its action.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        restarts: bool,
    ) -> PyResult<Stepped<'py>> {
        // Another thread may write to the array once the GIL is released.
        let (actions, last) = (actions.as_slice()?.to_vec(), self.action_count as i64 - 1);
        if let Some(action) = actions.iter().find(|action| !(0..=last).contains(*action)) {
            return Err(invalid(format!("an action is from 0 to {last}, not {action}")));
        }
        self.check_length("actions", actions.len())?;
        let (observations, masks, all) = self.run(py, |setup, index, environment| {
            if restarts && environment.episode.ending.is_some() {
                return environment.next_episode(setup).map(|()| Transition::default());
            }
            environment.episode.step(setup, actions[index] as usize)
        })?;
        let flags = |flag: fn(&Transition) -> bool| PyArray1::from_iter(py, all.iter().map(flag));
        Ok((
            observations,
            masks,
            PyArray1::from_iter(py, all.iter().map(|it| it.reward)),
            flags(|it| it.is_over),
            flags(|it| it.was_illegal),
            flags(|it| it.has_won),
            PyArray1::from_iter(py, all.iter().map(|it| it.score)),
        ))
    }

    /// The seed and the learner's seat of each current match.
    fn matches(&self) -> Vec<(u64, usize)> {
        self.environments().iter().map(|it| (it.episode.seed, it.episode.seat.index())).collect()
    }

    fn render(&self) -> PyResult<Vec<String>> {
        let text = |it: &Environment| it.episode.state.text(Viewer::Seat(it.episode.seat));
        guarded(|| Ok(self.environments().iter().map(text).collect()))
    }
}
