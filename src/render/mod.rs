//! Boards and diagnostics for people: as text, SVG and HTML.

pub mod board;
pub mod changes;
mod diagram;
pub mod html;
mod paint;
pub mod report;
pub mod svg;

pub use diagram::{Diagram, Role, caption, outcome};
pub use paint::{Look, Paint};
