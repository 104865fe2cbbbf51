//! Gumbel and gamma variates.

use core::f32::consts::TAU;

use libm::{cosf, logf, sqrtf};

use crate::rng::Rng;

/// Strictly between 0 and 1.
fn uniform(rng: &mut Rng) -> f32 {
    const STEPS: usize = 1 << 23;
    (rng.below(STEPS) as f32 + 0.5) / STEPS as f32
}

/// Among logits with this noise added, the greatest is a draw from their softmax.
pub(super) fn gumbel(rng: &mut Rng) -> f32 {
    -logf(-logf(uniform(rng)))
}

/// The logarithm of a gamma variate, so that the softmax of several is a draw from a Dirichlet
/// distribution. For a small `alpha` the variate itself would round to 0.
pub(super) fn log_gamma(rng: &mut Rng, alpha: f32) -> f32 {
    // Marsaglia and Tsang's method for alpha + 1, and then a step down to alpha.
    let d = alpha + 2.0 / 3.0;
    loop {
        let normal = sqrtf(-2.0 * logf(uniform(rng))) * cosf(TAU * uniform(rng));
        let root = 1.0 + normal / sqrtf(9.0 * d);
        let v = root * root * root;
        if v > 0.0 && logf(uniform(rng)) < 0.5 * normal * normal + d * (1.0 - v + logf(v)) {
            return logf(d * v) + logf(uniform(rng)) / alpha;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamma_variate_has_alpha_as_its_mean_and_variance() {
        const DRAWS: usize = 200_000;
        let mut rng = Rng::new(1);
        for alpha in [0.03, 0.3, 1.4, 10.0] {
            let draws = (0..DRAWS).map(|_| f64::from(log_gamma(&mut rng, alpha as f32)).exp());
            let (sum, squares) = draws.fold((0.0, 0.0), |(a, b), x| (a + x, b + x * x));
            let mean = sum / DRAWS as f64;
            let variance = squares / DRAWS as f64 - mean * mean;
            assert!((mean / alpha - 1.0).abs() < 0.05, "{alpha}: {mean}");
            assert!((variance / alpha - 1.0).abs() < 0.1, "{alpha}: {variance}");
        }
    }
}
