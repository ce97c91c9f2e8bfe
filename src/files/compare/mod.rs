//! Whole files compared and merged. What a merge leaves alone keeps its bytes.

mod assemble;
mod edition;
mod layout;
mod merged_file;
pub(super) mod seam;

pub use edition::Edition;
pub use merged_file::MergedFile;
