use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

/// The complete options of a match. They stay typed until asked for: as JSON they are several times
/// larger, and many matches never need it.
#[derive(Clone)]
pub struct AnyOptions(Arc<dyn Fn() -> Value + Send + Sync>);

impl AnyOptions {
    pub fn new(options: impl Serialize + Send + Sync + 'static) -> Self {
        Self(Arc::new(move || json!(options)))
    }

    pub fn to_json(&self) -> Value {
        (self.0)()
    }
}
