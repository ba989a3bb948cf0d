//! Once its files are gathered, the table's commands build a whole program in C or C++. Answering
//! calls and running a case's `code` take more.

use super::{
    calls::{build_for_calls, build_for_code},
    inspector::{CInspector, FILLING_FLAG},
    layout::CLayout,
    leaks::{self, CountingBuilder},
};
use crate::language::{
    backend::{Backend, Capabilities, Occasion},
    build::{Build, Builder},
    header::Header,
    inspector::Inspector,
    leak::Leak,
    project::Layout,
    role::Role,
    target::Target,
    toolchain::{Toolchain, output_of},
};
use crate::model::{Error, Files, Language, Observation, Result};
use crate::sandbox::Job;
use std::path::{Path, PathBuf};

/// With these, MinGW has the standard's `printf`, and the header's changes.
const FLAGS_FOR_MINGW: [&str; 3] = ["-D__USE_MINGW_ANSI_STDIO=1", "-include", HEADER_FOR_MINGW];
const HEADER_FOR_MINGW: &str = ".gabarito/mingw.h";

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
            counts_leaks: true,
            has_unset_memory: true,
            uses_a_code_page: cfg!(windows),
            ..Capabilities::default()
        }
    }

    fn layout(&self) -> &'static dyn Layout {
        &CLayout
    }

    fn inspect(&self, tool: PathBuf, language: &Language) -> Result<Toolchain, String> {
        let mut toolchain = Toolchain::installed(tool, language)?;
        if cfg!(windows) && is_mingw(&toolchain.tool) {
            toolchain.flags = FLAGS_FOR_MINGW.map(String::from).into();
            let header = include_str!("mingw.h").into();
            toolchain.files.insert(HEADER_FOR_MINGW.into(), header);
        }
        Ok(toolchain)
    }

    fn build(&self, target: &Target, builder: &dyn Builder) -> Result<Build> {
        if target.counts_leaks {
            if !cfg!(target_os = "linux") {
                return Err(Error::machine("leaks can be counted only on Linux"));
            }
            return build_in_role(target, &CountingBuilder::new(target, builder)?);
        }
        match build_in_role(target, builder)? {
            // An older compiler still has the sanitizers.
            Build::Refused(message) if message.text().contains(FILLING_FLAG) => {
                let mut target = target.clone();
                target.build.retain(|word| word != FILLING_FLAG);
                build_in_role(&target, builder)
            }
            build => Ok(build),
        }
    }

    fn slow_header(&self, target: &Target, job: &Job) -> Option<Header> {
        // A header of C takes no time to read.
        if !self.has_objects {
            return None;
        }
        Header::first_in(target, job)
    }

    fn inspector(&self) -> Option<&'static dyn Inspector> {
        Some(&CInspector)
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

fn is_mingw(tool: &Path) -> bool {
    let machine = output_of(tool, &["-dumpmachine"]).unwrap_or_default();
    machine.contains("mingw") || machine.contains("windows-gnu")
}

fn build_in_role(target: &Target, builder: &dyn Builder) -> Result<Build> {
    match &target.role {
        Role::Program | Role::Suite(_) => builder.compile(target),
        Role::Calls => build_for_calls(target, builder),
        Role::Code(code) => build_for_code(code, target, builder),
    }
}
