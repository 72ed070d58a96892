use crate::journal::AgentOutput;

/// What a seat's player has written since its last accepted action.
#[derive(Default)]
pub struct PendingOutput {
    output: Option<Box<AgentOutput>>,
    /// In real time, the note of the last accepted input.
    last_note: Option<String>,
}

impl PendingOutput {
    /// Takes what came with an answer. Its note replaces that of an earlier one.
    pub fn add(&mut self, output: Option<Box<AgentOutput>>) {
        let Some(pending) = &mut self.output else {
            self.output = output;
            return;
        };
        let AgentOutput { note, rejected, stderr } = output.map(|it| *it).unwrap_or_default();
        pending.note = note;
        pending.add_rejected(rejected);
        pending.add_stderr(stderr);
    }

    /// Takes what came with an `act` that answered no prompt. Only its standard error counts.
    pub fn add_unprompted(&mut self, output: Option<Box<AgentOutput>>) {
        if let Some(stderr) = output.and_then(|output| output.stderr) {
            self.output.get_or_insert_default().add_stderr(Some(stderr));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.output.is_none()
    }

    pub fn take(&mut self) -> AgentOutput {
        let Some(output) = self.output.take() else { return AgentOutput::default() };
        self.last_note.clone_from(&output.note);
        *output
    }

    /// For an input that repeats the last one. None unless it says something new.
    pub fn take_if_new(&mut self) -> Option<AgentOutput> {
        let mut output = *self.output.take()?;
        if output.note == self.last_note {
            output.note = None;
        } else {
            self.last_note.clone_from(&output.note);
        }
        (!output.is_empty()).then_some(output)
    }
}
