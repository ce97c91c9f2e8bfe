//! A picture of a position, with the words around it.

use super::captions::{departures, state_of_play};
use super::{BoardView, Look, Paint, board, svg};
use crate::diagnostic::words::printable;
use crate::games::{Play, Position, Square};
use crate::record::Comment;
use std::fmt;

/// A picture of a position, as text or as SVG. It is displayed as [`Diagram::to_text`] gives it.
///
/// ```
/// use kifu::{Diagram, Game};
///
/// let start = Game::named("bushi").unwrap().start();
/// let play = &start.legal_plays().unwrap()[0];
/// let after = start.after(play).unwrap();
/// let diagram = Diagram::new(&after).with_last_play(play).flipped();
/// println!("{diagram}");
/// assert!(diagram.to_text().ends_with("White to move\n"));
/// assert!(diagram.to_svg().contains("class=\"arrow\""));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Diagram<'a> {
    view: BoardView<'a>,
    title: Option<&'a str>,
    caption: Option<&'a str>,
    comments: &'a [Comment],
}

impl<'a> Diagram<'a> {
    /// The position as its game's diagrams are printed, with whose turn it is below.
    pub fn new(position: &'a Position) -> Diagram<'a> {
        Diagram {
            view: BoardView::of(position),
            title: None,
            caption: None,
            comments: &[],
        }
    }

    /// Shows the play that led to the position: its route, what it jumped or took, and its bonus.
    pub fn with_last_play(mut self, play: &'a Play) -> Diagram<'a> {
        self.view.last = Some(play);
        self
    }

    /// Makes these squares stand out.
    pub fn with_marks(mut self, squares: &'a [Square]) -> Diagram<'a> {
        self.view.marked = squares;
        self
    }

    /// Sets the line above the board. An SVG has the game's name there otherwise.
    pub fn with_title(mut self, title: &'a str) -> Diagram<'a> {
        self.title = Some(title);
        self
    }

    /// Sets the line below the board, in the place of whose turn it is.
    pub fn with_caption(mut self, caption: &'a str) -> Diagram<'a> {
        self.caption = Some(caption);
        self
    }

    /// Puts comments below the caption.
    pub fn with_comments(mut self, comments: &'a [Comment]) -> Diagram<'a> {
        self.comments = comments;
        self
    }

    /// Turns the board round, so that it is seen from the other side.
    pub fn flipped(mut self) -> Diagram<'a> {
        self.view.flipped = !self.view.flipped;
        self
    }

    /// Lines of text without colour, with a shape for each piece and a key beside the board.
    pub fn to_text(&self) -> String {
        painted_diagram(self, Look::default())
    }

    /// As [`Diagram::to_text`], with a letter for each piece.
    pub fn to_ascii(&self) -> String {
        painted_diagram(self, Look::ASCII)
    }

    /// A whole SVG document. Lines of text that are wider than the board are cut short.
    pub fn to_svg(&self) -> String {
        let mut below = vec![self.caption()];
        below.extend(departures(self.view.position));
        let comments = self.comments.iter().map(Comment::words);
        below.extend(comments.filter(|words| !words.is_empty()));
        let title = self.title.unwrap_or(self.view.game().title());
        svg::document(self.view, title, &below)
    }

    fn caption(&self) -> String {
        match self.caption {
            Some(caption) => caption.to_owned(),
            None => state_of_play(self.view.position),
        }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}

/// The diagram as text for a terminal.
pub fn painted_diagram(diagram: &Diagram, look: Look) -> String {
    let mut lines = Vec::new();
    if let Some(title) = diagram.title {
        lines.extend([look.paint(Paint::Strong, printable(title)), String::new()]);
    }
    lines.extend(board::with_key(diagram.view, look));
    lines.extend([String::new(), printable(&diagram.caption()).into_owned()]);
    for comment in diagram.comments {
        let text = printable(comment.text());
        lines.push(look.paint(Paint::Faint, format_args!("{{{text}}}")));
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Game;

    fn starts() -> [Position; 2] {
        ["english", "bushi"].map(|name| Game::named(name).unwrap().start())
    }

    #[test]
    fn a_marked_square_stands_out_in_text_and_in_svg() {
        for start in starts() {
            let squares: Vec<_> = start.game().squares().take(2).collect();
            let (plain, marked) = (
                Diagram::new(&start),
                Diagram::new(&start).with_marks(&squares),
            );
            let counts = |diagram: Diagram| {
                let in_text = diagram.to_ascii().matches('[').count();
                (in_text, diagram.to_svg().matches("class=\"mark\"").count())
            };
            assert_eq!((counts(plain), counts(marked)), ((0, 0), (2, 2)));
        }
    }

    #[test]
    fn flipping_twice_changes_nothing() {
        for start in starts() {
            let diagram = Diagram::new(&start);
            assert_ne!(diagram.flipped().to_text(), diagram.to_text());
            assert_eq!(diagram.flipped().flipped().to_text(), diagram.to_text());
        }
    }

    #[test]
    fn words_stay_text() {
        let [start, _] = starts();
        let words = "<b>\x1b[31m";
        let diagram = Diagram::new(&start).with_title(words).with_caption(words);
        assert!(!diagram.to_text().contains('\x1b'));
        assert!(!diagram.to_svg().contains("<b>"));
    }
}
