from .bounds import Bound
from .ways import Ways

class CheapestSearch:
    ceiling: int
    lower_bound: int
    expansions: int
    def __init__(self, ways: Ways, bound: Bound, greed: float, by_ways: bool) -> None: ...
    def run(self, work: int, expansions: int) -> bool: ...
    def win(self) -> tuple[int, int, list[tuple[int, int]]] | None: ...
