//! Games as clubs and magazines print them, with sentences among the moves.
