//! The fields for a game's preset and options.

use super::SetupFields;
use crate::cli::menu::form::{Alternative, Fields};
use crate::config::Node;
use crate::engine::OptionInfo;
use crate::text::{label_of, sentence};

impl SetupFields {
    /// Another preset starts afresh, so that it is played as its summary says.
    pub(super) fn add_preset(&mut self, fields: &mut Fields) {
        let presets = self.game.presets.iter().map(|preset| {
            Alternative::new(Some(preset.name.to_owned()), label_of(preset.name))
                .with_note(sentence(preset.summary))
        });
        let help = "A set of options. Advanced shows them, and can change each one.";
        if let Some(preset) = fields.choice("Preset", &self.setup.preset, presets.collect(), help) {
            self.setup.preset = preset;
            self.setup.options.clear();
        }
    }

    /// Returns the options that differ from the preset's.
    pub(super) fn add_options(&mut self, fields: &mut Fields) -> Node {
        let name = self.setup.preset.as_deref();
        let preset = self.game.presets.iter().find(|preset| Some(preset.name) == name);
        let mut changes = Node::default();
        for mut option in self.game.options() {
            if let Some(preset) = preset {
                option.take_default_from(preset);
            }
            let mut value = self.setup.options.remove(&option.key).unwrap_or_default();
            changes.overlay(add_option(fields, &option, &mut value));
            if !value.is_empty() {
                self.setup.options.insert(option.key, value);
            }
        }
        changes
    }
}

/// An empty `value` stands for the default. Returns the option as a table, unless it is that.
fn add_option(fields: &mut Fields, option: &OptionInfo, value: &mut String) -> Node {
    let (label, default) = (option.full_label(), option.default_text());
    if option.choices.is_empty() {
        fields.text(&label, value, default.as_deref().unwrap_or("auto"), &option.description);
    } else if let Some(chosen) = fields.choice(&label, value, choices(option), &option.description)
    {
        *value = chosen;
    }
    fields.claim_key(&option.key);
    if value.trim().is_empty() {
        return Node::default();
    }
    let setting = format!("{}={}", option.key, value.trim());
    fields.claim_source(format!("--set {setting}"));
    fields.check(Node::default().with_settings(&[setting])).unwrap_or_default()
}

fn choices(option: &OptionInfo) -> Vec<Alternative<String>> {
    let default = option.default_text();
    let automatic = default.is_none().then(|| Alternative::new(String::new(), "Auto"));
    let choices = option.choices.iter().map(|choice| {
        let value = if default.as_ref() == Some(choice) { "" } else { choice };
        let label = match choice.as_str() {
            "true" => "On".into(),
            "false" => "Off".into(),
            name => label_of(name),
        };
        Alternative::new(value.to_owned(), label)
    });
    automatic.into_iter().chain(choices).collect()
}
