"""The progress bar of every long computation."""

from tqdm import tqdm


class Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # tqdm would start a thread, and warn where there are none
