use ratatui::text::Line;

use crate::model::Outcome;
use crate::tui::people::Ending;
use crate::tui::screen::theme;

/// What a pane shows of how its match ended. The outcome waits for the session's [`Ending`], so that
/// all of it appears at once.
pub struct MatchResult {
    pub outcome: Option<Outcome>,
    pub rematch_status: Option<String>,
    series_before: Option<String>,
    ending: Option<EndingText>,
}

struct EndingText {
    records: Option<String>,
    series: Option<String>,
}

impl MatchResult {
    pub fn new(series_before: Option<String>) -> Self {
        Self { outcome: None, rematch_status: None, series_before, ending: None }
    }

    pub fn close(&mut self, ending: &Ending) {
        let records = (!ending.records.is_empty()).then(|| ending.records.join(" "));
        self.ending = Some(EndingText { records, series: ending.series.clone() });
    }

    pub fn shown_outcome(&self) -> Option<&Outcome> {
        self.ending.as_ref().and(self.outcome.as_ref())
    }

    /// The score of the series, which includes this match once its outcome is shown.
    pub fn series(&self) -> Option<&str> {
        self.shown_ending().map_or(&self.series_before, |ending| &ending.series).as_deref()
    }

    /// The row under a game that is over.
    pub fn status(&self) -> Option<Line<'_>> {
        match &self.rematch_status {
            Some(status) => Some(Line::styled(status.as_str(), theme::WARNING.bold())),
            None => self.shown_ending()?.records.as_deref().map(Line::from),
        }
    }

    fn shown_ending(&self) -> Option<&EndingText> {
        self.ending.as_ref().filter(|_| self.outcome.is_some())
    }
}
