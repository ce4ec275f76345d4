"""Two local servers that behave as Canvas's documentation says: the API, and the other host that keeps the files."""

import itertools
import json
import re
import threading
from datetime import datetime, timezone
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

from tests.gradebook.scratch import user

TOKEN = "7~made-up-token"
PAGE = 7
DUE = {7001: "2031-03-07T01:00:00Z", 7002: "2031-03-14T01:00:00Z"}


class MockCanvas:
    def __init__(self):
        self.ids = itertools.count(90001)
        self.students, self.submissions, self.files = [], {}, {}
        self.assignments = {
            id: {"id": id, "name": f"HW {id - 7000}", "points_possible": 100, "due_at": due, "grading_type": "points"}
            for id, due in DUE.items()
        }
        self.late_policy = None
        self.interfere = lambda method, path: None  # may answer in Canvas's place
        self.lose_reply = lambda method, path: False  # after the call has had its effect
        self.upload_redirects = True
        self.writes, self.tokens_elsewhere, self.unconfirmed = [], [], set()

    def __enter__(self):
        self._servers = [_serve(self._api), _serve(self._storage)]
        self.url, self.storage = (f"http://127.0.0.1:{server.server_port}" for server in self._servers)
        self.settings = f"canvas: {{url: '{self.url}', course_id: 1}}\n"
        return self

    def __exit__(self, *exception):
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def enrol(self, students):
        self.students = list(students)
        for assignment, n in itertools.product(DUE, self.students):
            self.submissions[assignment, n] = {
                **dict.fromkeys(["attempt", "submitted_at", "score", "entered_score", "points_deducted", "excused"]),
                "user_id": int(user(n)),
                "cached_due_date": DUE[assignment],
                "late": False,
                "seconds_late": 99_999_999,  # keeps growing for those who hand in nothing
                "group": {"id": None, "name": None},
                "submission_comments": [],
                "submission_history": [],
            }

    def group(self, assignment, groups):
        self.assignments[assignment]["group_category_id"] = 5
        for id, (name, members) in enumerate(groups.items(), 1):
            for n in members:
                self.submissions[assignment, n]["group"] = {"id": id, "name": name}

    def hand_in(self, assignment, n, files, at="2031-03-01T00:00:00Z"):
        attachments = []
        for name, content in files.items():
            self.files[id := next(self.ids)] = content.encode()
            attachments.append({"id": id, "display_name": name, "url": f"{self.url}/files/{id}/download"})
        for found in self._mates(assignment, n):
            seconds = max(0, int(_timestamp(at) - _timestamp(found["cached_due_date"])))
            attempt = {"attempt": (found["attempt"] or 0) + 1, "attachments": attachments}
            found.update(attempt, submitted_at=at, late=seconds > 0, seconds_late=seconds)
            found["submission_history"].append(attempt)

    def set_score(self, assignment, n, score):
        self.submissions[assignment, n].update(score=score, entered_score=score, excused=False)

    def scores(self, assignment=7001):
        found = [self.submissions[assignment, n] for n in self.students]
        return ["EX" if each["excused"] else each["score"] for each in found]

    def comments(self, n, assignment=7001):
        return self.submissions[assignment, n]["submission_comments"]

    def _mates(self, assignment, n):
        own = self.submissions[assignment, n]
        others = [found for (id, _), found in self.submissions.items() if id == assignment]
        return [found for found in others if found["group"] == own["group"]] if own["group"]["id"] else [own]

    def _api(self, method, url, headers, body):
        path, query = urlsplit(url).path, parse_qs(urlsplit(url).query)
        if headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"errors": [{"message": "Invalid access token."}]}, {"WWW-Authenticate": "Bearer"}
        if answer := self.interfere(method, path):
            return answer
        answer = self._route(method, path, query, parse_qs(body.decode()))
        return (502, b"<h1>Bad Gateway</h1>", {}) if self.lose_reply(method, path) else answer

    def _route(self, method, path, query, form):
        if found := re.fullmatch(r"/files/(\d+)/download", path):
            return 302, b"", {"Location": f"{self.storage}/{found[1]}"}
        if found := re.fullmatch(r"/api/v1/files/(\d+)", path):
            self.unconfirmed.discard(int(found[1]))
            return 200, {"id": int(found[1])}, {}
        match path.removeprefix("/api/v1/courses/1/").split("/"):
            case ["users"]:
                return self._page(path, query, [_person(n) for n in self.students])
            case ["assignments"]:
                return self._page(path, query, list(self.assignments.values()))
            case ["late_policy"] if self.late_policy:
                return 200, {"late_policy": self.late_policy}, {}
            case ["assignments", id]:
                return 200, self.assignments[int(id)], {}
            case ["assignments", id, "submissions"]:
                listed = [_shown(found, query) for (each, _), found in self.submissions.items() if each == int(id)]
                return self._page(path, query, listed)
            case ["assignments", id, "submissions", who]:
                key = int(id), int(who) - 4100
                if method == "PUT":
                    self._grade(*key, {name: values[0] for name, values in form.items()})
                return 200, _shown(self.submissions[key], query), {}
            case [*_, "comments", "files"]:
                return 200, {"upload_url": f"{self.storage}/upload", "upload_params": {"key": "k", "acl": "x"}}, {}
        return 404, b"Not Found", {}

    def _grade(self, assignment, n, form):
        self.writes.append((n, form))
        own = self.submissions[assignment, n]
        if form.get("submission[excuse]") == "true":
            own.update(excused=True, score=None, entered_score=None)
        if "submission[posted_grade]" in form:
            alone = self.assignments[assignment].get("grade_group_students_individually")
            for found in [own] if alone else self._mates(assignment, n):
                if found is own or not found["excused"]:
                    self.set_score(assignment, found["user_id"] - 4100, float(form["submission[posted_grade]"]))
        if "comment[text_comment]" in form:
            file = int(form["comment[file_ids][]"])
            comment = {"id": next(self.ids), "author_id": 1, "comment": form["comment[text_comment]"]}
            comment["attempt"] = int(form.get("comment[attempt]", 1))
            comment["report"] = None if file in self.unconfirmed else self.files[file].decode()
            own["submission_comments"].append(comment)

    def _page(self, path, query, items):
        page = int(query.get("page", [0])[0])
        link = f'<{self.url}{path}?{urlencode({**query, "page": page + 1}, doseq=True)}>; rel="next"'
        return 200, items[page * PAGE : (page + 1) * PAGE], {"link": link} if (page + 1) * PAGE < len(items) else {}

    def _storage(self, method, url, headers, body):
        self.tokens_elsewhere += [url] * (TOKEN in f"{url}{headers}{body}")
        if method == "GET":
            return 200, self.files[int(url[1:])], {}
        fields = message_from_bytes(f"Content-Type: {headers['Content-Type']}\n\n".encode() + body).get_payload()
        if [field.get_param("name", header="content-disposition") for field in fields] != ["key", "acl", "file"]:
            return 400, b"the parameters must come unchanged, and the file last", {}
        self.files[id := next(self.ids)] = fields[-1].get_payload(decode=True)
        self.unconfirmed |= {id} if self.upload_redirects else set()
        return 303 if self.upload_redirects else 201, b"", {"Location": f"{self.url}/api/v1/files/{id}"}


def _person(n):
    name = f"Family{n}, Given{n}"
    return {"id": int(user(n)), "name": name, "sortable_name": name, "sis_user_id": f"00{n}", "login_id": f"s{n}"}


def _shown(submission, query):
    hidden = {"group", "submission_comments", "submission_history"} - set(query.get("include[]", []))
    return {name: value for name, value in submission.items() if name not in hidden}


def _timestamp(text):
    return datetime.strptime(text, "%Y-%m-%dT%H:%M:%SZ").replace(tzinfo=timezone.utc).timestamp()


def _serve(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, content, headers = answer(self.command, self.path, self.headers, body)
            content = content if isinstance(content, bytes) else json.dumps(content).encode()
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_PUT = do_POST = do_GET

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    return server
