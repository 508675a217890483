"""A small copy of Pyodide, so that no test fetches from a CDN. Make it with npm on the PATH:

    .venv/bin/python tests/lite/local_pyodide.py

It has the runtime that JupyterLite's kernel asks for, the packages that the kernel needs, at the
versions in Pyodide's own list, and NumPy. Pyodide's builds of pandas and Matplotlib are in no
package registry, so it lacks them.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name, parse_wheel_filename

FOLDER = Path(sys.prefix, "pyodide")
LOCK = "pyodide-lock.json"
FOR_THE_KERNEL = ["micropip", "ipython", "jedi"]
NUMPY = "numpy==2.6.0rc1"  # the first for which NumPy itself publishes a WebAssembly wheel
LEXERS = "ipython-pygments-lexers"  # Pyodide's own build of IPython does without it
ADVICE = "this test needs a local Pyodide: install the `dev` extra, and run " + __file__


def local_pyodide():
    """The copy's folder. Without one a test skips."""
    if not (FOLDER / LOCK).exists():
        pytest.skip(ADVICE)
    return FOLDER


def fetch_runtime(version, folder):
    pack = [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{version}"]
    subprocess.run(pack, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(folder / f"pyodide-{version}.tgz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "package"


def with_dependencies(names, packages):
    for name in map(canonicalize_name, names):
        yield name
        yield from with_dependencies(packages[name]["depends"], packages)


def fetch_packages(folder):
    """Download the wheels, and cut Pyodide's list of packages down to them."""
    lock = json.loads((folder / LOCK).read_bytes())
    listed, info = lock["packages"], lock["info"]
    wanted = {
        f"{name}=={listed[name]['version']}" for name in with_dependencies(FOR_THE_KERNEL, listed)
    }
    subprocess.run(
        [
            *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
            *("--no-deps", "--only-binary=:all:", f"--python-version={info['python']}"),
            *(f"--platform=pyemscripten_{info['abi_version']}_wasm32", f"--dest={folder}"),
            *(*wanted, NUMPY, LEXERS),
        ],
        check=True,
    )
    listed[LEXERS] = listed["pygments"] | {"name": LEXERS, "imports": []}
    listed["ipython"]["depends"].append(LEXERS)
    lock["packages"] = {}
    for wheel in folder.glob("*.whl"):
        name, version, *_ = parse_wheel_filename(wheel.name)
        lock["packages"][name] = listed[name] | {
            "version": str(version),
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        }
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def main():
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    with tempfile.TemporaryDirectory() as scratch:
        runtime = fetch_runtime(PYODIDE_VERSION, Path(scratch))
        fetch_packages(runtime)
        shutil.rmtree(FOLDER, ignore_errors=True)
        shutil.move(runtime, FOLDER)
    print(f"Pyodide {PYODIDE_VERSION} is in {FOLDER}")


if __name__ == "__main__":
    main()
