//! Each promise of `--sandbox`, tried by an agent.
