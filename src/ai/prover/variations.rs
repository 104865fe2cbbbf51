//! A proof as lines of play: the longest, or all of them in a game tree.

use alloc::{collections::BTreeSet, format, vec, vec::Vec};
use core::cmp::Reverse;

use super::proof::{Attack, Proof, StepId};
use crate::game::Game;
use crate::gomoku::{Cell, Gomoku, MoveError};
use crate::record::{Annotation, Cursor, Tree};

impl Proof {
    /// The moves of both players up to the five, if the defender holds out as long as it can
    /// against this proof.
    pub fn line(&self) -> Vec<Cell> {
        let (mut game, mut attack) = (self.game().clone(), self.root());
        let mut line = vec![attack.cell()];
        while game.play(attack.cell()).is_ok()
            && let Some(&(defence, answer)) = attack.variations(&game).first()
            && defence.is_none_or(|it| game.play(it).is_ok())
        {
            line.extend(defence.into_iter().chain([answer.cell()]));
            attack = answer;
        }
        line
    }
}

impl From<&Proof> for Tree {
    /// The game so far, then the proof's [line](Proof::line), with the other defences as variations.
    ///
    /// Comments say what beats the defences that are not shown. A position that comes about in
    /// several ways is played out once.
    fn from(proof: &Proof) -> Self {
        let mut cursor = Cursor::new(Self::from(proof.game()));
        cursor.fast_forward();
        // The moves of a proof are legal.
        _ = write(&mut cursor, proof.root(), &mut BTreeSet::new());
        cursor.forward();
        cursor.set_annotation(Some(Annotation::Good));
        cursor.into_tree()
    }
}

fn write(
    cursor: &mut Cursor,
    attack: Attack,
    written: &mut BTreeSet<(u64, StepId)>,
) -> Result<(), MoveError> {
    cursor.play(attack.cell())?;
    if attack.plies() > 3 && !written.insert((cursor.game().key(), attack.id)) {
        cursor.set_comment("An earlier variation has this position.");
    } else {
        if let Some(threat) = attack.threat().filter(|threat| threat.plies() > 1) {
            let name = cursor.game().rules().cell_name(threat.cell());
            cursor.set_comment(&format!("Any defence that is not shown loses to {name}."));
        }
        for (defence, answer) in attack.variations(cursor.game()) {
            let Some(defence) = defence else {
                write(cursor, answer, written)?;
                continue;
            };
            cursor.play(defence)?;
            write(cursor, answer, written)?;
            cursor.back();
        }
    }
    cursor.back();
    Ok(())
}

impl<'a> Attack<'a> {
    /// The legal defences worth showing in `game`, where this move has just been made, with the
    /// longest first. One move stands for all that are not listed, unless their end is plain.
    /// `None` is the turn of a defender who is passed over.
    fn variations(self, game: &Gomoku) -> Vec<(Option<Cell>, Attack<'a>)> {
        if game.outcome().is_none() && game.passed_over().is_some() {
            return Vec::from_iter(self.threat().map(|threat| (None, threat)));
        }
        let is_legal = |cell| game.stone(cell).is_none() && game.foul(cell).is_none();
        let mut shown: Vec<_> = self.defences().filter(|it| is_legal(it.0)).collect();
        if let Some(threat) = self.threat()
            && (threat.plies() > 3 || shown.iter().all(|it| it.1.plies() < threat.plies()))
        {
            let others = (game.legal_moves()).filter(|&cell| shown.iter().all(|it| it.0 != cell));
            let to = threat.cell();
            let nearest = others.min_by_key(|it| it.row.abs_diff(to.row) + it.col.abs_diff(to.col));
            shown.extend(nearest.map(|cell| (cell, threat)));
        }
        shown.sort_by_key(|it| Reverse(it.1.plies()));
        Vec::from_iter(shown.into_iter().map(|(cell, answer)| (Some(cell), answer)))
    }
}
