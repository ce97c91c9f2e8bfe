//! What a result counts for.
