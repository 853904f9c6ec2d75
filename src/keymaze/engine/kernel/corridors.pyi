from .grid import Grid

class Corridors:
    def __init__(self, grid: Grid) -> None: ...
