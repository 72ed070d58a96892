//! The menu that `playhouse` alone opens.

mod continue_list;
mod file_form;
mod form;
mod home;
mod join_form;
mod match_form;
mod memory;
mod records_page;
mod rejoin_form;
mod saved_game;
mod saved_list;
mod setup;

use std::io;
use std::path::PathBuf;

use continue_list::Unfinished;
use file_form::FileForm;
use form::MenuForm;
use home::{Destination, Home};
use join_form::JoinForm;
use match_form::MatchForm;
use memory::Memory;
use records_page::RecordsPage;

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
    Join(JoinRequest, LogFlags),
    Resume(PathBuf),
    Replay(PathBuf),
}

struct Menu<'a> {
    catalog: &'a Catalog,
    home: Home,
    memory: Memory,
    /// The form that was last open, with all that was typed into it.
    form: Option<(Destination, MenuForm<'a>)>,
}

pub async fn run(catalog: &Catalog) -> Result<(), Failure> {
    let mut signals = Signals::catch()?;
    let mut menu = Menu { catalog, home: Home::new(catalog), memory: Memory::load(), form: None };
    let mut failure = None;
    while let Some(Ok(Some(choice))) = signals.or(menu.choose(failure.take())).await {
        let done = match choice {
            Choice::Play(config) => play::run_new(catalog, config).await,
            Choice::Web(reach) => {
                mode::leave();
                Web::with_reach(reach).run(catalog).await
            }
            Choice::Join(join, logs) => join.run(catalog, &logs, &OutputFlags::default()).await,
            Choice::Resume(path) => match saved_game::read(&catalog.games, &path) {
                Some(save) => saved_game::play(catalog, save, menu.memory.name.parse().ok()).await,
                None => Resume::of_journal(path).run(catalog).await,
            },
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
                && let Some(choice) = form.run(&mut pager, &mut self.memory, failure.take()).await?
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
        // These keep a password. Any other is filled in from what is remembered.
        let is_kept = matches!(destination, Destination::Host | Destination::Join);
        let last = self.form.take().filter(|(last, _)| *last == destination && is_kept);
        let memory = &mut self.memory;
        let form = match (last, destination) {
            (Some((_, form)), _) => form,
            (_, Destination::New(game)) => MenuForm::new(MatchForm::local(games, game, memory)),
            (_, Destination::Host) => MenuForm::new(MatchForm::hosted(games, memory)),
            (_, Destination::Join) => MenuForm::new(JoinForm::new(games, memory)),
            (_, Destination::Web) => {
                return Ok(pager.run(&mut reach_chooser()).await?.map(Choice::Web));
            }
            (_, Destination::Continue) => {
                match pager.run(&mut continue_list::chooser(games)).await? {
                    None => return Ok(None),
                    Some(Unfinished::File(path)) => return Ok(Some(Choice::Resume(path))),
                    Some(Unfinished::Seat(form)) => {
                        let choice = form.first_attempt();
                        self.form = Some((destination, MenuForm::new(*form)));
                        return Ok(Some(choice));
                    }
                    Some(Unfinished::OtherFile) => MenuForm::new(FileForm::new(games)),
                }
            }
            (_, Destination::Records) => {
                return pager.run(&mut RecordsPage::load(catalog)).await.map(|()| None);
            }
            (_, Destination::Replays) => return saved_list::choose_replay(catalog, pager).await,
        };
        self.form.insert((destination, form)).1.run(pager, memory, None).await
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
    let doing = if matches!(choice, Choice::Join(..)) { "Connecting…" } else { "Starting…" };
    pager.draw(&mut Card { title: String::new(), lines: vec![doing.into()], keys: Vec::new() })?;
    Ok(choice)
}
