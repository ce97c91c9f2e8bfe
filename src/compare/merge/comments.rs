//! Joining the comments in one place: whole comments first, and then the words of one that both
//! edited.

use super::copies::Copies;
use super::sheets::TRACE;
use super::three_way::join;
use super::{Conflict, ConflictKind, Mark, Merger};
use crate::compare::meaning;
use crate::diagnostic::words::single_spaced;
use crate::record::Comment;
use crate::syntax::command;
use std::collections::{HashMap, HashSet};

/// A word or a command with the space before it, the start of a comment, or the end of a paragraph.
#[derive(Clone)]
enum CommentToken {
    Start { is_line: bool },
    Break { space: String },
    Word { space: String, text: String },
}

impl CommentToken {
    fn text(&self) -> String {
        match self {
            CommentToken::Start { .. } => String::new(),
            CommentToken::Break { .. } => meaning::PARAGRAPH_BREAK.to_owned(),
            CommentToken::Word { text, .. } => single_spaced(text),
        }
    }
}

fn tokens(comments: &[Comment]) -> Vec<CommentToken> {
    let mut tokens = Vec::new();
    for Comment { text, is_line } in comments {
        tokens.push(CommentToken::Start { is_line: *is_line });
        let mut commands = command::commands(text)
            .map(|command| command.range)
            .peekable();
        let mut at = 0;
        while let Some(start) = text[at..]
            .find(|character: char| !character.is_whitespace())
            .map(|skipped| at + skipped)
        {
            let end = match commands.next_if(|command| command.start == start) {
                Some(command) => command.end,
                None => {
                    let limit = commands.peek().map_or(text.len(), |command| command.start);
                    text[start..limit]
                        .find(char::is_whitespace)
                        .map_or(limit, |length| start + length)
                }
            };
            let mut space = if at == 0 { " " } else { &text[at..start] };
            if meaning::is_paragraph_break(space) {
                tokens.push(CommentToken::Break {
                    space: space.to_owned(),
                });
                space = " ";
            }
            tokens.push(CommentToken::Word {
                space: space.to_owned(),
                text: text[start..end].to_owned(),
            });
            at = end;
        }
    }
    tokens
}

fn comments(tokens: Vec<CommentToken>) -> Vec<Comment> {
    let mut comments: Vec<Comment> = Vec::new();
    for token in tokens {
        match (token, comments.last_mut()) {
            (CommentToken::Start { is_line }, _) => comments.push(Comment {
                text: String::new(),
                is_line,
            }),
            (CommentToken::Break { space }, Some(last)) => {
                last.text.truncate(last.text.trim_end().len());
                last.text.push_str(&space);
            }
            (CommentToken::Break { .. }, None) => {}
            (CommentToken::Word { space, text }, Some(last)) => {
                let space = if last.text.is_empty() || last.text.ends_with(char::is_whitespace) {
                    ""
                } else if space.is_empty() && !last.text.ends_with(']') && !text.starts_with("[%") {
                    // The command that stood between two words is gone.
                    " "
                } else {
                    &space
                };
                last.text.extend([space, &text]);
            }
            (CommentToken::Word { text, .. }, None) => comments.push(Comment::new(&text)),
        }
    }
    comments
        .into_iter()
        .map(|comment| Comment {
            is_line: comment.is_line,
            ..Comment::new(&comment.text)
        })
        .collect()
}

/// Whether the two give one command different values. Traces, and marks of earlier conflicts,
/// don't count.
fn commands_clash(ours: &[Comment], theirs: &[Comment]) -> bool {
    let [ours, theirs] = [ours, theirs]
        .map(|side| meaning::commands(side.iter().filter(|one| !Conflict::is_mark(one))));
    ours.iter()
        .filter(|(name, _)| **name != TRACE)
        .any(|(name, values)| theirs.get(name).is_some_and(|others| others != values))
}

fn joined_words(base: &[Comment], ours: &[Comment], theirs: &[Comment]) -> Option<Vec<Comment>> {
    let is_wordless = |token: &CommentToken| {
        matches!(token, CommentToken::Break { .. }) || token.text().starts_with("[%")
    };
    let starts_comment =
        |tokens: &[CommentToken]| matches!(tokens.first(), Some(CommentToken::Start { .. }));
    // Two additions at one place can both stand, unless they would run into one sentence.
    let both = |base: &[CommentToken], ours: Vec<CommentToken>, theirs: Vec<CommentToken>| {
        let stands_apart =
            |tokens: &[CommentToken]| starts_comment(tokens) || tokens.iter().all(is_wordless);
        let can_stand =
            base.is_empty() && !commands_clash(&comments(ours.clone()), &comments(theirs.clone()));
        match (stands_apart(&ours), stands_apart(&theirs)) {
            _ if !can_stand => None,
            (_, true) if !starts_comment(&ours) || starts_comment(&theirs) => {
                Some([ours, theirs].concat())
            }
            (true, _) => Some([theirs, ours].concat()),
            _ => None,
        }
    };
    join(
        [&tokens(base), &tokens(ours), &tokens(theirs)].map(Vec::as_slice),
        CommentToken::text,
        both,
    )
    .map(comments)
}

