from .bridges import Bridges

class Bound:
    by_tours: bool
    by_other_tours: bool
    by_crossings: bool
    by_sample: bool
    def __init__(self, tree: Bridges) -> None: ...
    def strengthen(self, rounds: int) -> None: ...
