//! Whether a mine was hit by bad luck. It has no effect on play.

use std::fmt;
use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::solver::{Clues, Odds, obvious};
use crate::model::Cell;

/// The steps for counting the layouts. It is low, since a match's thread may do this.
const WORK: usize = 400_000;

/// What the numbers said just before a mine was hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Review {
    /// They proved this cell safe.
    SafeCell { cell: Cell },
    /// No cell was proven safe, but the one that was hit was proven a mine.
    KnownMine,
    /// A guess was needed. The risks are in percent: of the cell that was hit, and of the safest.
    BadLuck { risk: u8, least_risk: u8 },
    /// No single number proved a cell safe, and the layouts were too many to count.
    #[serde(other)]
    Unclear,
}

impl Review {
    fn of(clues: &Clues, mine: Cell) -> Self {
        let nearest = |safe: Vec<Cell>| {
            let cell = safe.into_iter().min_by_key(|cell| cell.distance(mine))?;
            Some(Self::SafeCell { cell })
        };
        // What a single number proves is the easiest for the player to check.
        if let Some(review) = nearest(obvious(clues).safe) {
            return review;
        }
        let Some(odds) = Odds::counted(clues, WORK) else { return Self::Unclear };
        let safe = odds.hidden().filter(|&(_, chance)| chance == 0.0).map(|(cell, _)| cell);
        let percent = |chance: f64| (100.0 * chance).round().clamp(1.0, 99.0) as u8;
        nearest(safe.collect()).unwrap_or_else(|| match odds.chance(mine) {
            Some(chance) if chance < 1.0 => {
                let least = odds.hidden().map(|(_, chance)| chance).fold(chance, f64::min);
                Self::BadLuck { risk: percent(chance), least_risk: percent(least) }
            }
            _ => Self::KnownMine,
        })
    }

    pub fn safe_cell(self) -> Option<Cell> {
        if let Self::SafeCell { cell } = self { Some(cell) } else { None }
    }

    pub fn headline(self) -> &'static str {
        match self {
            Self::SafeCell { .. } | Self::KnownMine => "Avoidable.",
            Self::BadLuck { .. } => "Bad luck.",
            Self::Unclear => "Hard to say.",
        }
    }

    /// The sentences that follow the headline.
    pub fn reason(self) -> String {
        match self {
            Self::SafeCell { cell } => format!("The numbers proved {cell} safe."),
            Self::KnownMine => "No cell was safe, but that one was a proven mine.".into(),
            Self::BadLuck { risk, least_risk } if least_risk < risk => {
                format!("No cell was safe. The risk was {risk}%; the lowest was {least_risk}%.")
            }
            Self::BadLuck { risk, .. } => {
                format!("No cell was safe, and {risk}% was the lowest risk.")
            }
            Self::Unclear => "No single number proved a cell safe.".into(),
        }
    }
}

/// A [`Review`] that is worked out when it is first read or serialized, once for all its clones. A
/// match that nobody looks at does not pay for it.
#[derive(Clone)]
pub struct LazyReview(Source);

#[derive(Clone)]
enum Source {
    Position { before: Arc<(Clues, OnceLock<Review>)>, mine: Cell },
    Received(Review),
}

impl LazyReview {
    /// `clues` are from before the action that hit `mine`.
    pub fn new(clues: Clues, mine: Cell) -> Self {
        Self(Source::Position { before: Arc::new((clues, OnceLock::new())), mine })
    }

    pub fn get(&self) -> Review {
        match &self.0 {
            Source::Position { before, mine } => {
                let (clues, review) = &**before;
                *review.get_or_init(|| Review::of(clues, *mine))
            }
            Source::Received(review) => *review,
        }
    }
}

impl fmt::Debug for LazyReview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl PartialEq for LazyReview {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl Eq for LazyReview {}

impl Serialize for LazyReview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LazyReview {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Review::deserialize(deserializer).map(|review| Self(Source::Received(review)))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::games::minesweeper::testing::{PLAYER, with_layout};
    use crate::model::Game;

    fn review(picture: &str, actions: &str) -> Value {
        let mut game = with_layout(picture);
        game.run(actions);
        json!(game.seen())["review"].clone()
    }

    #[test]
    fn a_safe_cell_is_found_even_if_it_takes_several_numbers() {
        let review = review(".*.*. ..... ..... .....", "reveal 3,0; reveal 0,3");
        assert_eq!(review, json!({"type": "safe_cell", "cell": [0, 2]}));
    }

    #[test]
    fn a_forced_guess_is_bad_luck_unless_it_was_on_a_proven_mine() {
        let two_ways = "*.*. ..** .... ....";
        let guess = |cell| review(two_ways, &format!("reveal 3,0; reveal 0,3; reveal {cell}"));
        assert_eq!(guess("0,0"), json!({"type": "bad_luck", "risk": 50, "least_risk": 50}));
        assert_eq!(guess("1,2"), json!({"type": "known_mine"}));
    }

    #[test]
    fn what_the_losing_chord_opened_was_not_known() {
        let review = review("*... .... .... ...*", "reveal 1,1; mark 0,1; chord 1,1");
        assert_eq!(review, json!({"type": "bad_luck", "risk": 13, "least_risk": 13}));
    }

    #[test]
    fn a_resignation_has_none() {
        let mut game = with_layout("*... .... .... ...*");
        game.retire(PLAYER);
        assert!(json!(game.seen()).get("review").is_none());
    }

    #[test]
    fn playing_and_viewing_do_not_work_it_out() {
        let mut game = with_layout("*... .... .... ...*");
        game.run("reveal 0,0");
        let Some(LazyReview(Source::Position { before, .. })) = game.seen().review else {
            panic!()
        };
        assert!(before.1.get().is_none());
        game.seen().review();
        assert!(before.1.get().is_some());
    }
}
