from .flood import Flood
from .musts import Musts

class Shortcuts:
    doors_dropped: int
    keys_dropped: int
    def __init__(self, flood: Flood, musts: Musts) -> None: ...
