from keymaze.model.level import Level

from .meter import Meter
from .web import Web

class Grid:
    web: Web
    def __init__(self, level: Level, meter: Meter, observing: bool) -> None: ...
    def walk(self, starts: list[int], ends: list[int]) -> list[int]: ...
