//! A kernel that refuses one of the calls that a layer needs.

use super::{LIMITS, Scene, is_confined, is_root, scenes};
use crate::support::*;

fn prctl(option: i32) -> String {
    format!("{}:{option}", libc::SYS_prctl)
}

#[test]
fn grading_goes_on_and_doctor_names_the_call() {
    let mut calls = vec![
        (
            prctl(libc::PR_SET_CHILD_SUBREAPER),
            "PR_SET_CHILD_SUBREAPER",
        ),
        (prctl(libc::PR_SET_NO_NEW_PRIVS), "PR_SET_NO_NEW_PRIVS"),
        (libc::SYS_landlock_add_rule.to_string(), "landlock_add_rule"),
        (
            libc::SYS_landlock_restrict_self.to_string(),
            "landlock_restrict_self",
        ),
        (libc::SYS_seccomp.to_string(), "refuses seccomp"),
        (libc::SYS_unshare.to_string(), "refuses unshare"),
    ];
    if is_root() {
        calls.extend([
            (prctl(libc::PR_SET_SECUREBITS), "PR_SET_SECUREBITS"),
            (prctl(libc::PR_CAP_AMBIENT), "PR_CAP_AMBIENT"),
            (libc::SYS_capset.to_string(), "capset"),
        ]);
    }
    if !is_confined() {
        return;
    }
    let scene = Scene::new(None);
    // The stray has to be killed by its group where orphans do not come back.
    let body = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(20)', 'MARKER'])";
    for (call, name) in calls {
        let launcher = scene.without(&[call]);
        let launcher: Vec<&str> = launcher.iter().map(String::as_str).collect();
        scene.python(&launcher, LIMITS, body, "").gives("pass");
        let mut doctor = scene.desk.program("env");
        doctor
            .args(&launcher)
            .args(["./gabarito", "doctor", "--format", "json"]);
        Ran::of(&mut doctor).exits(0).says(name);
    }
}

/// Linux before 6.4 lacks this call, and an ordinary user's worker may not read the same from `/proc`.
#[test]
fn a_run_is_measured_on_a_kernel_that_does_not_tell_its_page_size() {
    const PR_GET_AUXV: i32 = 0x4155_5856;
    scenes(|scene, _| {
        let launcher = scene.without(&[prctl(PR_GET_AUXV)]);
        let launcher: Vec<&str> = launcher.iter().map(String::as_str).collect();
        scene
            .python(&launcher, LIMITS, "time.sleep(0.1)", "")
            .gives("pass");
    });
}
