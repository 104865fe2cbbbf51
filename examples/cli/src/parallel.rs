//! Numbered pieces of work on several threads, with the results in their order.
//!
//! The libraries do not fit the arena, which times engines on every core and must report each game
//! as it ends. rayon keeps the order only by collecting, and pariter 0.6 polls: it took 11% of a
//! core while its workers slept.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::{sync::mpsc, thread};

use anyhow::Result;

/// Hands `take` what `work` makes of each number, until it breaks off or fails.
///
/// Without a number of `threads` there is one for each core.
pub fn in_order<T: Send>(
    numbers: Range<u64>,
    threads: Option<NonZeroUsize>,
    work: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let threads = threads
        .map_or_else(thread::available_parallelism, Ok)?
        .get();
    thread::scope(|scope| {
        // The threads take turns at the numbers and are read in turn, which keeps the order.
        let spawn = |first| {
            let (sender, queue) = mpsc::sync_channel(4);
            let (mut own, work) = ((first..numbers.end).step_by(threads), &work);
            let work_on = move || own.try_for_each(|number| sender.send(work(number)));
            thread::Builder::new().spawn_scoped(scope, work_on)?;
            Ok(queue)
        };
        let queues = numbers.clone().take(threads).map(spawn);
        let queues = queues.collect::<Result<Vec<_>>>()?;
        for (_, queue) in numbers.clone().zip(queues.iter().cycle()) {
            if take(queue.recv()?)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
