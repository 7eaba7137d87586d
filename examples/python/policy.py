"""A policy that knows nothing of ticks or replays: floats, a clock and unseeded randomness."""

import math
import random
import time
from collections.abc import Callable

UNTRAINED = [0.1, 0.0]

MAX_PUSH = 1.5  # metres a second, for each decision
STEP = 1 / 15  # seconds between decisions, and from each to its effect
DRAG = 1.0  # a second


def push(weights: list[float], error: float, velocity: float) -> float:
    """Return the change of velocity along one axis."""
    return MAX_PUSH * math.tanh(weights[0] * error - weights[1] * velocity)


def cost(weights: list[float]) -> float:
    """Return how badly the weights fly a model of a drone to a point 6 m away."""
    error, velocity, pending, total = 6.0, 0.0, 0.0, 0.0
    for _ in range(60):
        velocity += pending
        pending = push(weights, error, velocity)
        velocity *= math.exp(-DRAG * STEP)
        error -= velocity * STEP
        total += abs(error) + abs(pending)
    return total


def train(weights: list[float], seconds: float, stop: Callable[[], bool]) -> list[float]:
    """Return the best weights that a random search finds in the time."""
    deadline = time.monotonic() + seconds
    best = cost(weights)
    while time.monotonic() < deadline and not stop():
        trial = [random.gauss(weight, 0.05) for weight in weights]
        if (score := cost(trial)) < best:
            weights, best = trial, score
    return weights
