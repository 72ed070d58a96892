use super::CATALOG;
use crate::config::decode_text;
use crate::erased::AnyAction;
use crate::model::{Names, Seed, Viewer};
use crate::text::{Narrator, Reply};

/// The first line names a game. Each other is played as its notation, or else typed at its console.
pub fn entries(bytes: &[u8]) {
    let text = decode_text(bytes);
    let mut lines = text.lines();
    let Some(Ok(game)) = lines.next().map(|name| CATALOG.games.get(name)) else { return };
    let seats = game.default_seats.len();
    let options = game.complete_options(&serde_json::json!({}), seats).expect("the defaults");
    let options = (game.simulation.read_options)(&options).expect("the defaults");
    let mut state =
        (game.simulation.start)(&options, seats, Seed(0).game_rng()).expect("the defaults");
    let mut narrator = game.wording.narrator();
    narrator.names = Names::from_iter(vec![None; seats]);
    let mut is_new_prompt = true;
    for line in lines {
        let Some(seat) = state.to_act().iter().next() else { return };
        if is_new_prompt {
            narrator.viewer = Viewer::Seat(seat);
            narrator.narrate(state.observe(narrator.viewer), None, state.to_act());
            narrator.draw();
            narrator.ask(None).ok();
        }
        let typed = |narrator: &mut Narrator| match narrator.ask(Some(line)) {
            Ok(Reply::Act(action)) => Some(action),
            _ => None,
        };
        let action = game.spec.parse_action(line).ok().or_else(|| typed(&mut narrator));
        let is_applied = |action: AnyAction| {
            let written = action.to_string();
            assert!(game.spec.parse_action(&written).as_ref() == Ok(&action), "{written}");
            state.apply(seat, &action).is_ok()
        };
        is_new_prompt = action.is_some_and(is_applied);
        if is_new_prompt && game.spec.is_real_time() {
            state.tick();
        }
    }
}
