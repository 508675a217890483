"""Builds the C++ simulators that make tuning fast. The package itself never uses them."""

import ctypes
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

FOLDER = Path(__file__).parent
FLAGS = ["-std=c++17", "-O3", "-march=native", "-ffast-math", "-fno-strict-aliasing", "-fPIC"]


class Simulator:
    """One source file, compiled with `c++` and loaded."""

    def __init__(self, source: str) -> None:
        """`source` is a path from this folder."""
        with tempfile.TemporaryDirectory() as folder:
            code, library = Path(folder) / "simulator.o", Path(folder) / "simulator.so"
            subprocess.run(["c++", *FLAGS, "-c", FOLDER / source, "-o", code], check=True)
            # Linking with -ffast-math would make the whole process round tiny floats to zero.
            subprocess.run(["c++", "-shared", code, "-o", library], check=True)
            self._library = ctypes.CDLL(str(library))

    def call(self, function: str, *arguments: Any) -> int:
        """Call a function with ints, floats and NumPy arrays, which it may write to."""
        return int(getattr(self._library, function)(*map(_as_c, arguments)))


def _as_c(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.ctypes.data_as(ctypes.c_void_p)
    return ctypes.c_float(value) if isinstance(value, float) else value
