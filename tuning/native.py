"""Builds the C++ simulators that make tuning fast. The package itself never uses them."""

import ctypes
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

Receiver = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_void_p, ctypes.c_int, ctypes.c_bool)

FOLDER = Path(__file__).parent
FLAGS = ["-std=c++17", "-O3", "-march=native", "-ffast-math", "-fno-strict-aliasing", "-fPIC"]


class Simulator:
    """One source file, compiled with `c++` and loaded."""

    def __init__(self, source: str, headers: Mapping[str, str] = {}) -> None:
        """`source` is a path from this folder. It may include `headers`, given by name and text."""
        if not shutil.which("c++"):
            raise FileNotFoundError("this needs a C++ compiler, as `c++` on the PATH")
        with tempfile.TemporaryDirectory() as folder:
            for name, text in headers.items():
                (Path(folder) / name).write_text(text, encoding="utf-8")
            code, library = Path(folder) / "simulator.o", Path(folder) / "simulator.so"
            inputs = "-I", folder, "-c", FOLDER / source
            subprocess.run(["c++", *FLAGS, *inputs, "-o", code], check=True)
            # Linking with -ffast-math would make the whole process round tiny floats to zero.
            subprocess.run(["c++", "-shared", code, "-o", library], check=True)
            self._library = ctypes.CDLL(str(library))

    def call(self, function: str, *arguments: Any) -> None:
        """Call a function with ints, floats and NumPy arrays, which it may write to."""
        getattr(self._library, function)(*map(_as_c, arguments))

    def arrays(self, function: str, *arguments: Any) -> dict[str, NDArray[Any]]:
        """Call a function that sends arrays back. They are valid until it is called again."""
        received: dict[str, NDArray[Any]] = {}

        def receive(name: bytes, address: int | None, size: int, is_float: bool) -> None:
            kind = ctypes.c_float if is_float else ctypes.c_int64
            received[name.decode()] = np.ctypeslib.as_array(
                (kind * size).from_address(address or 0)
            )

        self.call(function, Receiver(receive), *arguments)
        return received


def _as_c(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.ctypes.data_as(ctypes.c_void_p)
    return ctypes.c_float(value) if isinstance(value, float) else value
