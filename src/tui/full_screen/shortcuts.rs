//! The keys that work in every game, when the game's own screen ignores them.

use crate::tui::screen::{Input, Key, KeyHint, QuitQuestion};

/// What the shortcuts depend on.
#[derive(Clone, Copy)]
pub struct Shortcuts {
    /// Whether the person has a seat in a match that is not over.
    pub is_playing: bool,
    /// Whether the game continues while the person does nothing.
    pub is_running: bool,
    pub is_paused: bool,
    pub can_pause: bool,
    pub can_restart: bool,
    pub can_play_again: bool,
    pub can_claim: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    Quit,
    AskToQuit(QuitQuestion),
    PlayAgain,
    TogglePause,
    Claim,
    Confirm(Confirmation),
}

/// What is done only after `y`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confirmation {
    Resign,
    Restart,
}

impl Confirmation {
    pub fn question(self) -> &'static str {
        match self {
            Self::Resign => "Resign?",
            Self::Restart => "Give up this game and start a new one?",
        }
    }

    pub fn is_confirmed_by(self, input: Input) -> bool {
        input == Input::Press(Key::Char('y'))
    }
}

impl Shortcuts {
    pub fn find(self, input: Input) -> Option<Shortcut> {
        if input.is_quit() {
            let asks = input == Input::Press(Key::Esc) || (self.is_playing && self.is_running);
            let question =
                if self.is_playing { QuitQuestion::SaveAndQuit } else { QuitQuestion::Leave };
            return Some(if asks { Shortcut::AskToQuit(question) } else { Shortcut::Quit });
        }
        let Input::Press(Key::Char(letter)) = input else { return None };
        match letter {
            'p' => Some(Shortcut::TogglePause),
            'n' if self.can_play_again => Some(Shortcut::PlayAgain),
            _ if !self.is_playing => None,
            'n' if self.can_restart => Some(Shortcut::Confirm(Confirmation::Restart)),
            'R' => Some(Shortcut::Confirm(Confirmation::Resign)),
            'C' => Some(Shortcut::Claim),
            _ => None,
        }
    }

    /// The one to show in the row of keys.
    pub fn hint(self) -> Option<KeyHint> {
        if self.can_play_again {
            return Some(KeyHint::letter('n', "play again"));
        }
        self.can_pause
            .then(|| KeyHint::letter('p', if self.is_paused { "resume" } else { "pause" }))
    }

    /// Those to list only beside the rules.
    pub fn rare_hints(self) -> Vec<KeyHint> {
        let hints = [
            self.can_restart.then(|| KeyHint::letter('n', "new game")),
            Some(KeyHint::letter('R', "resign")),
            self.can_claim.then(|| KeyHint::letter('C', "claim the win")),
        ];
        hints.into_iter().flatten().filter(|_| self.is_playing).collect()
    }
}
