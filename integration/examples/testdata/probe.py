"""Uses every part of the client, as probe.mjs does."""

import math
import os
from concurrent.futures import ThreadPoolExecutor

import shadowtick_client

print("a banner", flush=True)


def think(w: shadowtick_client.Window) -> None:
    print("stray output", flush=True)
    os.write(1, b"and more")
    w.memory = (w.memory or 0) + 1
    ball, *children = w.entities["all"]
    batch = w.batch(ball["id"]).set_global("windows", w.memory)

    match w.globals["act"]:
        case "throw":
            raise RuntimeError("no model file")
        case "nan":
            batch.set_velocity([math.nan, 0])
        case "hang" if w.tick == 0:
            open("hanging", "x").close()
            w.cancelled.wait()

    with ThreadPoolExecutor() as pool:
        answers = pool.map(w.query, [[{"op": "cast", "from": [-9, y], "to": [9, y]}] for y in (0, 5)])
    batch.add_global("hits", sum(answer["hit"] for [answer] in answers))
    batch.add("n", 2).set_position([1, 0]).set_velocity([0.5, 0]).apply_impulse([1, 0]).request("set_spin", value=1)
    batch.set("parent", "self", batch.spawn(attributes={"text": ball["attributes"]["text"]}))
    for child in children[:1]:
        w.batch(child["id"]).require_alive().require("parent", ball["id"]).despawn()
    w.batch(ball["id"]).require("n", -1).add("n", 100)


shadowtick_client.serve({"entities": {"all": {"attributes": ["text"]}}, "globals": ["act"]}, think)
