//! A [`Dialogue`] and its [`Scene`] without the game's types.

use std::marker::PhantomData;

use super::{Dialogue, Reply, Scene, Text};
use crate::erased::{AnyAction, Observation};
use crate::model::{Game, Illegal, Names, Seat, Viewer};

#[derive(Clone, Copy)]
pub struct AnyScene<'a> {
    pub observation: &'a Observation,
    pub viewer: Viewer,
    pub names: &'a Names,
    pub width: usize,
}

impl<'a> AnyScene<'a> {
    pub fn typed<G: Game>(self) -> Scene<'a, G> {
        Scene::named(self.observation.view::<G>(), self.viewer, self.names).within(self.width)
    }
}

/// The methods are those of [`Dialogue`].
pub trait AnyDialogue: Send {
    fn rules(&self, scene: AnyScene<'_>) -> Text;

    fn help(&self, scene: AnyScene<'_>) -> Text;

    fn introduce(&self, scene: AnyScene<'_>) -> Text;

    fn draw(&self, scene: AnyScene<'_>) -> Text;

    /// A line for each of the scene's events.
    fn tell(&self, scene: AnyScene<'_>) -> Text;

    fn status(&self, scene: AnyScene<'_>, seat: Seat) -> Option<String>;

    fn has_hinted(&self) -> bool;

    fn begin(&mut self, scene: AnyScene<'_>) -> Reply<AnyAction>;

    fn answer(&mut self, scene: AnyScene<'_>, entry: &str) -> Result<Reply<AnyAction>, Illegal>;
}

pub fn erase_dialogue<G: Game>(dialogue: impl Dialogue<G>) -> Box<dyn AnyDialogue> {
    Box::new(Typed(dialogue, PhantomData))
}

struct Typed<G, D>(D, PhantomData<fn(G)>);

impl<G: Game, D: Dialogue<G>> AnyDialogue for Typed<G, D> {
    fn rules(&self, scene: AnyScene<'_>) -> Text {
        self.0.rules(scene.typed())
    }

    fn help(&self, scene: AnyScene<'_>) -> Text {
        self.0.help(scene.typed())
    }

    fn introduce(&self, scene: AnyScene<'_>) -> Text {
        self.0.introduce(scene.typed())
    }

    fn draw(&self, scene: AnyScene<'_>) -> Text {
        self.0.draw(scene.typed())
    }

    fn tell(&self, scene: AnyScene<'_>) -> Text {
        let mut lines = Text::new();
        for event in scene.observation.events::<G>() {
            lines.append(self.0.tell(scene.typed(), event));
        }
        lines
    }

    fn status(&self, scene: AnyScene<'_>, seat: Seat) -> Option<String> {
        self.0.status(scene.typed(), seat)
    }

    fn has_hinted(&self) -> bool {
        self.0.has_hinted()
    }

    fn begin(&mut self, scene: AnyScene<'_>) -> Reply<AnyAction> {
        self.0.begin(scene.typed()).map(AnyAction::new::<G>)
    }

    fn answer(&mut self, scene: AnyScene<'_>, entry: &str) -> Result<Reply<AnyAction>, Illegal> {
        Ok(self.0.answer(scene.typed(), entry)?.map(AnyAction::new::<G>))
    }
}
