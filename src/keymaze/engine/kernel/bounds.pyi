from .targets import Targets

class Bound:
    by_tours: bool
    by_bridges: bool
    def __init__(self, targets: Targets) -> None: ...
    def strengthen(self, rounds: int) -> None: ...
