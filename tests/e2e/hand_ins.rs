//! `--agents`, with hand-ins as students send them.
