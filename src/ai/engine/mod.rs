//! A five-in-a-row engine.
