//! A [`Screen`] and its context without the game's types.

use std::marker::PhantomData;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Canvas, EventLog, Input, Key, KeyHint, Response, Screen, ScreenContext};
use crate::erased::AnyAction;
use crate::model::{Game, Seat};
use crate::text::AnyScene;

/// The fields are those of [`ScreenContext`].
#[derive(Clone, Copy)]
pub struct AnyContext<'a> {
    pub scene: AnyScene<'a>,
    pub log: &'a EventLog,
    pub player: Option<Seat>,
    pub now: Option<Instant>,
    pub played: Option<Duration>,
}

impl<'a> AnyContext<'a> {
    fn typed<G: Game>(self) -> ScreenContext<'a, G> {
        let scene = self.scene.typed();
        let Self { log, player, now, played, .. } = self;
        ScreenContext { scene, view: scene.view, log, player, now, played }
    }
}

/// The methods are those of [`Screen`].
pub trait AnyScreen: Send {
    fn update(&mut self, context: AnyContext<'_>);

    fn draw(&mut self, context: AnyContext<'_>, canvas: &mut Canvas, area: Rect);

    fn status_line(&self, context: AnyContext<'_>) -> Line<'static>;

    fn keys(&self, context: AnyContext<'_>) -> Vec<KeyHint>;

    fn handle_input(&mut self, context: AnyContext<'_>, input: Input) -> Response<AnyAction>;

    fn shows_hint(&self) -> bool;

    fn quit_key(&self, context: AnyContext<'_>) -> Key;

    fn auto_action(&mut self, context: AnyContext<'_>) -> Option<AnyAction>;
}

pub fn erase_screen<G: Game>(screen: impl Screen<G>) -> Box<dyn AnyScreen> {
    Box::new(Typed(screen, PhantomData))
}

struct Typed<G, S>(S, PhantomData<fn(G)>);

impl<G: Game, S: Screen<G>> AnyScreen for Typed<G, S> {
    fn update(&mut self, context: AnyContext<'_>) {
        self.0.update(context.typed(), context.scene.observation.events::<G>());
    }

    fn draw(&mut self, context: AnyContext<'_>, canvas: &mut Canvas, area: Rect) {
        self.0.draw(context.typed(), canvas, area);
    }

    fn status_line(&self, context: AnyContext<'_>) -> Line<'static> {
        self.0.status_line(context.typed())
    }

    fn keys(&self, context: AnyContext<'_>) -> Vec<KeyHint> {
        self.0.keys(context.typed())
    }

    fn handle_input(&mut self, context: AnyContext<'_>, input: Input) -> Response<AnyAction> {
        match self.0.handle_input(context.typed(), input) {
            Response::Ignored => Response::Ignored,
            Response::Handled => Response::Handled,
            Response::Refused(why) => Response::Refused(why),
            Response::Act(action) => Response::Act(AnyAction::new::<G>(action)),
        }
    }

    fn shows_hint(&self) -> bool {
        self.0.shows_hint()
    }

    fn quit_key(&self, context: AnyContext<'_>) -> Key {
        self.0.quit_key(context.typed())
    }

    fn auto_action(&mut self, context: AnyContext<'_>) -> Option<AnyAction> {
        self.0.auto_action(context.typed()).map(AnyAction::new::<G>)
    }
}
