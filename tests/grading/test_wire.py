"""What crosses the pipe, and what a hostile process can send down it."""

import contextlib
import random

from grader.sandbox import wire


def value(rng, depth=0):
    atoms = [None, True, -1, 2**80, 0.5, 1j, "a\ud800é", b"\xff", (), frozenset([1])]
    if depth == 3 or rng.random() < 0.3:
        return rng.choice(atoms)
    items = [value(rng, depth + 1) for _ in range(rng.randrange(4))]
    keys = rng.sample([*atoms, (1, ("a", b"b"))], len(items))
    return rng.choice([items, tuple(items), set(keys), dict(zip(keys, items, strict=True))])


def test_plain_data_arrives_as_it_left():
    rng = random.Random(1)
    for sent in (value(rng) for _ in range(1000)):
        arrived = wire.unpack(wire.pack(sent))
        assert arrived == sent and type(arrived) is type(sent)


def test_damaged_messages_are_data_or_refused():
    rng = random.Random(2)
    refused = 0
    for _ in range(5000):
        data = bytearray(wire.pack(value(rng)))
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        with contextlib.suppress(wire.BadMessage):
            wire.unpack(bytes(data))
            continue
        refused += 1
    assert 0 < refused < 5000


FORGER = """
import gc, random, sys
wire = sys.modules["grader.sandbox.wire"]
agent = sys._getframe()
while type(agent.f_locals.get("self")).__name__ != "Agent":
    agent = agent.f_back
channel = agent.f_locals["self"].channel

def words(text):
    rng = random.Random(f"{SEED}{text}")
    junk = lambda: rng.choice([None, -1, 2**70, "at", "grader error", "wrong", b"", [], [["hw.py", -5, {}]], {1: 2}])
    body = rng.choice([junk(), [junk() for _ in range(4)], [wire.HANDLE, junk(), junk()], [wire.SET, []]])
    reply = [rng.choice(["ok", "fault", "at"]), wire.pack(body), junk(), rng.choice([[], [], junk()])]
    channel.sendall(wire.frame(wire.pack(rng.choice([reply, reply, reply, reply[:3], junk()]))))
"""


def test_forged_replies_cost_only_their_own_part(classroom):
    results = classroom.grade({f"s{seed}": f"SEED = {seed}\n{FORGER}{classroom.right_double}" for seed in range(40)})
    assert {(result["extra_data"]["status"], result["score"]) for result in results.values()} == {("graded", 4)}
