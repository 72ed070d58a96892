//! A form whose fields stand for the arguments of a command.

use std::error::Error as _;
use std::io;

use clap::Parser;
use clap::error::ContextKind;

use super::Errand;
use crate::cli::Failure;
use crate::engine::Catalog;
use crate::tui::screen::{Field, Form, Submission};
use crate::tui::window::Pager;

/// Which fields a form has, given what is in them, and what they mean.
pub trait Layout {
    /// The form's title, and the words on its button.
    fn captions(&self) -> (&'static str, &'static str);

    fn lay_out(&mut self, catalog: &Catalog, sheet: &mut Sheet);
}

/// A form and its command line, while they are laid out.
#[derive(Default)]
pub struct Sheet {
    /// The fields as they were, whose values are kept.
    earlier: Vec<Field>,
    fields: Vec<Field>,
    /// Each with the field that it comes from.
    words: Vec<(Option<usize>, String)>,
}

impl Sheet {
    /// Adds a field, and gives what is in it.
    pub fn ask(&mut self, mut field: Field) -> String {
        if let Some(earlier) = self.earlier.iter().find(|earlier| earlier.label == field.label) {
            field.restore(&earlier.value);
        }
        let value = field.entry().to_owned();
        self.fields.push(field);
        value
    }

    /// Adds a word to the command line, for the latest field.
    pub fn word(&mut self, word: impl Into<String>) {
        self.words.push((self.fields.len().checked_sub(1), word.into()));
    }

    /// Adds a field that is the value of `flag`, unless it is empty.
    pub fn flag(&mut self, flag: &str, field: Field) {
        let value = self.ask(field);
        if !value.is_empty() {
            self.word(format!("{flag}={value}"));
        }
    }

    /// Leaves the fields that follow at their defaults.
    pub fn start_afresh(&mut self) {
        self.earlier.clear();
    }

    /// The command, or what is wrong with it and in which field.
    fn check(&self, catalog: &Catalog) -> Result<Errand, (Option<usize>, String)> {
        let field_of = |start: &str| self.words.iter().find(|(_, word)| word.starts_with(start))?.0;
        let errand =
            Errand::try_parse_from(self.words.iter().map(|(_, word)| word)).map_err(|error| {
                let flag =
                    error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
                let why =
                    error.source().map_or_else(|| error.kind().to_string(), ToString::to_string);
                (flag.split(' ').next().and_then(field_of), why)
            })?;
        if let Errand::Play(play) = &errand {
            play.check(catalog).map_err(|error| {
                let why = error.to_string();
                let is_named = |field: &Field| why.starts_with(&format!("`{}`", field.label));
                let given =
                    error.source_text().and_then(|text| field_of(&text.replacen(' ', "=", 1)));
                (self.fields.iter().position(is_named).or(given), why)
            })?;
        }
        Ok(errand)
    }
}

pub struct Questionnaire<'a> {
    catalog: &'a Catalog,
    layout: Box<dyn Layout>,
    form: Form,
}

impl<'a> Questionnaire<'a> {
    pub fn new(catalog: &'a Catalog, layout: impl Layout + 'static) -> Self {
        let (title, button) = layout.captions();
        Self { catalog, layout: Box::new(layout), form: Form::new(title, button) }
    }

    /// None if the person goes back. `failure` is why its command did not work the last time.
    pub async fn fill(
        &mut self,
        pager: &mut Pager,
        failure: Option<Failure>,
    ) -> io::Result<Option<Errand>> {
        self.form.news = failure.map(|failure| failure.to_string());
        loop {
            let mut sheet =
                Sheet { earlier: std::mem::take(&mut self.form.fields), ..Sheet::default() };
            self.layout.lay_out(self.catalog, &mut sheet);
            let checked = sheet.check(self.catalog);
            (self.form.fields, self.form.fault) = (sheet.fields, checked.as_ref().err().cloned());
            match pager.run(&mut self.form).await? {
                Submission::Changed => {}
                Submission::Accepted => return Ok(checked.ok()),
                Submission::Cancelled => return Ok(None),
            }
        }
    }
}
