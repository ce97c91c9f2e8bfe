//! The cold path: why a move is illegal, and what is odd about a legal one.

use super::bits::Bits;
use super::capture::{Route, Test};
use super::position::{Draughts, Turn};
use super::variant::{Goal, Kings, Lines, MenTake};
use super::way::Way;
use crate::diagnostic::words::{count, list, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{Engine, Notation, Play, Playable, Square, Wrapped};
use crate::syntax::{Form, Mark, Oddity, SquareName, WrittenMove};

pub(super) fn remarks<B: Bits>(
    position: &Draughts<B>,
    written: WrittenMove,
    turn: Turn<B>,
) -> Vec<Diagnostic>
where
    Draughts<B>: Wrapped,
{
    let spelling = written.main.spelling;
    let right = position
        .describe(turn, Some(written))
        .text_in(position.game(), notation_of(written));
    let dashed_capture =
        turn.is_capture() && spelling.uses(Mark::Dash) && position.variant.capture_mark != b'-';
    let marked_slide =
        !turn.is_capture() && (spelling.uses(Mark::Cross) || spelling.uses(Mark::Colon));
    let oddities = [
        (dashed_capture, Code::WrongMark, "this move captures"),
        (marked_slide, Code::WrongMark, "this move captures nothing"),
        (
            spelling.has(Oddity::FileOnly),
            Code::ShortMove,
            "this move names only the file that it starts from",
        ),
        (
            spelling.has(Oddity::UpperCase),
            Code::UpperCase,
            "this move is in upper case",
        ),
        (
            spelling.has(Oddity::Typography),
            Code::Typography,
            "this move has a typographic mark or space",
        ),
        (
            spelling.has(Oddity::LookAlike),
            Code::LookAlike,
            "this move has a look-alike of a letter or a digit",
        ),
    ];
    let found = oddities.into_iter().filter(|(applies, ..)| *applies);
    found
        .map(|(_, code, what)| {
            Diagnostic::unplaced(code, format!("{what}; it is written `{right}`"))
        })
        .collect()
}

/// Messages name squares as the move does.
fn notation_of(written: WrittenMove) -> Notation {
    let first = written.main.squares.first().copied();
    first.map_or(Notation::Numeric, Notation::of)
}

pub(super) fn why_not<B: Bits>(position: &Draughts<B>, written: WrittenMove) -> Diagnostic
where
    Draughts<B>: Wrapped,
{
    let explainer = Explainer {
        position,
        notation: notation_of(written),
    };
    let fault = explainer.first_fault(written);
    if fault.scene.is_some() {
        return fault;
    }
    let named = written
        .main
        .squares
        .iter()
        .take(32)
        .filter_map(|&name| position.layout.bit(name));
    fault.with_scene(
        position.clone(),
        named.map(|bit| position.layout.square(bit)).collect(),
    )
}

struct Explainer<'a, B> {
    position: &'a Draughts<B>,
    notation: Notation,
}

