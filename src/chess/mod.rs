//! Chess rules, FEN, SAN and PGN.
