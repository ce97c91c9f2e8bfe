//! Joining the comments in one place: whole comments first, and then the words of one that both edited.

use super::Merger;
use super::three_way::join;
use crate::compare::meaning;
use crate::record::Comment;
use crate::syntax::command;

/// A word or a command with the space before it, or the start of a comment.
#[derive(Clone)]
enum Token {
    Start { is_line: bool },
    Word { space: String, text: String },
}

impl Token {
    fn text(&self) -> String {
        match self {
            Token::Start { .. } => String::new(),
            Token::Word { text, .. } => spaced(text),
        }
    }
}

fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn tokens(comments: &[Comment]) -> Vec<Token> {
    let mut tokens = Vec::new();
    for Comment { text, is_line } in comments {
        tokens.push(Token::Start { is_line: *is_line });
        let mut commands = command::commands(text).map(|command| command.range).peekable();
        let mut at = 0;
        while let Some(start) =
            text[at..].find(|character: char| !character.is_whitespace()).map(|skipped| at + skipped)
        {
            let word_end = text[start..].find(char::is_whitespace).map_or(text.len(), |length| start + length);
            let end = match commands.next_if(|command| command.start == start) {
                Some(command) => command.end,
                None => commands.peek().map_or(word_end, |command| command.start.min(word_end)),
            };
            tokens.push(Token::Word {
                space: if at == 0 { " " } else { &text[at..start] }.to_owned(),
                text: text[start..end].to_owned(),
            });
            at = end;
        }
    }
    tokens
}

fn comments(tokens: Vec<Token>) -> Vec<Comment> {
    let mut comments: Vec<Comment> = Vec::new();
    for token in tokens {
        match (token, comments.last_mut()) {
            (Token::Start { is_line }, _) => comments.push(Comment { text: String::new(), is_line }),
            (Token::Word { space, text }, Some(last)) => {
                last.text.extend([if last.text.is_empty() { "" } else { &space }, &text])
            }
            (Token::Word { text, .. }, None) => comments.push(Comment::new(&text)),
        }
    }
    comments
}

/// Whether the two give one command different values.
fn commands_clash(ours: &[Comment], theirs: &[Comment]) -> bool {
    let theirs = meaning::commands(theirs);
    meaning::commands(ours).iter().any(|(name, values)| theirs.get(name).is_some_and(|others| others != values))
}

fn joined_words(base: &[Comment], ours: &[Comment], theirs: &[Comment]) -> Option<Vec<Comment>> {
    let is_command = |token: &Token| token.text().starts_with("[%");
    let starts_comment = |tokens: &[Token]| matches!(tokens.first(), Some(Token::Start { .. }));
    // Two additions at one place can both stand, unless they would run into one sentence.
    let both = |base: &[Token], ours: Vec<Token>, theirs: Vec<Token>| {
        let stands_apart = |tokens: &[Token]| starts_comment(tokens) || tokens.iter().all(is_command);
        let can_stand = base.is_empty() && !commands_clash(&comments(ours.clone()), &comments(theirs.clone()));
        match (stands_apart(&ours), stands_apart(&theirs)) {
            _ if !can_stand => None,
            (_, true) if !starts_comment(&ours) || starts_comment(&theirs) => Some([ours, theirs].concat()),
            (true, _) => Some([theirs, ours].concat()),
            _ => None,
        }
    };
    join([&tokens(base), &tokens(ours), &tokens(theirs)].map(Vec::as_slice), Token::text, both).map(comments)
}

/// Every comment of either, but for those whose words another holds.
fn union(ours: Vec<Comment>, theirs: Vec<Comment>) -> Vec<Comment> {
    let holds = |whole: &Comment, part: &Comment| {
        format!(" {} ", spaced(&whole.text)).contains(&format!(" {} ", spaced(&part.text)))
    };
    let theirs: Vec<_> = theirs.into_iter().filter(|part| !ours.iter().any(|whole| holds(whole, part))).collect();
    let ours: Vec<_> = ours.into_iter().filter(|part| !theirs.iter().any(|whole| holds(whole, part))).collect();
    [ours, theirs].concat()
}

impl Merger {
    pub(super) fn comments(&mut self, base: Option<&[Comment]>, ours: &[Comment], theirs: &[Comment]) -> Vec<Comment> {
        let settle = |base: &[Comment], ours: Vec<Comment>, theirs: Vec<Comment>| {
            let clean = match base {
                [] if !commands_clash(&ours, &theirs) => Some(union(ours.clone(), theirs.clone())),
                [_, ..] if !ours.is_empty() && !theirs.is_empty() => joined_words(base, &ours, &theirs),
                _ => None,
            };
            let why = match (ours.is_empty(), theirs.is_empty()) {
                (true, _) => "We removed the next comment, and they changed it.",
                (_, true) => "They removed the comment before this, and we changed it.",
                _ => "Our comment is before this, and theirs after it.",
            };
            Some(clean.unwrap_or_else(|| [ours, vec![self.conflict(why)], theirs].concat()))
        };
        join([base.unwrap_or_default(), ours, theirs], |comment| spaced(&comment.text), settle).unwrap_or_default()
    }
}
