cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Heap, Words, i32, i64, u64
from .bounds cimport Bound
from .records cimport Hop, Reached
from .table cimport Table
from .ways cimport Ways
from .web cimport Web


@cython.final
cdef class CheapestSearch:
    cdef Web web
    cdef Ways ways
    cdef Bound bound
    cdef Table table, stages
    cdef i32 quota
    cdef vector[i32] visits
    cdef Heap heap
    cdef vector[Reached] reached
    cdef vector[u64] state, after
    cdef vector[i64] taken
    cdef vector[i32] target_of
    cdef double greed
    cdef bint by_ways
    cdef i32 found
    cdef i64 horizon, put_off
    cdef public i64 ceiling
    cdef readonly i64 lower_bound, expansions

    cdef Done search(self, i64 work, i64 expansions) except -1 nogil
    cdef int is_over_quota(self) except -1 nogil
    cdef Done expand(self, i32 number) except -1 nogil
    cdef Done follow_ways(self, Reached step, i32 node) except -1 nogil
    cdef Done admit(self, Reached step, i64 left) except -1 nogil
    cdef Done enqueue(self, i32 number, i64 left) except -1 nogil
