from .grid import Grid

class Corridors:
    is_open: bool
    def __init__(self, grid: Grid) -> None: ...
