from .targets import Targets

class Bridges:
    def __init__(self, targets: Targets) -> None: ...
