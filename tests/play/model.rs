//! Random requests, put to a match and to a plain statement of what it should do.
//!
//! The model keeps whole seconds, and works the clocks out second by second from the start.

use std::{fmt::Debug, time::Duration};

use reihe::{
    Game, Outcome, Player, Reason,
    play::{Command, Match, Offer, Seat, TimeControl},
    tournament::Contest,
};
use serde::{Serialize, de::DeserializeOwned};

use crate::common::{Dice, played, rules};

const SEATS: [Player; 2] = [Player::FIRST, Player::SECOND];

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Fischer,
    Bronstein,
    Delay,
    ByoYomi,
}

#[derive(Clone, Copy, Debug)]
struct Dial {
    kind: Kind,
    main: u32,
    /// The increment, the delay, or the length of a period.
    bonus: u32,
    periods: u32,
    limit: Option<u32>,
    in_turn: u32,
    in_period: u32,
}

impl Dial {
    fn random(dice: &mut Dice) -> Self {
        let kind = [Kind::Fischer, Kind::Bronstein, Kind::Delay, Kind::ByoYomi][dice.below(4)];
        let least = u32::from(matches!(kind, Kind::Fischer | Kind::Bronstein));
        Self {
            kind,
            main: least + 4 * dice.below(5) as u32,
            bonus: 1 + dice.below(4) as u32,
            periods: u32::from(kind == Kind::ByoYomi) * (1 + dice.below(3) as u32),
            limit: (dice.below(4) == 0).then_some(6),
            in_turn: 0,
            in_period: 0,
        }
    }

    fn control(self) -> TimeControl {
        let (main, bonus) = (seconds(self.main), seconds(self.bonus));
        let control = match self.kind {
            Kind::Fischer => TimeControl::fischer(main, bonus),
            Kind::Bronstein => TimeControl::bronstein(main, bonus),
            Kind::Delay => TimeControl::simple_delay(main, bonus),
            Kind::ByoYomi => TimeControl::byo_yomi(main, self.periods, bonus),
        };
        (self.limit).map_or(control, |limit| control.with_turn_limit(seconds(limit)))
    }

    fn delay(self) -> u32 {
        u32::from(self.kind == Kind::Delay) * self.bonus.saturating_sub(self.in_turn)
    }

    fn has_fallen(self) -> bool {
        self.limit == Some(self.in_turn) || self.delay() + self.main + self.periods == 0
    }

    fn tick(&mut self) {
        match (self.delay(), self.main) {
            (1.., _) => {}
            (0, 1..) => self.main -= 1,
            (0, 0) => self.in_period += 1,
        }
        if self.in_period == self.bonus {
            (self.periods, self.in_period) = (self.periods - 1, 0);
        }
        self.in_turn += 1;
    }

    fn end_turn(&mut self) {
        self.main += match self.kind {
            Kind::Fischer => self.bonus,
            Kind::Bronstein => self.bonus.min(self.in_turn),
            Kind::Delay | Kind::ByoYomi => 0,
        };
        (self.in_turn, self.in_period) = (0, 0);
    }

    fn until_flag(mut self) -> u32 {
        let start = self.in_turn;
        while !self.has_fallen() {
            self.tick();
        }
        self.in_turn - start
    }
}

#[derive(Clone, Debug)]
enum Request<M> {
    Seat(Player, Command<M>),
    Wait(u32),
    AddTime(Player, u32),
    Forfeit(Player),
    Adjudicate(Option<Player>),
    Undo,
    Redo,
    NextRound,
}

#[derive(Clone)]
struct Model<G: Game> {
    start: G,
    dials: [Dial; 2],
    take_backs: bool,
    /// With the seconds that each took.
    moves: Vec<(G::Move, u32)>,
    undone: Vec<(G::Move, u32)>,
    waited: u32,
    /// After how many moves, for whom, and how much.
    added: Vec<(usize, Player, u32)>,
    /// `Some(None)` is an abort.
    ending: Option<Option<Outcome>>,
    offers: Vec<(Player, Offer)>,
    declined: Vec<(Player, Offer)>,
    earlier: Vec<Outcome>,
    revision: u64,
}

