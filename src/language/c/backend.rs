//! Once its files are gathered, the table's commands build a whole program in C or C++. Answering
//! calls and running a case's `code` take more.

use super::{
    calls::{build_for_calls, build_for_code},
    layout::CLayout,
};
use crate::language::{
    backend::{Backend, Capabilities},
    build::{Build, Builder},
    project::Layout,
    role::Role,
    target::Target,
};
use crate::model::Result;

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
            ..Capabilities::default()
        }
    }

    fn layout(&self) -> &'static dyn Layout {
        &CLayout
    }

    fn build(&self, target: &Target, builder: &dyn Builder) -> Result<Build> {
        match &target.role {
            Role::Program | Role::Suite(_) => builder.compile(target),
            Role::Calls => build_for_calls(target, builder),
            Role::Code(code) => build_for_code(code, target, builder),
        }
    }
}
