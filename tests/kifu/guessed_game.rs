//! A game that was guessed is not written as a fact.
