//! The native part of `playhouse_games`. `playhouse_games/_native.pyi` has its types.

mod batch;
mod convert;
mod environment;
mod history;
mod state;
mod view;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::convert::IllegalAction;
    #[pymodule_export]
    use super::state::State;
    #[pymodule_export]
    use super::view::View;
}
