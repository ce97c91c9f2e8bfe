//! Colour, where it is wanted.

use anstyle::{AnsiColor, Style};

/// What the output may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// The terminal's colours and styles.
    pub colour: bool,
    /// Pieces are letters rather than shapes.
    pub ascii: bool,
}

/// What a piece of text is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// The word "error", and what it points at.
    Error,
    /// The same for a warning.
    Warning,
    /// What was meant.
    Help,
    /// Gutters and places.
    Frame,
    /// A heading.
    Strong,
    /// Labels and comments.
    Faint,
    /// The old side of a change.
    Removed,
    /// The new side of a change.
    Added,
}

impl Look {
    /// Letters for pieces, and no colour.
    pub const ASCII: Look = Look {
        colour: false,
        ascii: true,
    };

    /// The text in its style, or plain without colour.
    pub fn paint(self, paint: Paint, text: impl std::fmt::Display) -> String {
        let style = match paint {
            Paint::Error => AnsiColor::BrightRed.on_default().bold(),
            Paint::Warning => AnsiColor::Yellow.on_default().bold(),
            Paint::Help => AnsiColor::Cyan.on_default().bold(),
            Paint::Frame => AnsiColor::BrightBlue.on_default().bold(),
            Paint::Strong => Style::new().bold(),
            Paint::Faint => Style::new().dimmed(),
            Paint::Removed => AnsiColor::Red.on_default(),
            Paint::Added => AnsiColor::Green.on_default(),
        };
        if self.colour {
            format!("{style}{text}{style:#}")
        } else {
            text.to_string()
        }
    }
}
