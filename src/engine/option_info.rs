use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::{Value, json};

use super::Preset;
use crate::model::Data;
use crate::text::label_of;

/// One option of a game or setting of an agent, for `list` and for forms.
#[derive(Serialize)]
pub struct OptionInfo {
    /// Dotted, as `--set` takes it.
    pub key: String,
    /// The field's title in its schema, or else its name in words.
    label: String,
    /// The names of the tables around it, in words. Empty if there are none.
    group: String,
    /// Null if there is none to show.
    pub(super) default: Value,
    /// The field's doc comment.
    pub description: String,
    /// All of its values, if they are few.
    pub choices: Vec<String>,
    kind: OptionKind,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum OptionKind {
    Integer,
    Boolean,
    String,
    /// A path, which only a local user may give.
    Folder,
    Other,
}

impl OptionKind {
    fn of(schema: &Value) -> Self {
        // An optional field lists its own type, then null.
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some("integer") => Self::Integer,
            Some("boolean") => Self::Boolean,
            Some("string") => Self::String,
            None if !choices(schema).is_empty() => Self::String,
            _ => Self::Other,
        }
    }
}

impl OptionInfo {
    #[cfg(feature = "web")]
    pub fn is_folder(&self) -> bool {
        matches!(self.kind, OptionKind::Folder)
    }

    /// The default as `--set` would take it, unless there is none.
    pub fn default_text(&self) -> Option<String> {
        let text = self.default.as_str().map_or_else(|| self.default.to_string(), String::from);
        (!self.default.is_null()).then_some(text)
    }

    /// Such as `Destroyer: hit points`.
    pub fn full_label(&self) -> String {
        match self.group.as_str() {
            "" => self.label.clone(),
            group => format!("{group}: {}", self.label.to_lowercase()),
        }
    }

    /// Makes the preset's value its default, if the preset has one.
    pub fn take_default_from(&mut self, preset: &Preset) {
        let value = self.key.split('.').fold(&preset.options, |table, key| &table[key]);
        if !value.is_null() && !matches!(self.kind, OptionKind::Folder) {
            self.default = value.clone();
        }
    }

    pub(super) fn of_folder(key: &str) -> Self {
        let description = format!("The path of a folder with your own {key}.");
        Self {
            key: key.into(),
            label: label_of(key),
            group: String::new(),
            default: Value::Null,
            description,
            choices: Vec::new(),
            kind: OptionKind::Folder,
        }
    }

    /// One for each field of `T`, and of the tables within it.
    pub(super) fn list<T: Data + Default>() -> Vec<Self> {
        let mut options = Vec::new();
        collect("", &json!(T::default()), &input_schema::<T>(), &mut options);
        options
    }
}

/// The JSON Schema of what may be laid over the default `T`, in which every key is optional.
pub(super) fn input_schema<T: Data>() -> Value {
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    make_optional(&mut schema);
    schema
}

fn make_optional(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.shift_remove("required");
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().for_each(make_optional);
    }
}

fn collect(prefix: &str, defaults: &Value, schema: &Value, options: &mut Vec<OptionInfo>) {
    for (name, default) in defaults.as_object().into_iter().flatten() {
        let (key, schema) = (format!("{prefix}{name}"), &schema["properties"][name]);
        if default.is_object() {
            collect(&format!("{key}."), default, schema, options);
        } else {
            let description = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
            options.push(OptionInfo {
                key,
                label: schema["title"].as_str().map_or_else(|| label_of(name), String::from),
                group: label_of(prefix.trim_end_matches('.')),
                default: default.clone(),
                description,
                choices: choices(schema),
                kind: OptionKind::of(schema),
            });
        }
    }
}

fn choices(schema: &Value) -> Vec<String> {
    let name = |value: &Value| value.get("const").unwrap_or(value).as_str().map(String::from);
    match schema.get("oneOf").or(schema.get("enum")).and_then(Value::as_array) {
        Some(variants) => variants.iter().map(name).collect::<Option<_>>().unwrap_or_default(),
        None if schema["type"] == "boolean" => vec!["false".into(), "true".into()],
        None => Vec::new(),
    }
}
