//! Returning to a seat at another host. The form is shown only if that fails, as it does without
//! the host's password.

use std::path::PathBuf;

use super::Choice;
use super::form::{Fields, FormSpec};
use crate::cli::flags::LogFlags;
use crate::cli::join::JoinRequest;
use crate::cli::listen::PasswordFlag;
use crate::client::Target;
use crate::config::ConfigError;
use crate::journal::SavedToken;

#[derive(Clone)]
pub struct RejoinForm {
    seat: SavedToken,
    /// The log folder that has the token's file.
    folder: PathBuf,
    password: String,
}

impl RejoinForm {
    pub fn new(seat: SavedToken, folder: PathBuf) -> Self {
        Self { seat, folder, password: String::new() }
    }

    pub fn first_attempt(&self) -> Choice {
        self.choice(PasswordFlag::from_environment().password)
    }

    fn choice(&self, password: Option<String>) -> Choice {
        let (SavedToken { id, name, .. }, endpoint) = (&self.seat, self.seat.endpoint());
        let request = JoinRequest {
            host: endpoint.to_string(),
            trust: endpoint.tls,
            target: Target::Play(Some(id.clone())),
            name: name.as_ref().and_then(|name| name.parse().ok()),
            password,
            agent: None,
        };
        Choice::Join(request, LogFlags::of_folder(self.folder.clone()))
    }
}

impl FormSpec for RejoinForm {
    fn captions(&self) -> (String, &'static str) {
        (format!("Return to {}", self.seat.endpoint()), "Connect")
    }

    fn starts_at_first_field(&self) -> bool {
        true
    }

    fn build(&mut self, fields: &mut Fields) -> Result<Choice, ConfigError> {
        let password = fields.password(&mut self.password, "The host's password, if it has one.");
        Ok(self.choice(password))
    }
}
