-- The gradebook, format 2. facts.py has a dataclass for each table, matched by the columns' names.
-- A table with a `change` column is only ever added to. Its rows are hidden while their change is undone.

CREATE TABLE change (
    number INTEGER PRIMARY KEY, kind TEXT NOT NULL, assignment TEXT NOT NULL, summary TEXT NOT NULL,
    "by" TEXT NOT NULL, why TEXT NOT NULL, at TEXT NOT NULL
);
CREATE INDEX change_by_kind ON change (assignment, kind);

CREATE TABLE undo (target INTEGER NOT NULL REFERENCES change, change INTEGER NOT NULL);

CREATE TABLE event (
    assignment TEXT NOT NULL, text TEXT NOT NULL, student INTEGER, hand_in INTEGER, change INTEGER NOT NULL
);
CREATE INDEX event_by_student ON event (student) WHERE student IS NOT NULL;
CREATE INDEX event_by_hand_in ON event (hand_in) WHERE hand_in IS NOT NULL;
CREATE INDEX event_by_change ON event (change);

-- The class

CREATE TABLE student (
    key INTEGER NOT NULL, name TEXT NOT NULL, canvas_id TEXT NOT NULL, sid TEXT NOT NULL, login TEXT NOT NULL,
    email TEXT NOT NULL, section TEXT NOT NULL, enrolled INTEGER NOT NULL, course TEXT NOT NULL,
    change INTEGER NOT NULL
);
CREATE INDEX student_by_key ON student (key, change);

CREATE TABLE membership (
    assignment TEXT NOT NULL, student INTEGER NOT NULL, team TEXT NOT NULL, change INTEGER NOT NULL
);
CREATE INDEX membership_by_assignment ON membership (assignment);

-- The work. These rows are a store: they affect no grade until a grading refers to them.

CREATE TABLE blob (sha256 TEXT NOT NULL UNIQUE, compressed BLOB NOT NULL);

CREATE TABLE hand_in (
    key INTEGER PRIMARY KEY, assignment TEXT NOT NULL, id TEXT NOT NULL, tag TEXT NOT NULL, platform TEXT NOT NULL,
    upload TEXT NOT NULL, content TEXT NOT NULL, digest TEXT NOT NULL, origin TEXT NOT NULL, versions TEXT NOT NULL,
    manifest TEXT NOT NULL REFERENCES blob (sha256), has_files INTEGER NOT NULL, corrects TEXT NOT NULL
);
CREATE INDEX hand_in_by_id ON hand_in (assignment, id);
CREATE INDEX hand_in_by_platform ON hand_in (assignment, platform);

CREATE TABLE sender (
    assignment TEXT NOT NULL, label TEXT NOT NULL, id TEXT NOT NULL, UNIQUE (assignment, label, id) ON CONFLICT IGNORE
);

CREATE TABLE stored_result (
    key INTEGER PRIMARY KEY, assignment TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, reuse_key TEXT,
    summary TEXT NOT NULL REFERENCES blob (sha256), detail TEXT NOT NULL REFERENCES blob (sha256)
);
CREATE INDEX stored_result_by_id ON stored_result (assignment, id);

CREATE TABLE grading (
    assignment TEXT NOT NULL, hand_in INTEGER NOT NULL REFERENCES hand_in,
    result INTEGER NOT NULL REFERENCES stored_result, role TEXT NOT NULL, change INTEGER NOT NULL
);
CREATE INDEX grading_by_hand_in ON grading (assignment, hand_in);

-- What staff said. A row with `student` and `hand_in` is about whichever is set.

CREATE TABLE decision (
    assignment TEXT NOT NULL, student INTEGER NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL,
    upload TEXT NOT NULL, due TEXT NOT NULL, change INTEGER NOT NULL
);
CREATE INDEX decision_by_assignment ON decision (assignment);

CREATE TABLE mark (
    assignment TEXT NOT NULL, part TEXT NOT NULL, criterion TEXT NOT NULL, version TEXT NOT NULL, points REAL,
    items TEXT NOT NULL, "by" TEXT NOT NULL, sheet TEXT NOT NULL, seen INTEGER NOT NULL, student INTEGER,
    hand_in INTEGER, change INTEGER NOT NULL
);
CREATE INDEX mark_by_student ON mark (assignment, student) WHERE student IS NOT NULL;
CREATE INDEX mark_by_hand_in ON mark (assignment, hand_in) WHERE hand_in IS NOT NULL;

