//! The form for a match at another host.

use super::questionnaire::{Layout, Sheet};
use crate::engine::Catalog;
use crate::tui::screen::Field;

const HERE: &str = "127.0.0.1";
const PLAY: &str = "take a free seat";
const WATCH: &str = "watch";
const CREATE: &str = "start ";

pub struct JoinForm;

impl Layout for JoinForm {
    fn captions(&self) -> (&'static str, &'static str) {
        ("Join a match", "Connect")
    }

    fn lay_out(&mut self, catalog: &Catalog, sheet: &mut Sheet) {
        sheet.word("join");
        let host = sheet.ask(Field::text(
            "Host",
            HERE,
            "Its name or address, with :PORT unless that is 7878.",
        ));
        sheet.flag(
            "--name",
            Field::text("Name", "", "What the others see. The same name returns to your seat."),
        );
        sheet.flag("--password", Field::secret("Password", "The host's, if it has one."));

        let new = catalog.games().map(|game| format!("{CREATE}{}", game.name()));
        let wishes = [PLAY.into(), WATCH.into()].into_iter().chain(new).collect();
        let help = "A seat that you left is taken again. Only a server can start a new match.";
        let wish = sheet.ask(Field::choice("I want to", PLAY, wishes, help));
        match wish.strip_prefix(CREATE) {
            Some(game) => sheet.word(format!("--new={game}")),
            None if wish == WATCH => sheet.word("--watch"),
            None => {}
        }
        sheet.word("--");
        sheet.word(if host.is_empty() { HERE } else { &host });
    }
}
