import networkx as nx
import numpy as np
import pytest
from reading import cheapest, rows_of, said

from keymaze import from_mapping, from_networkx, from_rows
from keymaze.model.errors import LevelError

ROWS = ["@.a.#", "###.#", "b.A.B"]
CELLS = [list(row) for row in ROWS]
CODES = [list(map(ord, row)) for row in ROWS]
NUMBERS = [[2, 1, 3], [0, 0, 0]]
LEGEND = {0: "floor", 1: "wall", 2: "start", 3: "exit"}


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        tuple(ROWS),
        CELLS,
        "\n    " + "\n    ".join(ROWS) + "\n    ",
        [row + "\n" for row in ROWS],
        [row.encode() for row in ROWS],
        np.array(ROWS),
        np.array(CELLS),
        np.array(CELLS, dtype="S1"),
        np.array(CELLS, dtype="U3"),
        np.array(CELLS, dtype=object),
        np.array(CELLS).T.copy().T,
        np.array(CODES, dtype=np.uint8),
        list(np.array(CELLS)),
        memoryview("".join(ROWS).encode()).cast("c", (3, 5)),
    ],
)
def test_rows_in_any_shape(rows):
    assert rows_of(from_rows(rows)) == ROWS


def test_rows_from_an_iterator():
    assert rows_of(from_rows(iter(ROWS))) == ROWS


@pytest.mark.parametrize("kind", ["u1", "i1", "<i2", ">i4", "i8", "f8", object])
def test_arrays_of_numbers(kind):
    array = np.array(NUMBERS, dtype=kind)
    for view in (array, array.T, array[::-1]):
        assert cheapest(from_rows(view, LEGEND)) == 4


@pytest.mark.parametrize(("wall", "kind"), [(-1, "i1"), (-1, "i8"), (256, "i4"), (200, "u1")])
def test_large_and_negative_numbers(wall, kind):
    array = np.array([[2, wall, 3], [0, 0, 0]], dtype=kind)
    assert cheapest(from_rows(array, {**LEGEND, wall: "wall"})) == 4


@pytest.mark.parametrize("legend", [{True: "wall", False: "floor"}, {1: "wall", 0: "floor"}])
def test_a_mask_with_its_start_and_goal(legend):
    walls = np.array(NUMBERS) == 1
    for start in ((0, 0), np.argwhere(~walls)[0]):
        assert cheapest(from_rows(walls, legend, start=start, goal=(np.int64(0), 2))) == 4


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (np.array([[2, 46]]), "unknown symbol `46` at [0, 1]"),
        ([[2, 7]], "unknown symbol `7` at [0, 1]"),
        ([[2, None]], "unknown symbol nothing at [0, 1]"),
        ([[2, [0]]], "at [0, 1]"),
        (np.zeros((2, 2, 2), int), "two dimensions"),
        (np.zeros((1, 8193), "u1"), "limit"),
        ([], "empty"),
        (7, "must be text, a list of rows"),
    ],
)
def test_bad_rows(rows, cause):
    with pytest.raises(LevelError) as caught:
        from_rows(rows, LEGEND)
    assert cause in caught.value.cause


def test_a_level_does_not_follow_later_changes_to_its_source():
    legend = {"T": {"teleport": "t"}, "t": "floor", "u": "floor"}
    assert cheapest(from_rows(["@T#ut>"], legend)) == 2
    legend["T"]["teleport"] = "u"
    assert cheapest(from_rows(["@T#ut>"], legend)) == 3
    assert cheapest(from_rows(["@T#ut>"], {**legend, "T": {"teleport": "t"}})) == 2


def test_a_mapping_with_numbers_for_rooms():
    fields = {"start": 1, "goal": 2, "rooms": {1: None, 2: {}}, "doors": [{"between": (1, 2)}]}
    assert cheapest(from_mapping(fields)) == 1
    with pytest.raises(LevelError, match="`1` is repeated"):
        from_mapping({**fields, "rooms": {1: None, "1": None}})
    with pytest.raises(LevelError, match=r"in `doors\[0\]`: `3` is not a declared room"):
        from_mapping({**fields, "doors": [{"between": (1, 3)}]})


@pytest.mark.parametrize(("kind", "cost"), [(nx.Graph, 5), (nx.MultiGraph, 5), (nx.DiGraph, None)])
def test_networkx(kind, cost):
    graph = kind(name="Cave")
    graph.add_node("hall", start=True, colour="red")
    graph.add_node("store", gives="key", pos=np.array([1.0, 2.0]))
    graph.add_node("vault", goal=True)
    graph.add_edge("hall", "store", cost=2)
    graph.add_edge("hall", "vault", spends="key")
    level = from_networkx(graph)
    assert (level.name, cheapest(level), level.remarks) == ("Cave", cost, ())
    assert cheapest(from_networkx(graph, inventory=["key"], goal={"needs": "not key"})) == 1


def test_networkx_with_tuples_for_nodes():
    graph = nx.grid_2d_graph(3, 3)
    assert cheapest(from_networkx(graph, start=(0, 0), goal=[(2, 2), (1, 2)])) == 3


def test_networkx_slips_are_remarked():
    graph = nx.Graph([(1, 2, {"weight": 3, "need": "key"})])
    graph.add_node(2, cost=5)
    remarks = said(from_networkx(graph, start=1))
    assert "`cost` where it is not a field" in remarks
    assert "`weight`; did you mean `cost`?" in remarks
    assert "`need`; did you mean `needs`?" in remarks
