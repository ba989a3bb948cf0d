"""A teacher's and a student's commands, on an installed gabarito."""

import json
import shutil
import urllib.parse
import urllib.request
import zipfile

from desk import IS_WINDOWS, PROJECT, Desk

ADD = "print(sum(map(int, input().split())))\r\n"
WAR = PROJECT / "cases" / "war" / "samples" / "halves-sample"
RUBRIC = """format = 1
[[criterion]]
id = "sum"
points = 1
[[criterion.case]]
id = "any"
count = 2
stdin = "{{ int(1, 99) }} {{ int(1, 99) }}\\n"
"""


class Commands(Desk):
    def test_war_is_graded(self):
        self.assertEqual(self.grade(WAR)["score"], 4)

    def test_a_zip_for_students_grades_any_file(self):
        self.gabarito("package", "--for", "students", "-e", "krunfo", "--out", "lab3.zip")
        shutil.copy(PROJECT / "cases/krunfo/samples/halves-shuffle/krunfo.py", self.folder / "my.py")
        graded = self.grade("my.py", "--pack", "lab3.zip")
        self.assertEqual((graded["score"], graded["max"]), (4, 4))

    def test_the_goldens_of_the_project_are_current_here(self):
        for exercise in ("lecker", "sobrinho"):
            sample = min(PROJECT.glob(f"cases/{exercise}/samples/*/*.py"))
            self.assertEqual(self.grade(sample, "--pack", PROJECT)["score"], self.grade(sample)["score"])

    def test_a_pack_is_written_blessed_and_checked(self):
        self.gabarito("init", ".")
        self.gabarito("new", "add")
        self.write("cases/add/exercise.toml", RUBRIC)
        for _ in range(2):
            self.write("reference/add.py", ADD)
            self.gabarito("bless")
            self.write("cases/add/exercise.toml", RUBRIC.replace("count = 2", "count = 3"))
        self.gabarito("bless", "--check")
        self.gabarito("check")
        goldens = list((self.folder / "cases/add/golden").glob("sum/*"))
        self.assertGreater(len(goldens), 2)
        self.assertEqual([path for path in goldens if b"\r" in path.read_bytes()], [])
        self.assertIn("add", self.gabarito("show", "add") + self.gabarito("list"))

        self.write("add.py", ADD.replace("sum", "max"))
        self.assertIn("expected", self.gabarito("diff", "add.py", exits=[1]))
        self.gabarito("fuzz", "add.py", exits=[1])
        self.assertIn("smallest", self.grade("add.py", "--explain")["exercises"][0])

    def test_an_exercise_is_imported(self):
        self.write("old/add/t.tio", ">>>>>>>>\r\n1 2\r\n========\r\n3\r\n<<<<<<<<\r\n")
        self.write("old/add/solver.py", ADD)
        self.gabarito("import", "old", "--pack", "new")
        self.write("add.py", ADD)
        self.assertEqual(self.grade("add.py", "--pack", "new")["score"], 100)

    def graded_class(self):
        self.write("add/a.in", "1 2\r\n")
        self.write("add/a.out", "3\r\n")
        with zipfile.ZipFile(self.folder / "class.zip", "w") as archive:
            for name, source in [("Con", ADD), ("João", ADD), ("bia", "print(0)")]:
                archive.writestr(f"{name}/add.py", source)
        self.gabarito("class", "class.zip", "-e", "add", "--out", "results")

    def test_class_writes_its_files(self):
        self.graded_class()
        report = json.loads((self.folder / "results/report.json").read_bytes())
        scores = {it["name"]: it["score"] for it in report["submissions"]}
        self.assertEqual(scores, {"Con": 1, "João": 1, "bia": 0})
        for name in ("grades.csv", "index.html", "feedback/João.txt", "feedback/_Con.html"):
            self.assertGreater((self.folder / "results" / name).stat().st_size, 0)
        self.assertIn("3 graded", self.gabarito("report", "results/report.json"))
        self.assertIn("pairs", json.loads(self.gabarito("similar", "class.zip", "--format", "json")))

    def test_mark_serves_the_class(self):
        self.graded_class()
        with self.start("mark", "results", "--no-open") as server:
            try:
                url = next(word for line in server.stdout for word in line.decode().split() if word.startswith("http"))
                self.assertEqual(urllib.parse.urlsplit(url).hostname, "127.0.0.1")
                direct = urllib.request.build_opener(
                    urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor
                )
                self.assertIn(b"<html", direct.open(url, timeout=60).read())
            finally:
                server.kill()

    def test_doctor_finds_python_and_says_when_there_are_only_limits(self):
        diagnosis = json.loads(self.gabarito("doctor", "--format", "json"))
        self.assertTrue(diagnosis["toolchains"][0]["available"], diagnosis)
        self.assertEqual("only limits" in self.gabarito("doctor"), diagnosis["sandbox"] == "limits")

    def test_only_windows_refuses_a_platforms_package(self):
        self.gabarito("package", "--for", "github", "--public", "-e", "war", exits=[2 if IS_WINDOWS else 0])
