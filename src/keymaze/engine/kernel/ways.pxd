cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Heap, i32, i64, u64
from .events cimport Events
from .musts cimport Musts
from .pockets cimport Pockets
from .records cimport Arrival, Label, Link, Trail, Way
from .web cimport Web


@cython.final
cdef class Ways:
    cdef Web web
    cdef Musts musts
    cdef Events events
    cdef Pockets pockets
    cdef public i32 strikes_left
    cdef i32 stamp
    cdef i64 work, claimed
    cdef vector[i32] first, end, kept
    cdef vector[Way] ways
    cdef vector[Label] labels
    cdef vector[Arrival] arrivals
    cdef vector[Link] links
    cdef Heap heap

    cdef int know(self, i32 source) except -1 nogil
    cdef int search(self, i32 source) except -1 nogil
    cdef Done offer(self, Label label, i64 cost) except -1 nogil
    cdef bint is_beaten(self, i32 at, u64 gates) noexcept nogil
    cdef Done keep_links(self, i32 source) except -1 nogil
    cdef Done trace_back(self, i32 way, i32 player, Trail trail) except -1 nogil
