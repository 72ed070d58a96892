//! The menu that `playhouse` alone opens.

mod form;
mod home;
mod join_form;
mod match_form;
mod records_page;
mod saved_list;

use std::io;
use std::path::PathBuf;

use form::MenuForm;
use home::{Destination, Home};
use join_form::JoinForm;
use match_form::MatchForm;
use records_page::RecordsPage;
use saved_list::SavedGames;

use super::flags::{LogFlags, OutputFlags};
use super::join::JoinRequest;
use super::replay::Replay;
use super::resume::Resume;
use super::signals::Signals;
use super::web::{Reach, Web};
use super::{Failure, play};
use crate::config::MatchConfig;
use crate::registry::Catalog;
use crate::tui::screen::{Card, Chooser, Item};
use crate::tui::terminal::{Pager, mode};

/// What the menu leads to.
enum Choice {
    Play(MatchConfig),
    Web(Reach),
    Join(JoinRequest),
    Resume(PathBuf),
    Replay(PathBuf),
}

struct Menu<'a> {
    catalog: &'a Catalog,
    home: Home,
    /// The form that was last open, with all that was typed into it.
    form: Option<(Destination, MenuForm<'a>)>,
}

pub async fn run(catalog: &Catalog) -> Result<(), Failure> {
    let mut signals = Signals::catch()?;
    let mut menu = Menu { catalog, home: Home::new(catalog), form: None };
    let mut failure = None;
    while let Some(Ok(Some(choice))) = signals.or(menu.choose(failure.take())).await {
        let done = match choice {
            Choice::Play(config) => play::run_new(catalog, config).await,
            Choice::Web(reach) => {
                mode::leave();
                Web::with_reach(reach).run(catalog).await
            }
            Choice::Join(join) => {
                join.run(catalog, &LogFlags::default(), &OutputFlags::default()).await
            }
            Choice::Resume(path) => Resume::of_journal(path).run(catalog).await,
            Choice::Replay(path) => Replay::of_journal(path).run(catalog).await,
        };
        // A match in the console has left its text on the screen, and may still be reading a line.
        if !mode::is_full() || signals.or(tokio::task::yield_now()).await.is_none() {
            return done;
        }
        mode::discard_held();
        failure = done.err();
    }
    Ok(())
}

impl Menu<'_> {
    /// None if the person leaves. `failure` is why the previous choice did not work.
    async fn choose(&mut self, mut failure: Option<Failure>) -> io::Result<Option<Choice>> {
        let mut pager = Pager::open()?;
        loop {
            if let Some((_, form)) = self.form.as_mut().filter(|_| failure.is_some())
                && let Some(choice) = form.run(&mut pager, failure.take()).await?
            {
                return show_progress(&mut pager, choice).map(Some);
            }
            self.home.notice = failure.take().map(|failure| failure.to_string());
            let Some(destination) = pager.run(&mut self.home).await? else { return Ok(None) };
            if let Some(choice) = self.open(destination, &mut pager).await? {
                return show_progress(&mut pager, choice).map(Some);
            }
        }
    }

    /// None if the person comes back without a choice.
    async fn open(
        &mut self,
        destination: Destination,
        pager: &mut Pager,
    ) -> io::Result<Option<Choice>> {
        let (catalog, games) = (self.catalog, &self.catalog.games);
        // The game may have been changed in a new match's form.
        let is_new = matches!(destination, Destination::New(_));
        let last = self.form.take().filter(|(last, _)| *last == destination && !is_new);
        let form = match (last, destination) {
            (Some((_, form)), _) => form,
            (_, Destination::New(game)) => MenuForm::new(games, MatchForm::local(game)),
            (_, Destination::Host) => MenuForm::new(games, MatchForm::hosted()),
            (_, Destination::Join) => MenuForm::new(games, JoinForm),
            (_, Destination::Web) => {
                return Ok(pager.run(&mut reach_chooser()).await?.map(Choice::Web));
            }
            (_, Destination::Continue) => {
                return SavedGames::Unfinished.browse(catalog, pager).await;
            }
            (_, Destination::Records) => {
                return pager.run(&mut RecordsPage::load(catalog)).await.map(|()| None);
            }
            (_, Destination::Replays) => return SavedGames::All.browse(catalog, pager).await,
        };
        self.form.insert((destination, form)).1.run(pager, None).await
    }
}

fn reach_chooser() -> Chooser<Reach> {
    let items = vec![
        Item::new("Only this machine", "", Reach::ThisMachine),
        Item::new("Everyone on my network, phones too", "", Reach::Network),
    ];
    Chooser::new("Play in a browser", "Who can open the link?", items)
}

/// A host may be slow to answer, and an agent slow to build.
fn show_progress(pager: &mut Pager, choice: Choice) -> io::Result<Choice> {
    let doing = if matches!(choice, Choice::Join(_)) { "Connecting…" } else { "Starting…" };
    pager.draw(&mut Card { title: String::new(), lines: vec![doing.into()], keys: Vec::new() })?;
    Ok(choice)
}
