use super::{Agent, Context, Game, Rng, SetupError, Uniform};

/// A game whose hidden state can be drawn from a view, so that an agent can search with the real
/// rules. [`conformance::check_sampling`](crate::conformance::check_sampling) tests it.
pub trait Sample: Game {
    /// A match with these `options` in which the view's owner would see `view`. Each such match
    /// should be about as likely as any other. It fails if there is none, and may if `view` is of a
    /// decided match.
    fn sample(
        options: &Self::Options,
        view: &Self::View,
        rng: &mut Rng,
    ) -> Result<Self, SetupError>;

    /// How many seats the view's match has. Override it unless that is always the same.
    fn seat_count(_view: &Self::View) -> usize {
        *Self::seats().end()
    }

    /// A legal action for a search to try, drawn quickly. `mcts` plays only what this can give, so
    /// override it if most legal actions are pointless. It is only called with a view that has one.
    fn playout_action(view: &Self::View, context: &mut Context) -> Self::Action {
        Agent::<Self>::act(&mut Uniform, view, context)
    }
}
