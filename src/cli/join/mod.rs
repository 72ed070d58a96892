mod entering;
mod picking;
mod rematch;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;

use clap::Args;
use entering::{Entered, Entry, Wish};
use tracing::level_filters::LevelFilter;

use super::flags::{LogFlags, OutputFlags, PasswordFlag};
use super::programs::Programs;
use super::signals::Signals;
use super::sitting::TerminalSession;
use super::{Failure, address, diagnostics, output};
use crate::config::{ConfigError, Located, Node, SeatConfig, same_name};
use crate::engine::{Attendance, Catalog, HUMAN};
use crate::journal::{LogFolder, SeatRecord};
use crate::model::{Name, Rng, printable};
use crate::players::{Host, Pool};
use crate::tui::terminal::{Gathering, Next};
use crate::wire::{Create, Hello, PROTOCOL};

const EXAMPLES: &str = "Examples:
  playhouse join 127.0.0.1 --name Bo
  playhouse join 192.0.2.7:7878 --password sesame --as expert
  playhouse join 127.0.0.1 --new battleship --seat remote --seat remote
  playhouse join 127.0.0.1 --watch";

/// Play or watch a match at another host
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Join {
    /// The host; the default port is 7878
    #[arg(value_name = "HOST[:PORT]")]
    host: String,
    /// This match [default: a seat that you hold, or else a free one]
    #[arg(long = "match", value_name = "ID", group = "way_in")]
    id: Option<String>,
    /// Create a match of this game at a server, and take its first remote seat
    #[arg(long, value_name = "GAME", group = "way_in")]
    new: Option<String>,
    /// With --new, one for each seat: remote, or an agent of the server [default: the game's, with
    /// remote for human]
    #[arg(long = "seat", value_name = "PLAYER", requires = "new")]
    seats: Vec<String>,
    /// With --new, a game option
    #[arg(long = "set", value_name = "KEY=VALUE", requires = "new")]
    settings: Vec<String>,
    /// Return to the seat that this token holds
    #[arg(long, value_name = "T", group = "way_in", conflicts_with = "watch")]
    token: Option<String>,
    /// What the others see you as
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
    pub async fn run(mut self, catalog: &Catalog) -> Result<(), Failure> {
        let mut signals = Signals::catch()?;
        let player = self.player(catalog, &mut signals).await?;
        let is_human = same_name(&player.player.value, HUMAN);
        let agent =
            player.program.as_ref().map_or(player.player.value.as_str(), |it| it.name.as_str());
        let host = self.host((!is_human).then_some(agent))?;
        let folder = self.logs.folder(None);
        diagnostics::start(folder.clone(), LevelFilter::INFO);
        let folder = folder.as_ref();
        while self.visit(catalog, &host, &player, folder, &mut signals).await? == Next::Again {
            if self.new.is_none() {
                let offered = signals.or(rematch::wait(&host, !self.watch)).await.flatten();
                let Some(id) = offered else { break };
                (self.id, self.token) = (Some(id), None);
            }
        }
        Ok(())
    }

    /// Enters one match, and stays until it ends or the person leaves.
    async fn visit(
        &self,
        catalog: &Catalog,
        host: &Host,
        player: &SeatConfig,
        folder: Option<&LogFolder>,
        signals: &mut Signals,
    ) -> Result<Next, Failure> {
        let is_human = same_name(&player.player.value, HUMAN);
        // A spectator needs no input, and a script that wants a result expects no question.
        let has_person =
            is_human && (io::stdin().is_terminal() || !(self.watch || self.output.json));
        let entry = Entry { host, typed: &self.host, folder, has_person, face: self.output.face() };
        let Some(entered) = signals.or(entry.enter(self.wish(catalog)?)).await.transpose()? else {
            return Ok(Next::Leave);
        };
        let Entered { visit, token_file } =
            entered.ok_or_else(|| Failure::because("no match was chosen; --match ID names one"))?;

        let game = catalog.find(&visit.seated.game.clone().into()).map_err(|error| {
            Failure::because(format!("{error}; run the same playhouse as the host"))
        })?;
        let way_back = match (&token_file, &visit.seated.token) {
            (_, None) => "Stopped watching.".into(),
            (Some(_), _) if self.new.is_none() => {
                "Left the match. The same command returns to it.".into()
            }
            (Some(_), _) => format!(
                "Left the match. To return, put --match {} in place of --new and its --seat and --set.",
                visit.seated.id
            ),
            (None, Some(token)) => {
                format!(
                    "Left the match. Return with: {} join {} --token {token}",
                    output::program(),
                    self.host
                )
            }
        };
        let people = usize::from(is_human && visit.seated.seat.is_some());
        let is_solitaire = people > 0 && game.is_solitaire() && self.new.is_some();
        let gathering = Gathering {
            face: self.output.face_for(game.as_ref()),
            people,
            has_secrets: false,
            is_networked: true,
            is_solitaire,
            can_repeat: !self.output.json,
        };
        let invitation = format!("You are in match {} of {}.", visit.seated.id, game.name()).into();
        let mut sitting =
            TerminalSession::new(game.name(), gathering, invitation, self.output.json, signals);
        let running = game.attend(Attendance {
            host: host.clone(),
            visit,
            token_file,
            player: player.clone(),
            rng: Rng::new(rand::random()),
            pool: &Pool::new(NonZeroUsize::MIN)?,
            terminal: sitting.terminal(),
        })?;
        let report = sitting.follow(&running).await?;
        sitting.finish(&report, &printable(&way_back)).await
    }

    fn wish(&self, catalog: &Catalog) -> Result<Wish, ConfigError> {
        Ok(match (&self.new, self.token.clone(), self.id.clone()) {
            (Some(game), ..) => {
                Wish::New { create: self.new_match(catalog, game)?, watch: self.watch }
            }
            (_, Some(token), _) => Wish::Return(token),
            (_, _, id) if self.watch => Wish::Watch(id),
            (_, _, id) => Wish::Play(id),
        })
    }

    fn new_match(&self, catalog: &Catalog, game: &str) -> Result<Create, ConfigError> {
        let game = catalog.find(&Located::argument("--new", game))?;
        let players = match self.seats.as_slice() {
            [] => game.about().default_seats,
            given => given.iter().map(String::as_str).collect(),
        };
        // To the server, the person at this terminal is remote like any other.
        let remote = |player| if same_name(player, HUMAN) { SeatRecord::REMOTE } else { player };
        let seats: Vec<_> = players.into_iter().map(remote).map(String::from).collect();
        if !self.watch && !seats.iter().any(|player| same_name(player, SeatRecord::REMOTE)) {
            let error = ConfigError::new("the new match has no seat for you");
            return Err(error.help("make one --seat remote, or add --watch"));
        }
        let options = game.read_folders(Node::default().with_settings(&self.settings)?)?.read()?;
        Ok(Create { game: game.name().into(), seats, options })
    }

    /// Checked before a seat is taken, as far as that can be done without knowing the game.
    async fn player(
        &self,
        catalog: &Catalog,
        signals: &mut Signals,
    ) -> Result<SeatConfig, Failure> {
        let mut seat = SeatConfig::of_player(Located::argument("--as", &self.player));
        if same_name(&self.player, SeatRecord::REMOTE) {
            return Err(ConfigError::new("a guest is `human` or an agent")
                .at(&seat.player.origin)
                .into());
        }
        Programs::new(catalog, signals).resolve(&mut seat).await?;
        Ok(seat)
    }

    fn host(&self, agent: Option<&str>) -> Result<Host, ConfigError> {
        let address = Located::argument("join", &self.host);
        let hello = Hello {
            protocol: Some(PROTOCOL),
            name: self.name.as_ref().map(Name::as_str).or(agent).map(Into::into),
            password: self.password.password.clone(),
            legal: Some(false),
        };
        Ok(Host { addresses: address::resolve(&address)?, hello })
    }
}
