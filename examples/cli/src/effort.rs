//! How long the commands of analysis think.

use std::time::Duration;

use reihe::ai::Limits;

/// The first of these limits that is reached ends a search.
#[derive(clap::Args)]
pub struct Effort {
    /// Visit at most so many positions, which gives the same result on every machine
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Think at most so many milliseconds
    #[arg(long, value_name = "MS")]
    time: Option<u64>,
    /// Look at most so many moves ahead
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,
}

impl Effort {
    /// The limits, if any were given.
    pub fn limits(&self) -> Option<Limits> {
        let limits = Limits::none().nodes(self.nodes.unwrap_or(u64::MAX));
        let limits = limits.depth(self.depth.unwrap_or(u32::MAX));
        match self.time {
            Some(millis) => Some(limits.time(Duration::from_millis(millis))),
            None => (self.nodes.is_some() || self.depth.is_some()).then_some(limits),
        }
    }

    pub fn limits_or(&self, time: Duration) -> Limits {
        self.limits().unwrap_or_else(|| Limits::none().time(time))
    }
}
