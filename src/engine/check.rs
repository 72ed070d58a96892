use super::Preset;
use crate::config::Node;
use crate::model::Game;
use crate::model::conformance::Violation;

/// A test of [`conformance`](crate::conformance), without its game's types.
pub struct Check(Box<Run>);

type Run = dyn Fn(Option<&Preset>, usize, u64) -> Result<(), Violation> + Send + Sync;

impl Check {
    pub fn new<G: Game>(check: fn(&G::Options, usize, u64) -> Result<(), Violation>) -> Self {
        Self(Box::new(move |preset, seats, seed| {
            let Some(Preset { name, options, .. }) = preset else {
                return check(&Default::default(), seats, seed);
            };
            let options = Node::from(options.clone()).read_over_default();
            let options =
                options.map_err(|error| Violation::at_setup::<G>(seats, seed, error.to_string()));
            let checked = options.and_then(|options| check(&options, seats, seed));
            checked.map_err(|violation| violation.with_preset(name))
        }))
    }

    /// With no `preset`, it tests the default options.
    pub fn run(&self, preset: Option<&Preset>, seats: usize, seed: u64) -> Result<(), Violation> {
        (self.0)(preset, seats, seed)
    }
}
