from .bridges import Bridges
from .events import Events

class Pockets:
    count: int
    def __init__(self, tree: Bridges, events: Events) -> None: ...
