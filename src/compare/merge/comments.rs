//! Joining the comments in one place: whole comments first, and then the sentences of one that
//! both edited.

use super::copies::Copies;
use super::sentences::{Sentence, Token, comments, sentences, statement, statements, text_of};

use super::three_way::{Winner, choose, join};
use super::{Conflict, ConflictKind, Mark, Merger};
use crate::compare::meaning;
use crate::diagnostic::words::single_spaced;
use crate::record::Comment;
use crate::syntax::command::TRACE;
use std::collections::{HashMap, HashSet};

/// Whether the two give one command different values. Traces, and marks of earlier conflicts,
/// don't count.
fn commands_clash(ours: &[Comment], theirs: &[Comment]) -> bool {
    let [ours, theirs] = [ours, theirs]
        .map(|side| meaning::commands(side.iter().filter(|one| !Conflict::is_mark(one))));
    ours.iter()
        .filter(|(name, _)| **name != TRACE)
        .any(|(name, values)| theirs.get(name).is_some_and(|others| others != values))
}

/// Both sides' edits, unless they would make a new sentence. Where they changed the same one, only
/// a `preferred` side can decide.
fn joined_sentences(
    editions @ [_, ours, theirs]: [&[Comment]; 3],
    preferred: Option<Winner>,
) -> Option<Vec<Comment>> {
    let settle = |base: &[Sentence], ours: Vec<Sentence>, theirs: Vec<Sentence>| {
        overlapping_edits(base, &ours, &theirs).or(preferred.map(|side| side.of(ours, theirs)))
    };
    let editions = editions.map(sentences);
    let joined = join(editions.each_ref().map(Vec::as_slice), text_of, settle)?;
    let joined = comments(joined.concat());
    was_written(&joined, [ours, theirs]).then_some(joined)
}

/// Whether one side or the other wrote each sentence. One with no full stop may have run into the
/// next.
fn was_written(joined: &[Comment], sides: [&[Comment]; 2]) -> bool {
    let said = |comments: &[Comment]| {
        let passages = comments.chunk_by(runs_on);
        statements(&Vec::from_iter(
            passages.map(|lines| Comment::new(&meaning::words(lines))),
        ))
    };
    let [ours, theirs] = sides.map(said);
    said(joined)
        .iter()
        .all(|one| ours.contains(one) || theirs.contains(one))
        || sides.map(plain_words).contains(&plain_words(joined))
}

/// Whether a sentence goes on from one `%` line to the next.
fn runs_on(line: &Comment, next: &Comment) -> bool {
    line.is_line && next.is_line && next.text.starts_with(char::is_lowercase)
}

/// The words of some comments, with no commands and no layout.
fn plain_words(comments: &[Comment]) -> String {
    single_spaced(&meaning::words(comments))
}

/// Joins edits that touch the same sentences, if they are not edits of the same words.
fn overlapping_edits(
    base: &[Sentence],
    ours: &[Sentence],
    theirs: &[Sentence],
) -> Option<Vec<Sentence>> {
    let editions = [base, ours, theirs].map(<[_]>::concat);
    if base.is_empty() {
        let known: HashSet<_> = statements(&comments(editions[1].clone()));
        let is_new = |one: &&Sentence| statement(one).is_none_or(|said| !known.contains(&said));
        let theirs = theirs.iter().filter(is_new).flatten().cloned().collect();
        return both_additions(ours.concat(), theirs).map(|both| vec![both]);
    }
    let [old_words, words @ ..] = editions
        .clone()
        .map(|tokens| plain_words(&comments(tokens)));
    if words.contains(&old_words) {
        // One side changed only commands or paragraphs.
        let additions = |base: &[Token], ours, theirs| match base {
            [] => both_additions(ours, theirs),
            _ => None,
        };
        let joined = join(
            editions.each_ref().map(Vec::as_slice),
            Token::text,
            additions,
        )?;
        return Some(vec![joined]);
    }
    for [longer, shorter] in [[ours, theirs], [theirs, ours]] {
        if only_adds_to(longer, shorter, base) {
            return Some(longer.to_vec());
        }
    }
    if ours.len() != base.len() || theirs.len() != base.len() {
        return None;
    }
    let one_by_one = base
        .iter()
        .zip(ours)
        .zip(theirs)
        .map(|((old, ours), theirs)| {
            let winner = choose(Some(text_of(old)), text_of(ours), text_of(theirs))?;
            Some(winner.of(ours, theirs).clone())
        });
    one_by_one.collect()
}

