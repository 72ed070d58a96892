//! The files that the pages are made of, embedded in the binary.

use super::WebGame;

/// The files of one folder: each one's path in it, and its text.
pub type Assets = &'static [(&'static str, &'static str)];

/// Embeds the named files of a folder, which is relative to the calling file.
macro_rules! assets {
    ($folder:literal: $($path:literal),+ $(,)?) => {
        &[$(($path, include_str!(concat!($folder, $path)))),+]
    };
}
pub(crate) use assets;

const SHARED: Assets = assets!("assets/":
    "base.css", "connection.js", "dialogs.js", "dom.js", "games.js", "grid.js", "header.js",
    "icon.svg", "lobby/cover.js", "lobby/field.js", "lobby/game_card.js", "lobby/main.js",
    "lobby/match_feed.js", "lobby/match_list.js", "lobby/option_fields.js",
    "lobby/player_fields.js", "lobby/radio_group.js", "lobby/seat_fields.js",
    "lobby/setup.js", "lobby/setup_form.css", "lobby/setup_form.js", "lobby/style.css",
    "lobby/words.js", "log.js", "match/action_field.js", "match/commands.js",
    "match/confetti.js", "match/finished.js", "match/frame_queue.js", "match/hints.js",
    "match/hot_seat.js", "match/invitation.js", "match/main.js", "match/match.css",
    "match/match_view.js", "match/messages.js", "match/outbox.js", "match/own_seats.js",
    "match/page.js", "match/rematch.js", "match/roster.js", "match/seat_client.js",
    "match/seat_state.js", "match/session.js", "match/stage.js", "match/status.js",
    "match/stored_log.js", "match/waiting_room.js", "panels.css", "players.js",
    "records/lobby.js", "records/panel.js", "records/play_time.js", "records/series.js",
    "records/store.js", "records/style.css", "replay/keys.js", "replay/link.js",
    "replay/main.js", "replay/output.js",
    "replay/playback.js", "replay/sidebar.js", "replay/stage.js",
    "replay/style.css", "replay/timeline.js", "replay/track.js", "replay/transport.css",
    "replay/transport.js", "replay/viewer.js", "rules.js", "share.js", "site.js",
    "storage.js", "text_board.css", "text_board.js",
);

/// A file under the name by which the pages import it, such as `playhouse/dom.js` or
/// `games/battleship/main.js`.
pub struct Asset {
    pub specifier: String,
    pub text: &'static str,
}

impl Asset {
    /// The shared files, and those of `games`.
    pub fn all(games: &[WebGame]) -> impl Iterator<Item = Self> {
        let modules =
            games.iter().map(|game| (format!("games/{}", game.entry.name()), game.module));
        [("playhouse".to_owned(), SHARED)].into_iter().chain(modules).flat_map(|(prefix, files)| {
            files
                .iter()
                .map(move |&(path, text)| Self { specifier: format!("{prefix}/{path}"), text })
        })
    }
}

pub fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css;charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript;charset=utf-8",
    }
}
