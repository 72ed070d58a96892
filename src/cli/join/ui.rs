use std::io::{self, IsTerminal};

use super::match_picker;
use crate::cli::flags::OutputFlags;
use crate::cli::last_host::LastHost;
use crate::cli::match_output::MatchOutput;
use crate::cli::{address, output};
use crate::client::{ClientOptions, ClientUi, Notice, Target};
use crate::engine::GameEntry;
use crate::model::{Rng, printable};
use crate::registry::Catalog;
use crate::runtime::JoinMatch;
use crate::tui::{Network, SessionOptions};
use crate::wire::from_host::{Listed, Seated};

/// The terminal's side of one run of the client.
pub struct JoinUi<'a> {
    catalog: &'a Catalog,
    options: &'a ClientOptions,
    /// The host as the user wrote it.
    host: &'a str,
    flags: &'a OutputFlags,
    pub output: MatchOutput,
    /// How to return to the match, once there is one.
    pub resume_hint: String,
    /// The score of the matches before this one.
    pub series: Option<String>,
}

impl<'a> JoinUi<'a> {
    pub fn new(
        catalog: &'a Catalog,
        options: &'a ClientOptions,
        host: &'a str,
        flags: &'a OutputFlags,
    ) -> Self {
        let output = MatchOutput::new(flags.json);
        Self { catalog, options, host, flags, output, resume_hint: String::new(), series: None }
    }
}

impl ClientUi for JoinUi<'_> {
    fn notify(&mut self, notice: Notice) {
        match notice {
            Notice::Connecting => output::note(format_args!("connecting to {}", self.host)),
            Notice::SeveralNames => {
                output::note(
                    "seats are saved here under several names; give --name to return to one",
                );
            }
        }
    }

    /// A spectator needs no input, and a script that wants a result expects no question.
    fn can_choose(&self) -> bool {
        let needs_no_input = self.options.target.is_watch() || self.flags.json;
        self.options.agent.is_none() && (io::stdin().is_terminal() || !needs_no_input)
    }

    async fn choose_match(&mut self, matches: &[Listed]) -> Option<String> {
        match_picker::pick(matches, self.flags.display()).await
    }

    fn on_seated(
        &mut self,
        game: &GameEntry,
        seated: &Seated,
        saves_token: bool,
    ) -> Vec<JoinMatch> {
        let trust = self.options.host.endpoint.tls.as_ref();
        if self.options.agent.is_none()
            && self.options.token_folder.is_some()
            && io::stdin().is_terminal()
        {
            LastHost { host: self.host.into(), trust: trust.cloned() }.save();
        }
        let (id, is_new) = (&seated.id, matches!(self.options.target, Target::Create { .. }));
        let join =
            format!("Left the match. Return with: {}", address::join_command(self.host, trust));
        let hint = match &seated.token {
            None => "Stopped watching.".into(),
            Some(token) if !saves_token => format!("{join} --token {token}"),
            Some(_) if matches!(self.options.target, Target::Play(None)) => {
                "Left the match. The same command returns to it.".into()
            }
            Some(_) => format!("{join} --match {id}"),
        };
        self.resume_hint = printable(&hint).into_owned();
        let seat = seated.seat.filter(|_| self.options.agent.is_none());
        let frontend = self.catalog.frontend(game);
        let session = SessionOptions {
            frontend: frontend.clone(),
            players: seat.map(|seat| (seat, Rng::new(rand::random()))).into_iter().collect(),
            network: Some(Network::Client),
            can_restart: seat.is_some() && game.spec.is_single_player() && is_new,
            can_play_again: !self.flags.json,
            recaps: Vec::new(),
            times: Vec::new(),
            series: self.series.clone(),
            shows_output: false,
            invitation: format!("You are in match {id} of {}.", game.name()).into(),
        };
        self.output.open(self.flags.display_for(frontend), session)
    }
}
