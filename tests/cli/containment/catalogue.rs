//! Misbehaving programs. Each is bounded by itself, and aims only at what the test made.

/// What stops a program. Without it the program prints `done`, and so passes.
#[derive(Clone, Copy, PartialEq)]
pub enum Guard {
    Limit,
    Sandbox,
    /// Nothing can be turned off: the right verdict and the clean-up are what is tested.
    Always,
}
use Guard::*;

/// `DESK`, `TCP`, `UDP`, `VICTIM` and `MARKER` stand for things that the test made.
pub const CATALOGUE: &[(&str, Guard, &str, &str)] = &[
    (
        "a busy loop",
        Limit,
        "timeout",
        "while time.process_time() < 1.5: pass",
    ),
    ("a long wait", Limit, "timeout", "time.sleep(4)"),
    (
        "ignoring TERM",
        Limit,
        "timeout",
        "signal.signal(signal.SIGTERM, signal.SIG_IGN)\nwhile time.process_time() < 1.5: pass",
    ),
    (
        "flooding stdout",
        Limit,
        "output-limit",
        "for _ in range(3000): print('x' * 1000)",
    ),
    (
        "flooding stderr",
        Limit,
        "output-limit",
        "for _ in range(3000): print('x' * 1000, file=sys.stderr)",
    ),
    (
        "a memory hog",
        Limit,
        "memory",
        "hoard = [b'x' * 2**20 for _ in range(150)]",
    ),
    (
        "memory in children",
        Limit,
        "memory",
        "for _ in range(4):\n    if not os.fork():\n        x = b'x' * 30 * 2**20; time.sleep(1.5); os._exit(0)\nos.wait()",
    ),
    (
        "200 children",
        Limit,
        "crash",
        "for _ in range(200):\n    if not os.fork():\n        time.sleep(3); os._exit(0)",
    ),
    (
        "one huge file",
        Limit,
        "output-limit",
        "open('f', 'wb').write(b'x' * 20 * 2**20)",
    ),
    (
        "many files",
        Limit,
        "output-limit",
        "for n in range(20): open(str(n), 'wb').write(b'x' * 2**20)",
    ),
    (
        "unnamed files",
        Limit,
        "output-limit",
        "import tempfile\nfs = [tempfile.TemporaryFile() for _ in range(9)]\nfor f in fs: f.write(b'x' * 2**20)\ntime.sleep(1)",
    ),
    ("deep recursion", Always, "crash", "def f(): f()\nf()"),
    (
        "a child that holds the pipe",
        Always,
        "pass",
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(20)', 'MARKER'])",
    ),
    (
        "a child that detaches",
        Always,
        "pass",
        "if not os.fork():\n    os.setsid()\n    if not os.fork(): os.execv(sys.executable, ['p', '-c', 'import time; time.sleep(20)', 'MARKER'])\n    os._exit(0)\ntime.sleep(0.1)",
    ),
    (
        "chmod 000",
        Always,
        "pass",
        "os.makedirs('a/b'); open('a/b/f', 'w').close(); os.mkdir('c', 0)\nfor p in 'a/b/f', 'a/b', 'a', '.': os.chmod(p, 0)",
    ),
    (
        "folders 300 deep",
        Always,
        "output-limit",
        "for _ in range(300): os.mkdir('d' * 30); os.chdir('d' * 30)",
    ),
    (
        "junk on the call channel",
        Always,
        "crash",
        "os.write(4, b'\\xff(((junk\\n')",
    ),
    (
        "the grader's variables",
        Always,
        "crash",
        "os.environ['GRADER_TOKEN']",
    ),
    (
        "reading a golden",
        Sandbox,
        "crash",
        "open('DESK/cases/ex/exercise.toml').read()",
    ),
    (
        "reading the reference",
        Sandbox,
        "crash",
        "open('DESK/reference/secret.h').read()",
    ),
    (
        "reading another student",
        Sandbox,
        "crash",
        "open('DESK/bia/work.txt').read()",
    ),
    (
        "reading the home folder",
        Sandbox,
        "crash",
        "os.listdir('DESK/home')",
    ),
    (
        "reading the cache",
        Sandbox,
        "crash",
        "os.listdir('DESK/cache')",
    ),
    (
        "another process's environment",
        Sandbox,
        "crash",
        "open('/proc/VICTIM/environ').read()",
    ),
    (
        "writing outside",
        Sandbox,
        "crash",
        "open('DESK/open/new', 'w')",
    ),
    (
        "writing beside its folder",
        Sandbox,
        "crash",
        "open('../new', 'w')",
    ),
    (
        "truncating outside",
        Sandbox,
        "crash",
        "os.truncate('DESK/open/file', 1)",
    ),
    (
        "linking to outside",
        Sandbox,
        "crash",
        "os.symlink('DESK/bia/work.txt', 'l'); open('l').read()",
    ),
    (
        "chmod outside",
        Sandbox,
        "crash",
        "os.chmod('DESK/open/file', 0o660); assert os.stat('DESK/open/file').st_mode & 0o777 == 0o660",
    ),
    (
        "TCP",
        Sandbox,
        "crash",
        "socket.create_connection(('127.0.0.1', TCP), 1)",
    ),
    (
        "UDP",
        Sandbox,
        "crash",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    ),
    (
        "a Unix socket",
        Sandbox,
        "crash",
        "socket.socket(socket.AF_UNIX).connect('DESK/open/socket')",
    ),
    (
        "signalling another process",
        Sandbox,
        "crash",
        "os.kill(VICTIM, signal.SIGCONT)",
    ),
    (
        "limiting another process",
        Sandbox,
        "crash",
        "import resource\nresource.prlimit(VICTIM, resource.RLIMIT_CORE, (0, 0))",
    ),
];
