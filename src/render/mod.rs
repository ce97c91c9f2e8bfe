//! Boards and diagnostics for people: as text, SVG and HTML.

pub(crate) mod board;
pub(crate) mod changes;
mod diagram;
pub(crate) mod html;
mod paint;
pub(crate) mod report;
pub(crate) mod svg;

pub(crate) use diagram::{Diagram, Role, caption, outcome};
pub(crate) use paint::{Look, Paint};
