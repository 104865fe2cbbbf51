//! Sharing independent work among threads.

/// Whether the target has `std`, but neither threads nor a clock.
#[cfg(all(feature = "std", feature = "ai"))]
pub(crate) const IS_BARE_WASM: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Each thread gets about so many parts, so that one which wakes late takes fewer.
const PARTS_PER_THREAD: usize = 8;
const MAX_THREADS: usize = 256;

/// The caller's thread and some helpers, which are started when first needed and then kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads {
    pub(crate) count: usize,
    #[cfg(all(
        feature = "std",
        not(all(target_family = "wasm", target_os = "unknown"))
    ))]
    helpers: pool::Pool,
}

impl Threads {
    /// 0 counts as 1. There are no helpers where there are no threads.
    #[allow(clippy::needless_update, reason = "not where there are threads")]
    pub(crate) fn new(count: usize) -> Self {
        let count = count.min(MAX_THREADS);
        Self {
            count,
            ..Self::default()
        }
    }

    /// How many of `len` items make a part.
    pub(crate) fn part_len(&self, len: usize) -> usize {
        match self.count {
            ..2 => len.max(1),
            count => len.div_ceil(count * PARTS_PER_THREAD).max(1),
        }
    }

    /// Does the `work` on each part. The first is the caller's. One thread does not allocate.
    pub(crate) fn for_each<T: Send>(
        &mut self,
        parts: impl Iterator<Item = T>,
        work: impl Fn(T) + Sync,
    ) {
        #[cfg(all(
            feature = "std",
            not(all(target_family = "wasm", target_os = "unknown"))
        ))]
        if self.count > 1 {
            return self.helpers.run(self.count - 1, parts.collect(), work);
        }
        parts.for_each(work);
    }
}

/// Does the `work` on each part with a thread for each, which lasts for this call.
#[cfg(feature = "ai")]
pub(crate) fn for_each<T: Send>(parts: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync) {
    Threads::new(parts.len()).for_each(parts, work);
}

#[cfg(all(
    feature = "std",
    not(all(target_family = "wasm", target_os = "unknown"))
))]
mod pool {
    use core::iter;
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::collections::VecDeque;
    use std::sync::{Arc, Mutex};

    use rayon_core::{ThreadPool, ThreadPoolBuilder};

    /// How often the caller spins on the helpers before it blocks, as waking up is slow.
    const SPINS: usize = 256;

    /// The thread pool and the id of the process that started it: a child of `fork` has none of
    /// the threads.
    #[derive(Clone, Debug, Default)]
    pub(super) struct Pool(Option<(u32, Arc<ThreadPool>)>);

    impl Pool {
        pub(super) fn run<T: Send>(
            &mut self,
            helpers: usize,
            mut parts: VecDeque<T>,
            work: impl Fn(T) + Sync,
        ) {
            let Some(pool) = self.started(helpers) else {
                return parts.into_iter().for_each(work);
            };
            let (first, parts, done) = (parts.pop_front(), Mutex::new(parts), AtomicUsize::new(0));
            let work_from = |take: fn(&mut VecDeque<T>) -> Option<T>| {
                iter::from_fn(|| take(&mut *parts.lock().ok()?)).for_each(&work);
            };
            pool.in_place_scope(|scope| {
                for _ in 0..helpers {
                    // Taking from opposite ends keeps most parts on the same core in every call.
                    scope.spawn(|_| {
                        work_from(VecDeque::pop_back);
                        done.fetch_add(1, Relaxed);
                    });
                }
                first.into_iter().for_each(&work);
                work_from(VecDeque::pop_front);
                let waits = (0..SPINS).take_while(|_| done.load(Relaxed) < helpers);
                waits.for_each(|_| std::thread::yield_now());
            });
        }

        /// `None` if the system has no threads to give.
        fn started(&mut self, helpers: usize) -> Option<&ThreadPool> {
            let process = if cfg!(unix) { std::process::id() } else { 0 };
            // Dropping it would wake threads that are not there, under locks that they may hold.
            core::mem::forget(self.0.take_if(|(owner, _)| *owner != process));
            if self.0.is_none() {
                let pool = ThreadPoolBuilder::new().num_threads(helpers).build().ok()?;
                self.0 = Some((process, Arc::new(pool)));
            }
            self.0.as_ref().map(|(_, pool)| &**pool)
        }
    }
}
