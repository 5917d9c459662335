//! Inputs from the user's generators.
