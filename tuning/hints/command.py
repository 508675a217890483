"""How the commands in this folder end when they are stopped or given something wrong."""

import signal
import sys
from collections.abc import Callable

from spider_widget import SpiderError


def run_command(main: Callable[[], None]) -> None:
    # Python would hear Ctrl+C only once the simulator returns. All work is saved as it is done.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        main()
    except (OSError, SpiderError) as error:
        sys.exit(f"error: {error}")
