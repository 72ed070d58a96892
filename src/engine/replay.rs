use super::Registration;
use crate::journal::{JournalError, ParsedJournal};
use crate::model::{Game, Rng, Viewer};
use crate::runtime::{Cue, End, Replayed, Report};
use crate::text::{Narrator, Style, Text};

impl<G: Game> Registration<G> {
    pub(super) fn retell(
        &self,
        journal: &ParsedJournal,
        viewer: Option<Viewer>,
        show: &mut dyn FnMut(&Text),
    ) -> Result<Report, JournalError> {
        let names = journal.names()?;
        let dialogue = || (self.dialogue)(Rng::new(0));
        let mut narrator = viewer.map(|viewer| Narrator::new(dialogue(), viewer, names.clone()));
        let position = self.opening(journal)?.replay(journal, |moment| {
            if let Some(narrator) = narrator.as_mut().filter(|_| moment.cue.is_shown()) {
                show(&tell(narrator, &moment));
            }
        })?;
        let end = match position.outcome() {
            Some(outcome) => End::Decided(outcome),
            None if journal.is_finished() => End::Failed("see the host's log".into()),
            None => End::Suspended,
        };
        let actions = position.counters.actions();
        Ok(Report {
            journal: Some(journal.path.clone()),
            ..Report::secondhand(names, actions, end)
        })
    }
}

fn tell<G: Game>(narrator: &mut Narrator<G>, moment: &Replayed<'_, G>) -> Text {
    let Replayed { game, step, cue, .. } = moment;
    let view = game.view(narrator.viewer);
    let mut told =
        narrator.tell(&view, step.events_for(narrator.viewer), cue.forfeit(), game.to_act());
    if let Cue::Forfeit(forfeit) = cue {
        told.lines.append(Text::of(Style::DIM, &forfeit.explanation));
    }
    if told.is_new_turn {
        told.lines.append(narrator.draw(&view));
    }
    told.lines
}
