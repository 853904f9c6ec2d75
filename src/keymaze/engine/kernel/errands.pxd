cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, Words, i32, i64, u64
from .records cimport Trail, Visit
from .sightings cimport Sightings
from .web cimport Web


@cython.final
cdef class Sweep:
    cdef Web web
    cdef i64 stamp
    cdef vector[i64] stamps
    cdef vector[Visit] visits
    cdef vector[u64] states

    cdef Done restart(self, Words state, i32 node, i32 setting) except -1 nogil
    cdef Done add(self, Visit visit, Words state) except -1 nogil
    cdef i64 key_of(self, Visit visit) noexcept nogil
    cdef Words state_at(self, i32 visit) noexcept nogil
    cdef Done trace(self, i32 visit, i32 player, Trail trail) except -1 nogil


@cython.final
cdef class Errands:
    cdef Web web
    cdef Sightings sightings
    cdef bint observing, has_gifts
    cdef Sweep out, back
    cdef i32 player, most_settings
    cdef i64 home_stamp
    cdef vector[i64] homes
    cdef vector[u64] settings, after

    cdef int run(self, Words state, Trail trail) except -1 nogil
    cdef int fetch(self, Words state, Trail trail) except -1 nogil
    cdef int gets_back(self, Visit start) except -1 nogil
    cdef i32 step(self, Visit* visit, Words before) except -1 nogil
    cdef i32 setting_of(self, Words state) except -2 nogil
