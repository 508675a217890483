"""From gradients to directions of descent, whose steps are about one for each weight."""

import math

import numpy as np

from ..native import Floats


class Adam:
    def __init__(self) -> None:
        self._mean: Floats | float = 0.0
        self._square: Floats | float = 0.0
        self._steps = 0

    def direction(self, gradient: Floats) -> Floats:
        self._steps += 1
        self._mean = 0.9 * self._mean + 0.1 * gradient
        self._square = 0.998 * self._square + 0.002 * gradient**2
        return np.asarray(self._mean / (np.sqrt(self._square / (1 - 0.998**self._steps)) + 1e-3))


class Muon:
    """For a stack of matrices: steps equally far in all directions that the gradient points in."""

    def __init__(self) -> None:
        self._momentum: Floats | float = 0.0

    def direction(self, gradient: Floats) -> Floats:
        self._momentum = momentum = 0.93 * self._momentum + gradient
        left, _, right = np.linalg.svd(momentum, full_matrices=False)
        return np.asarray(left @ right * math.sqrt(max(gradient.shape[1:])))


class Clipper:
    """Holds a gradient to twice its usual size. A long column can blow one up."""

    def __init__(self) -> None:
        self._usual = 0.0

    def clipped(self, gradient: Floats) -> Floats:
        size = float(np.linalg.norm(gradient)) + 1e-9
        self._usual = self._usual or max(size, 1)
        allowed = min(size, 2 * self._usual)
        self._usual += 0.01 * (allowed - self._usual)
        return gradient * np.float32(allowed / size)
