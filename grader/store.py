"""A Result as bytes, for a pipe, a file or a database."""

import json

from pydantic import ConfigDict, TypeAdapter

from grader.result import Result

_RESULT = TypeAdapter(tuple[Result], config=ConfigDict(coerce_numbers_to_str=True))  # a bare dataclass takes no config


def dump_result(result: Result) -> bytes:
    """Through `json`, since pydantic's own refuses the lone surrogates that student text may hold."""
    return json.dumps(_RESULT.dump_python((result,), warnings=False)[0], separators=(",", ":")).encode()


def load_result(data: bytes) -> Result:
    return _RESULT.validate_python([json.loads(data)])[0]
