cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Heap, Words, i32, i64, u64
from .errands cimport Errands
from .records cimport Hop, Link
from .sightings cimport Sightings
from .table cimport Table
from .web cimport Web
from .zones cimport Zones


@cython.final
cdef class WinSearch:
    cdef Web web
    cdef Sightings sightings
    cdef bint observing
    cdef Zones zones
    cdef Errands errands
    cdef Table table
    cdef vector[u64] roots, states, state
    cdef vector[i32] root_entrances, stack, distances
    cdef vector[Link] links
    cdef vector[Hop] trail, exits
    cdef Heap children
    cdef Link last
    cdef u64 dice
    cdef i32 noise

    cdef Done measure(self) except -1 nogil
    cdef i32 search(self, i64 limit) except -1 nogil
    cdef int admit(self, Link link) except -1 nogil
    cdef Done stack_children(self) except -1 nogil
    cdef i64 promise(self, Words state) noexcept nogil
    cdef i32 retrace(self) except -1 nogil
