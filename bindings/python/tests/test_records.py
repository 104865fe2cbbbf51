import os
import pickle
import subprocess
import sys

import pytest

import reihe
from reihe import Gomoku, Record

GAME = Gomoku.with_rules("renju", "h8 i9 g7")


@pytest.mark.parametrize("name", ["game.sgf", "game.psq"])
def test_a_file_keeps_the_game_its_names_and_its_result(tmp_path, name):
    reihe.write_records(tmp_path / name, [Record(GAME, names=["Jörg", "黒"], result="B+R")])
    [record] = reihe.read_records(tmp_path / name)
    assert (record.replay(), record.names, record.result) == (GAME, ["Jörg", "黒"], "B+R")
    assert (record.rules, record.moves) == (GAME.rules, GAME.history)


def test_variations_survive_pickling_and_a_format_without_them_warns():
    [record] = reihe.parse_records("(;GM[4]SZ[15];B[hh](;W[ig]C[Indirect])(;W[hg]))")
    assert b"C[Indirect]" in reihe.format_records([pickle.loads(pickle.dumps(record))])
    with pytest.warns(match="no room for .*the variations"):
        assert reihe.format_records([record], "moves") == b"h8 i9\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_as_people_save_it(encoding):
    records = reihe.parse_records("h8 i9 g7\r\nh8\r\n".encode(encoding), rules="renju")
    assert [record.replay() for record in records] == [GAME, Gomoku.with_rules("renju", "h8")]


def test_bytes_that_do_not_fit_the_encoding_warn():
    content = "(;GM[4]CA[UTF-8]PB[Jörg];B[hh])".encode("latin1")
    with pytest.warns(match="UTF-8"):
        reihe.parse_records(content)
    assert reihe.parse_records(content, encoding="latin1")[0].names == ["Jörg", None]


def test_an_illegal_move_reads_but_does_not_replay():
    [record] = reihe.parse_records("h8 i9 i9")
    with pytest.raises(reihe.RecordError, match="move 3: cell i9 is occupied"):
        record.replay()
    assert record.replay(strict=False).history == record.moves[:2]


def test_a_bad_game_is_an_error_or_is_skipped():
    text = "(;GM[4];B[hh])\n(;GM[4];B[zz])\n(;GM[4];B[aa])"
    with pytest.raises(reihe.RecordError, match="line 2"):
        reihe.parse_records(text)
    with pytest.warns(match="skipped a game: .*line 2"):
        records = reihe.parse_records(text, skip_bad=True)
    assert [record.moves for record in records] == [[(7, 7)], [(0, 0)]]


def test_a_refused_write_leaves_the_file_alone(tmp_path):
    path = tmp_path / "game.doc"
    with pytest.raises(FileNotFoundError, match=r"game\.doc"):
        reihe.read_records(path)
    path.write_text("precious")
    for format, message in [
        (None, "shows no format"),
        ("doc", "is no format"),
        ("psq", "one game"),
    ]:
        with pytest.raises(reihe.RecordError, match=message):
            reihe.write_records(path, [GAME, GAME], format=format)
    assert path.read_text() == "precious"


def test_a_game_draws_itself():
    assert GAME._repr_svg_() == Record(GAME).to_svg() != Record(Gomoku(3, 3, 3, 2)).to_svg()


def test_a_pass_loses_no_stone():
    [record] = reihe.parse_records("(;SZ[15]RU[renju];B[hh];W[ii];B[];W[jj];B[aa])")
    game = record.replay()
    assert (game.cells > 0).sum() == 4 and game.cells[game.rules.parse_cell("j6")] == 2
    assert record.move_names == ["h8", "i7", "pass", "j6", "a15"] and len(record.moves) == 4


@pytest.mark.parametrize("text", ["1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0", "e2e4 e7e5 g1f3"])
def test_pasted_chess_is_chess(text):
    [record] = reihe.parse_records(text)
    assert (record.rules, record.moves[:3]) == (None, ["e4", "e5", "Nf3"])
    assert record.replay().history == record.moves and pickle.loads(pickle.dumps(record)) == record


@pytest.mark.parametrize(
    "game",
    [
        Gomoku("pente", "j10 k10 a1 l10 m10 k10"),
        Gomoku("popout", "d d ^d"),
        Gomoku("tic-tac-toe:keep=3", "a1 b2 c3 a3 c1 b1 b3 a1"),
        Gomoku("freestyle:60x60:wrap", "h8"),
    ],
    ids=lambda game: game.name,
)
def test_a_record_of_any_rules_replays_after_pickling(game):
    assert pickle.loads(pickle.dumps(Record(game))).replay() == game


def test_a_library_is_written_in_an_encoding():
    [record] = reihe.parse_records("(;RU[renju];B[hh]C[黑方必胜])")
    assert "黑方必胜".encode("gbk") in reihe.format_records([record], "lib", encoding="gbk")


@pytest.mark.skipif(os.name != "posix", reason="it limits the size of files")
def test_a_write_that_fails_midway_leaves_the_file_alone(tmp_path):
    path = tmp_path / "games.sgf"
    path.write_text("precious")
    script = """
import reihe, resource, sys
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
reihe.write_records(sys.argv[1], [reihe.Gomoku("renju")] * 50)
"""
    run = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert "OSError" in run.stderr and "games.sgf" in run.stderr
    assert path.read_text() == "precious" and list(tmp_path.iterdir()) == [path]


def test_a_record_takes_the_names_that_one_gives():
    assert reihe.Record(reihe.Gomoku("renju"), names=[None, "Märt"]).names == [None, "Märt"]
