"""No orderly way of leaving a store loses play, or its lock."""

import gc
import shutil
import subprocess
import sys

import pytest

import diorama
from diorama import Store

pytestmark = pytest.mark.skipif(not Store.available(), reason="needs SQLite")


def in_another_process(script, path):
    code = f"import diorama, sys\nworld, store = diorama.Store.open(sys.argv[1])\n{script}"
    return subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)


def test_each_way_of_closing_flushes(world, tmp_path):
    path = tmp_path / "town.db"
    with Store.create(world, path):
        world["lamp"].name = "by with"
    assert Store.read(path)["lamp"].name == "by with"

    again, store = Store.open(path)
    again["lamp"].name = "by collection"
    del again, store
    gc.collect()
    assert Store.read(path)["lamp"].name == "by collection"

    assert in_another_process("world['lamp'].name = 'at exit'", path).stderr == ""
    assert Store.read(path)["lamp"].name == "at exit"


def test_discarding_takes_a_call(world, tmp_path):
    with Store.create(world, tmp_path / "town.db") as store:
        world["lamp"].name = "lost"
        store.discard()
    assert Store.read(tmp_path / "town.db")["lamp"].name == "brass lamp"


def test_a_failed_close_raises(world, tmp_path):
    store = Store.create(world, tmp_path / "town.db")
    world["lamp"].name = "unsaved"
    (tmp_path / "town.db").unlink()
    with pytest.raises(diorama.Error, match="deleted"), store:
        pass
    store.discard()


def test_copying_the_folder_keeps_the_lock(world, tmp_path):
    (tmp_path / "data").mkdir()
    with Store.create(world, tmp_path / "data/town.db"):
        shutil.copytree(tmp_path / "data", tmp_path / "backup")
        assert "BusyError" in in_another_process("", tmp_path / "data/town.db").stderr
