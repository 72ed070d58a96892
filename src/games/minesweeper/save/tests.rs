use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::games::minesweeper::Phase;
use crate::games::minesweeper::testing::{start, with_layout};

/// Four rows of four with a mine in each top corner, one flagged, and a doubt and a reveal.
fn saved() -> Vec<u8> {
    let mut game = with_layout("*..* .... .... ....");
    game.run("mark 0,0; mark 0,1; mark 0,1; reveal 1,0");
    SauvDat.write(&game)
}

fn as_text(bytes: &[u8], between: &str) -> String {
    bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(between)
}

fn refusal(file: &[u8]) -> String {
    SauvDat.read(file).map(drop).unwrap_err().to_string()
}

#[test]
fn the_bytes_are_a_header_and_four_for_each_cell() {
    let first_five = [[1, 0, 1, 1], [0, 0, 2, 1], [0, 0, 0, 1], [1, 0, 0, 1], [0, 1, 0, 1]];
    assert_eq!(saved()[..23], [&[4, 4, 2], first_five.as_flattened()].concat());
    assert_eq!(saved().len(), 67);
}

#[test]
fn bytes_and_text_in_any_encoding_load_alike() {
    let text = as_text(&saved(), " \r\n\r\n") + "\r\n";
    let utf16 = |bom: &str, unit: fn(u16) -> [u8; 2]| {
        format!("{bom}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    for file in [
        saved(),
        as_text(&saved(), "\t").into(),
        format!("\u{feff}{text}").into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        utf16("", u16::to_be_bytes),
    ] {
        let (_, game) = SauvDat.read(&file).unwrap();
        assert_eq!(game.picture(), "F?## 1### #### ####");
        assert_eq!(SauvDat.write(&game), saved());
    }
}

#[test]
fn the_cells_are_trusted_over_the_counts() {
    let mut game = start(json!({"rows": 32, "cols": 48, "mines": 300}), 1);
    game.run("reveal 5,5");
    let mut file = SauvDat.write(&game);
    assert_eq!(file[..3], [32, 48, 44]);
    file.iter_mut().skip(2).step_by(4).for_each(|count| *count = 7);
    let (options, loaded) = SauvDat.read(&file).unwrap();
    assert_eq!((options.mines, loaded.picture()), (Some(300), game.picture()));
}

#[test]
fn a_loaded_game_has_no_protection_and_a_finished_one_stays_finished() {
    let (_, mut game) = SauvDat.read(&SauvDat.write(&with_layout("*... .... .... ...."))).unwrap();
    for (action, phase) in [("reveal 3,3", Phase::Won), ("reveal 0,0", Phase::Lost)] {
        let untouched = game.clone();
        game.run(action);
        let (_, loaded) = SauvDat.read(&SauvDat.write(&game)).unwrap();
        assert_eq!((loaded.seen().phase, loaded.picture()), (phase, game.picture()));
        game = untouched;
    }
}

#[test]
fn a_bad_file_is_refused_with_the_place_and_the_cause() {
    let changed = |changes: &[(usize, u8)]| {
        let mut file = saved();
        changes.iter().for_each(|&(at, value)| file[at] = value);
        file
    };
    for (file, why) in [
        (vec![], "line 1, number 1: it ends before its rows, columns and mines"),
        (saved()[..66].into(), "offset 66: it is too short: 4 rows of 4 take 67 bytes, not 66"),
        (
            [saved(), vec![0]].concat(),
            "offset 67: it is too long: 4 rows of 4 take 67 bytes, not 68",
        ),
        (changed(&[(0, 0)]), "offset 0: a grid has 4 to 100 rows, not 0"),
        (changed(&[(1, 101)]), "offset 1: a grid has 4 to 100 columns, not 101"),
        (changed(&[(9, 3)]), "offset 9: `mark` of cell 0,1 must be from 0 to 2, not 3"),
        (changed(&[(21, 1)]), "offset 21: cell 1,0 is both revealed and marked"),
        (changed(&[(3, 0), (15, 0)]), "offset 3: it has 0 mines, but must have 1 to 15"),
        (b"4 4 2\n1 x".into(), "line 2, number 5: `x` is not a number from 0 to 255"),
        (
            as_text(&changed(&[(7, 2)]), "\n").into(),
            "line 8, number 8: `mine` of cell 0,1 must be from 0 to 1, not 2",
        ),
    ] {
        assert_eq!(refusal(&file), why);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_loads_as_a_game_that_saves_and_loads(
        damage in prop::collection::vec((0..67_usize, 0..3_u8), 0..6),
    ) {
        let mut file = saved();
        damage.into_iter().for_each(|(at, value)| file[at] = value);
        if let Ok((_, game)) = SauvDat.read(&file) {
            prop_assert_eq!(SauvDat.read(&SauvDat.write(&game)).unwrap().1.seen(), game.seen());
        }
    }
}

#[test]
fn a_no_guess_game_is_exported_with_its_first_reveal() {
    let exported = |game: &Minesweeper| SauvDat.read(&SauvDat.write(game)).unwrap().1.picture();
    let mut game = start(json!({"no_guess": true, "mines": 20}), 1);
    game.run("mark 4,4");
    let untouched = exported(&game);
    game.run("reveal 3,3");
    assert_eq!([untouched, exported(&game)], [game.picture(), game.picture()]);
}
