cimport cython
from libcpp.vector cimport vector

from .basics cimport Done, i32
from .table cimport Table
from .web cimport Web


@cython.final
cdef class RegionWeb:
    cdef readonly Web fine, web
    cdef vector[i32] region_of, origins, came_by, queue

    cdef bint is_free(self, i32 arc) noexcept nogil
    cdef Done order_by_finish(self) except -1 nogil
    cdef Done gather(self) except -1 nogil
    cdef Done copy_arcs(self, Table seen) except -1 nogil
