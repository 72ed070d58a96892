//! What `playhouse` alone opens. Each choice comes to a command line, which then runs as if typed.

mod home;
mod join_form;
mod match_form;
mod questionnaire;
mod shelf;

use std::io;

use clap::Parser;
use home::{Destination, Home};
use join_form::JoinForm;
use match_form::MatchForm;
use questionnaire::Questionnaire;
use shelf::SavedGames;

use super::Failure;
use super::join::Join;
use super::play::Play;
use super::replay::Replay;
use super::resume::Resume;
use super::signals::Signals;
use crate::engine::Catalog;
use crate::server::Workers;
use crate::tui::screen::Card;
use crate::tui::window::{Pager, mode};

/// The commands that the menu leads to.
#[derive(Parser)]
#[command(no_binary_name = true)]
enum Errand {
    Play(Play),
    Join(Join),
    Resume(Resume),
    Replay(Replay),
}

struct Menu<'a> {
    catalog: &'a Catalog,
    home: Home,
    /// The form that was last open, with all that was typed into it.
    form: Option<(Destination, Questionnaire<'a>)>,
}

pub async fn run(catalog: &Catalog, workers: Workers) -> Result<(), Failure> {
    let mut signals = Signals::catch()?;
    let mut menu = Menu { catalog, home: Home::new(catalog), form: None };
    let mut failure = None;
    while let Some(Ok(Some(errand))) = signals.or(menu.choose(failure.take())).await {
        let done = match errand {
            Errand::Play(play) => play.fresh().run(catalog, workers.clone()).await,
            Errand::Join(join) => join.run(catalog).await,
            Errand::Resume(resume) => resume.run(catalog, workers.clone()).await,
            Errand::Replay(replay) => replay.run(catalog).await,
        };
        // A match in the console has left its text in sight, and may still be reading a line.
        if !mode::is_full() || signals.or(tokio::task::yield_now()).await.is_none() {
            return done;
        }
        mode::discard_held();
        failure = done.err();
    }
    Ok(())
}

impl<'a> Menu<'a> {
    /// None if the person leaves. `failure` is that of the errand before.
    async fn choose(&mut self, mut failure: Option<Failure>) -> io::Result<Option<Errand>> {
        let mut pager = Pager::open()?;
        loop {
            if let Some((_, form)) = self.form.as_mut().filter(|_| failure.is_some())
                && let Some(errand) = form.fill(&mut pager, failure.take()).await?
            {
                return announce(&mut pager, errand).map(Some);
            }
            self.home.notice = failure.take().map(|failure| failure.to_string());
            let Some(destination) = pager.run(&mut self.home).await? else { return Ok(None) };
            if let Some(errand) = self.visit(destination, &mut pager).await? {
                return announce(&mut pager, errand).map(Some);
            }
        }
    }

    /// None if the person comes back without a choice.
    async fn visit(
        &mut self,
        destination: Destination,
        pager: &mut Pager,
    ) -> io::Result<Option<Errand>> {
        let catalog = self.catalog;
        // The game may have been changed in a new match's form.
        let is_new = matches!(destination, Destination::New(_));
        let kept = self.form.take().filter(|(last, _)| *last == destination && !is_new);
        let form = match (kept, destination) {
            (Some((_, form)), _) => form,
            (_, Destination::New(game)) => Questionnaire::new(catalog, MatchForm::local(game)),
            (_, Destination::Host) => Questionnaire::new(catalog, MatchForm::hosted()),
            (_, Destination::Join) => Questionnaire::new(catalog, JoinForm),
            (_, Destination::Continue) => {
                return SavedGames::Unfinished.browse(catalog, pager).await;
            }
            (_, Destination::Replays) => return SavedGames::All.browse(catalog, pager).await,
        };
        self.form.insert((destination, form)).1.fill(pager, None).await
    }
}

/// Says that something is under way, since a host may be slow to answer or an agent to build.
fn announce(pager: &mut Pager, errand: Errand) -> io::Result<Errand> {
    let doing = if matches!(errand, Errand::Join(_)) { "Connecting…" } else { "Starting…" };
    pager.draw(&mut Card { title: String::new(), lines: vec![doing.into()], keys: Vec::new() })?;
    Ok(errand)
}
