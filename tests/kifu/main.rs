//! End-to-end tests, by command. They are one program, so that they are linked once.

#![cfg(feature = "cli")]

mod shared;
mod support;
