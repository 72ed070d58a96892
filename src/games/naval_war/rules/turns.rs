//! Who plays next, and when the match is over.

use crate::games::naval_war::{Phase, View, WinCheck};
use crate::model::Seat;

impl View {
    /// Ends the turn or the match if that is due, and returns whether the turn ended.
    pub(crate) fn end_turn_if_done(&mut self) -> bool {
        let is_won = self.win_check == WinCheck::Immediate && self.afloat().len() <= 1;
        let ends_turn = is_won || self.next_ship().is_none();
        if ends_turn {
            self.pass_turn();
        }
        ends_turn
    }

    /// Removes the ships of `seat`, and returns whether the turn ended.
    pub(super) fn remove_team(&mut self, seat: Seat) -> bool {
        self.ships.retain(|ship| ship.seat != seat);
        let ends_turn = self.turn == Some(seat) || self.afloat().len() <= 1;
        if ends_turn {
            self.pass_turn();
        }
        ends_turn
    }

    /// Whether the match has ended in a stalemate.
    pub(super) fn is_stalemate(&self) -> bool {
        self.phase == Phase::Over && self.afloat().len() > 1 && self.is_stalemate_due()
    }

    fn is_stalemate_due(&self) -> bool {
        self.stalemate_round().is_some_and(|last| self.round >= last)
    }

    fn pass_turn(&mut self) {
        self.ships.iter_mut().for_each(|ship| ship.acted = false);
        let afloat = self.afloat();
        let later_in_round = match self.phase {
            Phase::Placing => afloat.iter().filter(|&seat| Some(seat) < self.turn).last(),
            Phase::Playing | Phase::Over => afloat.iter().find(|&seat| Some(seat) > self.turn),
        };
        (self.phase, self.turn) = match later_in_round {
            _ if afloat.len() <= 1 => (Phase::Over, None),
            Some(seat) => (self.phase, Some(seat)),
            None if self.round >= self.max_rounds || self.is_stalemate_due() => (Phase::Over, None),
            None => {
                self.round += 1;
                (Phase::Playing, afloat.iter().next())
            }
        };
    }
}
