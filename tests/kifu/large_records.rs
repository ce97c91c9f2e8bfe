//! Records at the stated limits.
