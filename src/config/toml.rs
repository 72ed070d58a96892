//! Parses TOML into a [`Node`]: a whole file, or one `--set`.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde_json::Number;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::Value;
use super::origin::Source;
use super::table::{Entry, Table};
use super::{ConfigError, Located, Node, Origin, text_file};

/// The most dots in a `--set` key: more than any game needs, and too few to overflow the stack.
const MAX_KEY_DEPTH: usize = 16;

impl Node {
    pub(super) fn load(path: &Path) -> Result<Self, ConfigError> {
        let text = text_file::read(path)?;
        let source = Arc::new(Source { path: Some(path.display().to_string()), text });
        let place = |span: Range<usize>| Origin(Some((Arc::clone(&source), span)));
        let table = DeTable::parse(&source.text).map_err(|error| {
            ConfigError::new(error.message())
                .help("a config is TOML: each line is key = value, with text in \"quotes\"")
                .at(&place(error.span().unwrap_or_default()))
        })?;
        convert(&Spanned::new(0..0, DeValue::Table(table.into_inner())), &place)
    }

    /// Applies each `--set KEY=VALUE` to this value, in order.
    pub fn with_settings(mut self, settings: &[impl AsRef<str>]) -> Result<Self, ConfigError> {
        for setting in settings {
            let setting = setting.as_ref();
            self.overlay(Self::from_setting(setting, Origin::argument("--set", setting))?);
        }
        Ok(self)
    }

    /// Parses one setting into a nested table. A value that is not valid TOML is taken as a string.
    pub fn from_setting(setting: &str, origin: Origin) -> Result<Self, ConfigError> {
        let (path, text) = setting
            .split_once('=')
            .filter(|(path, _)| path.matches('.').count() <= MAX_KEY_DEPTH)
            .ok_or_else(|| ConfigError::new("expected KEY=VALUE, such as size=6").at(&origin))?;
        let leaf = match DeValue::parse(text.trim()) {
            Ok(value) => convert(&value, &|_| origin.clone())?,
            Err(_) => Self { value: Value::Text(text.trim().into()), origin: origin.clone() },
        };
        Ok(path.rsplit('.').fold(leaf, |node, key| {
            let key = Located { value: key.trim().into(), origin: origin.clone() };
            Self {
                value: Value::Table(Table::from_iter([Entry { key, node }])),
                origin: origin.clone(),
            }
        }))
    }
}

type Place<'a> = dyn Fn(Range<usize>) -> Origin + 'a;

fn convert(value: &Spanned<DeValue<'_>>, place: &Place<'_>) -> Result<Node, ConfigError> {
    let origin = place(value.span());
    let number = |number: Option<Number>| {
        number
            .map(Value::Number)
            .ok_or_else(|| ConfigError::new("the number is too large").at(&origin))
    };
    let value = match value.get_ref() {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Datetime(time) => Value::Text(time.to_string()),
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::Float(float) => number(float.as_str().parse().ok().and_then(Number::from_f64))?,
        DeValue::Integer(digits) => {
            let integer = i128::from_str_radix(digits.as_str(), digits.radix());
            number(integer.ok().and_then(Number::from_i128))?
        }
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| convert(item, place)).collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => Value::Table(entries(table, place)?),
    };
    Ok(Node { value, origin })
}

fn entries(table: &DeTable<'_>, place: &Place<'_>) -> Result<Table, ConfigError> {
    let mut entries = Table::default();
    for (key, value) in table {
        let key = Located { value: key.get_ref().to_string(), origin: place(key.span()) };
        let entry = Entry { key, node: convert(value, place)? };
        if let Some((first, Entry { key, .. })) = entries.insert_new(entry) {
            let message = format!("`{}` is the same key as `{}`", key.value, first.key.value);
            return Err(ConfigError::new(message).help("keep one spelling").at(&key.origin));
        }
    }
    Ok(entries)
}
