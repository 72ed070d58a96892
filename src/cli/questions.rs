//! Questions to a person outside a match, on the full screen or in the console.

use std::path::Path;

use super::output;
use crate::journal::ParsedJournal;
use crate::text::{Text, counted};
use crate::tui::DisplayMode;
use crate::tui::screen::{Chooser, Item};
use crate::tui::terminal::Pager;

#[derive(Clone, Copy)]
pub enum SavedOrNew {
    Saved,
    New,
}

/// Asks for one of `items` on the full screen. None if the person leaves.
pub async fn choose<T: Clone>(title: &str, lead: &str, items: Vec<Item<T>>) -> Option<T> {
    Pager::open().ok()?.run(&mut Chooser::new(title, lead, items)).await.ok()?
}

/// Asks whether to resume `saved`. None if the person leaves.
pub async fn saved_or_new(saved: &ParsedJournal, display: DisplayMode) -> Option<SavedOrNew> {
    let (game, actions) = (&saved.header.game, counted(saved.action_count(), "move"));
    let lead = format!("A game of {game} is saved, with {actions} played.");
    if display == DisplayMode::FullScreen {
        let items = vec![
            Item::new("Continue it", &age(&saved.path), SavedOrNew::Saved),
            Item::new("Start a new game", "", SavedOrNew::New),
        ];
        return choose("Saved game", &lead, items).await;
    }
    output::print(&lead.into());
    loop {
        let entry = output::ask("Continue it, or start a new one? [C/n] ".into()).await?;
        match entry.to_lowercase().as_str() {
            "" | "c" | "continue" | "y" | "yes" => return Some(SavedOrNew::Saved),
            "n" | "new" | "no" => return Some(SavedOrNew::New),
            "quit" => return None,
            _ => output::print(&Text::warning("answer c to continue, n for a new game, or quit")),
        }
    }
}

pub async fn may_run(program: &str, display: DisplayMode) -> bool {
    let question = format!("This match runs {program}. Run it?");
    if display == DisplayMode::FullScreen {
        let items = vec![Item::new("No", "", false), Item::new("Yes, run it", "", true)];
        return choose("A program", &question, items).await == Some(true);
    }
    let answer = output::ask(format!("{question} [y/N] ")).await;
    answer.is_some_and(|answer| ["y", "yes"].contains(&answer.to_lowercase().as_str()))
}

/// How long ago a journal was last written, such as `5 min ago`.
pub fn age(journal: &Path) -> String {
    let changed = journal.metadata().and_then(|file| file.modified());
    match changed.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
