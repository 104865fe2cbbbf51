//! Connect Four in a terminal: `cargo run --release --example connect_four`.

mod terminal;

fn main() -> std::process::ExitCode {
    terminal::main("Connect Four", reihe::Rules::connect_four())
}
