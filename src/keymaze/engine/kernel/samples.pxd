cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Words, i32, i64, u64
from .events cimport Events
from .records cimport Leg
from .table cimport Table
from .targets cimport Targets
from .ways cimport Ways
from .web cimport Web


@cython.final
cdef class SampleBound:
    cdef Ways ways
    cdef Web web
    cdef Events events
    cdef Targets targets
    cdef Table known
    cdef bint applies
    cdef i32 count
    cdef i64 claimed
    cdef u64 sample
    cdef list scores  # of the targets tried so far as the sample's next
    cdef vector[u64] gates_of  # by target
    cdef vector[u64] gives, needs  # by event
    cdef vector[u64] probes  # the states that they were tried on
    cdef vector[i64] costs
    cdef vector[i32] first, end
    cdef vector[Leg] legs
    cdef vector[vector[Leg]] buckets

    cdef Done relate(self) except -1 nogil
    cdef Done grow(self, vector[u64] probes, i64 work) except -1
    cdef i64 score_of(self, u64 sample) except -1 nogil
    cdef Done choose(self, u64 sample) except -1 nogil
    cdef i64 left(self, Words state) except -1 nogil
    cdef i64 cost_from(self, i32 node, u64 missing) except -1 nogil
    cdef u64 closed_gates(self, u64 missing) noexcept nogil
    cdef Done list_legs(self, i32 node) except -1 nogil
