//! The legal plies of main lines in bulk: as Arrow columns, or as the bytes of NumPy arrays.

mod arrays;
mod chunk;
mod columns;

pub use arrays::{board_cells, position_of_row};
pub use chunk::{Chunk, Gatherer, Heading, Layout, arrow_stream};
pub use columns::column_names;
