"""Which page of a list is asked for."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query


@dataclass(frozen=True)
class Page:
    number: int
    size: int = 50

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size


async def _page(page: Annotated[int, Query(ge=1, le=10**6)] = 1) -> Page:
    return Page(page)


Paging = Annotated[Page, Depends(_page)]
