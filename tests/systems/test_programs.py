"""A program gets the same verdict on every system."""

import subprocess
import time
import zipfile

from desk import IS_WINDOWS, PROJECT, Desk, cases_of

LIMITS = "[limits]\ncpu_seconds = 2\nwall_seconds = 6\nmemory_mib = 128\ndisk_mib = 4"
# Ends by itself, so that no test leaves a runaway behind if a limit fails.
FOR_A_MINUTE = "import time\nend = time.monotonic() + 60\nwhile time.monotonic() < end:\n    "


class Limits(Desk):
    def setUp(self):
        super().setUp()
        self.exercise("stdout = ''", LIMITS)

    def test_an_endless_loop_times_out(self):
        self.gives("timeout", FOR_A_MINUTE + "pass")

    def test_a_long_sleep_times_out(self):
        self.gives("timeout", "import time\ntime.sleep(60)")

    def test_memory(self):
        self.gives("memory", "import time\ndata = b'x' * (300 << 20)\ntime.sleep(1)")

    def test_output(self):
        self.gives("output-limit", "for _ in range(50_000):\n    print('x' * 1000)")

    def test_disk(self):
        self.gives("output-limit", "open('big', 'wb').write(b'x' * (16 << 20))")

    def test_a_child_ends_with_its_run(self):
        late = self.folder / "late"
        child = f"import time; time.sleep(3); open({str(late)!r}, 'w')"
        self.write("ex.py", f"import subprocess, sys\nsubprocess.Popen([sys.executable, '-c', {child!r}])")
        self.assertEqual(self.grade("ex.py", "--sandbox", "off")["score"], 1)
        time.sleep(5)
        self.assertFalse(late.exists())

    def test_a_program_ends_with_the_grader(self):
        beat = self.folder / "beat"
        self.exercise("stdout = ''", "[limits]\nwall_seconds = 60")
        self.write("ex.py", FOR_A_MINUTE + f"open({str(beat)!r}, 'a').write('.'); time.sleep(0.1)")
        with self.start("grade", "ex.py", "--sandbox", "off") as grader:
            while not beat.exists() and grader.poll() is None:
                time.sleep(0.1)
            grader.kill()
        time.sleep(2)
        beats = beat.read_text()
        time.sleep(1)
        self.assertEqual(beat.read_text(), beats)


class Python(Desk):
    def test_text_and_arguments_arrive_whole(self):
        self.exercise(r"""stdin = "ação ♠\n"
args = ['a b', '"q"', 'c:\x y\', '*', '']
stdout = '''ação ♠|a b|"q"|c:\x y\|*|
'''""")
        self.gives("pass", "import sys\nprint(input(), *sys.argv[1:], sep='|')")

    def test_only_a_meant_carriage_return_counts(self):
        self.exercise('stdout = "a\\n"')
        self.gives("pass", "print('a')")
        self.gives("presentation", "print('a', end='\\r\\n')")

    def test_files_have_the_line_ends_that_were_written(self):
        self.exercise('stdout = ""\nexpected_files = { "a.txt" = "1\\n", "d/b.csv" = "1,2\\r\\n" }')
        text = "import csv, os, pathlib\npathlib.Path('a.txt').write_text('1\\n')\nos.mkdir('d')\n"
        for options in ("", ", newline=''"):
            self.gives("pass", text + f"with open('d/b.csv', 'w'{options}) as f: csv.writer(f).writerow([1, 2])")

    def test_cls_and_pause_do_nothing(self):
        self.exercise('stdin = "7\\n"\nstdout = "hi\\n7\\n"')
        lines = ["cls", "pause", "chcp 65001 > nul", "cls || echo hi"]
        self.gives("pass", f"import os\nfor line in {lines}: os.system(line)\nprint(input())")

    def test_a_password_is_read_from_stdin(self):
        self.exercise('stdin = "7\\n"\nstdout = "7\\n"')
        self.gives("pass", "from getpass import getpass\nprint(getpass())")

    def test_an_exit_code_is_one_byte(self):
        self.exercise("stdout = ''\nexit_code = 255")
        self.gives("pass", "raise SystemExit(-1)")

    def test_a_crash_names_the_students_file_and_none_of_ours(self):
        self.exercise("stdout = ''")
        case = str(self.gives("crash", "open('absent.txt')"))
        self.assertIn('File "ex.py", line 1', case)
        self.assertNotIn("gabarito-", case)
        self.assertNotIn("windows.py", case)

    def test_a_script_that_never_ends_costs_its_functions_nothing(self):
        self.exercise('calls = ">>> twice(2)\\n4"', LIMITS)
        self.gives("pass", FOR_A_MINUTE + "pass\ndef twice(n):\n    return 2 * n")

    def test_a_project_keeps_its_folders(self):
        self.exercise('stdout = "4\\n"')
        self.write("work/src/ex.py", "from lib.maths import FOUR\nprint(FOUR)")
        self.write("work/src/lib/maths.py", "FOUR = 4")
        self.assertEqual(self.grade("work")["exercises"][0]["file"], "src/ex.py")
        self.assertEqual(self.grade("work/src/ex.py")["score"], 1)

    def test_a_name_that_windows_reserves_is_never_a_zero(self):
        self.exercise('stdout = "4\\n"')
        with zipfile.ZipFile(self.folder / "work.zip", "w") as archive:
            archive.writestr("ex.py", "from aux import FOUR\nprint(FOUR)")
            archive.writestr("aux.py", "FOUR = 4")
        [case] = cases_of(self.grade("work.zip"))
        self.assertEqual(case["verdict"], "not-graded" if IS_WINDOWS else "pass")


