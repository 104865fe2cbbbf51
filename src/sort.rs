//! A sort that adds little code.
//!
//! The standard library's is compiled anew for each call, which costs several kB of WebAssembly
//! each time. The searches sort their root moves in a dozen places.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// Up to so many items are sorted by insertion, without allocating.
const SHORT: usize = 32;

/// Gives the same order as `slice::sort_by_key`.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if items.len() <= SHORT {
        (1..items.len()).for_each(|end| insert(items, end, &key));
        return;
    }
    let mut sources = order(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    // Each cycle of the permutation is walked once. A place that is filled becomes its own source.
    for start in 0..items.len() {
        let mut at = start;
        while sources[at] != start {
            let source = core::mem::replace(&mut sources[at], at);
            items.swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

/// Moves an item to its place among the sorted ones before it.
#[inline(always)]
fn insert<T, K: Ord>(items: &mut [T], mut at: usize, key: &impl Fn(&T) -> K) {
    let new = key(&items[at]);
    while at > 0 && key(&items[at - 1]) > new {
        items.swap(at - 1, at);
        at -= 1;
    }
}

/// For each place, the index of the item that belongs there. It is compiled only once.
#[inline(never)]
fn order(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes = Vec::from_iter(0..len);
    indexes.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indexes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::mix;

    #[test]
    fn it_orders_as_the_standard_library_does() {
        for len in 0..200 {
            let mut items = Vec::from_iter((0..len).map(|at| (mix(len << 8 | at) % 9, at)));
            let mut expected = items.clone();
            expected.sort_by_key(|it| it.0);
            by_key(&mut items, |it| it.0);
            assert_eq!(items, expected);
        }
    }
}
