"""`keymaze solve`"""

from argparse import ArgumentParser, Namespace

from ..analysis.solve import solve
from . import questions


def add_arguments(parser: ArgumentParser) -> None:
    questions.add_arguments(parser)


def run(args: Namespace) -> int:
    return questions.run(args, lambda _: solve)
