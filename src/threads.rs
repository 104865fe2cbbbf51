//! Sharing independent work among threads.

/// Whether the target has `std`, but neither threads nor a clock.
#[cfg(all(feature = "std", feature = "ai"))]
pub(crate) const IS_BARE_WASM: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// How many of `len` items each of so many threads takes.
pub(crate) fn share(len: usize, threads: usize) -> usize {
    len.div_ceil(threads.max(1)).max(1)
}

/// Does the `work` on each part, on a thread of its own where there are threads. The first part
/// is the caller's, so a single one neither starts a thread nor allocates.
pub(crate) fn for_each<T>(parts: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    #[cfg(feature = "std")]
    if let count @ 2.. = parts.len() {
        let parts = std::sync::Mutex::new(parts);
        let next = || parts.lock().ok()?.next();
        let work_on = || core::iter::from_fn(next).for_each(&work);
        let first = next();
        return std::thread::scope(|scope| {
            for _ in 1..count {
                // If the system has no more threads, the others take this one's part.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work_on);
            }
            first.into_iter().for_each(&work);
            work_on();
        });
    }
    parts.for_each(work);
}