class Conformance(Desk):
    """Each case's id starts with the verdict that it must get."""

    def conforms(self, file, criteria):
        folder = PROJECT / "tests" / "conformance"
        [exercise] = self.grade(folder / file, "--pack", folder / "pack")["exercises"]
        cases = [case for it in exercise["criteria"] if it["id"] in criteria for case in it["cases"]]
        self.assertGreater(len(cases), 4, exercise)
        self.assertEqual([case for case in cases if not case["id"].startswith(case["verdict"])], [])

    def test_python(self):
        self.conforms("protocol.py", ["functions", "objects", "any-type"])

    def test_c(self):
        self.need("gcc")
        self.conforms("protocol.c", ["functions"])

    def test_cpp(self):
        self.need("g++")
        version = subprocess.check_output(["g++", "-dumpversion"], text=True)
        if int(version.split(".")[0].split("-")[0]) < 7:
            self.skipTest("calls in C++ need GCC 7 or later")
        self.conforms("protocol.cpp", ["functions", "objects"])

    def test_java(self):
        self.need("javac")
        self.conforms("protocol.java", ["functions", "objects"])


class Compiled(Desk):
    CASE = 'stdin = "2\\n"\nstdout = "2 ç\\n"\nexpected_files."a.txt" = "ok\\n"'

    def test_c_prints_and_writes_as_on_linux(self):
        self.need("gcc")
        self.exercise(self.CASE)
        body = r'size_t n; scanf("%zu", &n); system("pause"); printf("%zu ç\n", n); fputs("ok\n", fopen("a.txt", "w"));'
        self.gives("pass", f"#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {body} return 0; }}", "ex.c")

    def test_c_has_a_deep_stack_and_crashes_by_name(self):
        self.need("gcc")
        self.exercise("stdout = ''")
        self.gives("pass", "int main() { volatile char a[20 << 20]; a[0] = 0; return a[0]; }", "ex.c")
        case = self.gives("crash", "int main() { return *(volatile int *)0; }", "ex.c")
        self.assertIn("SIGSEGV", str(case))
        self.gives("compile-error", "int main() { return x; }", "ex.c")

    def test_flushing_stdin_loses_no_line(self):
        self.need("g++")
        self.exercise('stdin = "1\\n2\\n3\\n"\nstdout = "6"')
        reads = 'scanf("%d", &a); fflush(stdin); scanf("%d", &b); setbuf(stdin, NULL); scanf("%d", &c);'
        source = f'#include <stdio.h>\nint main() {{ int a, b, c; {reads} printf("%d", a + b + c); '
        source += "fflush(stdout); fflush(NULL); return 0; }"
        self.gives("pass", source, "ex.c")
        self.gives("pass", "#include <bits/stdc++.h>\n" + source, "ex.cpp")

    def test_an_accent_that_windows_garbles_is_never_a_zero(self):
        self.need("gcc")
        self.exercise("args = ['João']\nstdout = 'João'")
        source = '#include <stdio.h>\nint main(int n, char **words) { printf("%s", words[1]); return 0; }'
        self.gives("not-graded" if IS_WINDOWS else "pass", source, "ex.c")

    def test_numbers_keep_their_point_whatever_the_locale(self):
        self.exercise('stdout = "1.5"')
        self.gives("pass", "import locale\nlocale.setlocale(locale.LC_ALL, '')\nprint(locale.str(1.5), end='')")
        self.need("g++")
        source = '#include <locale.h>\n#include <stdio.h>\nint main() { setlocale(LC_ALL, "Portuguese"); '
        source += 'printf("%.1f", 1.5); return 0; }'
        self.gives("pass", source, "ex.c")
        self.gives("pass", "#include <iostream>\n" + source, "ex.cpp")
        self.need("javac")
        source = 'class Ex { public static void main(String[] a) { System.out.printf("%.1f", 1.5); } }'
        self.gives("pass", source, "Ex.java")

    def test_java_prints_and_writes_as_on_linux(self):
        self.need("javac")
        self.exercise(self.CASE)
        body = """System.out.println(new java.util.Scanner(System.in).nextInt() + " ç");
            try (java.io.PrintWriter file = new java.io.PrintWriter("a.txt")) { file.println("ok"); }"""
        self.gives(
            "pass", f"class Ex {{ public static void main(String[] a) throws Exception {{ {body} }} }}", "Ex.java"
        )
