"""Python plays examples/hosts/chase.json, as examples/hosts/go does.

    export PYTHONPATH=bindings/python SHADOWTICK_LIBRARY=build/libshadowtick.so
    python3 examples/hosts/python/chase.py examples/hosts/chase.json 600
"""

import json
import sys

from shadowtick import ST, Fixed, Game, Hit, PhysicsInput, Query, Vec, Window

SIGHT, PREY_LAYER = Fixed(10), 1 << 1


def think(window: Window) -> None:
    """Sends each hunter at the nearest prey, or at the middle if it sees none."""
    hunters = window.holders("effort")
    spent, bodies = window.column("effort", hunters), window.bodies(hunters)
    hits = window.ask(Query(kind=ST.NEAREST, from_=body.position, radius=SIGHT, layers=PREY_LAYER) for body in bodies)
    nearest = {hit.query: hit for hit in hits}
    for i, hunter in enumerate(hunters):
        prey, random = nearest.get(i, Hit()), window.random(hunter)
        velocity = prey.point - bodies[i].position + Vec(random.fixed(-1, 1), random.fixed(-1, 1))
        with window.batch(hunter) as batch:
            batch.set("effort", hunter, spent[i] + prey.distance)
            batch.push([PhysicsInput(entity=hunter, kind=ST.SET_VELOCITY, value=velocity)])


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("usage: python3 chase.py SCENE TICKS")
    with Game() as game:
        game.attribute("effort", "number")
        game.system("ai", think)
        game.scene_file(sys.argv[1])
        with game.world() as world:
            world.step_to(int(sys.argv[2]))
            progress = world.progress()
    print(json.dumps({"tick": progress.tick, "hash": f"{progress.hash:016x}"}))


if __name__ == "__main__":
    main()
