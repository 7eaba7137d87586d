"""Flies drones to their goals, and now and then stops to train."""

import math
import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "clients" / "python"))

import shadowtick_client  # noqa: E402
import policy  # noqa: E402

TRAIN_SECONDS = 0.3
TRAIN_EVERY = 2.0  # seconds
REACH = 0.5
FIELD = 6.0

next_training = time.monotonic()


def think(w: shadowtick_client.Window) -> None:
    global next_training
    weights = w.memory or policy.UNTRAINED
    if time.monotonic() >= next_training:
        next_training = time.monotonic() + TRAIN_EVERY
        weights = w.memory = policy.train(weights, TRAIN_SECONDS, w.cancelled.is_set)

    for drone in w.entities["drones"]:
        body, goal = drone["body"], drone["attributes"]["goal"]
        batch = w.batch(drone["id"])
        batch.apply_impulse([
            body["mass"] * policy.push(weights, to - at, velocity)
            for to, at, velocity in zip(goal, body["position"], body["velocity"])
        ])
        if math.dist(goal, body["position"]) < REACH:
            batch.set("goal", [random.uniform(-FIELD, FIELD), random.uniform(-FIELD, FIELD)])
            batch.add_global("delivered", 1)


shadowtick_client.serve({"entities": {"drones": {"with": ["goal"], "attributes": ["goal"], "body": True}}}, think)
