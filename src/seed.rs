//! The seed of whatever is not given one.

/// A seed that differs from call to call and from run to run. Without the feature `std` there is no
/// source for one, and it is 0. On `wasm32-unknown-unknown` it may repeat in the next run.
///
/// It is below 2⁵³, so that a number in JavaScript holds it.
pub fn random_seed() -> u64 {
    #[cfg(feature = "std")]
    return std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) >> 11;
    #[cfg(not(feature = "std"))]
    0
}
