//! What is kept of each action: its time, its note and standard error.
