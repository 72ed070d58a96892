use terminal_size::{Width, terminal_size_of};

use super::{Dialogue, Reply, Scene, Style, Text};
use crate::model::{Forfeit, Game, Illegal, Names, Seat, Seats, Viewer};

/// Tells a match as one viewer sees it, live or from a journal.
pub struct Narrator<G: Game> {
    pub dialogue: Box<dyn Dialogue<G>>,
    pub viewer: Viewer,
    pub names: Names,
    /// Who was to act after the last step. None before the first.
    to_act: Option<Seats>,
}

/// One step in words.
pub struct Told {
    pub lines: Text,
    /// Whether this is the first step that the viewer sees, or the turn has passed. In real time, any
    /// tick that has something to tell counts.
    pub is_new_turn: bool,
}

impl<G: Game> Narrator<G> {
    pub fn new(dialogue: Box<dyn Dialogue<G>>, viewer: Viewer, names: Names) -> Self {
        Self { dialogue, viewer, names, to_act: None }
    }

    pub fn tell<'a>(
        &mut self,
        view: &G::View,
        events: impl IntoIterator<Item = &'a G::Event>,
        forfeit: Option<(Seat, Forfeit)>,
        to_act: Seats,
    ) -> Told {
        let scene = Scene::named(view, self.viewer, &self.names);
        let before = self.to_act.replace(to_act);
        let mut lines = if before.is_none() { self.dialogue.introduce(scene) } else { Text::new() };
        if let Some((seat, cause)) = forfeit {
            let line = format!("{} {}.", self.names.of(seat), cause.phrase());
            lines.append(Text::of(Style::BOLD, line));
        }
        for event in events {
            lines.append(self.dialogue.tell(scene, event));
        }
        let is_news =
            if G::TICK.is_some() { !lines.is_empty() } else { self.names.seats().count() == 1 };
        Told { lines, is_new_turn: before != Some(to_act) || is_news }
    }

    pub fn to_act(&self) -> Seats {
        self.to_act.unwrap_or_default()
    }

    pub fn draw(&self, view: &G::View) -> Text {
        self.dialogue.draw(self.scene(view))
    }

    pub fn scene<'a>(&'a self, view: &'a G::View) -> Scene<'a, G> {
        fitted(Scene::named(view, self.viewer, &self.names))
    }

    /// The rules, then what to type.
    pub fn help(&self, view: &G::View) -> Text {
        let mut help = self.dialogue.rules(self.scene(view));
        if !help.is_empty() {
            help.append("\n".into());
        }
        help.append(self.dialogue.help(self.scene(view)));
        help
    }

    /// Gives the dialogue an entry or, with none, has it begin.
    pub fn converse(
        &mut self,
        view: &G::View,
        entry: Option<&str>,
    ) -> Result<Reply<G::Action>, Illegal> {
        let scene = fitted(Scene::named(view, self.viewer, &self.names));
        match entry {
            Some(entry) => self.dialogue.answer(scene, entry),
            None => Ok(self.dialogue.begin(scene)),
        }
    }
}

fn fitted<G: Game>(scene: Scene<'_, G>) -> Scene<'_, G> {
    terminal_size_of(std::io::stdout())
        .map_or(scene, |(Width(width), _)| scene.within(width.into()))
}
