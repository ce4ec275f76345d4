"""Two local servers that stand in for Canvas: its API, and the other host that keeps the files.

The behaviour follows instructure/canvas-lms. Comments name the method there that each rule comes from.
"""

import itertools
import json
import math
import re
import threading
from datetime import datetime, timezone
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

from grader import intake
from grader.course import Course
from tests.gradebook.scratch import user

TOKEN = "7~made-up-token"
MAX_PER_PAGE = 7  # whatever is asked for (Api.per_page_for)
TEACHER = 1
DUE = {7001: "2031-03-07T01:00:00Z", 7002: "2031-03-14T01:00:00Z"}
UNAUTHORIZED = 401, {"status": "unauthorized", "errors": [{"message": "user not authorized to do that"}]}, {}


class MockCanvas:
    def __init__(self):
        self.ids = itertools.count(90001)
        self.students, self.submissions, self.files = {}, {}, {}  # students: each one's course
        self.assignments, self.course_of = {}, {}
        for id, due in DUE.items():
            self.add_assignment(id, f"HW {id - 7000}", due)
        self.groups = {}  # by id: its category, name and members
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

    def add_assignment(self, id, name, due, course=1):
        self.assignments[id] = {"id": id, "name": name, "points_possible": 100, "due_at": due, "grading_type": "points"}
        self.course_of[id] = course

    def enrol(self, students, course=1):
        self.students |= dict.fromkeys(students, course)
        unset = ["attempt", "submitted_at", "score", "entered_score", "points_deducted", "excused", "grader_id"]
        for assignment, n in itertools.product(self.assignments, students):
            if self.course_of[assignment] == course:
                self.submissions[assignment, n] = {
                    **dict.fromkeys(unset),
                    "user_id": int(user(n)),
                    "cached_due_date": self.assignments[assignment]["due_at"],
                    "late": False,
                    "seconds_late": 99_999_999,  # keeps growing for those who hand in nothing
                    "group": {"id": None, "name": None},
                    "submission_comments": [],
                    "submission_history": [],
                }

    def group(self, assignment, groups):
        """Sets who is in each group now. No submission changes."""
        self.assignments[assignment]["group_category_id"] = assignment
        for number, (name, members) in enumerate(groups.items(), 1):
            self.groups[assignment * 100 + number] = assignment, name, list(members)

    def start_in_groups(self, assignment, groups):
        """Forgets all work, then has one hand-in from each group."""
        self.enrol(self.students)
        self.group(assignment, groups)
        for members in groups.values():
            self.hand_in(assignment, members[0], {"hw1.py": "pass"})

    def hand_in(self, assignment, n, files, at="2031-03-01T00:00:00Z"):
        """Each present member gets a copy, and any score stays (submit_homework)."""
        attachments = []
        for name, content in files.items():
            self.files[id := next(self.ids)] = content.encode()
            attachments.append({"id": id, "display_name": name, "url": f"{self.url}/files/{id}/download"})
        group, mates = self._group_students(assignment, n)
        for found in mates:
            seconds = max(0, int(_timestamp(at) - _timestamp(found["cached_due_date"])))
            attempt = {"attempt": (found["attempt"] or 0) + 1, "attachments": attachments}
            found.update(attempt, submitted_at=at, late=seconds > 0, seconds_late=seconds, group=group)
            found["submission_history"].append(attempt)

    def pass_deadline(self, assignment):
        """The missing-work policy sets a score, and no grader (Submission#score_missing)."""
        for (id, _), found in self.submissions.items():
            if id == assignment and not found["submitted_at"] and found["score"] is None:
                found.update(score=0, entered_score=0)

    def set_score(self, assignment, n, score):
        """`score` is after the late policy's deduction, and `entered_score` before (score_late_or_none)."""
        found, policy, deducted = self.submissions[assignment, n], self.late_policy or {}, None
        if score is not None and found["late"] and policy.get("late_submission_deduction_enabled"):
            deducted = min(score, policy["late_submission_deduction"] * math.ceil(found["seconds_late"] / 86_400))
        found.update(entered_score=score, points_deducted=deducted, excused=False, grader_id=TEACHER)
        found["score"] = score and score - (deducted or 0)

    def scores(self, assignment=7001):
        found = [each for (id, _), each in self.submissions.items() if id == assignment]
        return ["EX" if each["excused"] else each["score"] for each in found]

    def comments(self, n, assignment=7001):
        return self.submissions[assignment, n]["submission_comments"]

    def speedgrader_comments(self, n, assignment=7001):
        """Of a group that is graded as one, only group comments (visible_submission_comments_for)."""
        as_one = self._grades_as_one(assignment)
        return [comment for comment in self.comments(n, assignment) if comment["to_group"] or not as_one]

    def _grades_as_one(self, assignment):
        settings = self.assignments[assignment]
        return settings.get("group_category_id") and not settings.get("grade_group_students_individually")

    def _group_students(self, assignment, n):
        """The student's present group, and its members' submissions (group_students)."""
        for id, (category, name, members) in self.groups.items():
            if category == assignment and n in members:
                return {"id": id, "name": name}, [self.submissions[assignment, member] for member in members]
        return {"id": None, "name": None}, [self.submissions[assignment, n]]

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
        match [int(step) if step.isdigit() else step for step in path.removeprefix("/api/v1/").split("/")]:
            case ["group_categories", category, "groups"]:
                listed = [{"id": id, "name": group[1]} for id, group in self.groups.items() if group[0] == category]
                return self._page(path, query, listed)
            case ["groups", id, "users"]:
                return self._page(path, query, [_person(n) for n in self.groups[id][2]])
            case ["courses", course, "users"]:
                return self._page(path, query, [_person(n) for n in self.students if self.students[n] == course])
            case ["courses", course, "assignments"]:
                listed = [found for id, found in self.assignments.items() if self.course_of[id] == course]
                return self._page(path, query, listed)
            case ["courses", _, "late_policy"] if self.late_policy:
                return 200, {"late_policy": self.late_policy}, {}
            case ["courses", course, "assignments", id, *rest] if self.course_of.get(id) == course:
                return self._assignment(method, path, query, form, id, rest)
        return 404, b"Not Found", {}

    def _assignment(self, method, path, query, form, id, rest):
        match rest:
            case []:
                return 200, self.assignments[id], {}
            case ["submissions"]:
                listed = [_shown(found, query) for (each, _), found in self.submissions.items() if each == id]
                return self._page(path, query, listed)
            case ["submissions", who] if method == "PUT":
                return self._update(id, who - 4100, {name: values[0] for name, values in form.items()})
            case ["submissions", who]:
                return 200, _shown(self.submissions[id, who - 4100], query), {}
            case [*_, "comments", "files"]:
                return 200, {"upload_url": f"{self.storage}/upload", "upload_params": {"key": "k", "acl": "x"}}, {}

    def _update(self, assignment, n, form):
        """SubmissionsApiController#update."""
        settings, own = self.assignments[assignment], self.submissions[assignment, n]
        in_moderation = settings.get("moderated_grading") and not settings.get("grades_published")
        if in_moderation and "submission[posted_grade]" in form:
            return UNAUTHORIZED
        self.writes.append((n, form))
        group, mates = self._group_students(assignment, n)
        if form.get("submission[excuse]") == "true":
            own.update(excused=True, score=None, entered_score=None, grader_id=TEACHER, group=group)
        if "submission[posted_grade]" in form:  # grade_student
            for found in mates if self._grades_as_one(assignment) else [own]:
                if found is own or not found["excused"]:
                    self.set_score(assignment, found["user_id"] - 4100, float(form["submission[posted_grade]"]))
                    found["group"] = group
        if "comment[text_comment]" in form:  # update_submission_runner
            file, to_group = int(form.get("comment[file_ids][]", 0)), form.get("comment[group_comment]") == "true"
            for found in mates if to_group else [own]:
                comment = {"id": next(self.ids), "author_id": TEACHER, "comment": form["comment[text_comment]"]}
                comment |= {"attempt": int(form.get("comment[attempt]", 1)), "to_group": to_group}
                comment["report"] = self.files[file].decode() if file and file not in self.unconfirmed else None
                found["submission_comments"].append(comment)
                found["group"] = group
        return 200, _shown(own, {"include[]": ["submission_comments"]}), {}

    def _page(self, path, query, items):
        """Api.paginate: the links repeat the query, and a bookmarked list has no `last`."""
        size = min(int(query.get("per_page", [10])[0]), MAX_PER_PAGE)
        start = int(query.get("page", ["bookmark:0"])[0].removeprefix("bookmark:"))
        starts = {"current": start, "next": start + size, "first": 0}
        links = [
            f'<{self.url}{path}?{urlencode({**query, "page": f"bookmark:{at}"}, doseq=True)}>; rel="{relation}"'
            for relation, at in starts.items()
            if relation != "next" or at < len(items)
        ]
        return 200, items[start : start + size], {"link": ",".join(links)}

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


def pull_and_record(ta, score=80):
    said = ta.run("pull", "hw1", "-o", ta.folder / "hw1.zip")
    sources = intake.find(ta.folder / "hw1.zip", Course.find(ta.root).assignment("hw1"))
    return said + ta.record("hw1", *((source.read(), score) for source in sources))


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
