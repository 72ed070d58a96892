//! The options of the presets. `docs/games/naval-war.md` has the win rates of `fair`.

use super::{Options, Stats, WinCheck};

pub fn fair() -> Options {
    Options {
        size: 7,
        max_rounds: 100,
        destroyer: Stats { hp: 100, attack: 35, speed: 2 },
        submarine: Stats { hp: 70, attack: 40, speed: 1 },
        trawler: Stats { hp: 60, attack: 0, speed: 3 },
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
