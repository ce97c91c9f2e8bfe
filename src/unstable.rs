//! What the `kifu` command needs beyond the library's promise. It may change in any release.

pub use crate::compare::Ignored;
pub use crate::compare::merge::{Conflict, ConflictKind, Preference, Settled, Take, Unsettled};
pub use crate::diagnostic::deny;
pub use crate::diagnostic::words::{
    count, excerpt, grouped, is_unprintable, list, printable, printable_char, quoted,
};
pub use crate::files::compare::{Edition, MergedFile};
pub use crate::files::export::{
    Export, ExportError, ExportEvent, FileSummary, Form, RecordNumbers, RewriteMode, Rewritten,
    Validity,
};
pub use crate::files::find::{marked, search};
pub use crate::files::guard::{Target, discard_staged_files};
pub use crate::files::input::{Progress, describe};
pub use crate::files::is_utf16;
pub use crate::files::pass_on::{Passage, PassedRecord, RecordSink};
pub use crate::files::read::{
    DrawReport, Folded, Inspect, NO_RECORD, find_record, fold_in_order, game_by_file_name, thread,
    unreadable_json_line,
};
pub use crate::files::read::{encounter, replayed};
pub use crate::files::repaired;
pub use crate::files::tidy::{Overwrite, Part, SplitError, Tidying};
pub use crate::games::{
    Arrangement, Conventions, LostPieces, PieceLook, Played, bonuses_after, first_hops,
    moves_without_bonus, rules_tag, rules_tag_options,
};
pub use crate::query::find::{Extent, Finding, first_match, parse_counts};
pub use crate::query::{Book, BookMove, DEEPEST_BOOK, Encounter};
pub use crate::record::Strip;
pub use crate::record::json::write_value as write_json_value;
pub use crate::record::tags::is_known as is_known_value;
pub use crate::record::{CommentPlace, Revision, Symbols, mark_meanings};
pub use crate::render::board::{FAINT_COLOUR, PIECE_COLOURS};
pub use crate::render::captions::{caption, outcome, state_of_play};
pub use crate::render::cells::{text_cell, write_row};
pub use crate::render::changes::{diff_heading, painted_diff};
pub use crate::render::report::{add_note, styled_report};
pub use crate::render::{BoardView, Handout, Look, Paint, Role, painted_diagram};
pub use crate::syntax::NESTING_LIMIT;
