//! One tree for every game: chess, a game of one's own, and the position of any text.

use reihe::record::{self, Cursor, Format, GameKind, ReplayError, Tree, WriteError};
use reihe::{Game, Notation, Outcome, Player, Reason};

use crate::{rules, tree};

/// Three players count up by one or two, and whoever says five wins.
#[derive(Clone, Debug, Default, PartialEq)]
struct Counting(Vec<u8>);

impl Game for Counting {
    type Move = u8;
    type Error = std::fmt::Error;

    fn players(&self) -> usize {
        3
    }

    fn to_move(&self) -> Player {
        Player::new(self.0.len() as u8 % 3 + 1).unwrap()
    }

    fn legal_moves(&self) -> impl Iterator<Item = u8> {
        (1..=2).filter(|step| self.0.iter().sum::<u8>() + step <= 5)
    }

    fn play(&mut self, step: u8) -> Result<(), Self::Error> {
        self.legal_moves()
            .find(|&it| it == step)
            .ok_or(std::fmt::Error)?;
        self.0.push(step);
        Ok(())
    }

    fn undo(&mut self) -> Option<u8> {
        self.0.pop()
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = self.to_move().next(3).next(3);
        (self.0.iter().sum::<u8>() == 5).then_some(Outcome::Win(last, Reason::Other))
    }

    fn key(&self) -> u64 {
        u64::from(self.0.iter().sum::<u8>()) * 4 + u64::from(self.to_move().number())
    }
}

impl Notation for Counting {
    fn move_name(&self, step: u8) -> String {
        format!("add [{step}]")
    }
}

#[test]
fn a_game_of_ones_own_is_saved_opened_edited_and_explored() {
    let game = Counting(vec![2, 1, 2]);
    let sgf = Tree::custom(&game).to_sgf().unwrap();
    assert_eq!(
        sgf,
        "(;FF[4]CA[UTF-8]RU[custom]RE[3+]\n;B[add [2\\]];W[add [1\\]];3[add [2\\]])\n"
    );
    let mut cursor = Cursor::with_start(tree(&sgf), Counting::default());
    cursor.fast_forward();
    assert_eq!(
        (cursor.game(), cursor.tree().stated_outcome()),
        (&game, game.outcome())
    );

    cursor.back();
    cursor.play(1).unwrap();
    assert!(cursor.play(2).is_err());
    assert_eq!(&tree(&cursor.tree().to_sgf().unwrap()), cursor.tree());
    cursor.back();
    let moves: Vec<_> = (cursor.node().children())
        .filter_map(|it| it.move_name())
        .collect();
    assert_eq!(moves, ["add [2]", "add [1]"]);

    let mut builder = record::ExplorerBuilder::new();
    builder.add(cursor.clone(), "", 1);
    let explorer = builder.build();
    let found = explorer.explore(&cursor);
    assert_eq!(
        (&*found.moves[0].name, &*found.tally.wins),
        ("add [2]", &[0, 0, 1][..])
    );

    assert_eq!(cursor.tree().position(None), Err(ReplayError::OtherGame));
    let refused = Format::Psq.write_trees([cursor.tree()]);
    assert_eq!(refused, Err(WriteError::OtherGame(Format::Sgf)));
}

#[test]
fn a_move_that_ones_own_game_refuses_is_named_and_ends_the_line() {
    let text = "(;RU[custom];B[add [2\\]];W[jump];3[add [1\\]])";
    let mut cursor = Cursor::with_start(tree(text), Counting::default());
    cursor.fast_forward();
    assert_eq!(cursor.game().0, [2]);
    assert!(
        cursor
            .error()
            .unwrap()
            .to_string()
            .starts_with("move 2, \"jump\"")
    );
    assert!(cursor.back() && cursor.back() && cursor.error().is_none());
}

#[test]
fn a_position_has_all_stones_after_a_pass() {
    let game = tree("(;SZ[15]RU[renju];B[hh];W[ii];B[];W[jj];B[aa])");
    let end = game.position(None).unwrap();
    let board = end.board().unwrap();
    assert_eq!(board.cells().iter().filter(|&&it| it != 0).count(), 4);
    assert_eq!(
        board.stone(board.rules().parse_cell("j6").unwrap()),
        Some(Player::SECOND)
    );
    assert_eq!(game.position(Some(3)).unwrap().to_move(), Player::SECOND);
    assert_eq!(game.position(Some(6)), Err(ReplayError::TooFewMoves(5)));

    let refused = tree("h8 i9 h8");
    assert_eq!(refused.position(None).unwrap_err().move_number(), Some(3));
    assert!(refused.position(Some(2)).is_ok());
}

#[test]
fn pasted_chess_is_told_from_a_move_list() {
    for text in [
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0",
        "e2e4 e7e5 g1f3",
        "1.d4 d5",
        "Nf3 Nf6",
        "e4 d5 exd5",
        "1. e2-e4 e7-e5",
        "My best game\n{An opening; or (;two)} 1. e4 e5 2. Nf3 Nz9",
        "[Event \"?\"]\n*",
        "8/8/8/8/8/2k5/8/K1R5 b - - 0 1",
    ] {
        assert_eq!(Format::detect("", text), Format::Pgn, "{text}");
    }
    for text in [
        "e4 e5",
        "h8 i9",
        "1. h8 h7",
        "1. e4 e5 2. j10",
        "e4e5d4",
        "h8h7g7",
    ] {
        assert_eq!(Format::detect("", text), Format::Moves, "{text}");
    }
    let asked = record::read("", "1. e4 e5", Some(rules("renju"))).next();
    assert_eq!(
        asked.unwrap().unwrap().kind(),
        GameKind::Rows(rules("renju"))
    );
}

#[cfg(feature = "chess")]
#[test]
fn chess_gives_its_position_but_no_record_of_a_row_game() {
    use reihe::{AnyGame, chess::Chess};

    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    for text in ["e2e4 e7e5 g1f3", "1. e4 e5 2. Nf3 1-0", fen] {
        let AnyGame::Chess(game) = tree(text).position(None).unwrap() else {
            panic!("{text}");
        };
        assert_eq!(game.position(), Chess::from_fen(fen).unwrap().position());
        assert!(Format::Pgn.read_first(text, None).is_err());
    }
    let past_a_draw = tree(&("Nf3 Nf6 Ng1 Ng8 ".repeat(5) + "f3 e5 g4 Qh4#"));
    assert_eq!(
        past_a_draw.outcome(),
        Some(Outcome::Win(Player::SECOND, Reason::Checkmate))
    );

    let lesson = tree(include_str!("data/pgn-variations.pgn"));
    for (position, is_reached) in [("1. c4 c5 2. g3", true), ("c4 e5", true), ("1. e4", false)] {
        let filter = record::Filter::new().position(position).unwrap();
        assert_eq!(filter.matches(&lesson), is_reached, "{position}");
    }
    assert_eq!(lesson.to_sgf(), Err(WriteError::OtherGame(Format::Pgn)));
}
