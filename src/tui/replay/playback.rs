use super::{describe_actions, detailed_seats, narrate_step, narrator};
use crate::engine::{Steps, Timeline};
use crate::model::{Names, Rng, Seats, Viewer};
use crate::runtime::Command;
use crate::text::Narrator;
use crate::tui::Frontend;
use crate::tui::full_screen::OutputPanel;
use crate::tui::screen::{Canvas, Chrome, Input, Presenter, Viewpoint};

/// After a jump, this many earlier steps are played too, so that the log is full.
const CONTEXT_STEPS: usize = 96;

/// One viewer's screen at one step of a timeline.
pub struct Playback<'a> {
    pub narrator: Narrator,
    presenter: Presenter,
    /// The seats whose output is shown. With none, there is no panel.
    detailed: Seats,
    output: OutputPanel,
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
            detailed: detailed_seats(frontend, timeline.journal, viewer),
            output: OutputPanel::default(),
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

    /// Whether the rules or the output cover the game, and take all input.
    pub fn has_popup(&self) -> bool {
        self.presenter.shows_rules() || self.output.is_open()
    }

    pub fn handle_input(&mut self, input: Input) {
        let has_panel = !self.detailed.is_empty() && !self.presenter.shows_rules();
        if !(has_panel && self.output.handle_input(input)) {
            self.presenter.handle_input(viewpoint(&self.narrator), input);
        }
    }

    pub fn draw(&mut self, mut chrome: Chrome<'_>, canvas: &mut Canvas) {
        let viewpoint = viewpoint(&self.narrator);
        if self.detailed.is_empty() {
            return self.presenter.draw(viewpoint, chrome, canvas);
        }
        chrome.keys.insert(2, OutputPanel::key_hint());
        self.output.draw(canvas, |canvas, summary| {
            let corner = summary.unwrap_or(chrome.corner);
            self.presenter.draw(viewpoint, Chrome { corner, ..chrome }, canvas);
        });
    }

    fn show_next(&mut self) -> Option<()> {
        let step = self.steps.next()?.ok()?;
        let mut output = describe_actions(&self.narrator, &step, self.detailed);
        if let Command::Forfeit(forfeit) = &step.command
            && self.detailed.contains(forfeit.seat)
        {
            let (name, cause) = (self.narrator.names.of(forfeit.seat), forfeit.cause.phrase());
            let explanation = forfeit.explanation.to_string().replace("\n  ", "\n    ");
            output.push((forfeit.seat, format!("{name} {cause}.\n  {explanation}").into()));
        }
        self.output.update(&output, self.narrator.spec.is_real_time());
        let narration = narrate_step(&mut self.narrator, step, self.detailed);
        self.presenter.update(viewpoint(&self.narrator), &narration.lines);
        Some(())
    }
}

fn viewpoint(narrator: &Narrator) -> Viewpoint<'_> {
    Viewpoint { narrator, player: None, now: None, played: None }
}
