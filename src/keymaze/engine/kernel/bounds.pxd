cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Words, i32, i64, u64
from .bridges cimport Bridges
from .crossings cimport CrossingBound
from .samples cimport SampleBound
from .targets cimport Targets
from .tours cimport TourBound
from .ways cimport Ways
from .web cimport Web


@cython.final
cdef class Bound:
    cdef Targets targets
    cdef Web web
    cdef TourBound tours, other_tours
    cdef CrossingBound crossings
    cdef SampleBound sample
    cdef readonly bint by_tours, by_other_tours, by_crossings, by_sample
    cdef i32 edition
    cdef vector[u64] start

    cdef Done grow_sample(self, Ways ways, vector[u64] probes, i64 work) except -1
    cdef i64 tuned(self, TourBound tours, i32 rounds) except -1
    cdef i64 left(self, Words state) except -1 nogil
