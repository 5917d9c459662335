//! The ways in which a problem may lie on disk. Each reader says which file plays which role, and
//! builds or runs nothing.

pub mod beside;
mod files;
pub mod folder;
mod metadata;
