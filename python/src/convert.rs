//! Between Python's values and errors, and the library's.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use playhouse::simulator::Simulator;
use playhouse::{Catalog, Seat, Verdict};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

static CATALOG: LazyLock<Catalog> = LazyLock::new(playhouse::games::catalog);

pyo3::create_exception!(
    playhouse_games,
    IllegalAction,
    PyValueError,
    "The rules refuse an action. Nothing has changed."
);

pub fn illegal(why: impl Display) -> PyErr {
    IllegalAction::new_err(why.to_string())
}

pub fn invalid(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

/// Makes a panic an ordinary exception. PyO3's own is not caught by `except Exception`.
pub fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(PyRuntimeError::new_err(format!("the game failed: {text}")))
    })
}

/// It goes through Python's `json`, which refuses a value that contains itself.
pub fn to_json(py: Python<'_>, value: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
    static DUMPS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let Some(value) = value else { return Ok("null".into()) };
    DUMPS.import(py, "playhouse_games._json", "dumps")?.call1((value,))?.extract()
}

pub fn from_json<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((json,))
}

pub fn simulator(game: &str, preset: Option<&str>, options: &str) -> PyResult<Simulator> {
    CATALOG.simulator(game, preset, options).map_err(invalid)
}

pub fn seat(index: i64, seats: usize) -> PyResult<Seat> {
    let known = usize::try_from(index).ok().filter(|&index| index < seats);
    let unknown = || invalid(format!("there is no seat {index}; the seats are 0 to {}", seats - 1));
    known.map(Seat::new).ok_or_else(unknown)
}

/// A count, which the library then checks against its own limits.
pub fn count(name: &str, value: i64) -> PyResult<usize> {
    value.try_into().map_err(|_| invalid(format!("`{name}` cannot be negative")))
}

/// A new one for None.
pub fn seed(py: Python<'_>, given: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    static RANDOM_BITS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let Some(given) = given else {
        return RANDOM_BITS.import(py, "secrets", "randbits")?.call1((u64::BITS,))?.extract();
    };
    given.extract().map_err(|_| invalid(format!("a seed is a whole number from 0 to {}", u64::MAX)))
}

pub fn result_name(result: Verdict) -> &'static str {
    match result {
        Verdict::Win => "win",
        Verdict::Draw => "draw",
        Verdict::Loss => "loss",
    }
}
