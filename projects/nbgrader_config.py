"""nbgrader's settings for the three projects. docs/grading.md says how to use them."""

import os
import secrets
from pathlib import Path

# The hidden tests make their cases and deals from a secret, which is drawn on first use.
secret = Path(__file__).with_name("seed.txt")
if not secret.exists() or not secret.read_bytes().strip():
    secret.write_text(secrets.token_hex(16), encoding="utf-8")
os.environ["SPIDER_GRADING_SEED"] = secret.read_text(encoding="utf-8-sig").strip()
# On how many hidden deals a player is scored. More deals take longer, and leave less to luck.
os.environ.setdefault("SPIDER_GRADING_DEALS", "400")

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "spider"

# Seconds for one cell. A cell that takes longer gets no points, and grading goes on.
c.Execute.timeout = 300

# A student who has deleted a test cell by accident is still marked on it.
c.OverwriteCells.add_missing_cells = True

# Feedback shows a failed test's message, but neither the hidden tests nor a traceback through them.
c.Execute.extra_arguments = [
    "--InteractiveShell.xmode=Minimal",
    "--HistoryManager.hist_file=:memory:",
]
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
