from typing import Self

from . import _native as ST
from ._library import Error, call, kept


class Owned:
    """A handle that ends with destroy or a with block. The garbage collector does not end it."""

    handle: int
    _destroy: str

    def destroy(self) -> None:
        call(self._destroy, self.handle)
        kept.pop(self.handle, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        end(self._destroy, self.handle)
        kept.pop(self.handle, None)


def end(name: str, *arguments: object) -> None:
    """Ends a handle, unless that has been done, perhaps with its parent."""
    try:
        call(name, *arguments)
    except Error as error:
        if error.status != ST.BAD_HANDLE:
            raise
