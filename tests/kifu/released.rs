//! The first promise: a program that was written against a release keeps working.

#[path = "../released/program.rs"]
mod program;

#[test]
fn a_program_for_the_first_release_gets_the_same_answers() {
    let answers = program::answers();
    let expected = include_str!("../released/answers.txt");
    for (answer, expected) in answers.lines().zip(expected.lines()) {
        assert_eq!(answer, expected);
    }
    assert_eq!(answers.lines().count(), expected.lines().count());
}
