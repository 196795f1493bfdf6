"""examples/first/first.py plays the session that docs/first-program.md shows."""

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
