//! The notation as nom combinators: a function for each rule of `grammar/record.abnf`, under the
//! rule's name.
//!
//! A rule also takes the harmless variants of its text, such as a long dash or an upper-case file,
//! and says that it met one. Damaged text matches no rule, and is left to `recovery`.
//!
//! The rules that put these in order (`record`, `head`, `line`, `ply`, `variation`) are the states
//! of `parser`, which has to go on after a fault at any depth.

pub mod comment;
pub mod fen;
pub mod movetext;
pub mod result;
pub mod tag;
pub mod terminals;
pub mod turn;

/// What is left of the input, and what was read. A rule that fails gives no reason.
pub type Parse<'a, T> = nom::IResult<&'a [u8], T, ()>;

/// The same for the rules that read within a comment or a position.
pub type ParseStr<'a, T> = nom::IResult<&'a str, T, ()>;

pub const NO_MATCH: nom::Err<()> = nom::Err::Error(());

/// What `rule` reads, if that is all of `input`.
pub fn whole<I: nom::Input, T>(
    rule: impl nom::Parser<I, Output = T, Error = ()>,
    input: I,
) -> Option<T> {
    use nom::Parser;
    let (_, value) = nom::combinator::all_consuming(rule)
        .parse_complete(input)
        .ok()?;
    Some(value)
}
