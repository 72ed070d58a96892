use std::fmt::{self, Display};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;
use serde::de::{self, Expected, Unexpected};

use super::Origin;
use crate::model::{excerpt, printable};

/// How much of a key or a value an error repeats.
pub(super) const MAX_QUOTED_CHARS: usize = 40;

/// An error in a config file or flag. It prints as one line; [`report`](Self::report) also shows
/// the source location.
#[derive(Clone, Debug)]
pub struct ConfigError {
    message: String,
    help: Option<String>,
    origin: Origin,
}

impl ConfigError {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), help: None, origin: Origin::default() }
    }

    /// Adds a hint on how to fix the error.
    #[must_use]
    pub fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    /// Adds an alternative fix to the hint.
    #[must_use]
    pub fn or_else(self, other: &str) -> Self {
        let help = self.help.iter().map(String::as_str).chain([other]).join("; or ");
        self.help(help)
    }

    /// Sets the location to `origin`, unless the error already has a more specific one.
    #[must_use]
    pub fn at(self, origin: &Origin) -> Self {
        if self.origin.0.is_some() { self } else { Self { origin: origin.clone(), ..self } }
    }

    /// Prefixes the message with the key whose value is wrong.
    #[must_use]
    pub(super) fn under(self, key: &str) -> Self {
        let key = excerpt(key, MAX_QUOTED_CHARS);
        Self { message: format!("`{key}`: {}", self.message), ..self }
    }

    /// Prefixes the message with its file's name and line, for where only one line is shown.
    #[must_use]
    pub(super) fn with_place(self, file_name: &str) -> Self {
        let Some((source, span)) = &self.origin.0 else { return self };
        let line = 1 + source.text.bytes().take(span.start).filter(|&it| it == b'\n').count();
        Self { message: format!("{file_name}, line {line}: {}", self.message), ..self }
    }

    /// The offending flag and value, such as `--set size=0`, or the text of the file.
    pub fn source_text(&self) -> Option<&str> {
        self.origin.0.as_ref().map(|(source, _)| source.text.as_str())
    }

    /// Renders the error, the offending line and the hint, with colours.
    pub fn report(&self) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(&self.message));
        if let Some((source, span)) = &self.origin.0 {
            let snippet = Snippet::source(&source.text).path(source.path.as_deref().map(printable));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        Renderer::styled().render(&[group])
    }
}

impl Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(f, "; {help}")?;
        }
        Ok(())
    }
}

impl std::error::Error for ConfigError {}

impl de::Error for ConfigError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let expected = describe_expected(expected);
        let found = match found {
            Unexpected::Float(float) if float.fract() == 0.0 && expected == WHOLE_NUMBER => {
                return out_of_range(format_args!("{float:e}"));
            }
            Unexpected::Float(float) => format!("`{float:?}`"),
            Unexpected::Str(text) => Unexpected::Str(&excerpt(text, MAX_QUOTED_CHARS)).to_string(),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "a table".into(),
            Unexpected::Unit => "nothing".into(),
            other => other.to_string(),
        };
        Self::new(format!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        match (found, describe_expected(expected).as_str()) {
            (Unexpected::Signed(number), WHOLE_NUMBER) => out_of_range(number),
            (Unexpected::Unsigned(number), WHOLE_NUMBER) => out_of_range(number),
            _ => Self::invalid_type(found, expected),
        }
    }
}

const WHOLE_NUMBER: &str = "a whole number";

fn out_of_range(number: impl Display) -> ConfigError {
    ConfigError::new(format!("{number} is out of range"))
        .help("`playhouse list` and the manual give the limits")
}

/// Replaces the Rust type names in serde's messages with words that users know.
fn describe_expected(expected: &dyn Expected) -> String {
    match expected.to_string().as_str() {
        "u8" | "u16" | "u32" | "u64" | "usize" | "i8" | "i16" | "i32" | "i64" => WHOLE_NUMBER,
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        name if name.starts_with("struct ") => "a table",
        name if name.starts_with("enum ") => "a name",
        other => other,
    }
    .into()
}
