//! The keys. One table serves for reading them and for the help screen.

use super::app::App;
use kifu::compare::Take;
use ratatui::crossterm::event::KeyCode::{self, *};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Back,
    Forward,
    HopBack,
    HopForward,
    Start,
    End,
    ChoosePrevious,
    ChooseNext,
    LeaveVariation,
    GoToMove,
    Autoplay,
    Slower,
    Faster,
    Flip,
    ScrollUp,
    ScrollDown,
    Hide,
    List,
    PreviousRecord,
    NextRecord,
    FollowBook,
    ChooseInBook,
    SetUp,
    SetUpEmpty,
    EnterMove,
    ReplaceMove,
    PutInMove,
    TakeOutMove,
    Solve,
    EditComment,
    AddComment,
    EditMarks,
    EditTag,
    EditResult,
    Promote,
    DeleteVariation,
    DeleteRest,
    NextConflict,
    Settle(Take),
    NextFault,
    Repair,
    RemoveRecord,
    Undo,
    Redo,
    Save,
    Help,
    Quit,
}

pub(super) struct Binding {
    pub label: &'static str,
    pub meaning: &'static str,
    keys: &'static [(KeyCode, Action)],
}

const fn bind(
    label: &'static str,
    meaning: &'static str,
    keys: &'static [(KeyCode, Action)],
) -> Binding {
    Binding {
        label,
        meaning,
        keys,
    }
}

#[rustfmt::skip]
pub(super) const GROUPS: [(&str, &[Binding]); 2] = [
    ("Look", &[
        bind("Left Right", "a ply (also h l)", &[(Left, Action::Back), (Char('h'), Action::Back), (Right, Action::Forward), (Char('l'), Action::Forward)]),
        bind(", .", "a hop of a chain", &[(Char(','), Action::HopBack), (Char('.'), Action::HopForward)]),
        bind("Home End", "start, end (also g G)", &[(Home, Action::Start), (Char('g'), Action::Start), (End, Action::End), (Char('G'), Action::End)]),
        bind("Up Down", "choose a variation", &[(Up, Action::ChoosePrevious), (Char('k'), Action::ChoosePrevious), (Down, Action::ChooseNext), (Char('j'), Action::ChooseNext)]),
        bind("b", "out of the variation", &[(Char('b'), Action::LeaveVariation), (Backspace, Action::LeaveVariation), (Esc, Action::LeaveVariation)]),
        bind(":", "go to a move number", &[(Char(':'), Action::GoToMove)]),
        bind("Space", "autoplay", &[(Char(' '), Action::Autoplay)]),
        bind("- +", "slower, faster", &[(Char('-'), Action::Slower), (Char('+'), Action::Faster)]),
        bind("f", "flip the board", &[(Char('f'), Action::Flip)]),
        bind("H", "hide moves, to guess", &[(Char('H'), Action::Hide)]),
        bind("PgUp PgDn", "scroll the comment", &[(PageUp, Action::ScrollUp), (PageDown, Action::ScrollDown)]),
        bind("/", "list the records", &[(Char('/'), Action::List), (Tab, Action::List)]),
        bind("[ ]", "previous, next record", &[(Char('['), Action::PreviousRecord), (Char(']'), Action::NextRecord)]),
        bind("w W", "play, choose book move", &[(Char('w'), Action::FollowBook), (Char('W'), Action::ChooseInBook)]),
        bind("n", "next conflict", &[(Char('n'), Action::NextConflict)]),
        bind("N", "next fault", &[(Char('N'), Action::NextFault)]),
        bind("wheel", "a ply", &[]),
        bind("click", "a move, or a piece", &[]),
    ]),
    ("Write", &[
        bind("m Enter", "enter a move, or type it", &[(Char('m'), Action::EnterMove), (Enter, Action::EnterMove)]),
        bind("R", "replace this move", &[(Char('R'), Action::ReplaceMove)]),
        bind("I", "put in a move", &[(Char('I'), Action::PutInMove), (Insert, Action::PutInMove)]),
        bind("x", "take out a move", &[(Char('x'), Action::TakeOutMove), (Delete, Action::TakeOutMove)]),
        bind("F", "add what can be forced", &[(Char('F'), Action::Solve)]),
        bind("c C", "edit, add a comment", &[(Char('c'), Action::EditComment), (Char('C'), Action::AddComment)]),
        bind("!", "edit the marks", &[(Char('!'), Action::EditMarks)]),
        bind("t", "edit a tag", &[(Char('t'), Action::EditTag)]),
        bind("r", "say who won", &[(Char('r'), Action::EditResult)]),
        bind("p", "promote the variation", &[(Char('p'), Action::Promote)]),
        bind("d", "delete the variation", &[(Char('d'), Action::DeleteVariation)]),
        bind("D", "delete from this move", &[(Char('D'), Action::DeleteRest)]),
        bind("e E", "set up: this, empty", &[(Char('e'), Action::SetUp), (Char('E'), Action::SetUpEmpty)]),
        bind("X", "remove the record", &[(Char('X'), Action::RemoveRecord)]),
        bind("o T B", "ours, theirs, both", &[(Char('o'), Action::Settle(Take::Ours)), (Char('T'), Action::Settle(Take::Theirs)), (Char('B'), Action::Settle(Take::Both))]),
        bind("a", "apply a suggestion", &[(Char('a'), Action::Repair)]),
        bind("u U", "undo, redo", &[(Char('u'), Action::Undo), (Char('U'), Action::Redo)]),
        bind("s", "save", &[(Char('s'), Action::Save)]),
        bind("?", "these keys", &[(Char('?'), Action::Help)]),
        bind("q", "quit", &[(Char('q'), Action::Quit)]),
    ]),
];

