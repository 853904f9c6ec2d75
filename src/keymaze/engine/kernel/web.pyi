from .game import Game

class Web:
    game: Game
    nodes: int
    players: int
    entrances: int
    spots: list[int]
    starts: list[int]
    start_passages: list[int]
    goals: list[int]
    def arc(self, number: int) -> dict[str, int]: ...
    def arc_count(self) -> int: ...
