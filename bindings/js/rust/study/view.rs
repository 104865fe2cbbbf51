//! A study's place, nodes and games as JSON.

use reihe::record::{Format, GameKind, Info, Node, NodeId, Tree};
use reihe::study::{Export, Study};
use reihe::{Cell, Game, Player, ai::analysis::ReviewedMove};
use reihe_js::{Millis, OutcomeView, to_json};
use serde::Serialize;

use crate::edits::MARKS;

#[derive(Serialize)]
struct StatusView<'a> {
    game: usize,
    games: usize,
    node: NodeView<'a>,
    route: Vec<usize>,
    line_length: usize,
    branch_point: Option<usize>,
    headline: String,
    outcome: Option<OutcomeView>,
    clocks_ms: Vec<Option<Millis>>,
    move_numbers: Vec<OnCell>,
    reviewed_ply: Option<usize>,
    can_undo: bool,
    can_redo: bool,
    is_saved: bool,
}

pub fn status(study: &Study) -> String {
    let clocks = Player::all(study.game().players()).map(|it| study.clock(it).map(Millis::from));
    let numbers = study.move_numbers().into_iter();
    to_json(&StatusView {
        game: study.place().game,
        games: study.trees().len(),
        node: node(study, study.cursor().node()),
        route: study.route(),
        line_length: study.line().len(),
        branch_point: study.branch_point(),
        headline: study.headline(),
        outcome: study.outcome().map(OutcomeView::from),
        clocks_ms: clocks.collect(),
        move_numbers: Vec::from_iter(
            numbers.map(|(cell, it)| on_cell(study, cell, it.to_string())),
        ),
        reviewed_ply: study.reviewed_ply(),
        can_undo: study.can_undo(),
        can_redo: study.can_redo(),
        is_saved: study.is_saved(),
    })
}

#[derive(Serialize)]
pub struct NodeView<'a> {
    id: NodeId,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    player: Option<Player>,
    r#move: Option<String>,
    caption: String,
    decisions: Vec<&'a str>,
    annotation: Option<String>,
    comment: Option<&'a str>,
    starting_comment: Option<&'a str>,
    marks: Vec<MarkView>,
    labels: Vec<OnCell>,
    clock_ms: Option<Millis>,
    reviewed: Option<&'a ReviewedMove<String>>,
}

#[derive(Serialize)]
struct OnCell {
    cell: String,
    text: String,
}

#[derive(Serialize)]
struct MarkView {
    cell: String,
    mark: &'static str,
}

fn on_cell(study: &Study, cell: Cell, text: String) -> OnCell {
    let cell = study.cursor().tree().rules().cell_name(cell);
    OnCell { cell, text }
}

pub fn node<'a>(study: &'a Study, node: Node<'a>) -> NodeView<'a> {
    let marks = node.marks().into_iter().filter_map(|(cell, mark)| {
        let (_, mark) = MARKS.into_iter().find(|it| it.0 == mark)?;
        let cell = study.cursor().tree().rules().cell_name(cell);
        Some(MarkView { cell, mark })
    });
    NodeView {
        id: node.id(),
        parent: node.parent().map(Node::id),
        children: node.children().map(Node::id).collect(),
        player: node.player(),
        r#move: node.move_name(),
        caption: node.caption(),
        decisions: node.property("DECISIONS").collect(),
        annotation: node.annotation().map(|it| it.to_string()),
        comment: node.comment(),
        starting_comment: node.starting_comment(),
        marks: marks.collect(),
        labels: Vec::from_iter(
            node.labels()
                .map(|(cell, it)| on_cell(study, cell, it.into())),
        ),
        clock_ms: node.clock().map(Millis::from),
        reviewed: study.reviewed_move(node.id()),
    }
}

#[derive(Serialize)]
struct InfoView<'a> {
    rules: String,
    opening: Option<String>,
    players: Vec<Option<&'a str>>,
    ranks: Vec<Option<&'a str>>,
    result: Option<&'a str>,
    outcome: Option<OutcomeView>,
    title: Option<&'a str>,
    event: Option<&'a str>,
    round: Option<&'a str>,
    date: Option<&'a str>,
    place: Option<&'a str>,
    remark: Option<&'a str>,
    problem: Option<String>,
}

pub fn info(tree: &Tree) -> String {
    let each = |info: fn(Player) -> Info| {
        Vec::from_iter(Player::all(tree.rules().players()).map(|it| tree.info(info(it))))
    };
    to_json(&InfoView {
        rules: match tree.kind() {
            GameKind::Chess => "chess".into(),
            _ => tree.rules().to_string(),
        },
        opening: tree.opening().map(|opening| opening.to_string()),
        players: each(Info::Name),
        ranks: each(Info::Rank),
        result: tree.info(Info::Result),
        outcome: tree.outcome().map(OutcomeView::from),
        title: tree.info(Info::Title),
        event: tree.info(Info::Event),
        round: tree.info(Info::Round),
        date: tree.info(Info::Date),
        place: tree.info(Info::Place),
        remark: tree.info(Info::Remark),
        problem: tree.position(None).err().map(|error| error.to_string()),
    })
}

/// All but the bytes.
pub fn export(export: &Export, format: Format) -> String {
    #[derive(Serialize)]
    struct View<'a> {
        extension: &'a str,
        omissions: &'a [String],
        has_all_edits: bool,
    }
    to_json(&View {
        extension: format.extension(),
        omissions: &export.omissions,
        has_all_edits: export.has_all_edits,
    })
}