/// The keys while a move is entered, for the help screen alone.
#[rustfmt::skip]
pub(super) const IN_A_MOVE: [(&str, &[Binding]); 2] = [
    ("Enter a move", &[
        bind("type", "its squares, and Enter", &[]),
        bind("click", "its first, last square", &[]),
        bind("arrows", "point; Space picks", &[]),
        bind("Tab", "go through legal moves", &[]),
        bind("Enter twice", "an illegal move stood", &[]),
        bind("Ctrl-S", "save", &[]),
        bind("q", "quit", &[]),
    ]),
    ("After Esc", &[
        bind("Left Right", "step through the game", &[]),
        bind("R", "replace this move", &[]),
        bind("I", "put in a move", &[]),
        bind("x", "take out a move", &[]),
        bind("u", "undo", &[]),
        bind("c", "comment", &[]),
        bind("?", "all the keys", &[]),
    ]),
];

impl App {
    /// Whether the keys of a binding are of use with the file that is open.
    pub(super) fn has_use_for(&self, binding: &Binding) -> bool {
        let (file, study) = (&self.open_file, &self.study);
        let is_of_use = |&(_, action): &(KeyCode, Action)| match action {
            _ if self.is_guessing && !action.suits_guessing() => false,
            Action::List | Action::PreviousRecord | Action::NextRecord => file.len() > 1,
            Action::FollowBook | Action::ChooseInBook => self.book.is_some(),
            Action::NextConflict | Action::Settle(_) => {
                file.next(0, |row| row.has_conflict).is_some()
            }
            Action::NextFault | Action::Repair => file.next(0, |row| !row.is_valid).is_some(),
            Action::Promote
            | Action::DeleteVariation
            | Action::LeaveVariation
            | Action::ChooseNext
            | Action::ChoosePrevious => {
                let mut moves = study.record.main_line().moves().iter();
                self.is_guessing || moves.any(|turn| !turn.variations().is_empty())
            }
            _ => true,
        };
        binding.keys.is_empty() || binding.keys.iter().any(is_of_use)
    }
}

pub(super) fn action(key: KeyCode) -> Option<Action> {
    let mut keys = GROUPS
        .iter()
        .flat_map(|(_, bindings)| *bindings)
        .flat_map(|binding| binding.keys);
    keys.find(|(known, _)| *known == key)
        .map(|(_, action)| *action)
}
