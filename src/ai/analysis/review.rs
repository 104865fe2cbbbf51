//! A verdict on each move of a game.

use alloc::{string::String, vec::Vec};
use core::{fmt, ops::Deref};

use super::assessment::{Assessment, ReviewedMove, Verdict};
use super::judge::{Judge, Judgement, Stage, before_reply, without_move};
use crate::{
    ai::search::{Limits, Line, Score, Search, rewind},
    game::{Game, Notation, Outcome, Reason},
    record::{Cursor, Node, Tree},
    tournament::Opening,
};

/// No opening procedure places more stones.
const OPENING_STONES: usize = 5;

/// The review of a game, which is made move by move from the last to the first, so that each search
/// knows how the game went on. It dereferences to what it has found, its [`Assessment`].
///
/// A [`Study`](crate::study::Study) reviews a stored game, with its passes and its result.
///
/// ```
/// use reihe::ai::analysis::{Review, Verdict};
/// use reihe::ai::{Limits, Playable};
/// use reihe::{Gomoku, Notation, Rules};
///
/// let mut game = Gomoku::with_rules(Rules::tic_tac_toe());
/// game.play_moves("b2 b3 a1 c3 a3 a2 c1")?;
///
/// let (mut review, mut analyser) = (Review::new(&game), game.analyser());
/// while review.remaining() > 0 {
///     review.advance(&mut *analyser, &Limits::none().nodes(100_000));
/// }
/// let fatal = review.deciding_move().unwrap();
/// assert_eq!((fatal.ply, fatal.verdict), (2, Verdict::Blunder));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Review<G: Game> {
    /// The moves that can be judged, in the order of play. The assessment has the last so many.
    steps: Vec<Step<G>>,
    assessment: Assessment<G::Move>,
    /// Whether the best line of the earliest judged move is proven to be the best.
    is_solved: bool,
    /// The step that is being judged, for the first time or again.
    judging: Option<(usize, Judge<G>)>,
}

#[derive(Clone)]
struct Step<G: Game> {
    ply: usize,
    /// The position before it, unless that is what the previous step's move leads to.
    start: Option<G>,
    play: Play<G>,
}

#[derive(Clone)]
enum Play<G: Game> {
    Legal(G::Move),
    /// With the position after it.
    Pass(G),
    /// With its name.
    Foul(String),
}

impl<G: Game> Review<G> {
    /// A review of all moves that have been played in `game`, none of which is judged yet.
    pub fn new(game: &G) -> Self {
        let mut start = game.clone();
        let moves = rewind(&mut start);
        let mut start = Some(start);
        let steps = (1..).zip(moves).map(|(ply, mv)| Step {
            ply,
            start: start.take(),
            play: Play::Legal(mv),
        });
        Self::of_steps(steps.collect(), game.players(), game.outcome())
    }

    fn of_steps(steps: Vec<Step<G>>, players: usize, outcome: Option<Outcome>) -> Self {
        Self {
            assessment: Assessment {
                moves: Vec::new(),
                remaining: steps.len(),
                players,
                outcome,
            },
            steps,
            is_solved: false,
            judging: None,
        }
    }

    /// Judges the last move that has no verdict, if there is one, within these limits.
    ///
    /// If that proves a win which was not seen at the moves after it, those are judged again.
    pub fn advance(&mut self, search: &mut (impl Search<G> + ?Sized), limits: &Limits) {
        self.step(search, limits);
        while self.judging.is_some() {
            self.step(search, limits);
        }
    }

    /// Does a slice of [`advance`](Self::advance), and says whether any work is left.
    pub(crate) fn step(&mut self, search: &mut (impl Search<G> + ?Sized), limits: &Limits) -> bool {
        if let Some((at, mut judge)) = self.judging.take().or_else(|| self.next_judge()) {
            self.judging = match judge.step(search, limits) {
                Some(judgement) => {
                    self.enter(at, judge.game(), judgement);
                    self.judge_again(at + 1)
                }
                None => Some((at, judge)),
            };
        }
        self.judging.is_some() || self.remaining() > 0
    }

    /// The index of the earliest step that has a verdict.
    fn first_judged(&self) -> usize {
        self.steps.len() - self.moves().len()
    }