impl<G: Game> Model<G> {
    /// The game, and who made each move.
    fn replay(&self) -> (G, Vec<Player>) {
        let (mut game, mut movers) = (self.start.clone(), Vec::new());
        for &(mv, _) in &self.moves {
            movers.push(game.to_move());
            game.play(mv).unwrap();
        }
        (game, movers)
    }

    fn clocks(&self) -> [Dial; 2] {
        let (game, mut movers) = self.replay();
        movers.push(game.to_move());
        let times = self.moves.iter().map(|&(_, took)| took);
        let mut dials = self.dials;
        let mut turn_start = 0;
        for (ply, took) in times.chain([self.waited]).enumerate() {
            // Time that is added during a turn was there at its start.
            if ply == turn_start {
                let length = movers[ply..].iter().take_while(|&&it| it == movers[ply]);
                turn_start += length.count();
                for &(at, seat, time) in &self.added {
                    dials[seat.index()].main += time * u32::from((ply..turn_start).contains(&at));
                }
            }
            let dial = &mut dials[movers[ply].index()];
            (0..took).for_each(|_| dial.tick());
            if ply + 1 == turn_start && ply < self.moves.len() {
                dial.end_turn();
            }
        }
        dials
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending.unwrap_or(self.replay().0.outcome())
    }

    fn is_running(&self) -> bool {
        self.ending.is_none() && self.outcome().is_none()
    }

    fn revise(&mut self) {
        self.revision += 1;
        self.offers.clear();
        self.declined.clear();
    }

    fn end(&mut self, outcome: Option<Outcome>) {
        self.ending = Some(outcome);
        self.revise();
    }

    fn push(&mut self, mv: G::Move, took: u32) {
        let own_draw = (self.replay().0.to_move(), Offer::Draw);
        let stands = self.offers.contains(&own_draw);
        self.moves.push((mv, took));
        self.waited = 0;
        self.revise();
        if stands && self.is_running() {
            self.offers.push(own_draw);
        }
    }

    fn back_to(&mut self, ply: usize) {
        self.undone.extend(self.moves.drain(ply..).rev());
        (self.added.iter_mut()).for_each(|(at, ..)| *at = ply.min(*at));
        (self.ending, self.waited) = (None, 0);
        self.revise();
    }

    /// `None` for a refusal.
    fn answer(&mut self, request: Request<G::Move>) -> Option<()> {
        let (is_running, mover) = (self.is_running(), self.replay().0.to_move());
        match request {
            Request::Wait(_) if !is_running => {}
            Request::Wait(time) => {
                let left = self.clocks()[mover.index()].until_flag();
                self.waited += time.min(left);
                if time >= left {
                    self.end(Some(Outcome::Win(mover.next(2), Reason::Timeout)));
                }
            }
            Request::NextRound => {
                self.earlier.extend(self.outcome());
                self.back_to(0);
                self.undone.clear();
                self.added.clear();
            }
            Request::Undo if self.take_backs => {
                let moves = usize::from(self.ending.is_none());
                self.back_to(self.moves.len().checked_sub(moves)?);
            }
            Request::Undo => return None,
            _ if !is_running => return None,
            Request::Redo => {
                let (mv, took) = self.undone.pop()?;
                self.push(mv, took);
            }
            Request::AddTime(seat, time) => self.added.push((self.moves.len(), seat, time)),
            Request::Forfeit(seat) => self.end(Some(Outcome::Win(seat.next(2), Reason::Forfeit))),
            Request::Adjudicate(winner) => self.end(Some(match winner {
                Some(seat) => Outcome::Win(seat, Reason::Adjudication),
                None => Outcome::Draw(Reason::Adjudication),
            })),
            Request::Seat(seat, command) => self.obey(seat, command)?,
        }
        Some(())
    }

