from keymaze.model.budget import Budget

class Meter:
    doing: str
    states: int
    def __init__(self, budget: Budget) -> None: ...
