//! A form whose fields depend on each other's values, and that makes a [`Choice`] of them.

use std::fmt::Display;
use std::io;
use std::str::FromStr;

use super::Choice;
use crate::cli::Failure;
use crate::cli::listen::PasswordFlag;
use crate::config::ConfigError;
use crate::engine::Games;
use crate::tui::screen::{Field, Form, Submission};
use crate::tui::terminal::Pager;

pub trait FormSpec {
    /// The form's title, and the words on its button.
    fn captions(&self) -> (&'static str, &'static str);

    /// Adds the fields, and returns what their values mean. It is called after every change.
    fn build(&mut self, games: &Games, fields: &mut Fields) -> Result<Choice, ConfigError>;
}

/// A form's fields while they are added.
#[derive(Default)]
pub struct Fields {
    /// The fields before the latest change, whose values are kept.
    previous: Vec<Field>,
    current: Vec<Field>,
    /// The source text by which a [`ConfigError`] points at a field, and that field's index.
    sources: Vec<(String, usize)>,
    /// The first invalid value, with its field's index.
    error: Option<(Option<usize>, String)>,
}

impl Fields {
    /// Adds a field, and returns its value.
    pub fn add(&mut self, mut field: Field) -> String {
        if let Some(previous) = self.previous.iter().find(|it| it.label == field.label) {
            field.restore(&previous.value);
        }
        let value = field.entry().to_owned();
        self.current.push(field);
        value
    }

    /// Adds a field, and parses its value. None if that is empty or invalid.
    pub fn add_parsed<T: FromStr<Err: Display>>(&mut self, field: Field) -> Option<T> {
        let value = Some(self.add(field)).filter(|value| !value.is_empty())?;
        self.check(value.parse())
    }

    /// If it is left empty, the environment's password is used.
    pub fn add_password(&mut self, help: &str) -> Option<String> {
        self.add_parsed(Field::secret("Password", help))
            .or(PasswordFlag::from_environment().password)
    }

    /// Shows an error under the latest field.
    pub fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        let field = self.current.len().checked_sub(1);
        result.map_err(|why| self.error.get_or_insert((field, why.to_string()))).ok()
    }

    /// Errors with this [source text](ConfigError::source_text) are shown under the latest field.
    pub fn claim_source(&mut self, source: String) {
        self.sources.push((source, self.current.len() - 1));
    }

    /// Leaves the fields that follow at their defaults.
    pub fn reset_rest(&mut self) {
        self.previous.clear();
    }

    fn locate(&self, error: &ConfigError) -> (Option<usize>, String) {
        let why = error.to_string();
        let named = self.current.iter().position(|it| why.starts_with(&format!("`{}`", it.label)));
        let source = self.sources.iter().find(|(source, _)| error.source_text() == Some(source));
        (named.or(source.map(|&(_, field)| field)), why)
    }
}

pub struct MenuForm<'a> {
    games: &'a Games,
    spec: Box<dyn FormSpec>,
    form: Form,
}

impl<'a> MenuForm<'a> {
    pub fn new(games: &'a Games, spec: impl FormSpec + 'static) -> Self {
        let (title, button) = spec.captions();
        Self { games, spec: Box::new(spec), form: Form::new(title, button) }
    }

    /// None if the person goes back. `failure` is why its last choice did not work.
    pub async fn run(
        &mut self,
        pager: &mut Pager,
        failure: Option<Failure>,
    ) -> io::Result<Option<Choice>> {
        self.form.submit_error = failure.map(|failure| failure.to_string());
        loop {
            let mut fields =
                Fields { previous: std::mem::take(&mut self.form.fields), ..Fields::default() };
            let choice = self.spec.build(self.games, &mut fields);
            self.form.error =
                fields.error.take().or(choice.as_ref().err().map(|it| fields.locate(it)));
            self.form.fields = fields.current;
            match pager.run(&mut self.form).await? {
                Submission::Changed => {}
                Submission::Accepted => return Ok(choice.ok()),
                Submission::Cancelled => return Ok(None),
            }
        }
    }
}
