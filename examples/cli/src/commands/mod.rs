//! The subcommands. Each is a module with `Args`, whose doc comment is its help.

mod analyse;
mod arena;
pub mod brain;
mod completions;
mod explore;
mod pgn;
mod play;
mod prove;
mod puzzles;
mod replay;
mod review;
mod self_play;
mod solve;
mod uci;

use std::process::ExitCode;

use anyhow::Result;

/// Tic-tac-toe, Connect Four, Gomoku and their kin, and chess, in a terminal
#[derive(clap::Parser)]
#[command(name = "reihe", version)]
pub enum Command {
    Play(play::Args),
    Replay(replay::Args),
    Pgn(pgn::Args),
    Explore(explore::Args),
    Analyse(analyse::Args),
    Review(review::Args),
    Prove(prove::Args),
    Puzzles(puzzles::Args),
    Solve(solve::Args),
    SelfPlay(self_play::Args),
    Arena(arena::Args),
    Brain(brain::Args),
    Uci(uci::Args),
    Completions(completions::Args),
}

impl Command {
    /// The status is a failure if part of the input was at fault, and the rest was done.
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Play(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Pgn(args) => args.run(),
            Self::Explore(args) => args.run(),
            Self::Analyse(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Prove(args) => args.run(),
            Self::Puzzles(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::SelfPlay(args) => args.run(),
            Self::Arena(args) => args.run(),
            Self::Brain(args) => args.run(),
            Self::Uci(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
