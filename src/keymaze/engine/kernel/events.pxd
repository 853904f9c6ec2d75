cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Words, i32, u8, u64
from .game cimport Game
from .records cimport Atom, Event
from .table cimport Table
from .web cimport Web


@cython.final
cdef class Events:
    cdef Web web
    cdef Game game
    cdef vector[Event] events
    cdef vector[i32] event_of
    cdef vector[Atom] gates, gifts
    cdef vector[u64] gate_of, gift_of, scratch
    cdef vector[u8] stops, sorted_out

    cdef Done list_events(self, Table seen) except -1 nogil
    cdef Done sort_out(self, i32 passage) except -1 nogil
    cdef i32 only_test(self, i32 passage) noexcept nogil
    cdef i32 gate_bit(self, i32 passage) noexcept nogil
    cdef i32 gift_bit(self, i32 passage) noexcept nogil
    cdef u64 closed_gates(self, Words state) noexcept nogil
    cdef u64 untaken_gifts(self, Words state) noexcept nogil
