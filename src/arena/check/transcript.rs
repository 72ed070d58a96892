use crate::journal::Record;
use crate::model::Seat;

/// What `check` needs of a journal that it has just made.
#[derive(Default)]
pub struct Transcript {
    /// What happened, without the times and output, which differ from run to run.
    pub moves: Moves,
    /// For each action that needed a retry, the first that was rejected, with the reason.
    pub rejected: Vec<String>,
}

#[derive(Default, PartialEq, Eq)]
pub struct Moves {
    /// Each with the number of ticks before it.
    actions: Vec<(u64, Seat, String)>,
    ticks: u64,
}

impl Transcript {
    pub fn read(journal: &str) -> Self {
        let Self { mut moves, mut rejected } = Self::default();
        for record in journal.lines().filter_map(|line| serde_json::from_str::<Record>(line).ok()) {
            let tries = record.details().and_then(|details| details.output.rejected);
            rejected.extend(tries.and_then(|tries| tries.lines().next().map(String::from)));
            match record {
                Record::Act { seat, action, .. } => moves.actions.push((moves.ticks, seat, action)),
                Record::Ticks { n } => moves.ticks += u64::from(n),
                _ => {}
            }
        }
        Self { moves, rejected }
    }
}
