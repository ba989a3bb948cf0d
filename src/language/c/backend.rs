//! Once its files are gathered, the table's commands build a whole program in C or C++. Answering
//! calls and running a case's `code` take more.

use super::{
    calls::{build_for_calls, build_for_code},
    layout::CLayout,
    leaks::{self, CountingBuilder},
};
use crate::language::{
    backend::{Backend, Capabilities, Occasion},
    build::{Build, Builder},
    leak::Leak,
    project::Layout,
    role::Role,
    target::Target,
};
use crate::model::{Files, Observation, Result};
use crate::sandbox::Job;

pub struct C {
    has_objects: bool,
}

impl C {
    pub const PLAIN: C = C { has_objects: false };
    pub const PLUS_PLUS: C = C { has_objects: true };
}

impl Backend for C {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            answers_calls: true,
            has_objects: self.has_objects,
            runs_code: true,
            lists_names: true,
            counts_leaks: true,
            ..Capabilities::default()
        }
    }

    fn layout(&self) -> &'static dyn Layout {
        &CLayout
    }

    fn build(&self, target: &Target, builder: &dyn Builder) -> Result<Build> {
        if target.counts_leaks {
            return build_in_role(target, &CountingBuilder::new(target, builder)?);
        }
        build_in_role(target, builder)
    }

    fn ready_for_counting(&self, target: &mut Target) {
        leaks::ready_for_counting(target);
    }

    fn leaks_in(
        &self,
        seen: &Observation,
        target: &Target,
        built: &Files,
        builder: &dyn Builder,
    ) -> Result<Vec<Leak>> {
        leaks::leaks_in(seen, target, built, builder)
    }

    fn adapt(&self, job: &mut Job, Occasion { task, .. }: &Occasion) {
        if task.counts_leaks {
            leaks::add_settings(job, task.case, self.has_objects);
        }
    }
}

fn build_in_role(target: &Target, builder: &dyn Builder) -> Result<Build> {
    match &target.role {
        Role::Program | Role::Suite(_) => builder.compile(target),
        Role::Calls => build_for_calls(target, builder),
        Role::Code(code) => build_for_code(code, target, builder),
    }
}
