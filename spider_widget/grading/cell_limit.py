"""An IPython extension that keeps an endless loop or an `exit()` to its cell while work is marked.

It limits processor time. nbgrader's own limit is in wall time, which a busy machine uses up.
"""

import os
import signal
import sys
from typing import Any, NoReturn


class OutOfTime(BaseException):
    """Not an `Exception`, so that a student's `except Exception` does not catch it."""


def load_ipython_extension(shell: Any) -> None:
    shell.ask_exit = sys.exit  # IPython's `exit` and `quit` call it, and would end the kernel
    if not hasattr(signal, "setitimer"):  # Windows has only nbgrader's limit
        return
    seconds = float(os.environ["SPIDER_GRADING_SECONDS"])

    def stop(*_: object) -> NoReturn:
        raise OutOfTime(f"this cell was stopped after {seconds:g} seconds of processor time")

    signal.signal(signal.SIGPROF, stop)
    # It strikes again each second, in case the code catches it all the same.
    shell.events.register("pre_execute", lambda: signal.setitimer(signal.ITIMER_PROF, seconds, 1))
    shell.events.register("post_execute", lambda: signal.setitimer(signal.ITIMER_PROF, 0))
