"""nbgrader's settings for the three projects. docs/grading.md says how to use them."""

import os
import re
import secrets
from pathlib import Path

import nbformat
from nbclient.exceptions import DeadKernelError
from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute

from spider_widget.grading.cells import restored

# The hidden tests make their cases and deals from a secret, which is drawn on first use.
secret = Path(__file__).with_name("seed.txt")
if not secret.exists() or not secret.read_bytes().strip():
    secret.write_text(secrets.token_hex(16), encoding="utf-8")
os.environ["SPIDER_GRADING_SEED"] = secret.read_text(encoding="utf-8-sig").strip()
# On how many hidden deals a player is scored. More deals take longer, and leave less to luck.
os.environ.setdefault("SPIDER_GRADING_DEALS", "400")
# Seconds of processor time for one cell. It then gets no points, and marking goes on.
os.environ.setdefault("SPIDER_GRADING_SECONDS", "600")
# NumPy's threads spin while they wait for a busy core, which would count as processor time.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"


def restore_cells(notebook, resources):
    names = resources["nbgrader"]
    source = Path(__file__).with_name("source") / names["assignment"] / f"{names['notebook']}.ipynb"
    ours = nbformat.read(source, as_version=4)
    notebook.cells = restored(notebook.cells, ours.cells)
    notebook.nbformat_minor = ours.nbformat_minor
    for number, cell in enumerate(notebook.cells):  # copies share an id, and old editors give none
        cell.id = cell.metadata.get("nbgrader", {}).get("grade_id", str(number)).replace("_", "-")
    return notebook, resources


def fail(cell, name, message):
    error = {"ename": name, "evalue": message, "traceback": [f"{name}: {message}"]}
    cell.outputs = [nbformat.v4.new_output("error", **error)]


class ExecuteAndExplain(Execute):
    """Keeps the points so far if the kernel dies, and says why a test could not run."""

    def preprocess_cell(self, cell, resources, index):
        is_test = cell.metadata.get("nbgrader", {}).get("grade") and cell.cell_type == "code"
        if resources.get("kernel_died"):
            if is_test:  # without an error it would earn its points
                fail(cell, "NotRun", "Python ended in a cell above, so this test could not run.")
            return cell, resources
        try:
            super().preprocess_cell(cell, resources, index)
        except DeadKernelError:
            resources["kernel_died"] = True
            self.log.warning("The kernel died, so the tests from this cell on earn nothing.")
            causes = "through a crash, a lack of memory or a call such as os._exit"
            fail(cell, "KernelDied", f"Python ended while this cell ran, {causes}.")
        if is_test and (call := re.search(r"__test__\((\w+)\)\s*$", cell.source)):
            undefined = f"name '{call[1]}' is not defined"
            if any(output.get("evalue") == undefined for output in cell.outputs):
                why = f"No cell has defined {call[1]}: its cell failed, or gave it another name."
                fail(cell, "NameError", f"Not answered yet. {why}")
        return cell, resources


c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "spider"

# These limits are in wall time, so they are wide. They are for code that waits and does no work.
c.Execute.timeout = 3600
c.Execute.startup_timeout = c.Execute.iopub_timeout = 600

# A student who has deleted, moved or copied cells is marked like any other.
c.Autograde.sanitize_preprocessors = [
    restore_cells,
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "nbgrader.preprocessors.OverwriteCells",
    "nbgrader.preprocessors.CheckCellMetadata",
]

c.Autograde.autograde_preprocessors = [
    ExecuteAndExplain if each is Execute else each
    for each in Autograde.autograde_preprocessors.default()
]

# Otherwise a warning would cost a test cell its points, and nothing would say so.
c.IgnorePattern.enabled, c.IgnorePattern.pattern = True, "^"

# Feedback shows a failed test's message, but neither the hidden tests nor a traceback through them.
c.Execute.extra_arguments = [
    "--InteractiveShell.xmode=Minimal",
    "--HistoryManager.hist_file=:memory:",
    "--ext=spider_widget.grading.cell_limit",
]
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