    fn obey(&mut self, seat: Player, command: Command<G::Move>) -> Option<()> {
        let ((mut game, movers), other) = (self.replay(), seat.next(2));
        let stands = |offer| self.offers.contains(&(other, offer));
        match command {
            Command::Play(mv) if seat == game.to_move() && game.play(mv).is_ok() => {
                self.undone.clear();
                self.push(mv, self.waited);
            }
            Command::Resign => self.end(Some(Outcome::Win(other, Reason::Resignation))),
            Command::ClaimDraw => self.end(Some(Outcome::Draw(game.claimable_draw()?))),
            Command::Abort if !SEATS.iter().all(|seat| movers.contains(seat)) => self.end(None),
            Command::Offer(Offer::Draw) | Command::Accept(Offer::Draw) if stands(Offer::Draw) => {
                self.end(Some(Outcome::Draw(Reason::Agreement)));
            }
            Command::Offer(offer) => {
                let made = (seat, offer);
                let is_new = !self.offers.contains(&made) && !self.declined.contains(&made);
                let is_open = offer == Offer::Draw || (self.take_backs && movers.contains(&seat));
                (is_new && is_open).then(|| self.offers.push(made))?;
            }
            Command::Accept(offer) if stands(offer) => {
                let last = movers.iter().rposition(|&mover| mover == other).unwrap();
                let before = movers[..last].iter().rposition(|&mover| mover == seat);
                self.back_to(before.map_or(0, |ply| ply + 1));
            }
            Command::Decline(offer) if stands(offer) => {
                self.offers.retain(|&made| made != (other, offer));
                self.declined.push((other, offer));
            }
            _ => return None,
        }
        Some(())
    }

    fn compare(&self, table: &Match<G>) {
        let (status, (game, movers)) = (table.status(), self.replay());
        assert_eq!(status.game.key(), game.key());
        assert_eq!(status.revision, self.revision);
        assert_eq!(status.to_move, self.is_running().then(|| game.to_move()));
        assert_eq!(status.outcome, self.outcome());
        assert_eq!(status.is_aborted, self.ending == Some(None));
        assert_eq!(status.offers, self.offers);
        let has_past = !movers.is_empty() || self.ending.is_some();
        assert_eq!(status.can_undo, self.take_backs && has_past);
        assert_eq!(
            status.can_redo,
            self.is_running() && !self.undone.is_empty()
        );
        let all_moved = SEATS.iter().all(|seat| movers.contains(seat));
        assert_eq!(status.can_abort, self.is_running() && !all_moved);

        let results = [&self.earlier, self.outcome().as_slice()].concat();
        let count = |winner| results.iter().filter(|it| it.winner() == winner).count() as u32;
        assert_eq!(status.scores.wins, SEATS.map(Some).map(count));
        assert_eq!(status.scores.draws, count(None));

        for (clock, dial) in status.clocks.unwrap().into_iter().zip(self.clocks()) {
            let period = dial.periods.min(1) * (dial.bonus - dial.in_period);
            assert_eq!(
                [clock.time_left, clock.delay, clock.main, clock.period],
                [dial.until_flag(), dial.delay(), dial.main, period].map(seconds)
            );
            assert_eq!(clock.periods, dial.periods);
        }
    }
}

fn random_request<G: Game>(model: &Model<G>, dice: &mut Dice) -> Request<G::Move> {
    let (game, seat) = (model.replay().0, SEATS[dice.below(2)]);
    let offer = [Offer::Draw, Offer::TakeBack, Offer::TakeBack][dice.below(3)];
    let command = match dice.below(100) {
        ..20 if !model.is_running() => return Request::NextRound,
        ..45 => match dice.choose(&game) {
            Some(mv) => return Request::Seat(game.to_move(), Command::Play(mv)),
            None => return Request::Undo,
        },
        45..60 => return Request::Wait(dice.below(5) as u32),
        60..62 => return Request::AddTime(seat, dice.below(4) as u32),
        62..65 => return Request::Undo,
        65..69 => return Request::Redo,
        69 if seat == Player::FIRST => return Request::Forfeit(SEATS[dice.below(2)]),
        69 => return Request::Adjudicate(SEATS.get(dice.below(3)).copied()),
        70 => Command::Resign,
        71 => Command::ClaimDraw,
        72 => Command::Abort,
        73..76 => Command::Play(dice.choose(&model.start).unwrap()),
        76..88 => Command::Offer(offer),
        88..94 => Command::Accept(offer),
        _ => Command::Decline(offer),
    };
    Request::Seat(seat, command)
}

