//! Boards, changes and diagnostics for people: as text, SVG and HTML.

pub(crate) mod board;
mod board_view;
pub(crate) mod captions;
pub(crate) mod cells;
pub(crate) mod changes;
mod changes_json;
mod diagram;
mod forced;
mod handout;
pub(crate) mod html;
mod paint;
pub(crate) mod patch;
pub(crate) mod report;
mod svg;
mod task;

pub use board::{FAINT_COLOUR, PIECE_COLOURS};
pub use board_view::{BoardView, Role};
pub use captions::{caption, outcome, state_of_play};
pub use cells::{text_cell, write_row};
pub use changes::{diff_heading, painted_diff};
pub use diagram::{Diagram, painted_diagram};
pub use forced::{review_report, solution_report};
pub use handout::Handout;
pub use html::{PageBoard, PageLeg, PageView};
pub use paint::{Look, Paint};
pub use report::{add_note, styled_report};
