//! Boards and diagnostics for people: as text, SVG and HTML.

pub mod board;
pub(crate) mod changes;
mod changes_json;
mod diagram;
pub mod html;
mod paint;
pub mod report;
pub mod svg;

pub use diagram::{Diagram, Role, caption, outcome};
pub use paint::{Look, Paint};
