mod errors;
mod match_picker;
mod ui;

use std::path::{self, PathBuf};

use clap::Args;
use tracing::level_filters::LevelFilter;
use ui::JoinUi;

use super::flags::{LogFlags, OutputFlags};
use super::listen::PasswordFlag;
use super::signals::Signals;
use super::{Failure, address, diagnostics, rematch};
use crate::client::{self, ClientOptions, Finished, Host, Target};
use crate::config::{ConfigError, Located, Node, SeatConfig, same_name};
use crate::engine::{GameEntry, HUMAN, Programs};
use crate::journal::{Fingerprint, SeatRecord, Trust};
use crate::model::Name;
use crate::registry::Catalog;
use crate::text::Series;
use crate::tui::Next;
use crate::wire::tls::Connector;
use crate::wire::{Create, Hello, PROTOCOL};

const EXAMPLES: &str = "Examples:
  playhouse join 127.0.0.1 --name Bo
  playhouse join 192.0.2.7:7878 --password sesame --as expert
  playhouse join tls://games.example.org
  playhouse join 127.0.0.1 --new battleship --seat remote --seat remote
  playhouse join 127.0.0.1 --watch";

/// Play or watch a match at another host
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Join {
    /// The host; the default port is 7878. With tls:// before it, the connection is encrypted
    #[arg(value_name = "HOST[:PORT]")]
    host: String,
    /// Encrypt the connection, as tls:// does
    #[arg(long)]
    tls: bool,
    /// Accept only the certificate with this SHA-256, which the host prints; implies tls://
    #[arg(long, value_name = "HEX")]
    fingerprint: Option<Fingerprint>,
    /// Verify the host by the authority in this PEM file; implies tls:// [default: the system's
    /// authorities]
    #[arg(long, value_name = "FILE", conflicts_with = "fingerprint")]
    ca: Option<PathBuf>,
    /// The match to join [default: a seat that you hold, or else a free one]
    #[arg(long = "match", value_name = "ID", group = "target")]
    id: Option<String>,
    /// Create a match of this game at a server, and take its first remote seat
    #[arg(long, value_name = "GAME", group = "target")]
    new: Option<String>,
    /// With --new, one for each seat: remote, or an agent of the server [default: the game's, with
    /// remote for human]
    #[arg(long = "seat", value_name = "PLAYER", requires = "new")]
    seats: Vec<String>,
    /// With --new, a named set of options; --set goes over it
    #[arg(long, value_name = "NAME", requires = "new")]
    preset: Option<String>,
    /// With --new, a game option
    #[arg(long = "set", value_name = "KEY=VALUE", requires = "new")]
    settings: Vec<String>,
    /// Return to the seat that this token holds
    #[arg(long, value_name = "T", group = "target", conflicts_with = "watch")]
    token: Option<String>,
    /// Your name, as the other players see it
    #[arg(long)]
    name: Option<Name>,
    /// Who plays the seat: human or an agent
    #[arg(long = "as", value_name = "PLAYER", default_value = HUMAN, conflicts_with = "watch")]
    player: String,
    /// Watch, and take no seat
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    password: PasswordFlag,
    #[command(flatten)]
    logs: LogFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Join {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let target = if let Some(game) = &self.new {
            let game = catalog.games.find(&Located::argument("--new", game))?;
            let preset = self.preset.as_ref().map(|name| Located::argument("--preset", name));
            let options =
                game.with_preset(preset.as_ref(), Node::default().with_settings(&self.settings)?)?;
            new_match(game, &self.seats, options, self.watch)?
        } else if let Some(token) = self.token {
            Target::Rejoin(token)
        } else if self.watch {
            Target::Watch(self.id)
        } else {
            Target::Play(self.id)
        };
        let player = SeatConfig::of_player(Located::argument("--as", &self.player));
        if same_name(&self.player, SeatRecord::REMOTE) {
            let error = ConfigError::new("--as takes `human` or an agent");
            return Err(error.at(&player.player.origin).into());
        }
        let agent = (!same_name(&self.player, HUMAN)).then_some(player);
        let (name, password) = (self.name, self.password.password);
        let authority = self.ca.map(path::absolute).transpose()?.map(Trust::Authority);
        let trust = self.fingerprint.map(Trust::Fingerprint).or(authority);
        let trust = trust.or(self.tls.then_some(Trust::System));
        let request = JoinRequest { host: self.host, trust, target, name, password, agent };
        request.run(catalog, &self.logs, &self.output).await
    }
}

