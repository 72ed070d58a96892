#[test]
fn every_game_passes_conformance() {
    for seed in 0..4 {
        playhouse::games::catalog().check_conformance(seed).unwrap();
    }
}
