//! Lays out all the files of a package.

use super::{
    archives::{base64_lines, tar_gz},
    fitness::misfits,
    platform::{Platform, Template},
    system::{System, github_runner},
};
use crate::model::{Error, Files, Lang, Points, Result, prefixed};
use std::{env, fs};

/// The files that go beside the binary on every platform. The last two keep git from changing or
/// ignoring any file.
const COMMON_FILES: [Template; 3] = [
    Template {
        path: "grade.sh",
        text: include_str!("templates/grade.sh"),
    },
    Template {
        path: ".gitattributes",
        text: "* -text\n",
    },
    Template {
        path: ".gitignore",
        text: "!*\n",
    },
];

pub struct Package {
    pub files: Files,
    /// The system that the package needs, in words: `linux x86_64 with glibc 2.34 or later`.
    pub system: String,
    /// Why it may not run on its platform.
    pub warnings: Vec<String>,
}

/// The options that the package's own `grade` command is given.
pub struct GradeOptions {
    pub lang: Option<Lang>,
    pub seed: Option<u64>,
    pub min_score: Option<Points>,
}

impl Package {
    /// Lays out the running binary, the files of `pack`, and the platform's own scripts. The
    /// `spare_builds` go into the pack, but grading does not need them to run.
    pub fn new(
        platform: Platform,
        pack: Files,
        spare_builds: Files,
        options: &GradeOptions,
    ) -> Result<Package> {
        let binary = env::current_exe()
            .and_then(fs::read)
            .map_err(Error::machine)?;
        let mut grader = prefixed(pack, "pack/");
        grader.insert("gabarito".into(), binary.into());
        let required = System::required_by(&grader);
        let system = required.to_string();
        grader.extend(prefixed(spare_builds, "pack/"));
        grader.extend(fill_in(&COMMON_FILES, &system, options));
        let grader = prefixed(grader, &format!("{}/", platform.folder()));

        let mut files = fill_in(platform.entry_files(), &system, options);
        if platform == Platform::Vpl {
            // VPL hands every other file to a student who presses Run, so the grader, with its
            // answers, is appended to the script.
            let archive = base64_lines(&tar_gz(&grader).map_err(Error::machine)?);
            for script in files.values_mut() {
                *script = [script, archive.as_bytes()].concat().into();
            }
        } else {
            files.extend(grader);
        }
        let warnings = misfits(platform, required, &files);
        Ok(Package {
            files,
            system,
            warnings,
        })
    }
}

fn fill_in(templates: &[Template], system: &str, options: &GradeOptions) -> Files {
    let mut files = Files::new();
    for template in templates {
        let text = template
            .text
            .replace("@SYSTEM@", system)
            .replace("@RUNNER@", github_runner())
            .replace("@OPTIONS@", &options.as_flags());
        files.insert(template.path.into(), text.into());
    }
    files
}

impl GradeOptions {
    /// Writes the options as command-line flags, with a space before each.
    fn as_flags(&self) -> String {
        let mut flags = String::new();
        match self.lang {
            Some(Lang::En) => flags += " --lang en",
            Some(Lang::Pt) => flags += " --lang pt",
            None => {}
        }
        if let Some(seed) = self.seed {
            flags += &format!(" --seed {seed}");
        }
        if let Some(least) = self.min_score {
            flags += &format!(" --min-score {least}");
        }
        flags
    }
}