fn send<G: Game>(table: &mut Match<G>, revision: u64, request: Request<G::Move>) -> Option<()> {
    if let Request::Seat(seat, command) = request {
        return table.command(seat, revision, command).ok().map(drop);
    }
    let table = table.at(revision).ok()?;
    let answer = match request {
        Request::Seat(..) => unreachable!(),
        Request::Wait(time) => Ok(table.advance(seconds(time))),
        Request::AddTime(seat, time) => table.add_time(seat, seconds(time)),
        Request::Forfeit(seat) => table.forfeit(seat),
        Request::Adjudicate(winner) => table.adjudicate(winner),
        Request::Undo => table.undo(),
        Request::Redo => table.redo(),
        Request::NextRound => Ok(table.next_round()),
    };
    answer.ok().map(drop)
}

fn hold_to_model<G>(start: &G, matches: u64)
where
    G: Game<Move: Debug + Serialize + DeserializeOwned> + Debug + Serialize + DeserializeOwned,
{
    for seed in 0..matches {
        let dice = &mut Dice::new(seed);
        let first = Dial::random(dice);
        let mut model = Model {
            start: start.clone(),
            dials: [first, [first, Dial::random(dice)][dice.below(2)]],
            take_backs: dice.below(4) > 0,
            moves: Vec::new(),
            undone: Vec::new(),
            waited: 0,
            added: Vec::new(),
            ending: None,
            offers: Vec::new(),
            declined: Vec::new(),
            earlier: Vec::new(),
            revision: 0,
        };
        let table = Match::new(start.clone(), [Seat::human(), Seat::human()]).unwrap();
        let mut table = (table.with_time_controls(model.dials.map(Dial::control))).unwrap();
        if !model.take_backs {
            table = table.without_take_backs();
        }
        for step in 0..200 {
            let request = random_request(&model, dice);
            let revision = match dice.below(10) {
                0 => (model.revision + 2).saturating_sub(dice.below(6) as u64),
                _ => model.revision,
            };
            let expected = (revision == model.revision).then(|| model.answer(request.clone()));
            let before = postcard::to_allocvec(&table).unwrap();
            let answer = send(&mut table, revision, request.clone());
            assert_eq!(answer, expected.flatten(), "{seed}, {step}: {request:?}");
            let saved = postcard::to_allocvec(&table).unwrap();
            assert!(answer.is_some() || saved == before, "{request:?}");
            table = match dice.below(8) {
                0 => postcard::from_bytes(&saved).unwrap(),
                1 => serde_json::from_value(serde_json::to_value(&table).unwrap()).unwrap(),
                _ => table,
            };
            model.compare(&table);
        }
    }
}

#[test]
fn row_games_keep_to_the_model() {
    hold_to_model(&played("tic-tac-toe", &[]), 60);
    hold_to_model(&played("connect6:4x4:n=4", &[]), 60);
}

#[test]
fn every_step_of_every_opening_keeps_to_the_model() {
    for opening in
        "free pro long-pro swap1 swap swap2 rif yamaguchi soosyrv-8 taraguchi-10".split(' ')
    {
        let contest = Contest::new(rules("renju:9x9"), opening.parse().unwrap());
        hold_to_model(&contest.unwrap(), 8);
    }
}

#[cfg(feature = "chess")]
#[test]
fn chess_keeps_to_the_model() {
    hold_to_model(&reihe::chess::Chess::new(), 20);
}
