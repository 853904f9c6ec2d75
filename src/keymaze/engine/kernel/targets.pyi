from .musts import Musts

class Targets:
    count: int
    def __init__(self, musts: Musts) -> None: ...
