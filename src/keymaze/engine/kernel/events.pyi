from .web import Web

class Events:
    def __init__(self, web: Web) -> None: ...
