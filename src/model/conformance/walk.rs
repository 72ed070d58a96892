use super::{Checked, MAX_STEPS, MAX_TICKS, Violation, ensure};
use crate::model::{Game, Rng, Seat, Seed, Viewer};

/// Plays one match, in which `choose` picks each action after it has checked the position.
pub fn walk<G: Game>(
    options: &G::Options,
    seats: usize,
    seed: u64,
    mut choose: impl FnMut(&G, Seat, &mut Rng) -> Checked<G::Action>,
) -> Result<G, Violation> {
    let (mut step, mut rng) = (0, Rng::new(seed));
    let mut play = || {
        let mut game =
            G::new(options, seats, Seed(seed).game_rng()).map_err(|it| it.to_string())?;
        while let Some(&seat) = rng.choose(&game.to_act().iter().collect::<Vec<_>>()) {
            let action = choose(&game, seat, &mut rng)?;
            G::check(&game.view(Viewer::Seat(seat)), &action)
                .and_then(|()| game.apply(seat, &action))
                .map_err(|why| format!("`{action}` is offered but refused: {why}"))?;
            for _ in 0..G::TICK.map_or(0, |_| 1 + rng.below(MAX_TICKS)) {
                if game.standings().is_none() {
                    game.tick();
                }
            }
            step += 1;
            ensure(step < MAX_STEPS, || "the match does not end".into())?;
        }
        Ok(game)
    };
    play().map_err(|broken| Violation { game: G::NAME, seats, seed, step, broken })
}
