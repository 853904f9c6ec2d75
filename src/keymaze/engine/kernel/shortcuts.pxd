cimport cython

from .basics cimport Done, Words, i32
from .game cimport Game
from .musts cimport Musts
from .web cimport Web


@cython.final
cdef class Shortcuts:
    cdef Musts musts
    cdef Web web
    cdef Game game
    cdef readonly i32 doors_dropped, keys_dropped

    cdef Done drop_open_doors(self) except -1 nogil
    cdef bint follows_from(self, i32 test, Words facts) noexcept nogil
    cdef Done drop_keys_on_the_way(self) except -1 nogil
