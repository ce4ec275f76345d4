"""A Result as bytes, for a pipe, a file or a database."""

import json
from functools import cache

from pydantic import ConfigDict, TypeAdapter

from grader.result import Result


@cache
def _adapter() -> TypeAdapter[tuple[Result]]:
    return TypeAdapter(tuple[Result], config=ConfigDict(coerce_numbers_to_str=True))


def dump_result(result: Result) -> bytes:
    """Through `json`, since pydantic's own refuses the lone surrogates that student text may hold."""
    return json.dumps(_adapter().dump_python((result,), warnings=False)[0], separators=(",", ":")).encode()


def load_result(data: bytes) -> Result:
    return _adapter().validate_python([json.loads(data)])[0]
