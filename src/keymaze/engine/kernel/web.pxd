cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Words, i32, i64, u8, u64
from .game cimport Game
from .meter cimport Meter
from .records cimport Arc


@cython.final
cdef class Web:
    cdef readonly Game game
    cdef Meter meter
    cdef readonly i32 nodes, players, entrances
    cdef i32 width
    cdef bint returns, has_goal, goal_anywhere
    cdef readonly vector[i32] spots, starts, start_passages
    cdef readonly vector[u8] goals
    cdef vector[Arc] arcs
    cdef vector[i32] first_out, first_in, arcs_in

    cdef Web bare_copy(self)
    cdef i32 add_node(self, i32 spot) except -1 nogil
    cdef Done add_arc(self, Arc arc) except -1 nogil
    cdef Done add_actions(self, i32 node, i32 kind) except -1 nogil
    cdef Done index(self) except -1 nogil
    cdef void begin(self, i32 entrance, Words state) noexcept nogil
    cdef bint won(self, Words state) noexcept nogil
    cdef i32 move(self, i32 player, i32 arc, Words before, Words after) noexcept nogil


# A state is the game's variables, then 32 bits each for the entrance and every player's node.

cdef inline i32 node_of(Web web, Words state, i32 player) noexcept nogil:
    return <i32>(state[web.game.words + ((player + 1) >> 1)] >> (32 * ((player + 1) & 1)))


cdef inline void put(Web web, Words state, i32 player, i32 node) noexcept nogil:
    cdef Words word = state + web.game.words + ((player + 1) >> 1)
    cdef i32 shift = 32 * ((player + 1) & 1)
    word[0] = (word[0] & ~(<u64>0xFFFFFFFFU << shift)) | (<u64>node << shift)


cdef inline i32 home_of(Web web, Words state, i32 player) noexcept nogil:
    return web.starts[node_of(web, state, -1) * web.players + player]
