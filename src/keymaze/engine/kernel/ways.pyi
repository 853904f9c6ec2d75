from .musts import Musts

class Ways:
    strikes_left: int
    def __init__(self, musts: Musts) -> None: ...
