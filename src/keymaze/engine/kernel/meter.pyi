from keymaze.model.budget import Budget

class Meter:
    doing: str
    states: int
    earlier_work: int
    def __init__(self, budget: Budget) -> None: ...
