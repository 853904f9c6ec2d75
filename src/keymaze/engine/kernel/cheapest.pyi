from .bounds import Bound
from .ways import Ways

class CheapestSearch:
    ceiling: int
    lower_bound: int
    expansions: int
    def __init__(
        self, ways: Ways, bound: Bound, by_ways: bool = True, greed: float = 1, quota: int = 0
    ) -> None: ...
    def run(self, work: int, expansions: int) -> bool: ...
    def win(self) -> tuple[int, int, list[tuple[int, int]]] | None: ...
