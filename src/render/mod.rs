//! Boards, changes and diagnostics for people: as text, SVG and HTML.

pub(crate) mod board;
mod board_view;
pub(crate) mod captions;
pub(crate) mod cells;
pub(crate) mod changes;
mod changes_json;
mod diagram;
mod handout;
pub(crate) mod html;
mod paint;
pub(crate) mod patch;
pub(crate) mod report;
mod svg;

pub use board_view::{BoardView, Role};
pub use diagram::{Diagram, painted_diagram};
pub use handout::{Handout, handout};
pub use html::web_page;
pub use paint::{Look, Paint};
