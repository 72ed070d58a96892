use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Number, Value as Json};

use super::table::{Entry, Table};
use super::{ConfigError, Located, Origin, choose, same_name};
use crate::model::SetupError;

/// From here on a float may be another whole number that was rounded.
const FIRST_INEXACT_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// An untyped config value, such as a game's options before the game is known.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub(super) value: Value,
    pub(super) origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Value {
    #[default]
    Absent,
    Bool(bool),
    Number(Number),
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

impl Node {
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn is_absent(&self) -> bool {
        matches!(self.value, Value::Absent)
    }

    /// Merges `over` into this value: tables merge key by key, and anything else is replaced.
    pub fn overlay(&mut self, over: Self) {
        match (&mut self.value, over.value) {
            (_, Value::Absent) => {}
            (Value::Table(_), Value::List(items)) if items.is_empty() => {}
            (Value::Table(table), Value::Table(overrides)) => {
                for entry in overrides.into_entries() {
                    if let Some((old, Entry { key, node })) = table.insert_new(entry) {
                        old.key = key;
                        old.node.overlay(node);
                    }
                }
            }
            (_, value) => *self = Self { value, origin: over.origin },
        }
    }

    /// A whole float such as `6.0` counts as an integer, unless `T` takes the value as it is
    /// written. So a program's untyped settings keep their floats.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, ConfigError> {
        let read = T::deserialize(self).or_else(|_| {
            let mut copy = self.clone();
            copy.convert_whole_floats();
            T::deserialize(&copy)
        });
        read.map_err(|error| error.at(&self.origin))
    }

    fn convert_whole_floats(&mut self) {
        let is_whole = |float: &f64| float.fract() == 0.0 && float.abs() < FIRST_INEXACT_FLOAT;
        match &mut self.value {
            Value::Number(number) => {
                if let Some(whole) = number.as_f64().filter(is_whole) {
                    *number = Number::from(whole as i64);
                }
            }
            Value::List(items) => items.iter_mut().for_each(Self::convert_whole_floats),
            Value::Table(table) => {
                table.values_mut().for_each(|(_, node)| node.convert_whole_floats());
            }
            Value::Absent | Value::Bool(_) | Value::Text(_) => {}
        }
    }

    /// None if this is not a table. An empty list is one, since Lua cannot tell the two apart.
    pub(super) fn entries(&self) -> Option<&[Entry]> {
        match &self.value {
            Value::Table(table) => Some(table.entries()),
            Value::List(items) if items.is_empty() => Some(&[]),
            _ => None,
        }
    }

    /// Deserializes this value merged over `T`'s default, so that a nested table may be partial.
    pub fn read_over_default<T>(&self) -> Result<T, ConfigError>
    where
        T: Default + Serialize + DeserializeOwned,
    {
        if self.is_absent() || matches!(&self.value, Value::Table(it) if it.entries().is_empty()) {
            return Ok(T::default());
        }
        let mut merged = Self::from(serde_json::to_value(T::default()).map_err(ConfigError::new)?);
        merged.overlay(self.clone());
        merged.read()
    }

    /// Converts `error` to a [`ConfigError`] located at the key that it names.
    pub fn blame(&self, error: &SetupError) -> ConfigError {
        let closest = error.key().split('.').fold(self, |node, key| node.get(key).unwrap_or(node));
        ConfigError::new(error).at(&closest.origin)
    }

    fn get(&self, key: &str) -> Option<&Self> {
        let entry = self.entries()?.iter().find(|entry| same_name(&entry.key.value, key));
        entry.map(|entry| &entry.node)
    }

    /// The entries of a table that may have only these `keys`.
    pub(super) fn fields(&self, keys: &[&str]) -> Result<Fields<'_>, ConfigError> {
        let Some(entries) = self.entries() else {
            let help = format!("its keys are {}", keys.join(", "));
            return Err(ConfigError::new("expected a table").help(help).at(&self.origin));
        };
        for Entry { key, .. } in entries {
            choose("key", &key.value, keys.iter().copied()).map_err(|e| e.at(&key.origin))?;
        }
        Ok(Fields(self))
    }
}

/// A table whose keys are all known.
pub(super) struct Fields<'a>(&'a Node);

impl Fields<'_> {
    pub fn node(&self, key: &str) -> Node {
        self.0.get(key).cloned().unwrap_or_default()
    }

    pub fn optional<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, ConfigError> {
        self.0.get(key).map(Node::read).transpose().map_err(|error| error.under(key))
    }

    pub fn located<T: DeserializeOwned>(
        &self,
        key: &str,
    ) -> Result<Option<Located<T>>, ConfigError> {
        Ok(self.optional(key)?.map(|value| Located { value, origin: self.node(key).origin }))
    }

    pub fn located_list<T: DeserializeOwned>(
        &self,
        key: &str,
    ) -> Result<Option<Vec<Located<T>>>, ConfigError> {
        let Some(values) = self.optional::<Vec<T>>(key)? else { return Ok(None) };
        let Value::List(items) = self.node(key).value else { return Ok(None) };
        let locate = |(value, item): (T, Node)| Located { value, origin: item.origin };
        Ok(Some(values.into_iter().zip(items).map(locate).collect()))
    }

    /// A path, resolved relative to the config `file`.
    pub fn path(&self, key: &str, file: &Path) -> Result<Option<PathBuf>, ConfigError> {
        Ok(self.optional::<PathBuf>(key)?.map(|path| file.parent().unwrap_or(file).join(path)))
    }

    /// `example` is a value to suggest when the key is missing.
    pub fn required<T: DeserializeOwned>(
        &self,
        key: &str,
        example: &str,
    ) -> Result<Located<T>, ConfigError> {
        self.located(key)?.ok_or_else(|| {
            let help = format!("add a line such as: {key} = {example}");
            ConfigError::new(format!("`{key}` is missing")).help(help).at(&self.0.origin)
        })
    }
}

impl From<Json> for Node {
    fn from(json: Json) -> Self {
        let entry = |(key, json): (String, Json)| Entry { key: key.into(), node: json.into() };
        let value = match json {
            Json::Null => Value::Absent,
            Json::Bool(flag) => Value::Bool(flag),
            Json::Number(number) => Value::Number(number),
            Json::String(text) => Value::Text(text),
            Json::Array(items) => Value::List(items.into_iter().map(Self::from).collect()),
            Json::Object(entries) => Value::Table(entries.into_iter().map(entry).collect()),
        };
        Self { value, origin: Origin::default() }
    }
}
