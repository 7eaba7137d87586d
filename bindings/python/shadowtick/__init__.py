"""Shadowtick, a deterministic game-simulation runtime. Start from Game.

ST has the constants of shadowtick.h, which has the rules of each call.
"""

from . import _native as ST
from ._fixed import Fixed, Number, Vec
from ._game import Game, Instance
from ._library import Error, load, shutdown, warning
from ._random import Random
from ._session import Session
from ._stage import Event, Frame, Stage
from ._structs import (
    Body, Contact, Held, Hit, Joint, Options, PhysicsInput, Progress, Query, Room, Rules, SessionInfo, Shape,
    StockEvent, SystemDef, Ticket, Timing, Transform, WindowInfo,
)
from ._view import PinnedView, View
from ._window import Window
from ._world import World
from ._writer import Batch, Writer, Writes

__all__ = [
    "Batch", "Body", "Contact", "Error", "Event", "Fixed", "Frame", "Game", "Held", "Hit", "Instance", "Joint",
    "Number", "Options", "PhysicsInput", "PinnedView", "Progress", "Query", "Random", "Room", "Rules", "ST",
    "Session", "SessionInfo", "Shape", "Stage", "StockEvent", "SystemDef", "Ticket", "Timing", "Transform", "Vec",
    "View", "Window", "WindowInfo", "World", "Writer", "Writes", "load", "shutdown", "warning",
]
