//! A form that is built anew from its own values after each edit, and makes a [`Choice`] of them.

use std::fmt::Display;
use std::io;
use std::str::FromStr;

use super::Choice;
use super::memory::Memory;
use crate::cli::Failure;
use crate::cli::listen::PasswordFlag;
use crate::config::ConfigError;
use crate::tui::screen::{Edit, Field, Form, Submission};
use crate::tui::terminal::Pager;

const PASSWORD_LABEL: &str = "Password";

pub trait FormSpec {
    /// The form's title, and the words on its button.
    fn captions(&self) -> (String, &'static str);

    /// Otherwise the button has the focus.
    fn starts_at_first_field(&self) -> bool {
        false
    }

    /// Adds the fields, takes in the edit to one of them, and returns what their values mean.
    /// Until it reaches the edited field, it must add the same fields as before.
    fn build(&mut self, fields: &mut Fields) -> Result<Choice, ConfigError>;

    /// Notes what the next form of this kind should start with.
    fn remember(&self, _memory: &mut Memory) {}
}

/// One value of a field of choices.
pub struct Alternative<T> {
    pub value: T,
    pub label: String,
    /// Shown under the field while this is chosen.
    pub note: String,
}

impl<T> Alternative<T> {
    pub fn new(value: T, label: impl Into<String>) -> Self {
        Self { value, label: label.into(), note: String::new() }
    }

    #[must_use]
    pub fn with_note(self, note: String) -> Self {
        Self { note, ..self }
    }
}

/// A form's fields while they are added.
#[derive(Default)]
pub struct Fields {
    added: Vec<Field>,
    /// The edit that is yet to be taken in, with its field's index.
    edit: Option<(usize, Edit)>,
    /// While this is set, fields are not shown. Their errors go under the last one that is.
    pub is_folded: bool,
    /// The source text by which a [`ConfigError`] points at a field, and that field's index.
    sources: Vec<(String, usize)>,
    /// The key by which a [`ConfigError`] names a field, and that field's index.
    keys: Vec<(String, usize)>,
    /// The first invalid value, with its field's index.
    error: Option<(Option<usize>, String)>,
}

impl Fields {
    fn add(&mut self, field: Field) -> Option<Edit> {
        if self.is_folded {
            return None;
        }
        self.added.push(field);
        self.edit.take_if(|(index, _)| *index + 1 == self.added.len()).map(|(_, edit)| edit)
    }

    /// Returns the value that the person has just chosen. The first is shown if none is `current`.
    pub fn choice<T: PartialEq>(
        &mut self,
        label: &str,
        current: &T,
        alternatives: Vec<Alternative<T>>,
        help: &str,
    ) -> Option<T> {
        let chosen = alternatives.iter().position(|it| it.value == *current).unwrap_or(0);
        let labels = alternatives.iter().map(|it| it.label.clone()).collect();
        let note = &alternatives.get(chosen)?.note;
        match self.add(Field::choice(label, labels, chosen, help).with_note(note))? {
            Edit::Chose(index) => alternatives.into_iter().nth(index).map(|it| it.value),
            _ => None,
        }
    }

    pub fn text(&mut self, label: &str, value: &mut String, placeholder: &str, help: &str) {
        if let Some(Edit::Typed(text)) = self.add(Field::text(label, value, placeholder, help)) {
            *value = text;
        }
    }

    /// Adds a field of text, and parses its value. None if that is empty or invalid.
    pub fn parsed<T: FromStr<Err: Display>>(
        &mut self,
        label: &str,
        value: &mut String,
        placeholder: &str,
        help: &str,
    ) -> Option<T> {
        self.text(label, value, placeholder, help);
        self.check(Some(value.trim()).filter(|text| !text.is_empty())?.parse())
    }

    /// If it is left empty, the environment's password is used.
    pub fn password(&mut self, value: &mut String, help: &str) -> Option<String> {
        if let Some(Edit::Typed(text)) = self.add(Field::secret(PASSWORD_LABEL, value, help)) {
            *value = text;
        }
        Some(value.clone())
            .filter(|it| !it.is_empty())
            .or(PasswordFlag::from_environment().password)
    }

    /// Returns whether it has just been pressed.
    pub fn button(&mut self, label: &str, detail: &str, help: &str) -> bool {
        self.add(Field::button(label, detail, help)).is_some()
    }

    /// Shows an error under the latest field.
    pub fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        let field = self.added.len().checked_sub(1);
        result.map_err(|why| self.error.get_or_insert((field, why.to_string()))).ok()
    }

    /// Errors with this [source text](ConfigError::source_text) are shown under the latest field.
    pub fn claim_source(&mut self, source: String) {
        self.sources.push((source, self.added.len() - 1));
    }

    /// So are errors that start with this key in backticks.
    pub fn claim_key(&mut self, key: &str) {
        self.keys.push((format!("`{key}`"), self.added.len() - 1));
    }

    fn locate(&self, error: &ConfigError) -> (Option<usize>, String) {
        let why = error.to_string();
        let named = self.keys.iter().find(|(key, _)| why.starts_with(key));
        let source = self.sources.iter().find(|(source, _)| error.source_text() == Some(source));
        (named.or(source).map(|&(_, field)| field), why)
    }
}

const PASSWORD_FLAG: &str = "--password";

/// The fixes of `join` that name a flag, each with what to do in a form.
const FIXES: [(&str, &str); 3] = [
    (PASSWORD_FLAG, "type the host's password in Password"),
    ("--watch", "use the same name to return to your seat, or watch, or start another match"),
    ("--new", "to start one at a server, choose a game under Join a match, I want to"),
];

/// A failure's cause, with a fix that needs no command line.
fn without_flags(failure: &Failure) -> String {
    let text = failure.to_string();
    let reworded = text.rsplit_once("; ").and_then(|(cause, fix)| {
        let (_, fix) = FIXES.iter().find(|(flag, _)| fix.contains(flag))?;
        Some(format!("{cause}; {fix}"))
    });
    reworded.unwrap_or(text)
}

pub struct MenuForm<'a> {
    spec: Box<dyn FormSpec + 'a>,
    form: Form,
}

impl<'a> MenuForm<'a> {
    pub fn new(spec: impl FormSpec + 'a) -> Self {
        let (title, button) = spec.captions();
        let focus = spec.starts_at_first_field().then_some(0);
        Self { spec: Box::new(spec), form: Form::new(title, button, focus) }
    }

    /// None if the person goes back. `failure` is why its last choice did not work.
    pub async fn run(
        &mut self,
        pager: &mut Pager,
        memory: &mut Memory,
        failure: Option<Failure>,
    ) -> io::Result<Option<Choice>> {
        self.form.submit_error = failure.as_ref().map(without_flags);
        if failure.is_some_and(|failure| failure.to_string().contains(PASSWORD_FLAG)) {
            self.form.focus_on(PASSWORD_LABEL);
        }
        loop {
            let mut fields = Fields::default();
            let choice = self.spec.build(&mut fields);
            self.form.error =
                fields.error.take().or(choice.as_ref().err().map(|it| fields.locate(it)));
            self.form.set_fields(fields.added);
            match pager.run(&mut self.form).await? {
                Submission::Edited(index, edit) => {
                    let mut fields = Fields { edit: Some((index, edit)), ..Fields::default() };
                    self.spec.build(&mut fields).ok();
                }
                Submission::Accepted => {
                    // Another menu may have saved its choices meanwhile.
                    *memory = Memory::load();
                    self.spec.remember(memory);
                    memory.save();
                    return Ok(choice.ok());
                }
                Submission::Cancelled => return Ok(None),
            }
        }
    }
}