    fn position_before(&self, at: usize) -> Option<G> {
        let from = self.steps[..=at]
            .iter()
            .rposition(|it| it.start.is_some())?;
        let mut game = self.steps[from].start.clone()?;
        self.steps[from..at]
            .iter()
            .for_each(|it| it.make(&mut game));
        Some(game)
    }

    /// The judge of the last move without a verdict.
    fn next_judge(&self) -> Option<(usize, Judge<G>)> {
        let at = (self.remaining() > 0).then(|| self.first_judged() - 1)?;
        let game = self.position_before(at)?;
        let stage = match self.proof_by_sequel(at, &game) {
            Some(played) => Stage::Others(played),
            None => self.steps[at].first_stage(),
        };
        Some((at, Judge::new(game, stage)))
    }

    /// A new judge of a step, if the move before it has a proof that it lacks. The search has that
    /// proof in its table, so this takes little.
    fn judge_again(&self, at: usize) -> Option<(usize, Judge<G>)> {
        let step = self.steps.get(at).filter(|it| it.start.is_none())?;
        let [last, this] = self.moves()[at - 1 - self.first_judged()..].first_chunk()?;
        let is_news = last.played.score.is_proven() && !this.best.score.is_proven();
        let stage = match this.played.score.is_proven() {
            _ if !is_news || self.assessment.players != 2 => return None,
            true => Stage::Others(this.played.clone()),
            false => step.first_stage(),
        };
        Some((at, Judge::new(self.position_before(at)?, stage)))
    }

    fn enter(&mut self, at: usize, before: &G, judgement: Judgement<G::Move>) {
        let reviewed = ReviewedMove {
            ply: self.steps[at].ply,
            player: before.to_move(),
            verdict: match self.steps[at].play {
                Play::Foul(_) => Verdict::Foul,
                _ => Verdict::of(&judgement.played, &judgement.best),
            },
            best: judgement.best,
            played: judgement.played,
        };
        match at.checked_sub(self.first_judged()) {
            Some(known) => self.assessment.moves[known] = reviewed,
            None => {
                self.assessment.moves.insert(0, reviewed);
                self.assessment.remaining -= 1;
                self.is_solved = judgement.is_solved;
            }
        }
    }

    /// The line of a step's move, if the review of the next one has proven it.
    fn proof_by_sequel(&self, at: usize, before: &G) -> Option<Line<G::Move>> {
        let (Play::Legal(mv), None) = (&self.steps[at].play, &self.steps.get(at + 1)?.start) else {
            return None;
        };
        let next = self.moves().first()?;
        let is_own = next.player == before.to_move();
        let score = match next.best.score {
            score if !self.is_solved || !score.is_proven() => return None,
            Score::Win { plies } if is_own => Score::Win { plies: plies + 1 },
            Score::Loss { plies } if is_own => Score::Loss { plies: plies + 1 },
            // Of three, one player's loss or draw says nothing of another's.
            Score::Loss { .. } | Score::Draw if !is_own && before.players() > 2 => return None,
            score => before_reply(score),
        };
        let mut line = Line::of_move(*mv, score, before.players());
        line.moves.extend(&next.best.moves);
        Some(line)
    }
}

