use std::path::Path;

use super::map::MapError;
use super::*;
use crate::config::Folder;
use crate::games::dungeon::MonsterKind;
use crate::games::dungeon::testing::map;
use crate::model::Cell;

const CLEAN: &str = "0000000\n0S00000\n0000000\n0000000\n00RP000\n0000000\n000000F";

#[test]
fn the_built_in_maps_are_all_the_files_and_can_be_played() {
    let folder = Folder::list(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/config/maps")));
    let read: Maps = serde_json::from_value(read_folder(&folder.unwrap()).unwrap()).unwrap();
    assert_eq!(read, Maps::default());
    assert!(read.monsters.len() >= 10);
}

#[test]
fn letter_case_and_spacing_change_nothing() {
    let spaced: String = CLEAN.chars().flat_map(|symbol| [symbol, ' ']).collect();
    for text in [CLEAN.to_lowercase(), CLEAN.replace('\n', " \t\n\n"), spaced] {
        assert_eq!(Map::read(&text).unwrap().0, Map::read(CLEAN).unwrap().0);
    }
}

#[test]
fn an_invalid_map_is_refused_with_the_error_location() {
    let fault = |text: &str| Map::read(text).err().unwrap();
    assert_eq!(fault(&CLEAN.replace('S', "é")), (9..11, MapError::Symbol('é')));
    assert_eq!(fault(&CLEAN.replace('S', "")), (13..14, MapError::Cells(6)));
    assert_eq!(fault(&CLEAN.replace('S', "SSS")), (15..16, MapError::Cells(9)));
    assert_eq!(fault(&format!("{CLEAN}\n0000000")), (56..57, MapError::Lines(8)));
    assert_eq!(fault(" \n"), (0..0, MapError::Lines(0)));
}

#[test]
fn only_spikes_enclose_and_only_ground_units_are_enclosed() {
    let map_error = |lines, kind| map(lines).check(kind).err();
    let pen = "0P00000 PSP0000 0P00000 0000000 0000000 0000000 0000000";
    assert_eq!(
        map_error(pen, RoomKind::Monsters),
        Some((Cell::new(2, 2), MapError::Walled(MonsterKind::Spider)))
    );
    assert_eq!(map_error(pen, RoomKind::Shop), None);
    assert_eq!(map(&pen.replace('S', "F")).check(RoomKind::Monsters), Ok(()));
    assert_eq!(map(&pen.replacen('P', "R", 1)).check(RoomKind::Monsters), Ok(()));
    for (lines, kind, expected) in [
        (
            "0000000 0000000 000P000 00P0P00 000P000 0000000 0000000",
            RoomKind::Start,
            MapError::WalledCentre,
        ),
        (
            "0000000 0000000 0000000 000R000 0000000 0000000 0000000",
            RoomKind::Start,
            MapError::BlockedCentre,
        ),
        (
            "0000000 0000000 0000000 0000000 0000000 0000000 000000S",
            RoomKind::Boss,
            MapError::NoBoss,
        ),
    ] {
        assert_eq!(map_error(lines, kind).unwrap().1, expected);
    }
}
