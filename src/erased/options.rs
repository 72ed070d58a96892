use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::model::OptionsReader;

/// The complete options of a match. They stay typed until asked for: as JSON they are several times
/// larger, and many matches never need it.
#[derive(Clone)]
pub struct AnyOptions(OptionsReader);

impl AnyOptions {
    pub fn new(options: impl Serialize + Send + Sync + 'static) -> Self {
        Self(Arc::new(move || json!(options)))
    }

    pub fn reader(&self) -> OptionsReader {
        Arc::clone(&self.0)
    }

    pub fn to_json(&self) -> Value {
        (self.0)()
    }
}
