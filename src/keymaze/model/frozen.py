"""Containers for results: they cannot be changed, and long ones are built only when read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn, TypeVar, overload

T = TypeVar("T")


class FrozenDict(dict[str, T]):
    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("results cannot be changed; copy this with dict()")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class Lazy(Sequence[T]):
    """A tuple that is built on first use. It equals a list or tuple of the same things."""

    __slots__ = ("_build", "_built")

    def __init__(self, build: Callable[[], Iterable[T]]) -> None:
        self._build = build
        self._built: tuple[T, ...] | None = None

    def _all(self) -> tuple[T, ...]:
        if self._built is None:
            self._built = tuple(self._build())
        return self._built

    def stream(self) -> Iterator[T]:
        """Iterate without keeping what is built."""
        return iter(self._build() if self._built is None else self._built)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        return self._all()[index]

    def __len__(self) -> int:
        return len(self._all())

    def __iter__(self) -> Iterator[T]:
        return iter(self._all())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Lazy | list | tuple):
            return self._all() == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._all())

    def __repr__(self) -> str:
        return "<built when read>" if self._built is None else repr(self._built)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._all(),)


def stream(things: Sequence[T]) -> Iterator[T]:
    """Iterate over a route of any length in flat memory."""
    return things.stream() if isinstance(things, Lazy) else iter(things)
