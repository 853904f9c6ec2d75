"""A graph of rooms as a web: a node for each room, an arc for each way through a door."""

import cython
from cython.cimports.keymaze.engine.kernel.basics import Bytes, Ints, address_of, i32
from cython.cimports.keymaze.engine.kernel.game import Game
from cython.cimports.keymaze.engine.kernel.meter import Meter, tick
from cython.cimports.keymaze.engine.kernel.records import NONE, Arc
from cython.cimports.keymaze.engine.kernel.rulebook import Rulebook
from cython.cimports.keymaze.engine.kernel.variables import Variables
from cython.cimports.keymaze.engine.kernel.web import Web
from cython.cimports.libcpp.vector import vector

from keymaze.model.level import Level


def web_of_rooms(level: Level, meter: Meter, observing: cython.bint) -> Web:
    graph = level.layout
    rooms: i32 = graph.size
    doors: i32 = len(graph.doors)
    book = Rulebook()
    kinds = vector[i32](rooms, NONE)
    door_rules = vector[i32](doors, NONE)
    for spot, room in graph.rooms.items():
        tick(meter, 100)
        kinds[spot] = book.kind((room.rule,), room.actions)
    for number, rule in graph.doors.rules.items():
        tick(meter, 100)
        door_rules[number] = book.rule(rule)

    variables = Variables(book, level, observing)
    for kind in kinds:
        if kind != NONE:
            variables.use_kind(kind)
    for used in door_rules:
        if used != NONE:
            variables.uses[used] += 1
    variables.lay_out()

    game = Game(variables)
    web = Web(game, meter, level)
    sources = cython.cast(Ints, address_of(graph.doors.sources))
    targets = cython.cast(Ints, address_of(graph.doors.targets))
    costs = cython.cast(Ints, address_of(graph.doors.costs))
    two_way = cython.cast(Bytes, address_of(graph.doors.two_way))
    entering = vector[i32](rooms, NONE)
    with cython.nogil:
        web.arcs.reserve(doors)
        for node in range(rooms):
            web.add_node(node)
            if kinds[node] != NONE:
                entering[node] = game.add_place(kinds[node], node)
                web.add_actions(node, kinds[node])
        for door in range(doors):
            a, b = sources[door], targets[door]
            own = NONE if door_rules[door] == NONE else game.add_rule(door_rules[door], b)
            web.add_arc(Arc(a, b, game.join(own, entering[b]), door, a, b, costs[door]))
            if two_way[door] and a != b:
                web.add_arc(Arc(b, a, game.join(own, entering[a]), door, b, a, costs[door]))
        game.seal()
        web.index()
    for entrance in level.entrances:
        for spot in entrance:
            web.starts.push_back(spot)
            web.start_passages.push_back(entering[spot])
    if web.has_goal:
        for spot in level.goal.at:
            web.goals[spot] = True
    return web
