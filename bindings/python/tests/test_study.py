import pickle
import threading

import pytest

import reihe
from reihe import Chess, Explorer, Gomoku, Study

THREE_GAMES = "(;RU[renju];B[hh];W[ig])\n(;RU[renju];B[zz])\n(;RU[renju]PB[张三];B[aa])\n"


def test_saving_one_game_keeps_the_others_and_even_a_faulty_one(tmp_path):
    path = tmp_path / "club.sgf"
    path.write_text(THREE_GAMES, "utf-8")
    study = Study.open(path)
    assert "A faulty game" in study.warnings[0]
    study.forward()
    study.play((0, 0))
    study.comment, study.annotation = "Too far", "?"
    study.set_mark("h8", "triangle")
    study.set_label("i9", "A")
    study.set_info("name", "Jörg", player=2)
    assert not study.is_saved
    study.save(path)
    assert study.is_saved and "(;RU[renju];B[zz])" in path.read_text("utf-8")

    for again in [Study.open(path), pickle.loads(pickle.dumps(study))]:
        assert again.follow([0]) and again.variations == ["i9", "a15"]
        assert again.follow(study.route) and again.info("name", 2) == "Jörg"
        assert (again.comment, again.annotation) == ("Too far", "?")
        assert (again.marks, again.labels) == ({"h8": "triangle"}, {"i9": "A"})
        again.select_game(1)
        assert again.records[again.game_index].names == ["张三", None]


def test_the_opened_file_is_not_replaced_by_one_that_loses_something(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("h8 i9\n")
    study = Study.open(path)
    study.comment = "Lost in a list"
    with pytest.raises(reihe.RecordError, match="no room for comments"):
        study.save(path)
    with pytest.warns(match="no room for comments"):
        study.save(tmp_path / "other.txt")
    assert path.read_text() == "h8 i9\n" and not study.is_saved
    with pytest.raises(FileNotFoundError, match="missing"):
        study.save(tmp_path / "missing" / "game.sgf")


def test_every_edit_is_undone_and_redone():
    study = Study("renju")
    study.play_moves("h8 i9")
    study.back()
    study.play("pass")
    study.promote()
    study.set_stone("a1", 2)
    edited = study.records
    assert edited[0].move_names == ["h8", "pass"] and study.game.cells[14, 0] == 2
    assert study.cut()
    assert study.undo() and study.records == edited
    while study.undo():
        pass
    assert study.line == [] and study.is_saved and study.redo() and study.line == ["h8", "i9"]


def test_a_reviewed_pgn_keeps_its_variations_and_comments():
    study = Study.read("1. f3 {Weak} (1. e4 e5 (1... c5 {Sharp})) 1... e5 2. g4 Qh4# 0-1")
    review = study.review(nodes=2000)
    assert (review.deciding_ply, review.moves[2].played.moves[0]) == (3, "g4")
    assert review.accuracy[0] < review.accuracy[1] and study.assessment == review
    assert all(word in study.write() for word in [b"Weak", b"c5", b"Sharp", b"Blunder"])
    assert study.follow([1, 1]) and study.game == Chess(moves="e4 c5")


def test_a_review_is_that_of_the_analyser_and_goes_on_after_a_pass():
    game = Gomoku("connect-four:4x5", "1213141")
    ours, theirs = Study(game).review(), reihe.Analyser().review(game)
    assert [it.verdict for it in ours.moves] == [it.verdict for it in theirs.moves]
    assert (ours.accuracy, ours.svg) == (theirs.accuracy, theirs.svg)
    passed = Study.read("(;RU[renju];B[hh];W[ii];B[];W[jj];B[aa])").review(nodes=500)
    assert [it.played.moves[0] for it in passed.moves] == ["h8", "i7", "pass", "j6", "a15"]


def test_a_cancelled_review_leaves_the_game_alone():
    study, cancel = Study(Gomoku("renju", "h8 i9 j10 a1")), threading.Event()
    left = []
    study.review(nodes=500, progress=lambda review: left.append(review.remaining))
    assert left[:4] == [3, 2, 1, 0] and study.undo()
    cancel.set()
    assert study.review(cancel=cancel).moves == [] and study.is_saved


def test_an_analysis_stays_with_its_place_and_a_proof_becomes_variations():
    study = Study(Gomoku("freestyle", "h8 a1 i8 o1 j9 a15 j10 o15"))
    study.seek(8)
    assert study.analysis is None and study.analyse(2, nodes=3000) == study.analysis
    win = study.prove()
    assert win.result == "win" and study.line[8] == win.moves[0] and not study.is_saved


def test_a_puzzle_is_found_and_solved():
    [puzzle, *_] = reihe.puzzles(Gomoku("freestyle", "f8 e8 g8 c3 h8 d3 i9 a15 i10 e3"))
    run = reihe.PuzzleRun(pickle.loads(pickle.dumps(puzzle)))
    assert run.play("o15").result == "fails" and run.game == puzzle.game
    assert run.play(puzzle.moves[0]).result == "wins"
    while hint := run.hint():
        run.play(hint)
    assert run.game.winner == puzzle.game.to_move


def test_the_explorer_counts_images_and_transpositions(tmp_path):
    (tmp_path / "a.txt").write_text("h8 i9 j10 k9 h7 1-0\nh8 g7 f6 0-1\n")
    (tmp_path / "b.txt").write_text("j10 k9 h8 i9 h7 1/2-1/2\n")
    explorer = Explorer.open(tmp_path / "a.txt", tmp_path / "b.txt")
    [turned] = explorer.explore(Gomoku("freestyle", "h8 i7")).moves
    assert (turned.move, turned.games, turned.wins) == ("j6", 2, [1, 1])
    [transposed] = explorer.explore(Gomoku("freestyle", "h8 i9 j10 k9")).moves
    assert (transposed.move, transposed.wins, transposed.draws) == ("h7", [1, 0], 1)
    assert {it.file for it in transposed.examples} == {str(it) for it in tmp_path.iterdir()}
    assert Explorer([Chess(moves="e4")]).explore(Chess()).moves[0].move == "e4"
