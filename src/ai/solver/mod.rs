//! An exact Connect Four solver.
