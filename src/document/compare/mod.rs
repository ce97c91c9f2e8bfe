//! Whole files compared and merged. What a merge leaves alone keeps its bytes.

mod edition;
mod merged_file;

pub use edition::Edition;
pub use merged_file::MergedFile;
