"""The samples of docs/python.md, and the fixture that it describes."""

import os
import re
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def samples(project, pytester, manor):
    shutil.copy(manor, pytester.path)
    return re.findall(r"```python\n(.*?)```", (project / "docs/python.md").read_text(), re.DOTALL)


def test_the_samples_print_what_their_comments_say(samples, capsys):
    program = "\n".join(sample for sample in samples if "pytest" not in sample)
    exec(program, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", program)


@pytest.mark.parametrize("checker", [["mypy", "--strict"], ["pyright"]], ids=lambda words: words[0])
def test_the_samples_have_the_right_types(samples, pytester, checker):
    program = shutil.which(
        checker[0], path=os.pathsep.join([sys.prefix + "/bin", *os.get_exec_path()])
    )
    if program is None:
        pytest.skip(f"needs {checker[0]}")
    pytester.makepyfile(
        manual="\n".join(samples),
        star="from diorama import *\nworld: World = World.open()\nopen('notes.txt').readline()",
        mistake="import diorama\ndiorama.Action('take', 7)",
    )
    interpreter = "--python-executable" if checker[0] == "mypy" else "--pythonpath"
    command = [program, *checker[1:], interpreter, sys.executable, "."]
    report = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
    assert re.findall(r"(\w+\.py):\d.* error:", report) == ["mistake.py"], report


def test_the_sample_tests_pass(samples, pytester):
    pytester.makepyfile(*(sample for sample in samples if "pytest" in sample))
    pytester.runpytest().assert_outcomes(passed=2)


def test_each_test_has_its_own_world_and_a_failure_reads_well(pytester, manor):
    pytester.makeini(f"[pytest]\ndiorama_story = {manor}")
    pytester.makepyfile("""
        def test_moves(story): story.move("lamp", "box")
        def test_is_wrong(story): story.expect_location("lamp", "box")
    """)
    result = pytester.runpytest()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["E *expected brass lamp (*) in box (*), but it is in Hall*"])
    result.stdout.no_fnmatch_line("*call.check*")


def test_the_fixture_says_what_it_needs(pytester):
    pytester.makepyfile("def test_any(story): pass")
    pytester.runpytest().stdout.fnmatch_lines(["*needs @pytest.mark.story*"])
