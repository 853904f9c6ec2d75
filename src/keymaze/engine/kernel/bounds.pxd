cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Words, i32, i64, u64
from .bridges cimport BridgeBound
from .targets cimport Targets
from .tours cimport TourBound
from .web cimport Web


@cython.final
cdef class Bound:
    cdef Targets targets
    cdef Web web
    cdef TourBound tours
    cdef BridgeBound bridges
    cdef readonly bint by_tours, by_bridges
    cdef i32 edition
    cdef vector[u64] start

    cdef i64 left(self, Words state) except -1 nogil
