//! A stored row game with its variations.

use eframe::egui::{RichText, Ui};
use reihe::{
    Cell, Game, Gomoku, Outcome, Player, Rules,
    record::{Info, Node, Record, RulesSource, Tree},
};

use super::{
    lines::Advice,
    markup,
    reel::{self, REVIEW_NODES, Reel, Studied},
    walk::Walk,
};
use crate::{
    board::{Input, Look, RowBoard, RowScene},
    files::Stored,
    move_list::MoveList,
    screens::{Action, chess_game::clock_text, contest::OPENINGS, row_game, row_setup::RowSetup},
    widgets::Card,
};

pub struct RowReel {
    walk: Walk,
    board: RowBoard,
    /// Each player's name and rank.
    players: Vec<String>,
    /// The event, the date and the like.
    heading: String,
    /// Of the main line: on the board, and by the file's word.
    outcomes: [Option<Outcome>; 2],
    warnings: Vec<String>,
}

impl Studied for Gomoku {
    fn name(&self, cell: Cell) -> String {
        self.rules().cell_name(cell).to_uppercase()
    }

    fn review_nodes(&self) -> u64 {
        // The solver's nodes are many times as cheap.
        REVIEW_NODES
            * if self.rules() == Rules::connect_four() {
                16
            } else {
                1
            }
    }
}

impl RowReel {
    fn position(&self) -> &Gomoku {
        self.walk.cursor().game()
    }

    fn node_name(&self, node: Node) -> String {
        match node.ply() {
            Some((_, Some(cell))) => self.position().name(cell),
            Some((_, None)) => "Pass".into(),
            None if node.is_setup() => "Set-up".into(),
            None => "Note".into(),
        }
    }

    /// The time that a player had left after their last move so far.
    fn clock(&self, player: Player) -> Option<String> {
        let mut moves = self.walk.moves().take(self.played());
        let last = moves.rfind(|node| node.ply().is_some_and(|(mover, _)| mover == player));
        last?.clock().map(clock_text)
    }
}

impl Reel for RowReel {
    type Stored = Tree;
    type Game = Gomoku;

    fn new(tree: Tree) -> Self {
        let (record, rules) = (Record::from(&tree), tree.rules());
        let replay = record.replay();
        let is_seated = |player: Player| player.index() < rules.players();
        let stated = (record.stated_outcome()).filter(|it| it.winner().is_none_or(is_seated));
        let broken = (replay.error()).map(|error| format!("The rules are broken at {error}"));
        let assumed = (record.rules_source() != RulesSource::File)
            .then(|| format!("The file names no known rules; these are {rules}"));
        let player = |player| {
            join(
                [Info::Name(player), Info::Rank(player)].map(|it| tree.info(it)),
                ", ",
            )
        };
        Self {
            board: RowBoard::new(rules, Look::of(rules)),
            players: Player::all(rules.players()).map(player).collect(),
            heading: heading(&tree),
            outcomes: [replay.outcome(), stated],
            warnings: broken.into_iter().chain(assumed).collect(),
            walk: Walk::new(tree),
        }
    }

    fn to_stored(&self) -> Stored {
        Stored::Rows(self.walk.cursor().tree().clone())
    }

    fn title(&self) -> String {
        row_game::title(self.position().rules())
    }

    fn player_name(&self, player: Player) -> String {
        self.board.look().name(player)
    }

    fn game(&self) -> Gomoku {
        self.position().clone()
    }

    fn main_line(&self) -> (Gomoku, usize) {
        self.walk.longest_stretch()
    }

    fn move_list(&self) -> MoveList {
        let mut list = MoveList::of_names(self.walk.moves().map(|node| self.node_name(node)));
        for (number, node) in (1..).zip(self.walk.moves()) {
            if let Some(sign) = node.annotation() {
                list.annotate(number, sign);
            }
            if node
                .parent()
                .is_some_and(|parent| parent.children().nth(1).is_some())
            {
                list.mark_siblings(number);
            }
        }
        list
    }

    fn played(&self) -> usize {
        self.walk.played()
    }

    fn seek(&mut self, played: usize) {
        self.walk.seek(played);
    }

    fn branch_point(&self) -> Option<usize> {
        self.walk.branch_point()
    }

    fn leave_variation(&mut self) {
        self.walk.leave_variation();
    }

    fn remove_variation(&mut self) {
        self.walk.remove();
    }

    fn try_move(&mut self, cell: Cell) -> Result<(), String> {
        let rules = self.position().rules();
        self.walk.play(cell).map_err(|error| error.describe(rules))
    }

    fn choices(&self) -> Vec<String> {
        let children = self.walk.cursor().node().children();
        children.map(|node| self.node_name(node)).collect()
    }

    fn choose(&mut self, index: usize) {
        self.walk.choose(index);
    }

    fn switch(&mut self, by: isize) {
        self.walk.switch(by);
    }

    fn comments(&self) -> Vec<RichText> {
        let has_heading = self.played() == 0 && !self.heading.is_empty();
        let heading = has_heading.then(|| RichText::new(&self.heading).weak());
        let comments = self.walk.nodes().filter_map(Node::comment);
        let comments = comments.map(|text| RichText::new(text.trim()));
        heading.into_iter().chain(comments).collect()
    }

    fn result(&self) -> Option<String> {
        let [on_board, stated] = match self.branch_point() {
            None => self.outcomes,
            Some(_) => [self.position().outcome(), None],
        };
        reel::result(on_board, stated, |player| self.player_name(player))
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn show_players(&self, ui: &mut Ui) {
        let (game, look) = (self.position(), self.board.look());
        // Of many players, two at a time: the one to move is always among them.
        let first = game.to_move().index().saturating_sub(1);
        for player in Player::all(game.players()).skip(first).take(2) {
            let card = Card {
                name: &look.name(player),
                detail: &self.players[player.index()],
                figure: RichText::new(self.clock(player).unwrap_or_default()).monospace(),
                is_to_move: self.can_play_on() && game.to_move() == player,
            };
            card.show(ui, |painter, rect| look.paint_icon(painter, player, rect));
        }
    }

    fn show_board(&mut self, ui: &mut Ui, advice: &Advice<Cell>) -> Option<Cell> {
        let game = self.walk.cursor().game();
        let mut notes = markup::of_file(&self.walk);
        notes.extend(markup::of_advice(advice, game, self.board.pointed()));
        let scene = RowScene {
            game,
            hint: None,
            input: if self.can_play_on() {
                Input::Pointer
            } else {
                Input::None
            },
            notes: &notes,
            offers: &[],
            zone: &[],
        };
        self.board.show(ui, scene)
    }

    fn can_play_on(&self) -> bool {
        self.position().outcome().is_none()
    }

    fn play_on(&self) -> Action {
        Action::show(RowSetup::resuming(self.game()))
    }
}

fn heading(tree: &Tree) -> String {
    let round = tree.info(Info::Round).map(|round| format!("Round {round}"));
    let opening = OPENINGS.iter().find(|&&(_, it)| tree.opening() == Some(it));
    let [title, event, place, date, remark] = [
        Info::Title,
        Info::Event,
        Info::Place,
        Info::Date,
        Info::Remark,
    ]
    .map(|it| tree.info(it));
    join(
        [
            title,
            event,
            round.as_deref(),
            place,
            date,
            opening.map(|&(name, _)| name),
            remark,
        ],
        " · ",
    )
}

fn join<const N: usize>(parts: [Option<&str>; N], between: &str) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(between)
}
