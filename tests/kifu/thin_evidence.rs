//! `fix` rewrites only on evidence.
