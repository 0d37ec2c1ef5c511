//! Old releases of glam, each made of those files of the current release's adapter that it can compile.

#![allow(clippy::duplicate_mod, reason = "each file is compiled once for each release")]

pub(crate) mod v0_20;
pub(crate) mod v0_28;
pub(crate) mod v0_33;
