//! Game records of row games.
