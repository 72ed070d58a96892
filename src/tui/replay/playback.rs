use super::{narrate_step, narrator};
use crate::engine::{Steps, Timeline};
use crate::model::{Names, Rng, Viewer};
use crate::text::Narrator;
use crate::tui::Frontend;
use crate::tui::screen::{Canvas, Chrome, Input, Presenter, Viewpoint};

/// After a jump, this many earlier steps are played too, so that the log is full.
const CONTEXT_STEPS: usize = 96;

/// One viewer's screen at one step of a timeline.
pub struct Playback<'a> {
    pub narrator: Narrator,
    presenter: Presenter,
    steps: Steps<'a>,
    /// The index of the step that is shown.
    pub position: usize,
}

impl<'a> Playback<'a> {
    /// None if the game has no full screen, or fails to make a view.
    pub fn at(
        position: usize,
        timeline: &Timeline<'a>,
        frontend: &Frontend,
        viewer: Viewer,
        names: Names,
    ) -> Option<Self> {
        let first = position.saturating_sub(CONTEXT_STEPS);
        let mut playback = Self {
            narrator: narrator(frontend, viewer, names),
            presenter: frontend.presenter(Rng::new(0))?,
            steps: timeline.steps_from(first, viewer).ok()?,
            position,
        };
        (first..=position).try_for_each(|_| playback.show_next())?;
        Some(playback)
    }

    /// None at the last step.
    pub fn step_forward(&mut self) -> Option<()> {
        self.show_next().inspect(|()| self.position += 1)
    }

    pub fn shows_rules(&self) -> bool {
        self.presenter.shows_rules()
    }

    pub fn handle_input(&mut self, input: Input) {
        self.presenter.handle_input(viewpoint(&self.narrator), input);
    }

    pub fn draw(&mut self, chrome: Chrome<'_>, canvas: &mut Canvas) {
        self.presenter.draw(viewpoint(&self.narrator), chrome, canvas);
    }

    fn show_next(&mut self) -> Option<()> {
        let narration = narrate_step(&mut self.narrator, self.steps.next()?.ok()?);
        self.presenter.update(viewpoint(&self.narrator), &narration.lines);
        Some(())
    }
}

fn viewpoint(narrator: &Narrator) -> Viewpoint<'_> {
    Viewpoint { narrator, player: None, now: None, played: None }
}
