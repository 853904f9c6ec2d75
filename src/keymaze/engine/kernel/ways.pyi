from .pockets import Pockets

class Ways:
    strikes_left: int
    def __init__(self, pockets: Pockets) -> None: ...
