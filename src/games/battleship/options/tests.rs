use serde_json::{Value, json};

use super::FleetChoice;
use crate::games::battleship::testing::options;

#[test]
fn a_fleet_is_a_name_or_lengths_in_any_spelling() {
    let lengths = |lengths: &[u8]| FleetChoice::Lengths(lengths.into());
    for (given, read) in [
        (json!(" Standard"), FleetChoice::Standard),
        (json!("CLASSIC"), FleetChoice::Classic),
        (json!([5, 4, 3]), lengths(&[5, 4, 3])),
        (json!("5,4, 3"), lengths(&[5, 4, 3])),
        (json!(4), lengths(&[4])),
    ] {
        assert_eq!(options(json!({ "fleet": given })).fleet, read);
    }
}

#[test]
fn an_invalid_fleet_error_says_what_is_expected() {
    for given in [json!("armada"), json!("5,x"), json!([300]), json!([-1]), json!(true)] {
        let why = serde_json::from_value::<FleetChoice>(given).unwrap_err().to_string();
        assert!(why.contains("expected `standard`, `classic`, or lengths from 1 to 26"), "{why}");
    }
}

#[test]
fn options_past_a_limit_are_refused_with_the_limit() {
    let why = |changes: Value| options(changes).checked_fleet().unwrap_err().to_string();
    assert_eq!(why(json!({ "size": 27 })), "`size` must be from 2 to 26, not 27");
    assert_eq!(why(json!({ "fleet": [] })), "`fleet` must have from 1 to 10 ships, not 0");
    assert_eq!(
        why(json!({ "fleet": vec![1; 11] })),
        "`fleet` must have from 1 to 10 ships, not 11"
    );
    assert_eq!(why(json!({ "fleet": [3, 0] })), "`fleet` must have lengths from 1 to 26, not 0");
    assert_eq!(
        why(json!({ "size": 4 })),
        "`fleet` has a ship of length 5, which does not fit on a grid of size 4"
    );
    assert_eq!(
        why(json!({ "fleet": [8, 8, 8, 2] })),
        "`fleet` covers 26 cells, but may cover at most 25, 40% of the grid"
    );
}

#[test]
fn the_coverage_limit_applies_only_to_custom_fleets() {
    let is_accepted = |changes: Value| options(changes).checked_fleet().is_ok();
    assert!(is_accepted(json!({ "size": 5 })));
    assert!(is_accepted(json!({ "size": 5, "fleet": [5, 5] })));
    assert!(!is_accepted(json!({ "size": 5, "fleet": [5, 4, 3, 3, 2, 2] })));
}
