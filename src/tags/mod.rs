//! What a tag's value means, however people write it.

mod date;
mod day_order;
mod fold;
mod months;
mod round;

pub use crate::record::tags::is_known;
pub use date::Date;
pub(crate) use date::impossibility;
pub use day_order::DayOrder;
pub(crate) use day_order::DayOrderEvidence;
pub(crate) use fold::in_ascii;
pub use fold::{fold, fold_to_ascii};
pub(crate) use round::round_in_figures;
