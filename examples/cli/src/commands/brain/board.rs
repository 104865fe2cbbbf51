//! The stones as the manager sees them: ours or theirs, rather than black or white.

use std::mem;

use anyhow::{Context, Result, bail, ensure};
use reihe::{Cell, Game, Gomoku, Player, Rules, Variant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Us,
    Them,
}

impl Owner {
    fn other(self) -> Self {
        match self {
            Self::Us => Self::Them,
            Self::Them => Self::Us,
        }
    }
}

/// Which number of a point comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Gomocup's `x,y`.
    ColumnFirst,
    /// As Yixin-Board writes them.
    RowFirst,
}

#[derive(Clone)]
pub struct Board {
    /// Only the size counts, as the variant may change until a move is due.
    size: Rules,
    order: Order,
    stones: Vec<(Cell, Owner)>,
}

impl Board {
    pub fn new(size: Rules, order: Order) -> Self {
        Self {
            size,
            order,
            stones: Vec::new(),
        }
    }

    /// An empty board of the same size.
    pub fn emptied(&self, order: Order) -> Self {
        Self::new(self.size, order)
    }

    /// Reads a point.
    pub fn cell(&self, text: &str) -> Result<Cell> {
        let (mut col, mut row) = pair(text)?;
        if self.order == Order::RowFirst {
            mem::swap(&mut col, &mut row);
        }
        let (cell, width, height) = (Cell::new(row, col), self.size.cols(), self.size.rows());
        ensure!(
            self.size.contains(cell),
            "{} is outside the {width}x{height} board",
            self.name(cell)
        );
        Ok(cell)
    }

    /// A point's two numbers, in the manager's order.
    pub fn numbers(&self, cell: Cell) -> (usize, usize) {
        match self.order {
            Order::ColumnFirst => (cell.col, cell.row),
            Order::RowFirst => (cell.row, cell.col),
        }
    }

    pub fn name(&self, cell: Cell) -> String {
        let (first, second) = self.numbers(cell);
        format!("{first},{second}")
    }

    /// The stones in the order in which they came.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.stones.iter().map(|&(cell, _)| cell)
    }

    pub fn put(&mut self, cell: Cell, owner: Owner) -> Result<()> {
        let is_free = self.stones.iter().all(|&(taken, _)| taken != cell);
        ensure!(is_free, "{} is taken", self.name(cell));
        self.stones.push((cell, owner));
        Ok(())
    }

    /// Reads a line `x,y,f` of a `BOARD` command.
    pub fn put_listed(&mut self, line: &str) -> Result<()> {
        let (point, owner) = match line
            .rsplit_once(',')
            .map(|(point, field)| (point, field.trim()))
        {
            Some((point, "1")) if point.contains(',') => (point, Owner::Us),
            Some((point, "2")) if point.contains(',') => (point, Owner::Them),
            Some((point, "3")) if point.contains(',') => {
                bail!("continuous games are not supported")
            }
            _ => bail!("expected x,y,1 or x,y,2 or DONE, not {line:?}"),
        };
        self.put(self.cell(point)?, owner)
    }

    /// Adds the next stone of an opening, as if we held Black.
    pub fn put_in_turn(&mut self, cell: Cell) -> Result<()> {
        self.put(cell, [Owner::Us, Owner::Them][self.stones.len() % 2])
    }

    /// Reads a line `x,y` of a `SWAP2BOARD` command. Some managers add a third field.
    pub fn put_listed_in_turn(&mut self, line: &str) -> Result<()> {
        let end = line.match_indices(',').nth(1);
        self.put_in_turn(self.cell(end.map_or(line, |(end, _)| &line[..end]))?)
    }

    pub fn change_sides(&mut self) {
        for (_, owner) in &mut self.stones {
            *owner = owner.other();
        }
    }

    /// Takes the side that is to move, which is the one that did not place the last stone.
    pub fn for_the_mover(mut self) -> Self {
        if let Some((_, Owner::Us)) = self.stones.last() {
            self.change_sides();
        }
        self
    }

    pub fn lift(&mut self, cell: Cell) -> Result<()> {
        let place = self.stones.iter().position(|&(taken, _)| taken == cell);
        let place = place.with_context(|| format!("{} holds no stone", self.name(cell)))?;
        self.stones.remove(place);
        Ok(())
    }

    pub fn rules(&self, variant: Variant) -> Result<Rules> {
        Ok(self.size.to_builder().variant(variant).build()?)
    }

    /// The game with us to move: as White if we have fewer stones, and otherwise as Black.
    pub fn game(&self, variant: Variant) -> Result<Gomoku> {
        let rules = self.rules(variant)?;
        let ours = self
            .stones
            .iter()
            .filter(|&&(_, owner)| owner == Owner::Us)
            .count();
        let us = if 2 * ours < self.stones.len() {
            Player::SECOND
        } else {
            Player::FIRST
        };
        let player = |owner| if owner == Owner::Us { us } else { us.next(2) };

        // A replay also tells the engine where the last stones fell, but needs the true order.
        let mut game = Gomoku::with_rules(rules);
        let mut replays =
            |&(cell, owner): &_| game.to_move() == player(owner) && game.play(cell).is_ok();
        if self.stones.iter().all(&mut replays) && game.to_move() == us {
            return Ok(game);
        }
        let mut cells = vec![0; rules.rows() * rules.cols()];
        for &(cell, owner) in &self.stones {
            cells[cell.row * rules.cols() + cell.col] = player(owner).number().into();
        }
        Ok(Gomoku::from_puzzle(rules, &cells, us)?)
    }
}

/// Reads two numbers with a comma between them.
pub fn pair(text: &str) -> Result<(usize, usize)> {
    let numbers = text
        .split_once(',')
        .and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
    numbers.with_context(|| format!("expected two numbers such as 7,8, not {text:?}"))
}
