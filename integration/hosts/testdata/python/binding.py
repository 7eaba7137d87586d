"""Tests the binding as a game would use it. $RELAY is a relay's URL."""

import dataclasses
import gc
import math
import os
import re
import signal
import subprocess
import sys
import threading
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import shadowtick as st
from shadowtick import ST, Body, Fixed, Shape, Vec


def counting(during: Callable[[], object] = lambda: None) -> st.Game:
    """A game in which a ticklite sums its own random numbers, the buttons and the orders."""
    def calculate(state: Any, view: st.View, it: st.Instance) -> None:
        state.total += it.random.integer(0, 9) + view.held(0).buttons + sum(v["n"] for _, v in view.orders("give"))

    def apply(state: Any, writer: st.Writer, it: st.Instance) -> None:
        during()
        writer.set("sum", 0, state.total)
        writer.emit("beep", it.owner, {"at": Vec(1, "0.5")})

    def setup(writer: st.Writer) -> None:
        ball = writer.spawn()
        writer.add_body(ball, Body(velocity=Vec(1, 0)), Shape.circle(1))
        writer.start("count", ball)

    game = st.Game()
    game.global_("sum", "integer")
    game.command("give", "integer n")
    game.cue("beep", "vec at")
    game.ticklite("count", "integer total", calculate=calculate, apply=apply)
    game.setup(setup)
    return game


def read(world: st.World, name: str) -> Any:
    with world.pin() as view:
        return view.get(name)


