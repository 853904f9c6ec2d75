from keymaze.model.level import Level

from .meter import Meter

class BlockFlood:
    def __init__(self, level: Level, meter: Meter) -> None: ...
    def reach(self) -> tuple[int, dict[str, int]] | None: ...
