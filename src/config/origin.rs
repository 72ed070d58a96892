use std::ops::Range;
use std::sync::Arc;

/// A text that a user wrote: a config file, or one argument of a command line.
#[derive(Debug)]
pub(super) struct Source {
    pub path: Option<String>,
    pub text: String,
}

/// A value's source location. Defaults and values from a peer have none.
#[derive(Clone, Debug, Default)]
pub struct Origin(pub(super) Option<(Arc<Source>, Range<usize>)>);

impl Origin {
    /// The `value` that followed `flag` on the command line.
    pub fn argument(flag: &str, value: &str) -> Self {
        let text = format!("{flag} {value}");
        let span = flag.len() + 1..text.len();
        Self(Some((Arc::new(Source { path: None, text }), span)))
    }
}

/// A value with its source location.
#[derive(Clone, Debug, Default)]
pub struct Located<T> {
    pub value: T,
    pub origin: Origin,
}

impl Located<String> {
    /// The `value` that followed `flag` on the command line.
    pub fn argument(flag: &str, value: &str) -> Self {
        Self { value: value.into(), origin: Origin::argument(flag, value) }
    }
}

impl<T> From<T> for Located<T> {
    fn from(value: T) -> Self {
        Self { value, origin: Origin::default() }
    }
}
