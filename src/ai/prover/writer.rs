//! Writing down a win that the table holds, as a [`Proof`].
//!
//! Equal attacks are written once. So a defence that makes no difference gets the very attack that
//! a pass would get, and need not be listed.

use alloc::{collections::BTreeMap, vec::Vec};

use super::kind::{Attacks, WinKind};
use super::proof::{Defence, Proof, Step, StepId};
use super::searcher::Searcher;
use super::status::{Goal, Status};
use crate::ai::engine::{
    point::{Point, PointSet},
    threat::Threat,
};
use crate::ai::search::Stopped;
use crate::gomoku::Gomoku;
use crate::hash::mix;

/// What an entry of a map takes, and a step or a defence with its share of spare capacity, at most.
const MAP_ENTRY_BYTES: usize = 32;
const STEP_BYTES: usize = 3 * size_of::<Step>();
const DEFENCE_BYTES: usize = 3 * size_of::<Defence>();

/// The defender's positions between two looks at the clock.
const POLL_INTERVAL: u64 = 16;

struct Writer<'a, 'b> {
    searcher: &'a mut Searcher<'b>,
    visits: u64,
    steps: Vec<Step>,
    defences: Vec<Defence>,
    /// The defences of the steps that are being written, end to end.
    pending: Vec<Defence>,
    /// The steps by a hash of their content, and by the keys of the positions that they win.
    by_content: BTreeMap<u64, StepId>,
    by_position: BTreeMap<u64, StepId>,
}

impl Searcher<'_> {
    /// The proof that `stone` wins in `game`, which is the searcher's position. Parts that the
    /// table has lost are searched again.
    pub(super) fn write_proof(
        &mut self,
        game: &Gomoku,
        stone: Point,
        goal: Goal,
    ) -> Result<Proof, Stopped> {
        let mut writer = Writer {
            searcher: self,
            visits: 0,
            steps: Vec::new(),
            defences: Vec::new(),
            pending: Vec::new(),
            by_content: BTreeMap::new(),
            by_position: BTreeMap::new(),
        };
        writer.play(stone, goal)?;
        Ok(Proof::new(game.clone(), writer.steps, writer.defences))
    }
}

impl Writer<'_, '_> {
    /// The attack that wins a position which is known to be won.
    fn attack(&mut self, goal: Goal, model: Option<u64>) -> Result<StepId, Stopped> {
        let (key, searcher) = (self.searcher.key(), &mut *self.searcher);
        let mut status = searcher.position.settled(goal);
        let is_worth_keeping = !matches!(status, Some(Status::Won { plies: ..=3, .. }));
        if status.is_none() {
            let fits = |step: &Step| step.kind <= goal.attacks.kind() && step.plies <= goal.plies;
            if let Some(&known) = self.by_position.get(&key)
                && fits(&self.steps[known as usize])
            {
                return Ok(known);
            }
            status = searcher.probe(key, goal).filter(|it| it.is_won());
        }
        if let (None, Some(model)) = (status, model) {
            status = searcher.imitate(model, None, goal)?;
        }
        let status = status.map_or_else(|| searcher.solve(goal), Ok)?;
        // Only a collision of keys could leave it without a win.
        let step = self.play(status.winning_stone().ok_or(Stopped)?, goal)?;
        if is_worth_keeping {
            self.by_position.insert(key, step);
        }
        Ok(step)
    }

    /// The attack that begins with `stone`.
    fn play(&mut self, stone: Point, goal: Goal) -> Result<StepId, Stopped> {
        let (position, attacker) = (&self.searcher.position, self.searcher.attacker);
        let start = self.pending.len();
        let (threat, kind) = match position.threat(stone, attacker) {
            Threat::Five => (None, WinKind::Fours),
            Threat::WinningFour if !position.win_rule(attacker).blockable => {
                (Some(self.two_fives(stone)?), WinKind::Fours)
            }
            _ => self.after(Some(stone), |writer| writer.defend(goal.next()))?,
        };
        self.finish(stone, kind, threat, start)
    }

    fn after<T>(&mut self, point: Option<Point>, task: impl FnOnce(&mut Self) -> T) -> T {
        match point {
            Some(point) => self.searcher.position.play(point),
            None => self.searcher.position.pass_turn(),
        }
        let result = task(self);
        match point {
            Some(_) => self.searcher.position.undo(),
            None => self.searcher.position.pass_turn(),
        }
        result
    }

