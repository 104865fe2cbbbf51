//! The Adam rule of gradient descent.

/// The running means of one weight's derivative and of its square.
#[derive(Clone, Copy)]
pub struct Moments {
    mean: f32,
    square: f32,
}

impl Moments {
    /// The share of the mean square that a step replaces in the long run.
    pub const FORGET: f32 = 0.005;
    pub const NEW: Self = Self {
        mean: 0.0,
        square: 1.0,
    };

    /// Takes in a derivative, and gives the step downhill at a rate of 1.
    ///
    /// `floor` is added to each square. It keeps rare weights from taking full steps.
    pub fn step(&mut self, derivative: f32, forget: f32, floor: f32) -> f32 {
        // The tiny term keeps the mean of an unused weight from becoming subnormal, which is slow.
        self.mean += 0.1 * (derivative + 1e-12 - self.mean);
        self.square += forget * (derivative * derivative + floor - self.square);
        -self.mean / self.square.sqrt()
    }
}
