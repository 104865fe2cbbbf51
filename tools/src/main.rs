//! Makes the weights and the opening books that the crate includes. Run it in the root of a checkout.

mod book;
mod journal;
mod openings;
mod prover;
mod train;

use clap::Parser;

/// Make the weights and the opening books that the crate includes
#[derive(Parser)]
enum Command {
    Train(train::Args),
    Openings(openings::Args),
    Book(book::Args),
    Prover(prover::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Train(args) => args.run(),
        Command::Openings(args) => args.run(),
        Command::Book(args) => args.run(),
        Command::Prover(args) => args.run(),
    }
}
