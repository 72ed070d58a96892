use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::model::Data;

/// A named set of a game's options.
#[derive(Serialize)]
pub struct Preset {
    pub name: &'static str,
    /// One line for `list` and for forms.
    pub summary: &'static str,
    /// Only the options that differ from the defaults.
    pub options: Value,
}

impl Preset {
    pub fn new<T: Data + Default>(name: &'static str, summary: &'static str, options: &T) -> Self {
        Self { name, summary, options: changes(&json!(T::default()), json!(options)) }
    }
}

/// What must be laid over `default` to give `value`.
fn changes(default: &Value, value: Value) -> Value {
    match (default, value) {
        (Value::Object(defaults), Value::Object(fields)) => {
            let changed = fields.into_iter().filter(|(key, it)| defaults.get(key) != Some(it));
            let changed = changed.map(|(key, it)| (changes(&default[&key], it), key));
            changed.map(|(change, key)| (key, change)).collect::<Map<_, _>>().into()
        }
        (_, value) => value,
    }
}
