//! The presets, in the order in which forms offer them.

use super::{FirstClick, Level, Minesweeper, Options};
use crate::registry::Registration;

pub fn register(game: Registration<Minesweeper>) -> Registration<Minesweeper> {
    use Level::{Beginner, Expert, Intermediate};
    let opening = |level| Options { level, first_click: FirstClick::Opening, ..Options::default() };
    let no_guess = |level| Options { no_guess: true, ..opening(level) };
    game.preset("beginner", "9×9 with 10 mines", opening(Beginner))
        .preset("intermediate", "16×16 with 40 mines", opening(Intermediate))
        .preset("expert", "16×30 with 99 mines", opening(Expert))
        .preset("beginner-no-guess", "9×9 with 10 mines; logic alone wins", no_guess(Beginner))
        .preset(
            "intermediate-no-guess",
            "16×16 with 40 mines; logic alone wins",
            no_guess(Intermediate),
        )
        .preset("expert-no-guess", "16×30 with 99 mines; logic alone wins", no_guess(Expert))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::minesweeper::registration;
    use crate::registry::Catalog;

    #[test]
    fn conformance_is_checked_for_every_preset() {
        Catalog::new().with(registration()).check_conformance(0).unwrap();
        let impossible = Options { mines: Some(0), ..Options::default() };
        let catalog = Catalog::new().with(registration().preset("empty", "", impossible));
        let violation = catalog.check_conformance(0).unwrap_err().to_string();
        assert!(violation.contains("with the preset `empty`, `mines` must be"), "{violation}");
    }
}
