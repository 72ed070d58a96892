use std::collections::BTreeMap;

use crate::model::Seat;
use crate::text::Text;

/// Decides what may be on a screen that people with secrets share.
#[derive(Debug, Default)]
pub struct Privacy {
    /// Who has confirmed that only they are looking.
    looking: Option<Seat>,
    /// The public lines since the last entry, which are shown again on a cleared screen.
    recent: Text,
    withheld: BTreeMap<Seat, Text>,
}

impl Privacy {
    pub fn note_public(&mut self, text: &Text) {
        self.recent.append(text.clone());
    }

    pub fn note_entry(&mut self) {
        self.recent = Text::new();
    }

    /// What to show now of text that is for `seat` alone.
    pub fn filter(&mut self, seat: Seat, text: Text) -> Text {
        if self.looking == Some(seat) {
            return text;
        }
        self.withheld.entry(seat).or_default().append(text);
        Text::new()
    }

    /// Returns what was withheld from `seat`.
    pub fn uncover(&mut self, seat: Seat) -> Text {
        self.looking = Some(seat);
        self.withheld.remove(&seat).unwrap_or_default()
    }

    /// If the screen must be cleared, returns what to show on it then.
    pub fn cover(&mut self) -> Option<Text> {
        self.looking.take().map(|_| std::mem::take(&mut self.recent))
    }
}
