cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, i32, u8, u64
from .records cimport Bridge
from .targets cimport Targets
from .web cimport Web


@cython.final
cdef class Bridges:
    cdef Targets targets
    cdef Web web
    cdef i32 words
    cdef bint applies
    cdef vector[Bridge] bridges
    cdef vector[i32] part_of, order, parents, goal_parts
    cdef vector[vector[i32]] parts
    cdef vector[u8] behind_bridge
    cdef vector[u64] inside, outside

    cdef Done find_bridges(self) except -1 nogil
    cdef Done number_parts(self) except -1 nogil
    cdef Done place_targets(self) except -1 nogil
