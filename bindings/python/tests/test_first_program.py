"""The Python that plays examples/first: the first program, and the README's sample."""

import re
import shutil
import subprocess
import sys


def test_the_first_program_plays_its_session(project, tmp_path):
    folder = project / "examples/first"
    shutil.copy(folder / "orchard.world.json", tmp_path)
    session = (folder / "session.txt").read_text()
    typed = re.compile(r"(?<=^> ).*\n", re.MULTILINE)

    played = subprocess.run(
        [sys.executable, folder / "first.py"],
        input="".join(typed.findall(session)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    assert played.stdout == typed.sub("", session)


def test_the_readme_sample_prints_what_its_comments_say(project, tmp_path, monkeypatch, capsys):
    shutil.copytree(project / "examples/first", tmp_path / "examples/first")
    monkeypatch.chdir(tmp_path)
    (sample,) = re.findall(r"```python\n(.*?)```", (project / "README.md").read_text(), re.DOTALL)
    exec(sample, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", sample)
