cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Heap, Words, i32, i64, u64
from .bridges cimport Bridges
from .events cimport Events
from .records cimport Pocket
from .targets cimport Targets
from .web cimport Web


@cython.final
cdef class Pockets:
    cdef Bridges tree
    cdef Targets targets
    cdef Events events
    cdef Web web
    cdef readonly i32 count
    cdef vector[Pocket] pockets
    cdef vector[u64] skips, rivals, missing
    cdef vector[i64] costs
    cdef Heap heap

    cdef int applies(self) except -1 nogil
    cdef Done find(self) except -1 nogil
    cdef Done add(self, i32 part, u64 gates) except -1 nogil
    cdef Done find_rivals(self, i32 part, Words rivals) except -1 nogil
    cdef u64 ripe(self, Words state, u64 closed) noexcept nogil
