//! The judges of the bundled pack, compiled into the binary so that grading with them needs no Rust.
//!
//! `build.rs` finds them in `reference/judges/`. `JUDGES` has the source and the `rule` of each.
// Each is also a program of its own, and `calls` includes some of the kit's files too.
#![allow(dead_code, clippy::duplicate_mod)]

pub type Rule = fn(&kit::Value) -> kit::Value;

include!(concat!(env!("OUT_DIR"), "/judges.rs"));
