use itertools::Itertools;

use super::lobby_connection::{LobbyConnection, SeatedConnection};
use super::{ClientError, ClientOptions, ClientUi, ConnectError, Notice, Target};
use crate::journal::{LogFolder, SavedToken, TokenFile};
use crate::wire::from_host::Seated;
use crate::wire::{Code, ToHost};

/// How many saved tokens are tried. Older ones are for matches long abandoned.
const MAX_TOKENS: usize = 16;

/// Gets from a host's address to a seat or a spectator's place.
pub struct SeatFinder<'a, U> {
    pub options: &'a ClientOptions,
    pub ui: &'a mut U,
}

impl<U: ClientUi> SeatFinder<'_, U> {
    /// Also returns the file for the seat's token, if tokens are saved.
    pub async fn find(mut self) -> Result<(SeatedConnection, Option<TokenFile>), ClientError> {
        let ClientOptions { host, target, token_folder, .. } = self.options;
        let new_file = token_folder.as_ref().filter(|_| !target.is_watch()).map(TokenFile::create);
        let new_file = new_file.transpose()?;
        let saved = match (target, token_folder) {
            (Target::Play(id), Some(folder)) => self.saved_tokens(folder, id.as_deref()),
            _ => Vec::new(),
        };
        let has_saved_seat = !saved.is_empty();
        self.ui.notify(Notice::Connecting);
        let found = async {
            let mut lobby = LobbyConnection::open(host).await?;
            if let Some((seated, file)) = rejoin(&mut lobby, saved).await? {
                return Ok(Some((lobby.into_seated(seated), Some(file))));
            }
            let Some(request) = self.join_request(&mut lobby).await? else { return Ok(None) };
            let seated = lobby.join(&request).await?;
            Ok(Some((lobby.into_seated(seated), new_file)))
        };
        let found = found.await.map_err(|error| ClientError::Connect { error, has_saved_seat })?;
        found.ok_or(ClientError::NoMatchChosen)
    }

    /// A token that is saved under another name is for someone else who uses this folder.
    fn saved_tokens(&mut self, folder: &LogFolder, id: Option<&str>) -> Vec<TokenFile> {
        let host = &self.options.host;
        let is_wanted = |seat: &SavedToken| {
            let names = host.hello.name.as_ref().zip(seat.name.as_ref());
            seat.is_for(&host.endpoint, &host.addresses)
                && id.is_none_or(|id| id == seat.id)
                && names.is_none_or(|(given, saved)| given == saved)
        };
        let mut files = TokenFile::find(folder, is_wanted);
        let name = |file: &TokenFile| file.seat().and_then(|seat| seat.name.clone());
        if host.hello.name.is_none() && !files.iter().map(name).all_equal() {
            files.retain(|file| name(file).is_none());
            self.ui.notify(Notice::SeveralNames);
        }
        files.truncate(MAX_TOKENS);
        files
    }

    /// The `join` or `watch` for the target. None if the user chose no match.
    async fn join_request(
        &mut self,
        lobby: &mut LobbyConnection,
    ) -> Result<Option<ToHost>, ConnectError> {
        let ClientOptions { host, target, .. } = self.options;
        let mut id = match target {
            Target::Rejoin(token) => {
                return Ok(Some(ToHost::Join { id: None, token: Some(token.clone()), seat: None }));
            }
            Target::Create { create, .. } => Some(lobby.create(create.clone()).await?),
            Target::Play(id) | Target::Watch(id) => id.clone(),
        };
        if id.is_none() && self.ui.can_choose() {
            let mut matches = lobby.list().await?;
            matches.retain(|listed| target.is_watch() || listed.free > 0);
            if matches.len() > 1 {
                let Some(chosen) = self.ui.choose_match(&matches).await else { return Ok(None) };
                // The host may have closed a connection that was silent all that while.
                (id, *lobby) = (Some(chosen), LobbyConnection::open(host).await?);
            }
        }
        Ok(Some(if target.is_watch() {
            ToHost::Watch { id }
        } else {
            ToHost::Join { id, token: None, seat: None }
        }))
    }
}

/// Tries each token in turn. A refused one stays on the disk, since its match may yet be resumed.
async fn rejoin(
    lobby: &mut LobbyConnection,
    saved: Vec<TokenFile>,
) -> Result<Option<(Seated, TokenFile)>, ConnectError> {
    for file in saved {
        let token = file.seat().map(|seat| seat.token.clone());
        match lobby.join(&ToHost::Join { id: None, token, seat: None }).await {
            Ok(seated) => return Ok(Some((seated, file))),
            Err(ConnectError::Refused(error)) if error.code == Code::BadToken => {
                file.forget_if_old()
            }
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}
