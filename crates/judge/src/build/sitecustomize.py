"""Lets a script import the modules in its own folder, none of which may hide a standard one.

Python runs this when it starts. `python.rs` adds the call of `search_last`.
"""

import os
import sys


def search_last(folder: bytes) -> None:
    sys.path.remove(os.environ.pop("PYTHONPATH"))
    # The script's copy is in the current directory, which Python would search first.
    sys.path_importer_cache[os.getcwd()] = None
    # The installation may have a module of this name too.
    ours = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = ours
    sys.path.append(os.fsdecode(folder))
