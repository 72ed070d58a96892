use super::dialogue::DEFAULT_WIDTH;
use super::{AnyDialogue, AnyScene, Reply, Style, Text};
use crate::erased::{AnyAction, GameSpec, Observation};
use crate::journal::ActionDetails;
use crate::model::{Forfeit, Illegal, Names, Seat, Seats, Viewer};

/// Describes a match as one viewer sees it, live or in a replay. Before the first update it has
/// nothing to say.
pub struct Narrator {
    pub spec: &'static GameSpec,
    pub viewer: Viewer,
    pub names: Names,
    dialogue: Box<dyn AnyDialogue>,
    width: fn() -> Option<usize>,
    latest: Option<Observation>,
    to_act: Seats,
    is_introduced: bool,
}

/// One update in words.
pub struct Narration {
    pub lines: Text,
    /// Whether this is the viewer's first update, or the turn has passed. In real time, any tick
    /// with something to tell counts.
    pub is_new_turn: bool,
}

impl Narrator {
    /// It starts as a spectator. `width` gives the output's current width, if that has one.
    pub fn new(
        spec: &'static GameSpec,
        dialogue: Box<dyn AnyDialogue>,
        width: fn() -> Option<usize>,
    ) -> Self {
        let (viewer, names) = (Viewer::Spectator, Names::default());
        Self {
            spec,
            viewer,
            names,
            dialogue,
            width,
            latest: None,
            to_act: Seats::NONE,
            is_introduced: false,
        }
    }

    pub fn skip_introduction(&mut self) {
        self.is_introduced = true;
    }

    pub fn narrate(
        &mut self,
        observation: Observation,
        forfeit: Option<(Seat, Forfeit)>,
        to_act: Seats,
    ) -> Narration {
        let is_first = self.latest.is_none();
        let has_passed = std::mem::replace(&mut self.to_act, to_act) != to_act;
        let observation = self.latest.insert(observation);
        let scene =
            AnyScene { observation, viewer: self.viewer, names: &self.names, width: DEFAULT_WIDTH };
        let is_introduced = std::mem::replace(&mut self.is_introduced, true);
        let mut lines = if is_introduced { Text::new() } else { self.dialogue.introduce(scene) };
        if let Some((seat, cause)) = forfeit {
            let line = format!("{} {}.", self.names.of(seat), cause.phrase());
            lines.append(Text::of(Style::BOLD, line));
        }
        lines.append(self.dialogue.tell(scene));
        let is_news = if self.spec.is_real_time() {
            !lines.is_empty()
        } else {
            self.names.seats().count() == 1
        };
        Narration { lines, is_new_turn: is_first || has_passed || is_news }
    }

    /// An action's time and output, with its seat.
    pub fn describe(&self, details: &ActionDetails) -> (Seat, Text) {
        (details.seat, Text::of(Style::DIM, details.describe(&self.names)))
    }

    pub fn observation(&self) -> Option<&Observation> {
        self.latest.as_ref()
    }

    pub fn to_act(&self) -> Seats {
        self.to_act
    }

    pub fn scene(&self) -> Option<AnyScene<'_>> {
        let (observation, width) = (self.latest.as_ref()?, self.width());
        Some(AnyScene { observation, viewer: self.viewer, names: &self.names, width })
    }

    pub fn draw(&self) -> Text {
        self.scene().map_or_else(Text::new, |scene| self.dialogue.draw(scene))
    }

    pub fn rules(&self) -> Text {
        self.scene().map_or_else(Text::new, |scene| self.dialogue.rules(scene))
    }

    /// The rules, then what to type.
    pub fn help(&self) -> Option<Text> {
        let mut help = self.rules();
        if !help.is_empty() {
            help.append("\n".into());
        }
        help.append(self.dialogue.help(self.scene()?));
        Some(help)
    }

    pub fn status(&self, seat: Seat) -> Option<String> {
        self.dialogue.status(self.scene()?, seat)
    }

    pub fn has_hinted(&self) -> bool {
        self.dialogue.has_hinted()
    }

    /// Passes `entry` to the dialogue or, with none, starts it. An action that it returns is legal.
    pub fn ask(&mut self, entry: Option<&str>) -> Result<Reply<AnyAction>, Illegal> {
        let observation = self.latest.as_ref().ok_or(Illegal::new("the match has not started"))?;
        let scene =
            AnyScene { observation, viewer: self.viewer, names: &self.names, width: self.width() };
        let reply = match entry {
            Some(entry) => self.dialogue.answer(scene, entry)?,
            None => self.dialogue.begin(scene),
        };
        if let Reply::Act(action) = &reply {
            observation.check(action)?;
        }
        Ok(reply)
    }

    fn width(&self) -> usize {
        (self.width)().unwrap_or(DEFAULT_WIDTH)
    }
}
