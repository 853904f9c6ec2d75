from keymaze.model.level import Rule

from .variables import Variables

class Game:
    variables: Variables
    def sites_of(self, passage: int) -> list[tuple[Rule, int, bool]]: ...
    def gifts(self) -> list[tuple[int, int, Rule]]: ...
