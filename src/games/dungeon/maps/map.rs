use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::games::dungeon::{Floor, MonsterKind, RoomKind, Tile};
use crate::model::{Cell, excerpt, printable};

const SIDE: usize = 7;
const EMPTY: char = '0';
const ROCK: char = 'R';
const SPIKES: char = 'P';

/// The middle 7×7 tiles of a room. It serializes as a string for each line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Map([char; SIDE * SIDE]);

/// Why a map cannot be parsed or played.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    #[error("`{}` is not a map symbol", printable(&.0.to_string()))]
    Symbol(char),
    #[error("this line has {0} cells, not 7")]
    Cells(usize),
    #[error("it has {0} lines, not 7")]
    Lines(usize),
    #[error("its centre is blocked")]
    BlockedCentre,
    #[error("its centre is enclosed by spikes")]
    WalledCentre,
    #[error("this {} is enclosed by spikes", .0.spec().name)]
    Walled(MonsterKind),
    #[error("it has no boss")]
    NoBoss,
}

impl MapError {
    pub fn hint(&self) -> &'static str {
        match self {
            Self::Symbol(_) => {
                "use 0 (empty), S (spider), F (fly), B (boss), R (rock) or P (spikes)"
            }
            Self::Cells(_) | Self::Lines(_) => {
                "a map is 7 lines of 7 cells, with 0 for an empty one"
            }
            Self::BlockedCentre => "heroes arrive there, so make it 0",
            Self::WalledCentre | Self::Walled(_) => {
                "leave a gap in the spikes, or replace one with a rock, which can be shot away"
            }
            Self::NoBoss => "put a B on it",
        }
    }
}

/// The byte range of each cell in a map's source text.
pub struct Spans(Vec<Range<usize>>);

impl Spans {
    /// `cell` is in room coordinates, not map coordinates.
    pub fn of(&self, cell: Cell) -> Range<usize> {
        index(cell).map(|index| self.0[index].clone()).unwrap_or_default()
    }
}

impl Map {
    /// Parses a map, ignoring letter case and spacing. An error includes the offending byte range.
    pub(super) fn read(text: &str) -> Result<(Self, Spans), (Range<usize>, MapError)> {
        let (mut symbols, mut spans, mut start) = (Vec::new(), Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            let before = symbols.len();
            for (at, typed) in line.char_indices().filter(|(_, typed)| !typed.is_whitespace()) {
                let (symbol, span) =
                    (typed.to_ascii_uppercase(), start + at..start + at + typed.len_utf8());
                if ![EMPTY, ROCK, SPIKES].contains(&symbol) && monster(symbol).is_none() {
                    return Err((span, MapError::Symbol(typed)));
                }
                symbols.push(symbol);
                spans.push(span);
            }
            let count = symbols.len() - before;
            if count != 0 && count != SIDE {
                return Err((spans[before + SIDE.min(count - 1)].clone(), MapError::Cells(count)));
            }
            start += line.len();
        }
        let lines = symbols.len() / SIDE;
        match symbols.try_into() {
            Ok(symbols) => Ok((Self(symbols), Spans(spans))),
            Err(_) => Err((
                spans.get(SIDE * SIDE).or(spans.last()).cloned().unwrap_or_default(),
                MapError::Lines(lines),
            )),
        }
    }

    /// Checks that the map is playable as a room of this kind. An error includes the offending
    /// cell.
    pub(super) fn check(&self, kind: RoomKind) -> Result<(), (Cell, MapError)> {
        let floor = self.floor(1);
        let reachable = floor.reachable();
        let is_walled = |(cell, monster): &(Cell, MonsterKind)| {
            kind.is_fight() && !monster.spec().flies && !reachable.contains(cell)
        };
        let map_error = if floor.get(Floor::CENTRE) != Some(Tile::Open) {
            MapError::BlockedCentre
        } else if !reachable.contains(&Cell::new(0, 0)) {
            MapError::WalledCentre
        } else if let Some((cell, monster)) = self.monsters().find(is_walled) {
            return Err((cell, MapError::Walled(monster)));
        } else if kind == RoomKind::Boss
            && !self.monsters().any(|(_, monster)| monster == MonsterKind::Boss)
        {
            MapError::NoBoss
        } else {
            return Ok(());
        };
        Err((Floor::CENTRE, map_error))
    }

    pub(crate) fn floor(&self, rock_shots: u8) -> Floor {
        Floor::of(|cell| match index(cell).map(|index| self.0[index]) {
            Some(ROCK) => Tile::Rock(rock_shots),
            Some(SPIKES) => Tile::Spikes,
            _ => Tile::Open,
        })
    }

    /// The monsters, each with its cell in the room.
    pub(crate) fn monsters(&self) -> impl Iterator<Item = (Cell, MonsterKind)> {
        Floor::EXTENT.cells().filter_map(|cell| Some((cell, monster(self.0[index(cell)?])?)))
    }
}

/// None for the tiles along the walls, which are always open.
fn index(cell: Cell) -> Option<usize> {
    let inner = |at: u8| usize::from(at).checked_sub(1).filter(|&at| at < SIDE);
    Some(inner(cell.row)? * SIDE + inner(cell.col)?)
}

fn monster(symbol: char) -> Option<MonsterKind> {
    MonsterKind::ALL.into_iter().find(|kind| kind.spec().symbol == symbol)
}

impl From<Map> for Vec<String> {
    fn from(map: Map) -> Self {
        map.0.chunks(SIDE).map(String::from_iter).collect()
    }
}

impl TryFrom<Vec<String>> for Map {
    type Error = String;

    fn try_from(lines: Vec<String>) -> Result<Self, String> {
        let text = lines.join("\n");
        Self::read(&text).map(|(map, _)| map).map_err(|(span, map_error)| {
            let line = text[..span.start].matches('\n').count() + 1;
            format!(
                "in line {line} of the map {}: {map_error}; {}",
                excerpt(&lines.join(" "), 60),
                map_error.hint()
            )
        })
    }
}
