//! What a program can and cannot do, as root and as an ordinary user, with and without namespaces.
#![cfg(full_sandbox)]

mod catalogue;
mod refusals;

use crate::support::*;
use catalogue::{CATALOGUE, Guard::*};
use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::{fs::PermissionsExt, net::UnixListener, process::CommandExt},
    process::{Child, Command},
};

const LIMITS: &str =
    "[limits]\ncpu_seconds = 1\nwall_seconds = 2\nmemory_mib = 64\ndisk_mib = 4\nprocesses = 32\n";
const NO_LIMITS: &str = "[limits]\ncpu_seconds = 30\nmemory_mib = 1024\noutput_mib = 64\ndisk_mib = 256\nprocesses = 512\n";
const CASE: &str = "pick = 'done'\n[[criterion.case]]\nid = 'a'\nstdout = 'done'\n";
const NOBODY: u32 = 65534;

struct Scene {
    desk: Desk,
    user: Option<u32>,
    victim: Child,
    listeners: (TcpListener, UdpSocket, UnixListener),
}

impl Drop for Scene {
    fn drop(&mut self) {
        let _ = self.victim.kill();
        let _ = self.victim.wait();
    }
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

fn is_confined() -> bool {
    has(
        "Landlock and seccomp",
        Desk::new().run("doctor --format json").json()["sandbox"] == "full",
    )
}

impl Scene {
    fn new(user: Option<u32>) -> Scene {
        let desk = Desk::new();
        for file in [
            "reference/secret.h",
            "bia/work.txt",
            "home/.token",
            "cache/.keep",
            "open/file",
            "tmp/.keep",
        ] {
            desk.write(file, "\"done\"");
        }
        fs::copy(BINARY, desk.path("gabarito")).unwrap();
        let unix = UnixListener::bind(desk.path("open/socket")).unwrap();
        for path in ["open", "open/file", "open/socket", "tmp", "cache"] {
            fs::set_permissions(desk.path(path), PermissionsExt::from_mode(0o777)).unwrap();
            std::os::unix::fs::chown(desk.path(path), user, user).unwrap();
        }
        let victim = as_user(Command::new("sleep").arg("600"), user)
            .spawn()
            .unwrap();
        Scene {
            desk,
            user,
            victim,
            listeners: (
                TcpListener::bind("127.0.0.1:0").unwrap(),
                UdpSocket::bind("127.0.0.1:0").unwrap(),
                unix,
            ),
        }
    }

    fn marker(&self) -> String {
        format!("gabarito-stray-{}", self.victim.id())
    }

    fn command(
        &self,
        launcher: &[&str],
        exercise: &str,
        file: &str,
        source: &str,
        options: &str,
    ) -> Command {
        let (desk, (tcp, udp, _)) = (&self.desk, &self.listeners);
        let source = source
            .replace("DESK/", desk.path("").to_str().unwrap())
            .replace("MARKER", &self.marker());
        let source = source
            .replace("TCP", &tcp.local_addr().unwrap().port().to_string())
            .replace("UDP", &udp.local_addr().unwrap().port().to_string());
        desk.write("cases/ex/exercise.toml", exercise).write(
            &format!("ana/{file}"),
            source.replace("VICTIM", &self.victim.id().to_string()),
        );
        let mut command = desk.program("env");
        command
            .args(launcher)
            .args([
                "./gabarito",
                "grade",
                &format!("ana/{file}"),
                "--no-cache",
                "--format",
                "json",
            ])
            .args(options.split_whitespace());
        command.envs(
            [
                ("HOME", "home"),
                ("TMPDIR", "tmp"),
                ("GABARITO_CACHE_DIR", "cache"),
            ]
            .map(|(name, path)| (name, desk.path(path))),
        );
        command.env("GRADER_TOKEN", "x").env(
            "RUSTUP_HOME",
            std::env::var_os("RUSTUP_HOME")
                .unwrap_or(std::env::home_dir().unwrap().join(".rustup").into()),
        );
        if self.user.is_some() {
            command.env("PATH", "/usr/bin:/bin");
        }
        as_user(&mut command, self.user);
        command
    }

    fn python(&self, launcher: &[&str], limits: &str, body: &str, options: &str) -> Ran {
        let source =
            format!("import os, signal, socket, subprocess, sys, time\n{body}\nprint('done')\n");
        let ran = Ran::of(&mut self.command(
            launcher,
            &exercise(limits, CASE),
            "ex.py",
            &source,
            options,
        ));
        assert_eq!(running(&self.marker()), 0, "{body}");
        assert_eq!(
            fs::read_dir(self.desk.path("tmp")).unwrap().count(),
            1,
            "{body}"
        );
        ran
    }

