"""What every table shares."""

import secrets
from datetime import datetime
from typing import Annotated, Any

from sqlalchemy import JSON, ForeignKey, MetaData, Text
from sqlalchemy.orm import DeclarativeBase, mapped_column

from sounding.records.columns import Moment, Sealed, now


def new_id() -> str:
    return secrets.token_hex(8)


def part_of(table: str, **options: Any) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def index_of(column: str, **options: Any) -> Any:
    """`Key.lookup` of a sealed column. A change of key makes it again from that column."""
    return mapped_column(info={"index_of": column}, **options)


Id = Annotated[str, mapped_column(primary_key=True, default=new_id)]
Created = Annotated[datetime, mapped_column(default=now)]
Secret = Annotated[str, mapped_column(Sealed)]


class Row(DeclarativeBase):
    type_annotation_map = {str: Text, datetime: Moment, list[str]: JSON, list[int]: JSON}
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
