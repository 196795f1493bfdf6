"""Fails if a function of the C API has no comment of its own.

The reference and the bindings' docstrings show each comment alone, so one cannot serve a group.
"""

import sys

from c_api import read_api

if __name__ == "__main__":
    bare = [f"{each.header}: {each.name}" for each in read_api().functions if not each.doc.strip()]
    if bare:
        sys.exit("These functions need a /// comment:\n" + "\n".join(bare))
