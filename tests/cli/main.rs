//! Tests that drive the built binary, as its users do.

mod bless;
mod bundled;
mod calls;
mod containment;
mod feedback;
mod grading;
mod judges;
mod languages;
mod packs;
mod support;
mod warm;
