//! One game of a database as a tree.

use alloc::{format, vec::Vec};

use super::{Content, tables::Tables, xml::Element};
use crate::game::Player;
use crate::gomoku::Cell;
use crate::record::error::Fault;
use crate::record::moves::{List, words};
use crate::record::tree::property::TAGS;
use crate::record::{Info, NodeId, Tree, result};
use crate::tournament::{Action, Decision, Opening};

pub(super) fn read<'a>(
    game: &Element<'a>,
    content: &Content<'a>,
    tables: &Tables,
) -> Result<Tree, Fault<'a>> {
    let tree = tables.empty_tree(game.get("rule"));
    let tree = tree.map_err(|kind| Fault::new(game.name, kind))?;
    let mut list = List::default();
    for text in &content.moves {
        list.read(text, tree.rules())?;
    }
    let mut tree = tree.with_moves(&list.cells);
    for (player, colour) in [(Player::FIRST, "black"), (Player::SECOND, "white")] {
        let [name, surname, _] = tables.get("player", game.get(colour));
        tree.set_info(Info::Name(player), &format!("{name} {surname}"));
    }
    let result = match game.get("bresult").replace(',', ".").parse() {
        Ok(1.0_f32) => "B+",
        Ok(0.5) => result::DRAW,
        Ok(0.0) => "W+",
        _ => "",
    };
    let [event, date, city] = tables.get("tournament", game.get("tournament"));
    for (info, text) in [
        (Info::Result, result),
        (Info::Event, event),
        (Info::Round, game.get("round")),
        (Info::Date, date),
        (Info::Place, tables.get("city", city)[0]),
        (Info::Remark, &content.info),
    ] {
        tree.set_info(info, text);
    }
    let has_decisions = infer_decisions(&mut tree, game.get("swap"), game.get("alt"));
    let mut kept = Vec::from(["id", "btime", "wtime"]);
    kept.extend(["swap", "alt"].into_iter().filter(|_| !has_decisions));
    kept.extend(result.is_empty().then_some("bresult"));
    kept.retain(|name| !game.get(name).is_empty());
    let root = tree.properties_mut(NodeId::ROOT);
    root.set_text("ON", tables.get("opening", game.get("opening"))[0]);
    root.set(
        TAGS,
        kept.iter().map(|name| format!("{name}:{}", game.get(name))),
    );
    Ok(tree)
}

/// `swaps` has a mark for each chance to swap, and `others` the fifth moves that were not kept.
/// Says whether they tell all decisions.
fn infer_decisions(tree: &mut Tree, swaps: &str, others: &str) -> bool {
    let Some(opening) = tree.opening() else {
        return false;
    };
    let words = words(others);
    let others: Vec<Cell> = (words.filter_map(|word| tree.rules().parse_cell(word).ok())).collect();
    let fifth = tree.main_line().nth(5).and_then(|node| node.cell());
    let (mut swaps, mut offers) = (swaps.chars(), others.iter().copied().chain(fifth));
    let count = others.len() + 1;
    // Marks and moves that the procedure has no place for show that we misread them.
    let chances = match opening {
        Opening::Rif | Opening::Yamaguchi | Opening::Swap | Opening::Swap1 => 1,
        Opening::Soosyrv8 => 2,
        Opening::Taraguchi10 if count == 10 => 3,
        Opening::Taraguchi10 if count == 1 => 5,
        Opening::Pro | Opening::LongPro => 0,
        _ => return false,
    };
    if swaps.clone().skip(chances).any(|mark| mark != '-') {
        return false;
    }
    tree.infer_decisions(opening, |due| match due {
        Decision::SwapOrDeclare { count: due } if count == due => Some(Action::Declare(count)),
        Decision::Swap | Decision::SwapOrDeclare { .. } => match swaps.next()? {
            'R' | 'r' => Some(Action::Swap),
            '-' => Some(Action::Stay),
            _ => None,
        },
        // Without others, there may have been a single offer or no note of them.
        Decision::Declare { .. } => (count > 1).then_some(Action::Declare(count)),
        Decision::Offer { count: due, .. } if count == due => offers.next().map(Action::Offer),
        _ => None,
    })
}