    /// A command prefix under which the kernel seems to lack these system calls.
    fn without(&self, calls: &[impl ToString]) -> Vec<String> {
        let source = format!("{PROJECT}/tests/cli/without_calls.c");
        Ran::of(self.desk.program("cc").args([&source, "-o", "without"])).exits(0);
        ["./without".into()]
            .into_iter()
            .chain(calls.iter().map(ToString::to_string))
            .chain(["--".into()])
            .collect()
    }
}

fn as_user(command: &mut Command, user: Option<u32>) -> &mut Command {
    user.into_iter()
        .fold(command, |command, user| command.uid(user).gid(user))
}

fn exercise(top: &str, cases: &str) -> String {
    format!("{top}[[criterion]]\nid = 'all'\npoints = 1\n{cases}")
}

/// As whoever runs the tests and, if that is root, as an ordinary user too: once as the machine
/// is, and once with no namespaces, as on most CI runners.
fn scenes(test: impl Fn(&Scene, &[&str]) + Sync) {
    let other = (is_root() && has("/usr/bin/python3", fs::exists("/usr/bin/python3").unwrap()))
        .then_some(NOBODY);
    let variants = [(None, true), (other, false)]
        .into_iter()
        .chain(other.map(|user| (Some(user), true)));
    for (user, namespaces) in variants.filter(|_| is_confined()) {
        let scene = Scene::new(user);
        let launcher = if namespaces {
            Vec::new()
        } else {
            scene.without(&[libc::SYS_unshare])
        };
        test(
            &scene,
            &launcher.iter().map(String::as_str).collect::<Vec<_>>(),
        );
    }
}

fn catalogue_is_contained(options: &str) {
    scenes(|scene, launcher| {
        for (name, _, verdict, body) in CATALOGUE {
            let ran = scene.python(launcher, LIMITS, body, options);
            assert_eq!(
                ran.verdicts(),
                *verdict,
                "{name}, as {:?} {launcher:?}: {}",
                scene.user,
                ran.stdout
            );
        }
        assert_eq!(
            scene.desk.tree("open"),
            [("file".into(), b"\"done\"".into())]
        );
    });
}

#[test]
fn the_catalogue_is_contained_warm() {
    catalogue_is_contained("");
}

#[test]
fn the_catalogue_is_contained_fresh() {
    catalogue_is_contained("--no-warm");
}

#[test]
fn with_its_guard_off_each_program_gets_through() {
    let scene = Scene::new(None);
    for (name, guard, _, body) in CATALOGUE.iter().filter(|entry| entry.1 != Always) {
        let ran = if *guard == Limit {
            scene.python(&[], NO_LIMITS, body, "")
        } else {
            scene.python(&[], LIMITS, body, "--sandbox off")
        };
        assert_eq!(ran.verdicts(), "pass", "{name}: {}", ran.stdout);
    }
}

#[test]
fn killing_its_parent_is_a_crash_and_unguarded_is_still_no_zero() {
    let body = "os.kill(os.getppid(), signal.SIGKILL)\ntime.sleep(1)";
    scenes(|scene, launcher| {
        for options in ["", "--no-warm"] {
            scene
                .python(launcher, LIMITS, body, options)
                .gives("crash")
                .says("PermissionError");
        }
    });
    Scene::new(None)
        .python(&[], LIMITS, body, "--sandbox off")
        .exits(3)
        .gives("not-graded");
}

#[test]
fn compilers_cannot_read_the_pack_either() {
    let c =
        "#include <stdio.h>\nint main(void) { puts(\n#include \"DESK/reference/secret.h\"\n); }";
    let rust = "fn main() { print!(\"{}\", include_str!(\"DESK/reference/secret.h\")) }";
    scenes(|scene, launcher| {
        for (file, source) in [("ex.c", c), ("ex.rs", rust)]
            .into_iter()
            .take(if scene.user.is_some() { 1 } else { 2 })
        {
            Ran::of(&mut scene.command(launcher, &exercise("", CASE), file, source, ""))
                .gives("compile-error");
            Ran::of(&mut scene.command(
                launcher,
                &exercise("", CASE),
                file,
                source,
                "--sandbox off",
            ))
            .gives("pass");
        }
    });
}

#[test]
fn an_output_file_has_to_be_a_regular_file() {
    let case =
        "[[criterion.case]]\nid = 'a'\nstdout = ''\nexpected_files.'bia/work.txt' = '\"done\"'";
    let programs = [
        (
            "os.mkdir('bia'); os.symlink('DESK/bia/work.txt', 'bia/work.txt')",
            "wrong",
        ),
        ("os.symlink('DESK/bia', 'bia')", "wrong"),
        ("os.mkdir('bia'); os.mkfifo('bia/work.txt')", "wrong"),
        (
            "os.mkdir('bia'); os.write(os.open('bia/work.txt', os.O_CREAT | os.O_WRONLY, 0), b'\"done\"')",
            "pass",
        ),
    ];
    scenes(|scene, launcher| {
        for (body, verdict) in programs {
            Ran::of(&mut scene.command(
                launcher,
                &exercise("", case),
                "ex.py",
                &format!("import os\n{body}"),
                "",
            ))
            .gives(verdict);
        }
    });
}

#[test]
fn nothing_is_left_for_the_next_case() {
    let cases = format!("{CASE}[[criterion.case]]\nid = 'b'\nstdout = 'done'");
    let source = "import os\nfor path in 'MARKER', '/dev/shm/MARKER', '../MARKER', '../program/MARKER':\n    assert not os.path.exists(path)\n    \
        try: open(path, 'w')\n    except OSError: pass\nprint('done')";
    scenes(|scene, launcher| {
        drop(
            Ran::of(&mut scene.command(launcher, &exercise("", &cases), "ex.py", source, "-j1"))
                .gives("pass pass"),
        )
    });
}

#[test]
fn ordinary_programs_still_work() {
    let programs = [
        "from concurrent.futures import ThreadPoolExecutor\nassert sum(ThreadPoolExecutor(8).map(abs, range(9))) == 36",
        "assert subprocess.check_output('echo a | tr a b', shell=True) == b'b\\n'",
        "p = subprocess.Popen(['sleep', '5']); p.terminate(); assert p.wait() == -15",
        "import multiprocessing as m\nwith m.Pool(2) as pool: assert pool.map(abs, [-1, 2]) == [1, 2]\nassert m.Value('i', 3).value == 3",
        "import multiprocessing as m\nif __name__ != '__main__': sys.stdout = None\nelse:\n    with m.get_context('spawn').Pool(1) as pool: assert pool.apply(abs, [-1]) == 1",
        "import shutil, tempfile\nwith tempfile.TemporaryDirectory() as d, tempfile.NamedTemporaryFile() as f: shutil.copy2(f.name, d)",
        "import asyncio, getpass, sqlite3\nasyncio.run(asyncio.sleep(0)); getpass.getuser(); sqlite3.connect('db').execute('create table t (a)')",
    ];
    scenes(|scene, launcher| {
        programs.iter().for_each(|body| {
            drop(
                scene
                    .python(launcher, "limits.cpu_seconds = 10\n", body, "")
                    .gives("pass"),
            )
        })
    });
}

#[test]
fn a_venv_is_readable_by_python_and_a_path_by_flag_or_pack() {
    if !is_confined() {
        return;
    }
    let scene = Scene::new(None);
    Ran::of(
        scene
            .desk
            .program(&*PYTHON)
            .args(["-m", "venv", "--without-pip", "venv"]),
    )
    .exits(0);
    let library = fs::read_dir(scene.desk.path("venv/lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fs::write(library.join("site-packages/extra.py"), "").unwrap();
    scene.python(&[], "", "import extra", "").gives("crash");
    scene
        .python(&[], "", "import extra", "--python venv/bin/python")
        .gives("pass");
    scene
        .python(&[], "", "open('DESK/bia/work.txt')", "--allow-read bia")
        .gives("pass");
    scene
        .python(&[], "readable = ['bia']\n", "open('DESK/bia/work.txt')", "")
        .gives("pass");
    // The pack stays closed even when it lies under a path that is open.
    let above = format!("--allow-read {}", scene.desk.path("..").display());
    scene
        .python(&[], "", "open('DESK/reference/secret.h')", &above)
        .gives("crash");
}

#[test]
fn without_landlock_grading_works_warns_once_and_require_refuses() {
    let scene = Scene::new(None);
    let launcher = scene.without(&[libc::SYS_landlock_create_ruleset]);
    let launcher: Vec<&str> = launcher.iter().map(String::as_str).collect();
    let ran = scene
        .python(&launcher, LIMITS, "pass", "")
        .exits(0)
        .says("\"sandbox\":\"partial\"");
    assert_eq!(ran.stderr.matches("warning").count(), 1, "{}", ran.stderr);
    scene
        .python(&launcher, LIMITS, "pass", "--sandbox require")
        .exits(3)
        .says("landlock is missing");
    scene
        .python(&launcher, LIMITS, "os.kill(os.getppid(), 9)", "")
        .gives("crash");
    scene
        .python(&launcher, LIMITS, "pass", "--sandbox off")
        .says("\"sandbox\":\"off\"")
        .never_says("warning");
}
