use std::collections::BTreeMap;

use super::printer::Printer;
use crate::model::Seat;
use crate::text::Text;

/// Prints each text only while those who may see it are looking.
pub struct Output {
    pub printer: Printer,
    /// Present where several people have secrets.
    privacy: Option<Privacy>,
}

#[derive(Default)]
struct Privacy {
    /// Who has confirmed that only they are looking.
    looking: Option<Seat>,
    /// The public lines since the last entry, which are shown again on a cleared screen.
    recent: Text,
    withheld: BTreeMap<Seat, Text>,
}

impl Output {
    pub fn new(has_secrets: bool) -> Self {
        Self { printer: Printer::new(), privacy: has_secrets.then(Privacy::default) }
    }

    pub fn warn(&mut self, why: &str) {
        self.printer.print(&Text::warning(why));
    }

    /// Shows text that anyone may see.
    pub fn announce(&mut self, text: &Text) {
        if let Some(privacy) = &mut self.privacy {
            privacy.recent.append(text.clone());
        }
        self.printer.print(text);
    }

    /// Shows text that is for one seat alone, now or once that seat has the terminal.
    pub fn tell(&mut self, seat: Option<Seat>, text: Text) {
        match (&mut self.privacy, seat) {
            (Some(privacy), Some(seat)) if privacy.looking != Some(seat) => {
                privacy.withheld.entry(seat).or_default().append(text);
            }
            _ => self.printer.print(&text),
        }
    }

    /// The person at the keyboard has made an entry, so what came before it is not shown again.
    pub fn note_entry(&mut self) {
        if let Some(privacy) = &mut self.privacy {
            privacy.recent = Text::new();
        }
    }

    /// Shows `seat`, who alone is looking now, what was withheld from it.
    pub fn uncover(&mut self, seat: Seat) {
        if let Some(privacy) = &mut self.privacy {
            privacy.looking = Some(seat);
            self.printer.print(&privacy.withheld.remove(&seat).unwrap_or_default());
        }
    }

    /// Erases the question, and any secrets.
    pub fn cover(&mut self) {
        self.printer.retract_footer();
        if let Some(privacy) = &mut self.privacy
            && privacy.looking.take().is_some()
        {
            self.printer.clear();
            self.printer.print(&std::mem::take(&mut privacy.recent));
        }
    }
}
