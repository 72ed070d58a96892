use serde_json::json;

use super::walk::walk;
use super::{Checked, Violation, ensure, round_trip};
use crate::model::{Context, Rng, Sample, Viewer};

/// Plays one match, and checks at each step that a sample of a viewer's view:
///
/// - gives that viewer the same view, and has the same seats to act;
/// - depends only on the view, as it comes over the wire, and on the generator;
/// - accepts what the viewer may play, of which `playout_action` is one.
pub fn check_sampling<G: Sample>(
    options: &G::Options,
    seats: usize,
    seed: u64,
) -> Result<(), Violation> {
    let choose = |game: &G, seat, rng: &mut Rng| {
        let viewers: Vec<_> = Viewer::all(seats).collect();
        check_sample(options, seats, game, viewers[rng.below(viewers.len())], rng)?;
        let mut sampled = check_sample(options, seats, game, Viewer::Seat(seat), rng)?;
        let view = game.view(Viewer::Seat(seat));
        let suggested = G::playout_action(&view, &mut Context::new(Rng::new(rng.next_u64())));
        let accepted = sampled.apply(seat, &suggested);
        accepted.map_err(|why| format!("a sample refuses the playout's `{suggested}`: {why}"))?;
        let any = rng.choose(&G::legal(&view)).cloned();
        Ok(any.filter(|_| rng.below(2) == 0).unwrap_or(suggested))
    };
    walk(options, seats, seed, choose).map(drop)
}

fn check_sample<G: Sample>(
    options: &G::Options,
    seats: usize,
    game: &G,
    viewer: Viewer,
    rng: &mut Rng,
) -> Checked<G> {
    let (view, seed) = (game.view(viewer), rng.next_u64());
    ensure(G::seat_count(&view) == seats, || "`seat_count` is wrong".into())?;
    let draw = |view: &G::View| {
        G::sample(options, view, &mut Rng::new(seed)).map_err(|why| format!("no sample: {why}"))
    };
    let (sampled, again) = (draw(&view)?, draw(&round_trip(&view)?)?);
    let [seen, real] = [&sampled, game].map(|it| json!(it.view(viewer)));
    ensure(seen == real, || format!("a sample of {real} shows {seen}"))?;
    let is_alike = sampled.to_act() == game.to_act() && sampled.standings().is_none();
    ensure(is_alike, || "a sample has other seats to act, or is decided".into())?;
    let is_same = Viewer::all(seats).all(|it| json!(sampled.view(it)) == json!(again.view(it)));
    ensure(is_same, || "the same view and generator give different samples".into())?;
    Ok(sampled)
}