class Binding(unittest.TestCase):
    def tearDown(self) -> None:
        st.shutdown()

    def refuses(self, status: int, text: str, call: Callable[[], object]) -> None:
        with self.assertRaisesRegex(st.Error, text) as caught:
            call()
        self.assertEqual(caught.exception.status, status)

    def test_the_whole_header_is_bound(self) -> None:
        header = Path("include/shadowtick.h").read_text()
        source = "".join(path.read_text() for path in Path(st.__file__).parent.glob("*.py") if path.stem != "_native")
        declared = set(re.findall(r"^\w+ (st_\w+)\(", header, re.M))
        self.assertEqual(declared, set(re.findall(r'[".](st_\w+)["(]', source)))
        for name, kind in vars(st).items():
            if dataclasses.is_dataclass(kind) and name != "Instance":
                native = {field[0] for field in getattr(ST, name)._fields_} - {"reserved", "point_count", "world"}
                self.assertLessEqual(native, {field.name for field in dataclasses.fields(kind)})

    def test_loading(self) -> None:
        for code, text in [("st.load('missing.so')", "SHADOWTICK_LIBRARY"), ("st.ST.ABI_MINOR += 1; st.Game()", "ABI")]:
            run = subprocess.run([sys.executable, "-c", "import shadowtick as st; " + code], capture_output=True)
            self.assertRegex(run.stderr.decode(), "\nImportError: .*" + text)

    def test_numbers(self) -> None:
        self.assertEqual([Fixed("1.5") * 3, 1 / Fixed(4), 1 - Fixed(9).sqrt()], [Fixed("4.5"), Fixed.ratio(1, 4), -2])
        self.assertEqual((str(Fixed("0.1")), int(Fixed("-1.5")), Fixed.from_float(0.5).raw), ("0.1", -1, 1 << 31))
        self.assertEqual((Fixed(2**31 - 1) + 5).raw, 2**63 - 1)
        self.assertEqual(((Fixed(2) * Vec(3, 4)).length(), Vec(1, 0).angle(), {Fixed(2): 1}[Fixed("2")]), (10, 0, 1))
        self.assertEqual([Fixed().sin(), Fixed().cos(), Fixed().exp(), Fixed(1).log(), Fixed(2) ** 3], [0, 1, 1, 0, 8])
        self.assertEqual(st.Random.start(1, 2, 3).bits(), st.Random.start(1, 2, 3).bits())
        half: Any = 0.5
        one: Any = Fixed(1)
        for call in (lambda: Fixed(half), lambda: one * half, lambda: half < one, lambda: math.sin(one)):
            self.assertRaises(TypeError, call)
        self.assertRaises(OverflowError, Fixed, 2**31)

    def test_rollback_save_and_replay(self) -> None:
        threads = set()
        with counting(lambda: threads.add(threading.get_ident())) as game:
            world, other = game.world(), game.world()
            world.record()
            world.order(0, "give", {"n": 1000})
            world.order_json(0, "give", '{"n": 2000}')
            world.step_to(20)
            recording, save = world.finish_recording(), world.save(10)
            want = world.progress().hash, read(world, "sum")
            replay = game.replay(recording)
        del game
        gc.collect()
        self.assertIn(want[1], range(3001, 3200))
        world.rollback(5)
        other.load(save)
        self.assertEqual((replay.last, replay.step_to(21)), (20, ST.NOTHING))
        replay.rewind(0)
        for each in (world, other, replay):
            self.assertLess(each.progress().tick, 20)
            self.assertEqual(each.step_to(20), ST.OK)
            self.assertEqual((each.progress().hash, read(each, "sum")), want)
        self.assertEqual(threads, {threading.get_ident()})

    def test_stage(self) -> None:
        with counting().world() as world, world.stage() as stage:
            stage.watch("sum")
            world.advance(0.1)
            stage.cut()
            frame = stage.frame(0)
            values = {event.name: event.value for event in stage.events()}
            self.assertEqual(values, {"sum": frame.view.get("sum"), "beep": {"at": Vec(1, "0.5")}})
            self.assertAlmostEqual(stage.transforms()[0].x, 0.1, delta=0.02)
            self.assertEqual(stage.contacts(), [])

    def test_exceptions_cross_the_library(self) -> None:
        pending: list[Callable[[], object]] = []
        world = counting(lambda: pending and pending.pop()()).world()
        faults: list[tuple[type[BaseException], Callable[[], object]]] = [
            (ZeroDivisionError, lambda: 1 // 0), (SystemExit, sys.exit), (st.Error, lambda: world.step_to(9)),
            (KeyboardInterrupt, lambda: signal.raise_signal(signal.SIGINT)),
        ]
        for tick, (kind, fault) in enumerate(faults):
            pending.append(fault)
            self.assertRaises(kind, world.step_to, tick + 1)
            self.assertEqual(world.progress().tick, tick)
            self.assertEqual(world.step_to(tick + 1), ST.OK)
        self.assertIs(signal.getsignal(signal.SIGINT), signal.default_int_handler)
        game = counting()
        game.setup(lambda writer: writer.start("count", 0, {"totl": 1}))
        self.assertRaisesRegex(ValueError, "totl", game.world)

    def test_interrupts_never_skip_a_batch(self) -> None:
        world, calm = counting().world(), counting().world()
        for _ in range(20):
            timer = threading.Timer(0.002, os.kill, (os.getpid(), signal.SIGINT))
            with self.assertRaises(KeyboardInterrupt):
                timer.start()
                world.step_to(2**40)
        calm.step_to(world.progress().tick)
        self.assertEqual(world.progress().hash, calm.progress().hash)

    def test_the_worker_keeps_an_exception_for_stop(self) -> None:
        world = counting(lambda: 1 // 0).world(st.Options(callbacks_on_caller=False))
        world.scale(2)
        world.start()
        while world.progress().running:
            time.sleep(0.001)
        self.assertRaises(ZeroDivisionError, world.stop)

    def test_errors(self) -> None:
        world = counting().world()
        with world.pin() as view:
            self.refuses(ST.INVALID, "summ", lambda: view.get("summ"))
            self.assertRaises(ValueError, view.get, "sum\0")
            self.assertRaises(OverflowError, view.alive, -1)
        self.refuses(ST.BAD_HANDLE, "view", view.entities)
        self.refuses(ST.WRONG_STATE, "caller", world.start)
        self.assertRaises(TypeError, world.load, "text")
        self.assertRaises(OverflowError, world.hold, 0, st.Held(buttons=2**64))
        world.destroy()
        self.refuses(ST.BAD_HANDLE, "world", world.destroy)

    def test_values_physics_and_stock(self) -> None:
        values = {"number": Fixed("-0.1"), "integer": -2**63, "bool": True, "string": "é" * 3000, "vec": Vec(1, -2)}
        game, ids, log = st.Game(), list[int](), list[object]()

        def setup(w: st.Writer) -> None:
            ids.extend(w.spawn() for _ in range(100))
            floor, crate, hinge, walker = ids[:4]
            for name, value in values.items():
                w.set(name, crate, value)
            w.write_json(ST.SET, "integer", floor, "3")
            w.add("integer", floor, 4)
            w.add_body(floor, Body(type=ST.STATIC), Shape.segment(Vec(-50, 0), Vec(50, 0), layers=2))
            w.add_body(crate, Body(position=Vec(0, 1)), Shape.box(2, 2), Shape.polygon([Vec(), Vec(1, 0), Vec(0, 1)]))
            w.add_shape(crate, Shape.circle("0.5", sensor=True))
            w.remove_shape(crate, 1)
            w.add_joint(hinge, st.Joint(kind=ST.PRISMATIC, a=floor, b=crate, axis=Vec(0, 1), collide=True))
            w.add_body(walker, Body(type=ST.KINEMATIC, position=Vec(20, 2)), Shape.capsule(Vec(), Vec(0, 1), 1))
            w.add_mover(walker)
            w.set("stock.health", crate, 5)
            w.start("stock.modifier", crate, '{"attribute": "stock.health", "add": 2}')
            w.set("stock.weapon", walker, {"Cooldown": 500})
            self.assertEqual([w.can_fire(walker), w.fire(walker), w.fire(walker)], [True, True, False])
            w.reload(walker)
            w.pierce(crate, walker, 1)
            w.hurt(crate, walker, 4)
            w.despawn(w.launch(Body(position=Vec(9, 9)), "{}"))
            w.start("once")
            self.assertTrue(w.cancel(w.start("once")))

        for name in values:
            game.attribute(name, name)
        game.rules(st.Rules(gravity=Vec(0, -10)))
        game.ticklite("once", apply=lambda _, w, it: it.finish(), expire=lambda _, w, it: log.append(it.ending))
        game.on("stock.died", lambda _, event: log.append(event.subject))
        game.setup(setup)
        world, (floor, crate, hinge, _, *_) = game.world(), ids
        world.step_to(1)
        view = world.pin()
        self.assertCountEqual(log, [ST.CANCELLED, ST.FINISHED, crate])
        self.assertEqual({name: view.get(name, crate) for name in values}, values)
        self.assertEqual((view.entities(), view.column("integer", ids[:3])), (ids, [7, -2**63, 0]))
        self.assertEqual((view.get("vec", floor), view.get_json("vec", crate), view.find("x")), (None, "[1,-2]", None))
        self.assertEqual((view.modified("stock.health", crate), len(view.stock_events("stock.died"))), (2, 1))
        self.assertEqual([(shape.number, shape.sensor) for shape in view.shapes(crate)], [(0, False), (2, True)])
        self.assertEqual((view.joint(hinge) or st.Joint()).b, crate)
        self.assertEqual((view.joint(crate), view.body(hinge), len(view.bodies())), (None, None, 3))
        hit, = view.ask([st.Query(from_=Vec(0, 9), to=Vec(0, -9), layers=2)])
        self.assertEqual((hit.body, hit.normal, view.hash), (floor, Vec(0, 1), world.progress().hash))

    def test_windows(self) -> None:
        def think(window: st.Window) -> None:
            self.assertEqual(window.info.due, window.tick + 4)
            reports.append(window.report())
            window.remember(window.recall() + b"x")
            with window.batch(1) as stale:
                stale.require("turn", 0, -1)
                stale.add("turn", 0, 1000)
            window.batch(2).set("turn", 0, len(window.recall()))

        game, reports = st.Game(), list[Any]()
        game.global_("turn", "integer")
        game.system("ai", settings=st.SystemDef(width=4))
        world = game.world()
        self.assertEqual(world.step_to(12), ST.SERVE)
        self.assertRaises(ZeroDivisionError, world.serve, "ai", lambda window: 1 // 0)
        self.refuses(ST.FAILED, "ZeroDivisionError", lambda: world.step_to(12))
        while world.step_to(12) == ST.SERVE:
            world.serve("ai", think)
        self.assertEqual((read(world, "turn"), reports[-1]["skipped"][0]["source"]), (12 // 4, 1))

    def test_sessions(self) -> None:
        game = counting()
        game.system("ai", lambda window: None)
        with game.join(None, "room", st.Room(ticket=st.Ticket(seat=1, secret=b"s" * 16))) as carried:
            carried.advance(0.1)
            self.assertTrue(list(carried.packets()) and carried.world is None)
        peers = [game.join(os.environ["RELAY"], "room", st.Room(last_tick=30)) for _ in range(2)]
        while any(peer.status().phase != ST.AGREED for peer in peers):
            time.sleep(0.002)
            for peer in peers:
                peer.advance(0.002)
                if peer.world:
                    peer.world.hold(0, st.Held(buttons=1000, sticks=[Vec(1, 0)]))
        self.assertEqual(peers[0].status().hash, peers[1].status().hash)
        self.assertTrue(list(peers[0].events()) and peers[0].world and read(peers[0].world, "sum") > 9000)


if __name__ == "__main__":
    unittest.main()
