import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

# The scripts are no part of the installed package.
sys.path.insert(0, str(Path(__file__).parents[2]))

# These need the train extra and a compiler.
if not (
    os.environ.get("CI") or (find_spec("torch") and find_spec("pydantic") and shutil.which("c++"))
):
    collect_ignore = ["test_implementations.py", "test_training.py"]
