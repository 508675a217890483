"""Pictures as files: SVG, PNG and animated GIF. All but SVG need the `course` extra."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.errors import SpiderError, whole_number
from ..common.files import FilePath, using, write_whole
from ..common.wording import listed

if TYPE_CHECKING:
    from PIL.Image import Image

PNG_ZOOM = 2
MOST_DOTS = 100_000_000
MOST_FRAMES = 500
LAST_FRAME_MS = 3000
FONT_NAME = "DejaVu Sans"

_SIZE = re.compile(r'width="(\d+)" height="(\d+)"')


def file_kind(path: FilePath, *kinds: str) -> str:
    """Which of the `kinds` a file's name asks for."""
    with using(path, "save") as file:
        kind = file.suffix.lower()
    if kind not in kinds:
        raise SpiderError(
            f"can't save {file.name!r:.200}: its name must end in {listed(kinds, 'or')}"
        )
    return kind


def check_writable(path: FilePath, kind: str) -> Path:
    """The file that a path leads to. This finds its faults before there is work to lose."""
    file_kind(path, kind)
    with using(path, "save") as named:
        file = named.parent.resolve(strict=True) / named.name
        if not os.access(file if file.exists() else file.parent, os.W_OK):
            raise OSError("it is read-only")
        return file.resolve()


def save_picture(path: FilePath, picture: str) -> None:
    is_png = file_kind(path, ".svg", ".png") == ".png"
    write_whole(path, _png(picture, PNG_ZOOM) if is_png else picture.encode("utf-8"))


def chosen_steps(steps: object, last: int) -> Sequence[int]:
    """The steps that an animation shows: those that were asked for, or else all of them."""
    steps = range(last + 1) if steps is None else steps
    if not isinstance(steps, range | list | tuple) or not steps:
        raise SpiderError(f"steps must be a range or a list of steps, not {steps!r:.60}")
    if steps[MOST_FRAMES:]:
        raise SpiderError(
            f"an animation has at most {MOST_FRAMES} frames, and there are {last + 1:,} steps: "
            f"choose some, as with steps=range(50) or steps=range(0, {last + 1}, {last // 100 + 1})"
        )
    return [whole_number("each step", step, 0, last) for step in steps]


def save_animation(
    path: FilePath, draw: Callable[[int], str], steps: Sequence[int], seconds: float
) -> None:
    """Write a GIF with a frame for each step. `draw` must give pictures of one size."""
    if isinstance(seconds, bool) or not (
        isinstance(seconds, int | float) and 0.02 <= seconds <= 60
    ):
        raise SpiderError(f"seconds must be a number from 0.02 to 60, not {seconds!r:.60}")
    with course_extra():
        from PIL import Image

    def frame(step: int) -> Image.Image:
        return rgb_image(draw(step)).quantize(dither=Image.Dither.NONE)

    durations = [round(seconds * 1000)] * len(steps)
    durations[-1] = max(durations[-1], LAST_FRAME_MS)  # time to see the outcome before it loops
    gif, rest = BytesIO(), map(frame, steps[1:])
    frame(steps[0]).save(gif, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    write_whole(path, gif.getvalue())


def rgb_image(picture: str, background: str = "white") -> Image:
    with course_extra():
        from PIL import Image
    return Image.open(BytesIO(_png(picture, zoom=1, background=background))).convert("RGB")


def _png(picture: str, zoom: int, background: str | None = None) -> bytes:
    with course_extra():
        import resvg_py

        # A server may have no fonts. Matplotlib's have every sign that the pictures use.
        folder = files("matplotlib") / "mpl-data" / "fonts" / "ttf"
    width, height = pixel_size(picture)
    if width * height * zoom**2 > MOST_DOTS:
        raise SpiderError(
            f"a picture of {width:,} by {height:,} pixels is too large: "
            "give a smaller width, or save it as .svg"
        )
    return resvg_py.svg_to_bytes(
        str(picture),
        zoom=zoom,
        background=background,
        font_dirs=[str(folder)],
        font_family=FONT_NAME,
        serif_family=FONT_NAME,
        sans_serif_family=FONT_NAME,
        monospace_family=f"{FONT_NAME} Mono",
    )


def pixel_size(picture: str) -> tuple[int, int]:
    """The width and height of one of our own pictures."""
    width, height = _SIZE.findall(picture)[0]
    return int(width), int(height)


@contextmanager
def course_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise SpiderError(
            f'a PNG, GIF or PDF needs {error.name}: pip install "spider-widget[course]". '
            "An SVG needs nothing more"
        ) from error
