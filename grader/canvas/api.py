"""Calls to Canvas. The token goes to Canvas's own address and nowhere else."""

import os
import re
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import requests
from canvasapi import exceptions
from canvasapi.requester import Requester

from grader.errors import UserError
from grader.text import shorten

TOKEN_VARIABLE = "CANVAS_TOKEN"
TIMEOUT_SECONDS = 60
PAUSES = (0.25, 1, 2, 4, 8, 16, 30, 60, 60)  # seconds, while throttled
RETRIES = 2  # of a read that the server failed
MAX_DOWNLOAD_BYTES = 200_000_000

Json = dict[str, Any]


class Refused(UserError):
    """Canvas turned down this one call, and others may still work."""

    def __init__(self, message: str, is_forbidden: bool = False) -> None:
        super().__init__(message)
        self.is_forbidden = is_forbidden


class Canvas:
    def __init__(self, url: str, course_id: int) -> None:
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise UserError(f"Set {TOKEN_VARIABLE} to an access token, from Canvas's Account > Settings.")
        address = urlsplit(url)
        local = address.scheme == "http" and address.hostname in ("127.0.0.1", "localhost", "::1")
        if not address.hostname or not (address.scheme == "https" or local):
            raise UserError("course.yaml: canvas.url must start with https://, or the token could be read on the way.")
        self._token, self._home = token, f"{address.scheme}://{address.netloc}"
        self._api = f"{self._home}/api/v1"
        self.course = f"courses/{course_id}"  # how the paths within the course start
        self._requester = Requester(self._home, token)
        self._session = self._requester._session = _Session(self._home, token)

    def get(self, path: str, *parameters: tuple[str, object]) -> Any:
        return self._json(self._call("GET", f"{self._api}/{path}", parameters))

    def put(self, path: str, *parameters: tuple[str, object]) -> Any:
        return self._json(self._call("PUT", f"{self._api}/{path}", parameters))

    def pages(self, path: str, *parameters: tuple[str, object]) -> Iterator[Json]:
        response = self._call("GET", f"{self._api}/{path}", (("per_page", 100), *parameters))
        yield from self._json(response)
        while "next" in response.links:
            if not _same_origin(url := response.links["next"]["url"], self._home):
                raise UserError(
                    f"Canvas sent us on to {urlsplit(url).hostname}. If that is its address, put it in canvas.url."
                )
            response = self._call("GET", url)  # as it is: it repeats the query, and its page may be a bookmark
            yield from self._json(response)

    def download(self, url: str) -> bytes | None:
        """None if the file is too large to be homework."""
        content = bytearray()
        try:
            with self._session.get(url, stream=True) as response:
                if not response.ok:
                    raise Refused(f"Canvas answered {response.status_code} to the download of a file.")
                for chunk in response.iter_content(1 << 16):
                    content += chunk
                    if len(content) > MAX_DOWNLOAD_BYTES:
                        return None
        except requests.RequestException as error:
            raise self._unreachable(url, error) from None
        return bytes(content)

    def upload(self, path: str, name: str, content: bytes) -> int:
        """Canvas's three steps. Returns the file's id."""
        details = (("name", name), ("size", len(content)), ("content_type", "text/html"))
        ticket = self._json(self._call("POST", f"{self._api}/{path}", details))
        form = (*ticket["upload_params"].items(), ("file", (name, content, "text/html")))
        response = self._call("POST", ticket["upload_url"], form)
        if response.status_code == 201 and "Location" in response.headers:
            response = self._call("GET", response.headers["Location"])
        return int(self._json(response)["id"])

    def _call(self, method: str, url: str, parameters: tuple[tuple[str, object], ...] = ()) -> requests.Response:
        where = f"{method} {urlsplit(url).path}"
        try:
            response: requests.Response = self._requester.request(
                method, _url=url, use_auth=False, _kwargs=[*parameters]
            )
        except exceptions.InvalidAccessToken:
            raise UserError(f"Canvas does not accept the token in {TOKEN_VARIABLE}. It may have expired.") from None
        except exceptions.ResourceDoesNotExist:
            raise Refused(f"Canvas does not know {urlsplit(url).path}. Check the ids in course.yaml.") from None
        except (exceptions.BadRequest, exceptions.Unauthorized, exceptions.Forbidden) as error:
            is_forbidden = not isinstance(error, exceptions.BadRequest)
            raise Refused(f"Canvas refused {where}: {self._quoted(error)}", is_forbidden) from None
        except exceptions.CanvasException as error:
            raise UserError(f"Canvas failed on {where}: {self._quoted(error)}") from None
        except requests.JSONDecodeError:  # canvasapi takes the body of a 401 for JSON
            raise UserError(f"Canvas does not let the token in {TOKEN_VARIABLE} do {where}.") from None
        except requests.RequestException as error:
            raise self._unreachable(url, error) from None
        return response

    def _json(self, response: requests.Response) -> Any:
        try:
            return response.json()
        except ValueError:
            raise UserError(f"{self._home} did not answer as Canvas does. Check canvas.url in course.yaml.") from None

    def _quoted(self, error: Exception) -> str:
        return shorten(" ".join(str(error).replace(self._token, "[token]").split()), 200)

    def _unreachable(self, url: str, error: Exception) -> UserError:
        return UserError(f"No answer from {urlsplit(url).hostname} ({type(error).__name__}).")


class _Session(requests.Session):
    """What canvasapi leaves out: time limits, patience when throttled, and a say in who gets the token."""

    def __init__(self, home: str, token: str) -> None:
        super().__init__()
        self._home, self._token = home, token
        self.auth = self._authorize

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers.pop("Authorization", None)
        is_file_upload = "multipart/" in request.headers.get("Content-Type", "")
        if _same_origin(request.url or "", self._home) and not is_file_upload:
            request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def rebuild_auth(self, prepared_request: requests.PreparedRequest, response: requests.Response) -> None:
        self._authorize(prepared_request)

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        options["timeout"] = TIMEOUT_SECONDS
        for attempt, pause in enumerate(PAUSES):
            response = super().send(request, **options)
            status = response.status_code
            throttled = status == 429 or (status == 403 and "rate limit" in response.text.lower())
            # A write that failed may still have happened, and a second one would post a second comment.
            if not throttled and not (status >= 500 and request.method == "GET" and attempt < RETRIES):
                return response
            time.sleep(pause)
        raise UserError("Canvas has been throttling this token for minutes. Try again later.")


def _same_origin(url: str, home: str) -> bool:
    return url.lower().startswith(f"{home.lower()}/")
