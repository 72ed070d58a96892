use super::Game;

/// A game whose views and actions are also numbers, for learning.
/// [`conformance::check_encoding`](crate::conformance::check_encoding) tests it.
///
/// Actions that no player needs may be left without an index, as long as a match that is played
/// without them always has a legal one with an index.
pub trait Encode: Game {
    /// The dimensions of the tensor. They depend only on the options and the number of seats.
    fn shape(view: &Self::View) -> Vec<usize>;

    /// One more than the highest index. It depends only on the options and the number of seats.
    fn action_count(view: &Self::View) -> usize;

    /// Writes a seat's view as values from -1 to 1, with the last dimension varying fastest.
    /// `tensor` has the size of the [`shape`](Self::shape), and is all zeros.
    fn encode(view: &Self::View, tensor: &mut [f32]);

    /// The action that `index` stands for in this view, if it stands for one. It may be illegal.
    fn action_at(view: &Self::View, index: usize) -> Option<Self::Action>;

    /// The reverse of [`action_at`](Self::action_at).
    fn action_index(view: &Self::View, action: &Self::Action) -> Option<usize>;

    /// Sets the index of each legal action. `mask` has the length of
    /// [`action_count`](Self::action_count), and is all false. Override it only for speed.
    fn mask(view: &Self::View, mask: &mut [bool]) {
        for index in Self::legal(view).iter().filter_map(|it| Self::action_index(view, it)) {
            mask[index] = true;
        }
    }

    /// How well the view's seat has done so far. A step's reward is the change in it, beside the
    /// 1 for a win and the -1 for a loss.
    fn progress(_view: &Self::View) -> f32 {
        0.0
    }
}