/// Every comment of either, but for those whose words another holds.
fn union(mut ours: Vec<Comment>, mut theirs: Vec<Comment>) -> Vec<Comment> {
    /// Among more comments than these, only whole ones are matched, since each would be sought in
    /// each.
    const MOST_TO_SEARCH: usize = 64;
    let paragraphs = |text: &str| text.matches(meaning::PARAGRAPH_BREAK).count();
    let [our_text, their_text] = [&ours, &theirs].map(meaning::whole_wording);
    if !ours.is_empty() && single_spaced(&our_text) == single_spaced(&their_text) {
        return if paragraphs(&their_text) > paragraphs(&our_text) {
            theirs
        } else {
            ours
        };
    }
    let by_words: HashMap<_, _> = theirs
        .iter()
        .map(|comment| (single_spaced(&comment.text), comment))
        .collect();
    for comment in &mut ours {
        if let Some(&twin) = by_words.get(&single_spaced(&comment.text))
            && paragraphs(&meaning::wording(twin)) > paragraphs(&meaning::wording(comment))
        {
            *comment = twin.clone();
        }
    }
    let drop_held = |parts: &mut Vec<Comment>, wholes: &[Comment]| {
        let padded = |comment: &Comment| format!(" {} ", single_spaced(&comment.text));
        let wholes: HashSet<_> = wholes.iter().map(padded).collect();
        let is_few = parts.len().max(wholes.len()) <= MOST_TO_SEARCH;
        let is_held = |part: String| {
            wholes.contains(&part) || is_few && wholes.iter().any(|whole| whole.contains(&part))
        };
        parts.retain(|part| !is_held(padded(part)));
    };
    drop_held(&mut theirs, &ours);
    drop_held(&mut ours, &theirs);
    [ours, theirs].concat()
}

impl Merger {
    /// Both sides' comments around a mark. What both have stands apart, so that settling keeps it.
    fn disputed_comments(&mut self, ours: &[Comment], theirs: &[Comment]) -> Vec<Comment> {
        let [in_ours, in_theirs] =
            [ours, theirs].map(|side| side.iter().map(meaning::wording).collect::<HashSet<_>>());
        let is_shared = |comment: &Comment| {
            let wording = meaning::wording(comment);
            in_ours != in_theirs && in_ours.contains(&wording) && in_theirs.contains(&wording)
        };
        let (shared, ours): (Vec<_>, Vec<_>) = ours.iter().cloned().partition(is_shared);
        let (_, theirs): (Vec<_>, Vec<_>) = theirs.iter().cloned().partition(is_shared);
        let why = match (ours.is_empty(), theirs.is_empty()) {
            (true, _) => "We removed the next comment, and they changed it.",
            (_, true) => "They removed the comment before this, and we changed it.",
            _ => "Our comment is before this, and theirs after it.",
        };
        let mark =
            Mark::new(ConflictKind::Comments, why).with_versions([[ours.len()], [theirs.len()]]);
        [shared, ours, vec![self.conflict(mark)], theirs].concat()
    }

    pub(super) fn comments(
        &mut self,
        base: Option<&[Comment]>,
        ours: &[Comment],
        theirs: &[Comment],
    ) -> Vec<Comment> {
        let settle = |base: &[Comment], ours: Vec<Comment>, theirs: Vec<Comment>| {
            let clean = match base {
                [] if !commands_clash(&ours, &theirs) => Some(union(ours.clone(), theirs.clone())),
                [_, ..] if !ours.is_empty() && !theirs.is_empty() => {
                    joined_words(base, &ours, &theirs)
                }
                _ => None,
            };
            Some(clean.unwrap_or_else(|| self.disputed_comments(&ours, &theirs)))
        };
        let mut joined = join(
            [base.unwrap_or_default(), ours, theirs],
            meaning::wording,
            settle,
        )
        .unwrap_or_default();
        // Each side may have put one comment in another place among the rest.
        let mut copies = Copies::allowed(base.unwrap_or_default(), ours, theirs);
        joined.retain(|comment| copies.admit(comment));
        joined
    }
}
