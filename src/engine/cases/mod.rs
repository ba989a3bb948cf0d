//! Gets an exercise's cases ready to grade with.
//!
//! Usually they are read from the goldens, and nothing is run. A [`Recorder`] makes them anew from
//! the reference: for `bless`, for `fuzz`, and for grading under `--seed`. [`FreshCases`] are further
//! ones, for a search among students' programs.

mod bare_objects;
mod blame;
mod fresh;
mod goldens;
mod prepare;
mod prompts;
pub mod provenance;
mod recorder;

pub use bare_objects::{BareObjects, bare_objects};
pub use blame::blame_the_reference;
pub use fresh::{FreshCase, FreshCases, Reach, Standing, is_part_of, with_input};
pub use goldens::{as_blessed, from_goldens, from_recipe_alone};
pub use prepare::prepare;
pub use recorder::Recorder;
