//! Tic-tac-toe in a terminal: `cargo run --release --example tic_tac_toe`.

mod terminal;

fn main() -> std::process::ExitCode {
    terminal::main("Tic-tac-toe", reihe::Rules::tic_tac_toe())
}
