//! Finding and rating puzzles.

use reihe::ai::analysis::{Attempt, Prover, Puzzle, WinKind};
use reihe::record::{Format, Info, Record, Tree};
use reihe::{Game, Player};

use crate::common::{Dice, rules};
use crate::oracle::Oracle;
use crate::support::{VARIANTS, after, cells, nodes, prover, scattered, set_up};

#[test]
fn in_a_puzzle_exactly_one_move_wins_unless_it_is_short() {
    let mut count = 0;
    for variant in VARIANTS {
        let rules = rules(&format!("{variant}:7x7"));
        let mut prover = Prover::new(rules).unwrap();
        for seed in 0..25 {
            let mut game = scattered(&mut prover, rules, 10, &mut Dice::new(seed));
            let puzzle = Puzzle::new(&mut prover, &game, WinKind::Any, &nodes(100_000)).unwrap();
            let Some(puzzle) = puzzle else { continue };
            let (mut oracle, mut moves) = (Oracle::default(), Vec::from_iter(game.legal_moves()));
            moves.retain(|&cell| oracle.wins_by(&mut game, cell, WinKind::Any, u32::MAX));
            let (first, plies) = (puzzle.solution().first_move(), puzzle.solution().plies());
            assert!(
                moves.contains(&first) && (moves.len() == 1 || plies <= 5),
                "{game:?}"
            );
            assert_eq!(
                puzzle.unique_among(),
                (moves.len() == 1).then_some(WinKind::Any)
            );
            assert_eq!(
                Some(plies),
                oracle.shortest(&mut game, WinKind::Threats, u32::MAX)
            );
            count += usize::from(moves.len() == 1 && plies >= 5);
        }
    }
    assert!(count >= 3, "{count}");
}

#[test]
fn a_short_win_is_a_puzzle_however_it_begins_but_a_plain_or_a_forced_one_is_none() {
    let puzzle = |stones, kind| {
        let game = set_up("standard", stones, Player::FIRST);
        let puzzle = Puzzle::new(&mut prover(&game), &game, kind, &nodes(20_000)).unwrap();
        puzzle.map(|it| (it.solution().plies(), it.unique_among()))
    };
    let four_three = ["f8 g8 h8 i9 i10", "e8"];
    assert_eq!(
        puzzle(four_three, WinKind::Fours),
        Some((5, Some(WinKind::Fours)))
    );
    assert_eq!(puzzle(four_three, WinKind::Threats), Some((5, None)));
    assert_eq!(puzzle(["f8 g8 h8", "a1"], WinKind::Fours), Some((3, None)));
    assert_eq!(puzzle(["f8 g8 h8 i8", "e8"], WinKind::Fours), None);
    assert_eq!(
        puzzle(["f8 g8 h8 i9 i10 n3", "e8 j7 k6 l5 m4"], WinKind::Fours),
        None
    );
}

#[test]
fn a_game_gives_each_puzzle_once_with_its_solution() {
    // Black wins by i8, i11 and an open four.
    let moves = "f8 e8 g8 i7 h8 a1 i9 a3 i10 a5 h11 c1 g11 h10 i8 j8 i11 i12";
    let game = after("standard", moves);
    let (mut prover, limits) = (prover(&game), nodes(20_000));
    let found = Puzzle::find(&mut prover, &Tree::from(&game), WinKind::Fours, &limits).unwrap();
    let [(14, puzzle), (16, in_three), (18, in_two)] = &found[..] else {
        panic!("{found:?}");
    };
    assert_eq!([in_three, in_two].map(|it| it.solution().plies()), [5, 3]);
    assert_eq!(puzzle.solution().line()[..3], cells(&game, "i8 j8 i11"));

    let mut attempt =
        |name| prover.attempt(puzzle.game(), cells(&game, name)[0], puzzle.kind(), &limits);
    let [j8, i8] = ["j8", "i8"].map(|name| cells(&game, name)[0]);
    assert_eq!(
        attempt("i8"),
        Ok(Attempt::Wins {
            reply: j8,
            plies: 7
        })
    );
    assert_eq!(attempt("j8"), Ok(Attempt::Fails { reply: Some(i8) }));

    let sgf = Tree::from(puzzle).to_sgf().unwrap();
    let tree = Format::Sgf.read_trees(&sgf, None).next().unwrap().unwrap();
    let title = format!("Black to win in 4 moves, rated {} of 10", puzzle.rating());
    assert_eq!(tree.info(Info::Title), Some(&*title));
    let replay = Record::from(&tree).replay();
    assert_eq!(replay.moves(), puzzle.solution().line());
    assert_eq!(replay.outcome().unwrap().winner(), Some(Player::FIRST));
}