/// A match to join, from the command line or the menu.
pub struct JoinRequest {
    /// As the user wrote it.
    pub host: String,
    /// With it, the connection is encrypted even if `host` does not say so.
    pub trust: Option<Trust>,
    pub target: Target,
    pub name: Option<Name>,
    pub password: Option<String>,
    /// None if a person plays or watches.
    pub agent: Option<SeatConfig>,
}

impl JoinRequest {
    pub async fn run(
        self,
        catalog: &Catalog,
        logs: &LogFlags,
        output: &OutputFlags,
    ) -> Result<(), Failure> {
        let Self { host: typed_host, trust, target, name, password, mut agent } = self;
        let mut signals = Signals::catch()?;
        if let Some(agent) = &mut agent {
            signals.unless_stopped(Programs::for_agents(&catalog.games).resolve(agent)).await??;
        }
        let agent_name = agent.as_ref().map(|agent| {
            agent.program.as_ref().map_or(agent.player.value.as_str(), |it| it.name.as_str())
        });
        let name = name.as_ref().map(Name::as_str).or(agent_name).map(Into::into);
        let (endpoint, addresses) =
            address::resolve_endpoint(&Located::argument("join", &typed_host), trust)?;
        let tls = endpoint.tls.as_ref().map(|trust| Connector::new(&endpoint.host, trust));
        let host = Host {
            tls: tls.transpose()?,
            endpoint,
            addresses,
            hello: Hello {
                protocol: Some(PROTOCOL),
                name,
                password,
                legal: Some(false),
                ..Hello::default()
            },
        };
        let token_folder = logs.folder(None);
        diagnostics::start(token_folder.clone(), LevelFilter::INFO);

        let mut options = ClientOptions { host, target, agent, token_folder };
        let mut seated = None;
        let mut series = Series::default();
        loop {
            let mut ui = JoinUi::new(catalog, &options, &typed_host, output);
            ui.series = series.score().filter(|_| seated.is_some());
            let shutdown = ui.output.shutdown(&mut signals);
            let finished =
                client::run(&catalog.games, &options, seated.take(), &mut ui, shutdown).await;
            let finished = finished.map_err(|error| errors::explain(error, &typed_host))?;
            let Some(Finished { report, mut rematch }) = finished else { return Ok(()) };
            let JoinUi { output, resume_hint, .. } = ui;
            let (display, names) = (output.rematch_display(), report.names.clone());
            let next = tokio::select! {
                next = output.finish(report, &mut series, &mut signals, |_| resume_hint.clone()) => next?,
                never = rematch::follow_as_client(rematch.as_mut(), display, &names) => match never {},
            };
            if next == Next::Leave {
                return Ok(());
            }
            match &options.target {
                // There is nobody to ask, so another match is created.
                Target::Create { create, watch } if *watch || create.seats.len() == 1 => {}
                Target::Watch(_) => {
                    let waiting = "Waiting for the host to start another match.";
                    let id = rematch::with_card(waiting, client::wait_for_match(&options.host));
                    let Some(id) = signals.or(id).await.flatten() else { return Ok(()) };
                    let id = id.map_err(|error| errors::explain(error, &typed_host))?;
                    options.target = Target::Watch(Some(id));
                }
                _ => {
                    seated = signals.or(rematch::offer_as_client(rematch)).await.flatten();
                    if seated.is_none() {
                        return Ok(());
                    }
                }
            }
        }
    }
}

/// With no `seats`, the game's default ones are used.
pub fn new_match(
    game: &GameEntry,
    seats: &[String],
    options: Node,
    watch: bool,
) -> Result<Target, ConfigError> {
    let players = match seats {
        [] => game.default_seats.clone(),
        given => given.iter().map(String::as_str).collect(),
    };
    // To the server, the person at this terminal is remote like any other.
    let remote = |player| if same_name(player, HUMAN) { SeatRecord::REMOTE } else { player };
    let seats: Vec<_> = players.into_iter().map(remote).map(String::from).collect();
    if !watch && !seats.iter().any(|player| same_name(player, SeatRecord::REMOTE)) {
        let error = ConfigError::new("the new match has no seat for you");
        return Err(error.help("make one --seat remote, or add --watch"));
    }
    let options = game.read_folders(options)?.read()?;
    Ok(Target::Create {
        create: Create { game: game.name().into(), seats, options, preset: None, private: None },
        watch,
    })
}
