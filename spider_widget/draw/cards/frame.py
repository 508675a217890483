"""A position as a frame of a video: pixels, of one size however long its columns grow."""

from typing import Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...engine.position import Position
from ..export import pixel_size, rgb_image
from ..looks import FELT
from .position import position_svg

# Video encoders want sides that 16 divides.
HEIGHT: Final = 512
COLUMN_WIDTH: Final = 64


def frame_of(position: Position) -> NDArray[np.uint8]:
    """Rows of red, green and blue. A table that is too tall is made smaller."""
    width = COLUMN_WIDTH * (len(position.columns) + 1)
    picture = position_svg(position, width=width, keeps_tray=True)
    if (height := pixel_size(picture)[1]) > HEIGHT:
        picture = position_svg(position, width=width * HEIGHT // (height + 1), keeps_tray=True)
    table = rgb_image(picture, FELT)
    frame = Image.new("RGB", (width, HEIGHT), FELT)
    frame.paste(table, ((width - table.width) // 2, 0))
    return np.array(frame)
