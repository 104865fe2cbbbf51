//! What the history heuristics share.

/// History gravity: the nearer a score is to its `limit`, the less a bonus moves it that way.
#[inline]
pub(crate) fn nudge(score: &mut i16, bonus: i32, limit: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / limit) as i16;
}
