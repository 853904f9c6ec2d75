from .flood import Flood

class Musts:
    hopeless: bool
    def __init__(self, flood: Flood) -> None: ...