    /// Writes the threat that the defender faces, and leaves the defences against it pending. It also
    /// gives the kind of the attacker's last move.
    fn defend(&mut self, goal: Goal) -> Result<(Option<StepId>, WinKind), Stopped> {
        // Writing counts no nodes, so that a win that is found within them is also given.
        self.visits += 1;
        if self.visits.is_multiple_of(POLL_INTERVAL) {
            self.searcher.budget.poll_signals()?;
        }
        let (position, attacker) = (&self.searcher.position, self.searcher.attacker);
        if let Some(five) = position.five_point(attacker) {
            return Ok((Some(self.defend_against_four(five, goal)?), WinKind::Fours));
        }
        let model = self.searcher.key_after(None);
        let threat = self.threat(goal)?;
        let by_fours = threat.filter(|&it| self.steps[it as usize].kind == WinKind::Fours);
        let (replies, kind) = match by_fours {
            Some(threat) => (self.zone(threat)?, WinKind::Threats),
            None => (*self.searcher.position.free(), goal.attacks.kind()),
        };
        for reply in replies.iter() {
            if self.searcher.position.allows(reply) {
                let model = threat.map(|_| model);
                let answer = self.after(Some(reply), |writer| writer.attack(goal.next(), model))?;
                if Some(answer) != threat {
                    self.pending.push(Defence::new(reply.cell(), answer));
                }
            }
        }
        Ok((threat, kind))
    }

    /// The attack that would follow a pass, if one is found that is short enough.
    fn threat(&mut self, goal: Goal) -> Result<Option<StepId>, Stopped> {
        let is_stuck = self.searcher.position.is_stuck();
        let narrow = goal.next().at_most(goal.threat().attacks);
        let wide = (is_stuck || goal.attacks == Attacks::Threats).then_some(goal.next());
        self.after(None, |writer| {
            for goal in [narrow].into_iter().chain(wide) {
                if writer.searcher.settle_or_solve(goal)?.is_won() {
                    return writer.attack(goal, None).map(Some);
                }
            }
            Ok(None)
        })
    }

    fn defend_against_four(&mut self, five: Point, goal: Goal) -> Result<StepId, Stopped> {
        for block in self.searcher.position.blocks(five, Threat::Five).iter() {
            if self.searcher.position.allows(block) {
                let answer = self.after(Some(block), |writer| writer.attack(goal.next(), None))?;
                self.pending.push(Defence::new(block.cell(), answer));
            }
        }
        self.five(five)
    }

    /// As [`defend`](Self::defend) after a winning `four`, without playing it. The block is listed
    /// even if it is a foul, so that the attack also holds where it is none.
    fn two_fives(&mut self, four: Point) -> Result<StepId, Stopped> {
        let (position, attacker) = (&self.searcher.position, self.searcher.attacker);
        // In reading order, so that the first is the five that its zone follows.
        let fives = PointSet::from_iter(position.fives_after(four, attacker));
        let (first, second) = fives
            .iter()
            .zip(fives.iter().skip(1))
            .next()
            .ok_or(Stopped)?;
        let answer = self.five(second)?;
        self.pending.push(Defence::new(first.cell(), answer));
        self.five(first)
    }

    fn five(&mut self, five: Point) -> Result<StepId, Stopped> {
        self.finish(five, WinKind::Fours, None, self.pending.len())
    }

    /// The points on which the defender could upset a threat to win by fours.
    fn zone(&mut self, threat: StepId) -> Result<PointSet, Stopped> {
        let (steps, defences) = (&self.steps, &self.defences);
        let stone = |id: StepId| (Point::of(steps[id as usize].cell()), id);
        let answer = |_: &mut Searcher, id: StepId, block: Point| {
            let step = &steps[id as usize];
            let listed = defences[step.defences()]
                .iter()
                .find(|it| it.cell() == block.cell());
            (listed.map(|it| it.answer).or(step.threat).map(stone)).ok_or(Stopped)
        };
        let mut zone = PointSet::default();
        self.searcher
            .after_pass(|it| it.add_zone(&mut zone, stone(threat), &answer))?;
        Ok(zone & *self.searcher.position.free())
    }

    /// The step with this move, this threat and the defences that are pending from `start` on.
    fn finish(
        &mut self,
        stone: Point,
        kind: WinKind,
        threat: Option<StepId>,
        start: usize,
    ) -> Result<StepId, Stopped> {
        let content = |point: Point, step: Option<StepId>| {
            step.map_or(0, |step| u64::from(step) + 1) << 16 | (point.index() as u64 + 1)
        };
        let pending = &self.pending[start..];
        let hash = pending.iter().fold(
            mix(content(stone, threat) << 2 | kind as u64),
            |hash, it| mix(hash ^ content(Point::of(it.cell()), Some(it.answer))),
        );
        let id = *self.by_content.entry(hash).or_insert_with(|| {
            let followers = pending.iter().map(|it| it.answer).chain(threat);
            let followers = followers.map(|id| &self.steps[id as usize]);
            let longest = followers.clone().map(|step| step.plies).max();
            let kind = followers.map(|step| step.kind).fold(kind, WinKind::max);
            let first = self.defences.len();
            self.defences.extend_from_slice(pending);
            let plies = longest.map_or(1, |plies| plies + 2);
            let defences = first..self.defences.len();
            self.steps
                .push(Step::new(stone.cell(), plies, kind, threat, defences));
            (self.steps.len() - 1) as StepId
        });
        self.pending.truncate(start);
        let bytes = (self.by_content.len() + self.by_position.len()) * MAP_ENTRY_BYTES
            + self.steps.len() * STEP_BYTES
            + self.defences.len() * DEFENCE_BYTES;
        (bytes <= self.searcher.proof_bytes)
            .then_some(id)
            .ok_or(Stopped)
    }
}