impl<B: Bits> Explainer<'_, B>
where
    Draughts<B>: Wrapped,
{
    fn name(&self, bit: u8) -> SquareName {
        self.position.layout.name(bit, self.notation)
    }

    fn kind(&self, bit: u8) -> &'static str {
        if self.position.kings.has(bit) {
            "king"
        } else {
            "man"
        }
    }

    fn piece(&self, bit: u8) -> String {
        format!("the {} on {}", self.kind(bit), self.name(bit))
    }

    fn first_fault(&self, written: WrittenMove) -> Diagnostic {
        let position = self.position;
        let leg = written.main;
        if let Some(winner) = position.winner() {
            let reason = match position.variant.goal {
                Goal::FirstKing if position.kings.any() => "by making the first king".to_owned(),
                _ => format!("since {} has no move", position.side),
            };
            return Diagnostic::unplaced(
                Code::GameOver,
                format!("the game is over: {winner} has won, {reason}"),
            );
        }
        let foreign = match leg.spelling.form {
            Form::Pass => Some("a player can't pass in draughts"),
            Form::Leave => Some("no piece leaves the board in draughts"),
            Form::Route if written.bonus.is_some() => Some("draughts has no bonus moves"),
            Form::Route => (leg.spelling.piece_letter != 0)
                .then_some("this move has a letter too many before its first square"),
        };
        if let Some(message) = foreign {
            return Diagnostic::unplaced(Code::Syntax, message);
        }
        let mut full_names = leg.squares.iter().filter(|name| name.lone_file().is_none());
        if let Some(&name) = full_names.find(|&&name| position.layout.bit(name).is_none()) {
            return self.no_such_square(name);
        }
        match position.stops(leg.squares) {
            Some(stops) => self.route_fault(&stops),
            None => self.file_fault(leg.squares),
        }
    }

    fn no_such_square(&self, name: SquareName) -> Diagnostic {
        let variant = self.position.variant;
        let message = match name.file_and_rank() {
            None => format!(
                "there is no square {name}: {} has 1 to {}",
                variant.title,
                self.position.layout.by_number.len()
            ),
            Some((file, rank)) if file < variant.files && (1..=variant.ranks).contains(&rank) => {
                format!("{name} is not a playing square in {}", variant.title)
            }
            Some(_) => format!(
                "{name} is off the {}x{} board of {}",
                variant.files, variant.ranks, variant.title
            ),
        };
        Diagnostic::unplaced(Code::NoSuchSquare, message)
    }

    /// A short Russian move is judged as the move of the piece on that file that comes nearest.
    fn file_fault(&self, squares: &[SquareName]) -> Diagnostic {
        let position = self.position;
        let (file, to) = (
            squares[0],
            position.layout.bit(squares[1]).unwrap_or_default(),
        );
        let on_file = position
            .own
            .bits()
            .filter(|&bit| Some(position.layout.square(bit).file) == file.lone_file());
        let faults = on_file.map(|from| self.route_fault(&[from, to]));
        faults
            .min_by_key(|fault| {
                (
                    fault.code == Code::Unreachable,
                    fault.code == Code::Backward,
                )
            })
            .unwrap_or_else(|| {
                Diagnostic::unplaced(
                    Code::NoPiece,
                    format!("{} has no piece on file {file}", position.side),
                )
            })
    }

    fn route_fault(&self, stops: &[u8]) -> Diagnostic {
        let position = self.position;
        let (from, to) = (stops[0], stops[stops.len() - 1]);
        let (piece, side) = (self.piece(from), position.side);
        if position.other.has(from) {
            let message = format!("{piece} is {}'s, and it is {side}'s turn", side.opponent());
            return Diagnostic::unplaced(Code::WrongSide, message);
        }
        if !position.own.has(from) {
            return Diagnostic::unplaced(
                Code::NoPiece,
                format!("there is no piece on {}", self.name(from)),
            );
        }
        let Ok(due) = position.legal_routes(position.capturers()) else {
            return Diagnostic::unplaced(
                Code::Limit,
                "this position has too many ways to capture for kifu to try them all",
            );
        };
        let is_slide = stops.len() == 2 && position.slide_targets(B::at(from)).has(to);
        let is_held = !position.free_to_slide().has(from);
        if is_slide && !is_held {
            return self.with_due(Code::MustCapture, format!("{side} must capture"), &due);
        }
        if is_slide && due.is_empty() {
            let message =
                format!("{piece} has made three plain moves in a row, and {side} still has a man");
            return Diagnostic::unplaced(Code::KingMoves, message);
        }
        let own_routes = self.routes_from(from, position.variant.men_take);
        let fitting = own_routes
            .iter()
            .filter(|route| self.fits(route, stops, route.jumps.len()) && route.to() == to);
        if let (Some(route), Some(best)) = (
            fitting.max_by_key(|route| position.rank(route)),
            due.first(),
        ) {
            return self.with_due(Code::CaptureMore, self.failed_test(route, best), &due);
        }
        if own_routes
            .iter()
            .any(|route| self.fits_a_part(route, stops))
        {
            let to = self.name(to);
            let message = format!("{piece} can't stop on {to}, since its capture can go on");
            return self.with_due(Code::UnfinishedCapture, message, &due);
        }
        let (code, message) = self.geometry_fault(stops);
        self.with_due(code, message, &due)
    }

    fn geometry_fault(&self, stops: &[u8]) -> (Code, String) {
        let position = self.position;
        let (from, to) = (stops[0], stops[stops.len() - 1]);
        let (piece, goal, game) = (self.piece(from), self.name(to), position.variant.title);
        if let Some(&taken) = stops[1..]
            .iter()
            .find(|&&stop| stop != from && !position.empty().has(stop))
        {
            let owner = if position.own.has(taken) {
                position.side
            } else {
                position.side.opponent()
            };
            let (square, owner, kind) = (self.name(taken), owner.name(), self.kind(taken));
            let message = format!("{piece} can't land on {square}, where a {owner} {kind} stands");
            return (Code::Occupied, message);
        }
        if !position.kings.has(from) {
            let turned = Draughts {
                side: position.side.opponent(),
                ..position.clone()
            };
            if stops.len() == 2 && turned.slide_targets(B::at(from)).has(to) {
                return (
                    Code::Backward,
                    format!("{piece} can't move backwards to {goal}"),
                );
            }
            if self
                .routes_from(from, MenTake::AnyWay)
                .iter()
                .any(|route| self.fits_a_part(route, stops))
            {
                return (
                    Code::Backward,
                    format!("{piece} can't capture backwards in {game}"),
                );
            }
        }
        let over = from.midpoint(to);
        let jumps_king = !position.variant.men_take_kings
            && (position.other & position.kings).has(over)
            && position
                .short_landings(
                    B::at(from),
                    true,
                    MenTake::AnyWay,
                    position.other,
                    position.empty(),
                )
                .has(to);
        if jumps_king {
            return (
                Code::Unreachable,
                format!("{piece} can't jump {} in {game}", self.piece(over)),
            );
        }
        if let Some([one, other]) = stops
            .windows(2)
            .find_map(|hop| self.pair_in_the_way(from, hop))
        {
            let message = format!(
                "{piece} can't jump two adjacent pieces at once, {} and {}",
                self.piece(one),
                self.piece(other)
            );
            return (Code::Unreachable, message);
        }
        let how = if stops.len() > 2 {
            " by way of those squares"
        } else {
            ""
        };
        let (start, end) = (position.layout.square(from), position.layout.square(to));
        let is_diagonal = start.file != end.file && start.rank != end.rank && stops.len() == 2;
        let hint = match position.variant.lines {
            Lines::Orthogonal if is_diagonal => "; nothing moves diagonally",
            _ => "",
        };
        (
            Code::Unreachable,
            format!("{piece} can't reach {goal}{how}{hint}"),
        )
    }

    /// Two opposing pieces with no square between them, which a hop of the piece on `from` passes.
    fn pair_in_the_way(&self, from: u8, hop: &[u8]) -> Option<[u8; 2]> {
        let position = self.position;
        let (start, end) = (
            position.layout.square(hop[0]),
            position.layout.square(hop[1]),
        );
        let is_diagonal = start.file != end.file && start.rank != end.rank;
        let lines = position.variant.lines;
        if lines != Lines::Frisian && is_diagonal == (lines == Lines::Orthogonal) {
            return None;
        }
        let passed: Vec<u8> = start
            .between(end)
            .filter_map(|square| position.layout.bit_at(square))
            .collect();
        // A piece that doesn't fly jumps only what stands next to it or to a landing.
        let flies = position.kings.has(from) && position.variant.kings != Kings::Short;
        let mut pairs = passed.windows(2).step_by(if flies { 1 } else { 2 });
        let pair = pairs.find(|pair| pair.iter().all(|&bit| position.other.has(bit)))?;
        Some([pair[0], pair[1]])
    }

    fn routes_from(&self, from: u8, men_take: MenTake) -> Vec<Route<B>> {
        let mut routes = Vec::new();
        // A search that gives up has still found routes enough to judge by.
        let _ = self
            .position
            .visit_routes(B::at(from), men_take, |route| routes.push(route.clone()));
        routes
    }

    /// Whether the squares between the first and the last lie on the first `jumps` jumps.
    fn fits(&self, route: &Route<B>, stops: &[u8], jumps: usize) -> bool {
        route.passes(
            &stops[1..stops.len() - 1],
            jumps - 1,
            self.position.variant.kings,
        )
    }

    /// Whether the move fits the first jumps of a route, with any landing behind the last of them.
    fn fits_a_part(&self, route: &Route<B>, stops: &[u8]) -> bool {
        let position = self.position;
        let to = stops[stops.len() - 1];
        let mut empty = position.empty() | B::at(route.from);
        let mut king = position.kings.has(route.from);
        route.jumps.iter().zip(1..).any(|(jump, jumps)| {
            let flies = king && position.variant.kings == Kings::Flying;
            let way = Way::new(jump.direction, position.variant.lines);
            let landings = way.flood(way.step(B::at(jump.over)), empty.only_if(flies));
            empty |= B::at(jump.over).only_if(position.variant.removes_at_once);
            king |= position.variant.crowns_in_passing && position.far_row().has(jump.landing);
            landings.has(to) && self.fits(route, stops, jumps)
        })
    }

    fn failed_test(&self, route: &Route<B>, best: &Route<B>) -> String {
        let mut tests = self
            .position
            .tests(route)
            .into_iter()
            .zip(self.position.tests(best));
        let Some(((test, taken), (_, possible))) = tests.find(|(ours, theirs)| ours != theirs)
        else {
            return "another capture has priority".to_owned();
        };
        match test {
            Test::Pieces => format!(
                "the capture of the most pieces must be played, and this takes {taken} where {possible} can be taken"
            ),
            Test::Kings => format!(
                "among equal captures the one of the most kings must be played, and this takes {} where {possible} can be taken",
                count(taken as usize, "king")
            ),
            Test::ByKing => "a capture by a king has priority over this one by a man".to_owned(),
            Test::KingFirst => {
                "among equal captures the one that takes a king first must be played".to_owned()
            }
            Test::Value => format!(
                "the capture of the greatest value must be played, and this takes {taken} where {possible} can be taken (a man is 100, a king 199)"
            ),
        }
    }

    /// A fault that also lists the captures that were due, if any were.
    fn with_due(&self, code: Code, message: String, due: &[Route<B>]) -> Diagnostic {
        let position = self.position;
        let plays: Vec<Play> = due
            .iter()
            .take(64)
            .map(|route| position.play_spelled_whole(route))
            .collect();
        let texts = list(
            plays
                .iter()
                .map(|play| quoted(&play.text_in(position.game(), self.notation))),
            "or",
        );
        let marked: Vec<Square> = plays
            .iter()
            .take(8)
            .flat_map(|play| play.path.iter().chain(&play.over))
            .copied()
            .collect();
        match code {
            _ if due.is_empty() => Diagnostic::unplaced(code, message),
            Code::MustCapture => Diagnostic::unplaced(code, format!("{message}, with {texts}"))
                .with_scene(position.clone(), marked),
            Code::CaptureMore | Code::UnfinishedCapture => {
                Diagnostic::unplaced(code, format!("{message}; the capture due is {texts}"))
                    .with_scene(position.clone(), marked)
            }
            _ => {
                Diagnostic::unplaced(code, message).with_note(format!("a capture is due: {texts}"))
            }
        }
    }
}
