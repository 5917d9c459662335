//! Internals of the `twincheck` command.
