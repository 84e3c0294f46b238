"""The binary mode, through a client that is written from docs/binary-mode.md alone."""

import zlib

import pytest
from cobs import cobs
from engines import FAR, FAR_KEY, FIGURE, MORPHY

HELLO, STOP, CLOSE = b"\x00", b"\x02", b"\x03"
FEN, ICN = b"\x01", b"\x02"
DAMAGED, TOO_LONG, UNSUPPORTED, POSITION, TOO_DEEP = (bytes([2, cause]) for cause in range(5))
IMPOSSIBLE_FLAGS = b"\x02\x05"
AHEAD = 1024
LIMITS = b"\x00\x80\x20\x0c\x01\x08"


def number(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)


def text(value):
    return number(len(value)) + value.encode()


def solve(form, position, within, moves="", attacker=None, nodes=None, time=None):
    attacker, nodes, time = (
        b"\x00" if value is None else b"\x01" + number(value) for value in (attacker, nodes, time)
    )
    return b"\x01" + form + text(position) + text(moves) + attacker + number(within) + nodes + time


def frame(id_, body, version=1):
    checked = bytes([version, id_]) + body
    return cobs.encode(checked + zlib.crc32(checked).to_bytes(4, "little")) + b"\x00"


def receive(engine):
    payload = cobs.decode(engine.read(b"\x00"))
    assert payload[0] == 1 and payload[-4:] == zlib.crc32(payload[:-4]).to_bytes(4, "little")
    return payload[1], payload[2:-4]


def ask(engine, body):
    engine.write(frame(9, body))
    id_, reply = receive(engine)
    assert id_ == 9
    return reply


@pytest.fixture
def device(stm32):
    stm32.write(b"binary\n\x00")
    assert stm32.until("binaryok") == ["binaryok"]
    return stm32


def test_both_geometries(device):
    assert ask(device, HELLO) == LIMITS
    reply = ask(device, solve(FEN, MORPHY, 3))
    assert reply.startswith(b"\x01\x00\x00\x02") and b"\x0ea1a6 " in reply
    assert ask(device, solve(FEN, MORPHY, 1, "a1a6", attacker=0)).startswith(b"\x01\x00\x00\x01")
    reply = ask(device, solve(FEN, MORPHY, 2, attacker=1))
    assert reply.startswith(b"\x01\x02\x01\x02") and reply.endswith(text(""))
    reply = ask(device, solve(ICN, FAR, 3))
    assert reply.startswith(b"\x01\x00\x00\x03") and FAR_KEY.encode() in reply


def test_limits_hello_and_stop_during_a_search(device):
    # After `Solved`, `Unknown`, White and the moves refuted comes the reason.
    assert ask(device, solve(ICN, FIGURE, 8, time=30))[5] == 0
    assert ask(device, solve(ICN, FIGURE, 8, nodes=300))[5] == 1
    device.write(frame(1, solve(ICN, FIGURE, 8)) + frame(2, solve(ICN, FIGURE, 8)))
    assert ask(device, HELLO) == LIMITS
    device.write(frame(3, STOP))
    for expected in 1, 2:
        id_, reply = receive(device)
        assert (id_, reply[:4], reply[5]) == (expected, b"\x01\x03\x00\x01", 2)


def test_every_damaged_byte_is_noticed_and_the_next_frame_works(device):
    whole = frame(5, solve(FEN, MORPHY, 2))
    for at in range(len(whole) - 1):
        for damage in b"", b"\x00", bytes([whole[at] ^ 0x10]):
            device.write(whole[:at] + damage + whole[at + 1 :] + frame(6, HELLO))
            refusals = list(iter(lambda: receive(device), (6, LIMITS)))
            assert {(id_, reply[:2]) for id_, reply in refusals} == {(0, DAMAGED)}


def test_refusals(device):
    assert ask(device, solve(FEN, MORPHY, 13))[:2] == TOO_DEEP
    assert ask(device, solve(ICN, FIGURE, 9))[:2] == TOO_DEEP
    reply = ask(device, solve(FEN, "4k3/8/8/8/8/8/8/8 w - -", 1))
    assert reply == POSITION + text("bad FEN: the white king is missing")
    assert ask(device, solve(FEN, MORPHY, 1, "x" * 3000))[:2] == POSITION
    assert ask(device, b"\x63")[:2] == UNSUPPORTED
    device.write(frame(4, HELLO, version=2) + b"\x01" * 9000 + b"\x00")
    assert receive(device) == (4, UNSUPPORTED + text("frame 4 has version 2, not 1"))
    assert receive(device)[1][:2] == TOO_LONG
    assert ask(device, HELLO) == LIMITS


def test_a_strict_request_names_impossible_flags(device):
    def strictly(request, chess960):
        return b"\x04" + request[1:] + bytes([chess960])

    request = solve(FEN, "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1", 1)
    assert ask(device, request).startswith(b"\x01\x02\x00\x01")
    refusal = IMPOSSIBLE_FLAGS + text("dropped impossible castling flags K")
    assert ask(device, strictly(request, False)) == refusal
    reply = ask(device, strictly(request, True))
    assert reply.startswith(b"\x01\x00\x00\x01") and reply.endswith(text("g1h1"))
    for request in solve(FEN, MORPHY, 2), solve(ICN, FAR, 1):
        assert ask(device, strictly(request, False)) == ask(device, request)


def test_stop_is_heard_behind_all_that_may_be_sent_ahead(device):
    waiting, stop = frame(2, solve(ICN, FIGURE, 8)), frame(3, STOP)
    count = (AHEAD - len(stop)) // len(waiting)
    longest = frame(1, solve(ICN, FIGURE, 8, " " * 4000))
    device.write(longest + (waiting * count).ljust(AHEAD - len(stop), b"\x00") + stop)
    for expected in [1] + [2] * count:
        id_, reply = receive(device)
        assert (id_, reply[:2]) == (expected, b"\x01\x03")


def test_close_returns_to_uci(device):
    assert ask(device, CLOSE) == b"\x03"
    assert device.verdict(f"fen {MORPHY}", "matein 2") == "win white 2"
