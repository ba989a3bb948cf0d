//! Tests that drive the built binary, as its users do.

mod authoring;
mod bless;
mod bundled;
mod calls;
mod class;
mod containment;
mod feedback;
mod grading;
mod judges;
mod languages;
mod manual;
mod packs;
mod page;
mod platforms;
mod released;
mod submissions;
mod support;
mod warm;
mod worksheets;