impl<G: Notation> Review<G> {
    /// A review of the main line of a stored game, without its opening. The cursor is left at the
    /// end of the game.
    pub(crate) fn of_main_line(cursor: &mut Cursor<G>) -> Self {
        // Passes at the very end give nothing away: they agree to a draw, or are a program's padding.
        let stones = (1..)
            .zip(moves_of(cursor.tree()))
            .filter(|(_, node)| !node.is_pass());
        let plies = stones.last().map_or(0, |(ply, _)| ply);
        let (players, stated) = (cursor.game().players(), cursor.tree().outcome());
        let stated = stated.filter(|it| it.winner().is_none_or(|winner| winner.index() < players));
        let (mut steps, mut ply, mut goes_on, mut foul) = (Vec::new(), 0, false, None);
        cursor.rewind();
        while ply < plies && cursor.game().outcome().is_none() {
            let Some(node) = cursor.node().children().next() else {
                break;
            };
            let (mover, legal) = (cursor.game().to_move(), cursor.to_play(node));
            let (player, name, is_pass) = (node.player(), node.move_name(), node.is_pass());
            goes_on &= !node.is_setup();
            let start = (!goes_on && player.is_some()).then(|| cursor.game().clone());
            cursor.forward();
            let Some(name) = name else { continue };
            ply += 1;
            let play = match legal {
                Some(mv) => Some(Play::Legal(mv)),
                None if player != Some(mover) || players != 2 => None,
                None if is_pass => Some(Play::Pass(cursor.game().clone())),
                // If the game went on, or its player won, it was played under other rules.
                None if ply < plies || stated.is_some_and(|it| it.winner() == player) => None,
                None => {
                    foul = Some(Outcome::Win(mover.next(2), Reason::Forfeit));
                    Some(Play::Foul(name))
                }
            };
            goes_on = legal.is_some();
            steps.extend(play.map(|play| Step { ply, start, play }));
        }
        let on_board = cursor.game().outcome().filter(|_| ply == plies);
        let mut review = Self::of_steps(steps, players, foul.or(on_board).or(stated));
        review.begin_at(opening_length(cursor.tree()) + 1);
        review
    }

    /// Leaves the moves before this one without a verdict.
    pub(crate) fn begin_at(&mut self, ply: usize) {
        let skipped = self.steps.partition_point(|it| it.ply < ply);
        self.assessment.remaining = self.first_judged().saturating_sub(skipped);
        self.judging = None;
    }

    /// What has been found, with a name for each move.
    pub fn named(&self) -> Assessment {
        let (mut moves, mut position) = (Vec::new(), None);
        for step in &self.steps {
            position = step.start.clone().or(position);
            let Some(game) = &mut position else { continue };
            if let Some(it) = self.move_at(step.ply) {
                let mut named = |line: &Line<G::Move>| {
                    let mut line = line.named_in(game);
                    line.moves
                        .extend(step.name().filter(|_| line.moves.is_empty()));
                    line
                };
                moves.push(ReviewedMove {
                    ply: it.ply,
                    player: it.player,
                    best: named(&it.best),
                    played: named(&it.played),
                    verdict: it.verdict,
                });
            }
            step.make(game);
        }
        Assessment {
            moves,
            remaining: self.remaining(),
            players: self.assessment.players,
            outcome: self.outcome(),
        }
    }
}

impl<G: Game> Step<G> {
    fn first_stage(&self) -> Stage<G> {
        match &self.play {
            Play::Legal(mv) => Stage::BestMove(*mv),
            Play::Pass(after) => Stage::AfterPass(after.clone()),
            Play::Foul(_) => Stage::Others(without_move(Score::Loss { plies: 1 })),
        }
    }

    /// After a pass or a foul, the next step has its own start.
    fn make(&self, game: &mut G) {
        if let Play::Legal(mv) = self.play {
            _ = game.play(mv);
        }
    }

    /// The name of what is no move of the game.
    fn name(&self) -> Option<String> {
        match &self.play {
            Play::Legal(_) => None,
            Play::Pass(_) => Some("pass".into()),
            Play::Foul(name) => Some(name.clone()),
        }
    }
}

/// The nodes of the main line that are moves. A ply is a place among these, from 1.
pub(crate) fn moves_of(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    tree.main_line().filter(|node| node.player().is_some())
}

/// How many moves are meant to be level: those of a procedure, or the stones that a tournament
/// has laid out, which took no time.
fn opening_length(tree: &Tree) -> usize {
    match tree.opening() {
        None | Some(Opening::Free) => {
            let mut stones = moves_of(tree).take_while(|node| node.cell().is_some());
            let untimed = stones.position(|node| node.time_spent().is_some());
            // A program may well play its first stone at once.
            untimed.filter(|&stones| stones > 1).unwrap_or(0)
        }
        Some(_) => OPENING_STONES,
    }
}

impl<G: Game> Deref for Review<G> {
    type Target = Assessment<G::Move>;

    fn deref(&self) -> &Self::Target {
        &self.assessment
    }
}

impl<G: Game> fmt::Debug for Review<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut review = f.debug_struct("Review");
        review.field("judged", &self.moves().len());
        review.field("remaining", &self.remaining());
        review.finish_non_exhaustive()
    }
}
