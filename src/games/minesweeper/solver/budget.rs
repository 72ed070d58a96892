//! A limit on work that does not depend on the speed of the machine.

/// The steps that a task may still take. A step is about one multiplication and addition.
pub struct Budget(usize);

impl Budget {
    pub const fn new(steps: usize) -> Self {
        Self(steps)
    }

    /// Spends `steps`, or returns `None` if fewer are left.
    #[must_use]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps)?;
        Some(())
    }
}
