//! The agent that asks a language model, against a mock endpoint.
