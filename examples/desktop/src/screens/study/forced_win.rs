//! "Is there a forced win?"

use eframe::egui::Context;
use reihe::{
    AnyGame, Game,
    ai::{
        Limits, Playable, Score,
        analysis::{ForcedWin, Prover, WinKind},
    },
    record::Tree,
    study::{Place, Study},
};

use crate::worker::{self, Job};

/// A few seconds.
const NODES: u64 = 2_000_000;

pub struct WinSearch {
    pub place: Place,
    job: Job<Finding>,
}

pub enum Finding {
    /// With the plies that it takes at most, and the game with its proof or its main line.
    Win(u32, Box<Tree>),
    None,
    Unknown,
}

impl WinSearch {
    pub fn new(study: &Study, window: &Context) -> Self {
        let game = study.game().clone();
        let search = move |reporter: &worker::Reporter<_>| {
            reporter.send(search(game, &reporter.limits().nodes(NODES)));
        };
        Self {
            place: study.place(),
            job: worker::spawn(window, search),
        }
    }

    pub fn finding(&self) -> Option<Finding> {
        self.job.answer()
    }
}

/// By the prover in five in a row, and elsewhere by the game's analyser.
fn search(mut game: AnyGame, limits: &Limits) -> Finding {
    let prove = |board: &reihe::Gomoku| {
        Prover::new(board.rules())?.prove_shortest(board, WinKind::Any, limits)
    };
    if let Some(Ok(report)) = game.board().map(prove) {
        return match report.win {
            ForcedWin::Proven(proof) => Finding::Win(proof.plies(), Box::new(Tree::from(&proof))),
            ForcedWin::None => Finding::None,
            ForcedWin::Unknown => Finding::Unknown,
        };
    }
    match game
        .analyser()
        .search(&game, limits)
        .map(|it| (it.score, it.line))
    {
        Some((Score::Win { plies }, line)) => {
            _ = line.into_iter().try_for_each(|mv| game.play(mv));
            Finding::Win(plies, Box::new(Tree::from(&game)))
        }
        Some((Score::Estimate(_), _)) => Finding::Unknown,
        _ => Finding::None,
    }
}

impl Finding {
    /// Adds a win to the study as variations, and says what was found.
    pub fn enter(self, study: &mut Study) -> String {
        let name = study.game().colour_name(study.game().to_move());
        match self {
            Self::Win(plies, tree) => {
                study.merge(&tree);
                format!("{name} has a forced win in {plies}. Step forward to see it.")
            }
            Self::None => format!("{name} has no forced win."),
            Self::Unknown => format!("No forced win for {name} was found."),
        }
    }
}
