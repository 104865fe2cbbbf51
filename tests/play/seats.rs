use reihe::{
    Player,
    play::{Match, Seat, SetupError},
};

use crate::common::played;

fn symbols(chosen: &[Option<&str>]) -> Result<Vec<String>, SetupError> {
    let seat =
        |symbol: &Option<&str>| symbol.map_or(Seat::human(), |it| Seat::human().with_symbol(it));
    let table = Match::new(played("freestyle:p=3", &[]), chosen.iter().map(seat))?;
    Ok(table
        .status()
        .seats
        .iter()
        .map(|seat| seat.symbol().into())
        .collect())
}

#[test]
fn default_symbols_give_way_to_chosen_ones() {
    assert_eq!(symbols(&[None; 3]).unwrap(), ["X", "O", "3"]);
    assert_eq!(
        symbols(&[Some(" O "), None, Some("♞")]).unwrap(),
        ["O", "X", "♞"]
    );
}

#[test]
fn blank_or_equal_symbols_and_a_wrong_number_of_seats_are_refused() {
    for blank in ["", " \t", "\u{7}"] {
        assert_eq!(
            symbols(&[None, Some(blank), None]),
            Err(SetupError::BlankSymbol(Player::SECOND))
        );
    }
    assert_eq!(
        symbols(&[Some("A"), None, Some("A ")]),
        Err(SetupError::SharedSymbol("A".into()))
    );
    assert_eq!(
        symbols(&[None; 2]),
        Err(SetupError::SeatCount {
            players: 3,
            seats: 2
        })
    );
}

#[test]
fn a_seat_without_a_name_gets_its_number() {
    let table = Match::new(
        played("renju", &[]),
        [Seat::human().with_name("Black"), Seat::human()],
    )
    .unwrap();
    assert!(
        table
            .status()
            .seats
            .iter()
            .map(Seat::name)
            .eq(["Black", "Player 2"])
    );
}
