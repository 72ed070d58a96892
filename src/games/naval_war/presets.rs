//! The options of the presets. `docs/games/naval-war.md` has the win rates of `fair`.

use super::{Options, Stats, WinCheck};

pub fn fair() -> Options {
    Options {
        size: 8,
        max_rounds: 100,
        destroyer: Stats { hp: 60, attack: 45, speed: 1 },
        submarine: Stats { hp: 100, attack: 75, speed: 3 },
        trawler: Stats { hp: 80, attack: 0, speed: 2 },
        damaged_slows: true,
        win_check: WinCheck::Immediate,
        stalemate_rounds: 10,
        home_waters: true,
        nets_hold: true,
    }
}

pub fn open_sea() -> Options {
    let classic = Options::default();
    Options {
        size: 8,
        destroyer: Stats { speed: 3, ..classic.destroyer },
        trawler: Stats { speed: 2, ..classic.trawler },
        damaged_slows: true,
        win_check: WinCheck::Immediate,
        ..classic
    }
}
