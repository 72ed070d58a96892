use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use playhouse::simulator::{self, Encoding, Simulator};
use pyo3::prelude::*;

use crate::convert::{self, guarded, illegal, invalid, to_json};

/// One seat's view as numbers. It is the same in an environment and in an agent.
#[pyclass(module = "playhouse_games._native", frozen)]
pub struct View {
    pub simulator: Simulator,
    pub view: simulator::View,
}

impl View {
    fn encoding(&self) -> PyResult<Encoding<'_>> {
        self.view.encoding().map_err(invalid)
    }
}

#[pymethods]
impl View {
    #[new]
    pub fn new(
        py: Python<'_>,
        game: &str,
        options: Option<&Bound<'_, PyAny>>,
        view: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let simulator = convert::simulator(game, None, &to_json(py, options)?)?;
        let view = simulator.parse_view(&to_json(py, Some(view))?).map_err(invalid)?;
        Ok(Self { simulator, view })
    }

    pub fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        guarded(|| {
            let tensor = PyArrayDyn::zeros(py, self.encoding()?.shape(), false);
            self.encoding()?.encode(tensor.readwrite().as_slice_mut()?);
            Ok(tensor)
        })
    }

    pub fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        guarded(|| {
            let mut mask = vec![false; self.encoding()?.action_count()];
            self.encoding()?.mask(&mut mask);
            Ok(PyArray1::from_iter(py, mask.into_iter().map(i8::from)))
        })
    }

    pub fn action_at(&self, index: i64) -> PyResult<String> {
        let encoding = self.encoding()?;
        let action = guarded(|| Ok(index.try_into().ok().and_then(|it| encoding.action_at(it))))?;
        let action =
            action.ok_or_else(|| illegal(format!("no action has the index {index} now")))?;
        Ok(action.to_string())
    }

    pub fn action_index(&self, action: &str) -> PyResult<Option<usize>> {
        let action = self.simulator.parse_action(action).map_err(illegal)?;
        guarded(|| Ok(self.encoding()?.action_index(&action)))
    }

    pub fn progress(&self) -> PyResult<f32> {
        guarded(|| Ok(self.encoding()?.progress()))
    }
}
