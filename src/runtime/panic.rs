use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// The message of a panic in a game, an agent or a dialogue.
#[derive(Clone, Debug, thiserror::Error)]
#[error("it panicked: {0}")]
pub struct Panic(String);

/// Runs a game's or an agent's code, so that a panic in it costs one match or seat and not the
/// process. Whatever `work` was changing must not be used after a failure.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    let outer = IS_CATCHING.replace(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(outer);
    result.map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        Panic(literal.or(formatted).unwrap_or("no message").to_owned())
    })
}

/// Whether a panic on this thread would be caught by [`catch_panic`]. For the panic hook.
pub fn is_catching_panics() -> bool {
    IS_CATCHING.get()
}
