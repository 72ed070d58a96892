//! The way from a host's address to a seat.

use std::io::ErrorKind;

use itertools::Itertools;

use super::picking::pick;
use crate::cli::{Failure, output};
use crate::config::ConfigError;
use crate::journal::{LogFolder, SavedToken, TokenFile};
use crate::players::{Host, Visit};
use crate::tui::terminal::Face;
use crate::wire::from_host::{Listed, Seated};
use crate::wire::{Code, Create, DialError, Dialled, ToHost};

/// How many kept tokens are tried. Older ones are for matches long abandoned.
const MOST_TOKENS: usize = 16;

pub enum Wish {
    /// A kept seat, or else a free one; in this match, if one is named.
    Play(Option<String>),
    New {
        create: Create,
        watch: bool,
    },
    Return(String),
    Watch(Option<String>),
}

pub struct Entered {
    pub visit: Visit,
    pub token_file: Option<TokenFile>,
}

pub struct Entry<'a> {
    pub host: &'a Host,
    /// The host as the user wrote it.
    pub typed: &'a str,
    pub folder: Option<&'a LogFolder>,
    /// Whether someone is there to choose among matches. If not, the oldest is taken.
    pub has_person: bool,
    pub face: Face,
}

impl Entry<'_> {
    /// None if the person chose no match.
    pub async fn enter(&self, wish: Wish) -> Result<Option<Entered>, Failure> {
        let is_watch = matches!(wish, Wish::Watch(_) | Wish::New { watch: true, .. });
        let fresh = self.folder.filter(|_| !is_watch).map(TokenFile::create).transpose()?;
        let kept = match (&wish, self.folder) {
            (Wish::Play(id), Some(folder)) => self.kept_seats(folder, id.as_deref()),
            _ => Vec::new(),
        };
        let holds_seat = !kept.is_empty();
        output::note(format_args!("connecting to {}", self.typed));
        let entering = async {
            let mut dialled = self.host.greet().await?;
            let (seated, token_file) = match take_back(&mut dialled, kept).await? {
                Some((seated, file)) => (seated, Some(file)),
                None => match self.request(&mut dialled, wish).await? {
                    Some(request) => (dialled.enter(&request).await?, fresh),
                    None => return Ok(None),
                },
            };
            Ok(Some(Entered { visit: Visit::new(dialled, seated), token_file }))
        };
        entering.await.map_err(|error| self.explain(error, holds_seat))
    }

    /// A seat that is kept under another name is a housemate's.
    fn kept_seats(&self, folder: &LogFolder, id: Option<&str>) -> Vec<TokenFile> {
        let is_wanted = |seat: &SavedToken| {
            let names = self.host.hello.name.as_ref().zip(seat.name.as_ref());
            id.is_none_or(|id| id == seat.id) && names.is_none_or(|(given, kept)| given == kept)
        };
        let mut files = TokenFile::find(folder, &self.host.addresses, is_wanted);
        let name = |file: &TokenFile| file.seat().and_then(|seat| seat.name.clone());
        if self.host.hello.name.is_none() && !files.iter().map(name).all_equal() {
            files.retain(|file| name(file).is_none());
            output::note("seats are kept here under several names; --name returns to one of them");
        }
        files.truncate(MOST_TOKENS);
        files
    }

    /// The `join` or `watch` that `wish` comes to.
    async fn request(
        &self,
        dialled: &mut Dialled,
        wish: Wish,
    ) -> Result<Option<ToHost>, DialError> {
        let join = |id| ToHost::Join { id, token: None };
        Ok(match wish {
            Wish::Return(token) => Some(ToHost::Join { id: None, token: Some(token) }),
            Wish::New { create, watch } => {
                let id = Some(dialled.create(create).await?);
                Some(if watch { ToHost::Watch { id } } else { join(id) })
            }
            Wish::Play(None) if self.has_person => {
                self.choose(dialled, |listed| listed.free > 0).await?.map(join)
            }
            Wish::Watch(None) if self.has_person => {
                self.choose(dialled, |_| true).await?.map(|id| ToHost::Watch { id })
            }
            Wish::Play(id) => Some(join(id)),
            Wish::Watch(id) => Some(ToHost::Watch { id }),
        })
    }

    /// The match that the person picks, or no id if there is nothing to pick from.
    async fn choose(
        &self,
        dialled: &mut Dialled,
        is_open: fn(&Listed) -> bool,
    ) -> Result<Option<Option<String>>, DialError> {
        let mut matches = dialled.list().await?;
        matches.retain(is_open);
        if matches.len() < 2 {
            return Ok(Some(None));
        }
        let Some(id) = pick(&matches, self.face).await else { return Ok(None) };
        // The host may have dropped a link that was silent all that while.
        *dialled = self.host.greet().await?;
        Ok(Some(Some(id)))
    }

    fn explain(&self, error: DialError, holds_seat: bool) -> Failure {
        let mend = match &error {
            DialError::Io(_) if holds_seat => {
                "check that the host is running; your seat is kept, so join again once it has resumed"
            }
            DialError::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
                "check the address, and that the host is running; from another machine it needs --lan"
            }
            DialError::Io(_) => "check the address, the network and any firewall",
            DialError::Foreign(_) => "check the address and the port",
            DialError::Refused(refusal) => match refusal.code {
                Code::NoSuchGame | Code::NoSuchAgent | Code::BadOptions => {
                    return ConfigError::new(format!("the host says: {refusal}")).into();
                }
                Code::BadPassword => "give the host's with --password or PLAYHOUSE_PASSWORD",
                Code::BadProtocol => "run the same playhouse as the host",
                Code::BadToken => "leave out --token to take a free seat",
                Code::MatchFull => {
                    "return to a seat with the --name that took it, or --watch, or at a server start another with --new GAME"
                }
                Code::NoSuchMatch => "at a server, --new GAME starts one",
                _ => "try again later, or enter a match that is there already",
            },
        };
        Failure::because(format!("cannot join {}: {error}; {mend}", self.typed))
    }
}

/// Tries each token in turn. A refused one stays on the disk, since its match may yet be resumed.
async fn take_back(
    dialled: &mut Dialled,
    kept: Vec<TokenFile>,
) -> Result<Option<(Seated, TokenFile)>, DialError> {
    for file in kept {
        let token = file.seat().map(|seat| seat.token.clone());
        match dialled.enter(&ToHost::Join { id: None, token }).await {
            Ok(seated) => return Ok(Some((seated, file))),
            Err(DialError::Refused(refusal)) if refusal.code == Code::BadToken => {
                file.forget_if_old()
            }
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}
