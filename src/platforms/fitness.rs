//! Why a package may not run on the platform that it was made for.

use super::{archives::gzipped_size, platform::Platform, system::System};
use crate::model::Files;

/// The most that Classroom 50 takes of an assignment's files, as a `.tar.gz`.
const CLASSROOM50_MIB: f64 = 10.0;
const MIB: f64 = 1024.0 * 1024.0;

/// Returns a sentence for each thing that is wrong.
pub fn misfits(platform: Platform, system: System, files: &Files) -> Vec<String> {
    let mut sentences = Vec::from_iter(wrong_system(platform, system));
    if platform == Platform::Classroom50 {
        sentences.extend(too_large(gzipped_size(files).unwrap_or(0)));
    }
    sentences
}

fn wrong_system(platform: Platform, system: System) -> Option<String> {
    // GitHub's workflow asks for a runner like this machine.
    let is_usual = (system.os, system.processor) == ("linux", "x86_64");
    if !is_usual && platform != Platform::Github {
        return Some(format!(
            "this package is for {system}, and the platform most likely runs linux x86_64; make it \
             on such a machine"
        ));
    }
    let (machine, has) = oldest_glibc(platform);
    let needs = system.glibc.filter(|needs| *needs > has)?;
    Some(format!(
        "this package needs glibc 2.{needs}, and will not start on {machine}, which has 2.{has}; \
         use a gabarito that was built for glibc 2.17, and build any compiled judge on an older Linux"
    ))
}

/// Returns the oldest machine that the platform is likely to use, with its glibc's minor number.
fn oldest_glibc(platform: Platform) -> (&'static str, u32) {
    match platform {
        Platform::Github | Platform::Classroom50 => ("GitHub's Ubuntu 24.04", 39),
        Platform::Gitlab => ("the python:3 image", 41),
        Platform::Gradescope => ("Gradescope's Ubuntu 22.04", 35),
        Platform::Vpl => ("an old jail such as CentOS 7", 17),
    }
}

fn too_large(bytes: usize) -> Option<String> {
    let mib = bytes as f64 / MIB;
    (mib > CLASSROOM50_MIB).then(|| {
        format!(
            "this package is {mib:.1} MiB compressed, and Classroom 50 takes {CLASSROOM50_MIB} at \
             most; use a release build, --public, or fewer exercises"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::{Platform, System, too_large, wrong_system};

    fn linux(processor: &'static str, glibc: u32) -> System {
        System {
            os: "linux",
            processor,
            glibc: Some(glibc),
        }
    }

    #[test]
    fn a_newer_glibc_than_the_platforms_is_named() {
        assert_eq!(
            wrong_system(Platform::Gradescope, linux("x86_64", 35)),
            None
        );
        assert_eq!(wrong_system(Platform::Vpl, linux("x86_64", 17)), None);
        let warning = wrong_system(Platform::Gradescope, linux("x86_64", 39)).unwrap();
        assert!(warning.contains("needs glibc 2.39") && warning.contains("has 2.35"));
    }

    #[test]
    fn only_github_has_a_runner_for_each_processor() {
        assert_eq!(wrong_system(Platform::Github, linux("aarch64", 17)), None);
        assert!(wrong_system(Platform::Vpl, linux("aarch64", 17)).is_some());
    }

    #[test]
    fn ten_mib_is_not_too_large() {
        assert_eq!(too_large(10 << 20), None);
        assert!(too_large(11 << 20).unwrap().contains("11.0 MiB"));
    }
}
