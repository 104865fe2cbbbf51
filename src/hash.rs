//! Hashes that are the same on every platform and in every release.

/// Scrambles a number, so that hashes can be combined by exclusive or. Saved keys depend on it.
#[inline]
pub(crate) const fn mix(number: u64) -> u64 {
    let spread = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let product = spread as u128 * (spread.rotate_left(32) ^ 0xD6E8_FEB8_6659_FD93) as u128;
    product as u64 ^ (product >> 64) as u64
}

pub(crate) fn hash(seed: u64, text: &str) -> u64 {
    (text.bytes()).fold(seed, |hash, byte| mix(hash ^ u64::from(byte)))
}
