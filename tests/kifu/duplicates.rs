//! What `dedup` takes for one game, and what it keeps of a copy.
