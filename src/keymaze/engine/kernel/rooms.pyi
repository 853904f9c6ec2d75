from keymaze.model.level import Level

from .meter import Meter
from .web import Web

def web_of_rooms(level: Level, meter: Meter, observing: bool) -> Web: ...
