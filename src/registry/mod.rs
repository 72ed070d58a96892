//! The public way to add games: a [`Registration`] builds a game's engine entry and its front end,
//! and a [`Catalog`] collects them.

mod catalog;
mod registration;

pub use catalog::Catalog;
pub use registration::{NoSettings, Registration};

pub use crate::engine::Effort;
