"""Questions that misbehave. They stand in a module of their own, for workers to import."""

import os
import time

import keymaze

FATAL_COST = 50


def cost(level):
    return keymaze.solve(level).cost


def cost_or_die(level):
    if (found := cost(level)) == FATAL_COST:
        os._exit(9)
    return found


def cost_or_raise(level):
    if (found := cost(level)) == FATAL_COST:
        raise ZeroDivisionError("a fault in the question")
    return found


def slow_cost(level):
    time.sleep(0.01)
    return cost(level)


def process_after_a_while(level):
    time.sleep(0.25)
    return os.getpid()
