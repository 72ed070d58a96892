//! `playhouse new`.