/// Whether both made one edit, and `longer` has something before or after it. What shares a word
/// with the base may be the rest of a sentence that the other side cut.
fn only_adds_to(longer: &[Sentence], shorter: &[Sentence], base: &[Sentence]) -> bool {
    let Some(more) = longer.len().checked_sub(shorter.len()) else {
        return false;
    };
    let words = |sentences: &[Sentence]| -> HashSet<_> {
        let words = sentences.iter().flatten().filter_map(Token::word);
        words
            .map(|word| {
                word.to_lowercase()
                    .replace(|sign: char| !sign.is_alphanumeric(), "")
            })
            .collect()
    };
    let is_addition = |edit: &[Sentence], rest: &[Sentence]| {
        let has_own_comment = rest
            .iter()
            .flatten()
            .any(|token| matches!(token, Token::Start { .. }));
        edit.iter().map(text_of).eq(shorter.iter().map(text_of))
            && (has_own_comment || words(rest).is_disjoint(&words(base)))
    };
    let ((start, after), (before, end)) = (longer.split_at(shorter.len()), longer.split_at(more));
    !shorter.is_empty() && (is_addition(start, after) || is_addition(end, before))
}

/// What both sides added at one place. An addition that starts a comment goes last.
fn both_additions(ours: Vec<Token>, theirs: Vec<Token>) -> Option<Vec<Token>> {
    let rank = |tokens: &[Token]| match tokens.first() {
        Some(Token::Start { .. }) => 2,
        _ => u8::from(tokens.iter().all(|token| token.word().is_none())),
    };
    if commands_clash(&comments(ours.clone()), &comments(theirs.clone())) {
        return None;
    }
    let mut both = [ours, theirs];
    both.sort_by_key(|tokens| rank(tokens));
    Some(both.concat())
}

/// Every comment of either, but for those whose every sentence the other side has too.
fn union(mut ours: Vec<Comment>, mut theirs: Vec<Comment>) -> Vec<Comment> {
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
        let said = statements(wholes);
        let has_empty = wholes.iter().any(|whole| whole.text.is_empty());
        parts.retain(|part| match &*part.text {
            "" => !has_empty,
            _ => !statements(std::slice::from_ref(part)).is_subset(&said),
        });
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
        let conflicts_before = self.conflicts;
        let settle = |base: &[Comment], ours: Vec<Comment>, theirs: Vec<Comment>| {
            let is_edit = !(base.is_empty() || ours.is_empty() || theirs.is_empty());
            let edited =
                |preferred| is_edit.then(|| joined_sentences([base, &ours, &theirs], preferred))?;
            if base.is_empty() && !commands_clash(&ours, &theirs) {
                return Some(union(ours, theirs));
            }
            edited(None).or_else(|| {
                // Each version has the other side's undisputed edits.
                let versions = edited(Some(Winner::Ours)).zip(edited(Some(Winner::Theirs)));
                let (ours, theirs) = versions.unwrap_or((ours.clone(), theirs.clone()));
                Some(self.disputed_comments(&ours, &theirs))
            })
        };
        let old = base.unwrap_or_default();
        let mut joined = join([old, ours, theirs], meaning::wording, settle).unwrap_or_default();
        let has_long_sentence = old.windows(2).any(|pair| runs_on(&pair[0], &pair[1]));
        if has_long_sentence
            && self.conflicts == conflicts_before
            && !was_written(&joined, [ours, theirs])
        {
            return self.disputed_comments(ours, theirs);
        }
        // Each side may have put one comment in another place among the rest.
        let mut copies = Copies::allowed(old, ours, theirs);
        copies.drop_spare(&mut joined);
        joined
    }
}
