use super::walk::walk;
use super::{Checked, Violation, ensure, round_trip};
use crate::model::{Encode, Rng, Seat, Viewer};

/// The shape of the tensor, and the number of actions.
type Sizes = (Vec<usize>, usize);

/// Plays one match by the masks alone, and checks for each seat at each step that:
///
/// - the shape and the number of actions never change, and every value is from -1 to 1;
/// - the mask has exactly the legal actions that have an index, and one if the seat is to act;
/// - `action_at` and `action_index` reverse each other;
/// - a view gives the same tensor after it has come over the wire.
pub fn check_encoding<G: Encode>(
    options: &G::Options,
    seats: usize,
    seed: u64,
) -> Result<(), Violation> {
    let mut sizes = None;
    let mut check_all = |game: &G| -> Checked<Vec<_>> {
        Seat::all(seats)
            .map(|it| check_view::<G>(&game.view(Viewer::Seat(it)), &mut sizes))
            .collect()
    };
    let choose = |game: &G, seat: Seat, rng: &mut Rng| {
        let action = rng.choose(&check_all(game)?[seat.index()]).cloned();
        action.ok_or_else(|| format!("{seat} is to act, but its mask is empty"))
    };
    let ended = walk(options, seats, seed, choose)?;
    let at_the_end =
        |broken| Violation::at_setup::<G>(seats, seed, format!("at the end, {broken}"));
    check_all(&ended).map(drop).map_err(at_the_end)
}

/// Gives the actions of the mask.
fn check_view<G: Encode>(view: &G::View, first: &mut Option<Sizes>) -> Checked<Vec<G::Action>> {
    let sizes = (G::shape(view), G::action_count(view));
    let (shape, count) = first.get_or_insert_with(|| sizes.clone()).clone();
    ensure((&shape, count) == (&sizes.0, sizes.1), || "the sizes have changed".into())?;

    let encode = |view: &G::View| {
        let mut tensor = vec![0.0; shape.iter().product()];
        G::encode(view, &mut tensor);
        tensor
    };
    let tensor = encode(view);
    ensure(tensor.iter().all(|it| it.abs() <= 1.0), || "a value is not from -1 to 1".into())?;
    ensure(tensor == encode(&round_trip(view)?), || "the wire changes the tensor".into())?;
    ensure(G::progress(view).is_finite(), || "`progress` is not finite".into())?;

    let (mut expected, mut actions) = (vec![false; count], Vec::new());
    for action in G::legal(view) {
        let Some(index) = G::action_index(view, &action) else { continue };
        let is_reversed = index < count && G::action_at(view, index).as_ref() == Some(&action);
        ensure(is_reversed, || format!("`{action}` has the index {index}, which is not its own"))?;
        expected[index] = true;
        actions.push(action);
    }
    let mut mask = vec![false; count];
    G::mask(view, &mut mask);
    ensure(mask == expected, || "the mask is not that of the legal actions".into())?;
    for index in (0..count).filter(|&index| !mask[index]) {
        let Some(action) = G::action_at(view, index) else { continue };
        ensure(G::action_index(view, &action) == Some(index), || {
            format!("the index {index} gives `{action}`, which has another")
        })?;
    }
    Ok(actions)
}