CREATE TABLE comment (
    assignment TEXT NOT NULL, part TEXT NOT NULL, criterion TEXT NOT NULL, version TEXT NOT NULL, text TEXT NOT NULL,
    "by" TEXT NOT NULL, sheet TEXT NOT NULL, seen INTEGER NOT NULL, student INTEGER, hand_in INTEGER,
    change INTEGER NOT NULL
);
CREATE INDEX comment_by_student ON comment (assignment, student) WHERE student IS NOT NULL;
CREATE INDEX comment_by_hand_in ON comment (assignment, hand_in) WHERE hand_in IS NOT NULL;

CREATE TABLE rubric_item (
    key INTEGER NOT NULL, assignment TEXT NOT NULL, part TEXT NOT NULL, criterion TEXT NOT NULL, text TEXT NOT NULL,
    points REAL NOT NULL, removed INTEGER NOT NULL, change INTEGER NOT NULL
);

CREATE TABLE adjustment (
    assignment TEXT NOT NULL, points REAL NOT NULL, comment TEXT NOT NULL, student INTEGER, hand_in INTEGER,
    part TEXT NOT NULL, diagnosis TEXT, file TEXT NOT NULL, line INTEGER, place TEXT NOT NULL, source TEXT NOT NULL,
    corrects TEXT NOT NULL, change INTEGER NOT NULL
);
CREATE INDEX adjustment_by_student ON adjustment (assignment, student) WHERE student IS NOT NULL;
CREATE INDEX adjustment_by_hand_in ON adjustment (assignment, hand_in) WHERE hand_in IS NOT NULL;
CREATE INDEX adjustment_by_diagnosis ON adjustment (assignment, diagnosis) WHERE diagnosis IS NOT NULL;

CREATE TABLE days_elsewhere (
    student INTEGER NOT NULL, work TEXT NOT NULL, days INTEGER NOT NULL, due TEXT NOT NULL, change INTEGER NOT NULL
);
CREATE INDEX days_elsewhere_by_student ON days_elsewhere (student);

-- What is known of Canvas

CREATE TABLE "column" (id TEXT NOT NULL, title TEXT NOT NULL, points REAL, course TEXT NOT NULL);

CREATE TABLE link (assignment TEXT NOT NULL, "column" TEXT NOT NULL);

CREATE TABLE posted (
    "column" TEXT NOT NULL, student INTEGER NOT NULL, value TEXT NOT NULL, automatic INTEGER NOT NULL,
    deducted REAL NOT NULL, change INTEGER NOT NULL
);
CREATE INDEX posted_by_student ON posted ("column", student);

CREATE TABLE sent ("column" TEXT NOT NULL, student INTEGER NOT NULL, value TEXT NOT NULL, seen INTEGER NOT NULL);
CREATE INDEX sent_by_student ON sent ("column", student);

CREATE TABLE receipt (
    assignment TEXT NOT NULL, student INTEGER NOT NULL, work TEXT NOT NULL, submitted_at TEXT NOT NULL,
    due TEXT NOT NULL, late INTEGER NOT NULL
);
CREATE INDEX receipt_by_student ON receipt (assignment, student);

-- What a person should look at

CREATE TABLE near_copy (
    assignment TEXT NOT NULL, hand_in INTEGER NOT NULL UNIQUE ON CONFLICT REPLACE, answer TEXT NOT NULL
);

-- What commands have written outside

CREATE TABLE exported (assignment TEXT NOT NULL, student INTEGER NOT NULL, stamp TEXT NOT NULL, revision INTEGER NOT NULL);
CREATE INDEX exported_by_student ON exported (assignment, student);

CREATE TABLE written_file (sha256 TEXT NOT NULL UNIQUE ON CONFLICT IGNORE);

CREATE TABLE report_folder (assignment TEXT NOT NULL, path TEXT NOT NULL, UNIQUE (assignment, path) ON CONFLICT IGNORE);
