# A radix heap, for searches whose costs never fall. It moves its entries in order, where a binary
# heap as large would miss the cache at every level.

from libcpp.vector cimport vector

from .basics cimport Done, i32, i64, u64, highest, lowest

cdef struct Offer:
    i64 cost
    i32 node

cdef struct Frontier:
    i64 floor  # the last cost taken
    u64 filled  # a bit for each bucket with offers
    vector[Offer] buckets[64]  # by the highest bit in which a cost differs from `floor`


cdef inline Done offer(Frontier& frontier, i64 cost, i32 node) except -1 nogil:
    cdef i32 bucket = highest(2 * <u64>(cost ^ frontier.floor) + 1)
    frontier.buckets[bucket].push_back(Offer(cost, node))
    frontier.filled |= (<u64>1) << bucket


cdef inline Done take_cheapest(Frontier& frontier, vector[Offer]& taken) except -1 nogil:
    """Hand over all the offers of the least cost. There must be one."""
    cdef i32 bucket = lowest(frontier.filled)
    cdef Offer each
    taken.clear()
    taken.swap(frontier.buckets[bucket])
    frontier.filled &= frontier.filled - 1
    if bucket:
        frontier.floor = taken[0].cost
        for each in taken:
            frontier.floor = min(frontier.floor, each.cost)
        if taken.size() > 1:
            for each in taken:
                offer(frontier, each.cost, each.node)
            take_cheapest(frontier, taken)
