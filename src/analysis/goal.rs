//! What a search tries to force, and how far it may look.

use crate::games::{MAN, Side, Tactics};

/// The depth of a test that costs little, and yet sees through most gains that don't last.
pub(super) const SLIGHT_TEST: u8 = 2;

/// What the attacker must reach against every defence. A win always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    pub attacker: Side,
    /// The attacker's least lead.
    pub lead: i32,
    /// How deeply the defender may try to win that lead back. With `None` it need only be reached.
    pub test: Option<u8>,
}

impl Goal {
    const UNREACHABLE: i32 = i32::MAX;

    pub fn game(attacker: Side) -> Goal {
        Goal {
            attacker,
            lead: Goal::UNREACHABLE,
            test: None,
        }
    }

    /// A lead that the defender may try to win back at a depth of `test`.
    pub fn gain(attacker: Side, lead: i32, test: u8) -> Goal {
        Goal {
            attacker,
            lead,
            test: Some(test),
        }
    }

    pub fn tested(self, depth: u8) -> Goal {
        Goal {
            test: self.test.map(|_| depth),
            ..self
        }
    }

    pub fn slightly_tested(self) -> Goal {
        Goal {
            test: self.test.map(|depth| depth.min(SLIGHT_TEST)),
            ..self
        }
    }

    /// What a turn takes from the depth.
    pub fn cost_of<E: Tactics>(self, before: &E, turn: E::Turn) -> u8 {
        if before.side() != self.attacker || before.must_capture() {
            return 0;
        }
        self.cost(
            before,
            turn,
            before.after(turn).must_capture(),
            before.lead(),
        )
    }

    #[inline(always)]
    pub fn is_game(self) -> bool {
        self.lead == Goal::UNREACHABLE
    }

    /// The defender's goal once the attacker has the lead, and the depth at which it is tried.
    #[inline]
    pub fn winning_back(self) -> Option<(Goal, u8)> {
        let depth = self.test?;
        let goal = Goal {
            attacker: self.attacker.opponent(),
            lead: 1 - self.lead,
            // What is won back may be lost once more.
            test: (depth > SLIGHT_TEST + 1).then_some(depth / 3),
        };
        Some((goal, depth))
    }

    /// What a move of the attacker's takes from the depth, unless it is a capture. The moves that
    /// leave the defender least choice cost least, so the search goes furthest along them.
    #[inline(always)]
    pub fn cost<E: Tactics>(self, before: &E, turn: E::Turn, is_sacrifice: bool, lead: i32) -> u8 {
        let is_behind = !self.is_game() && self.lead - lead > MAN;
        if is_sacrifice || before.is_run(turn) {
            1
        } else {
            2 + u8::from(is_behind)
        }
    }
}

/// How far `side` is ahead.
pub(super) fn lead_of<E: Tactics>(position: &E, side: Side) -> i32 {
    if position.side() == side {
        position.lead()
    } else {
        -position.lead()
    }
}

/// How far a search may look. What is forced within a limit is forced within any larger one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Limit {
    /// The turns of both sides.
    pub plies: u8,
    /// The sum of [`Goal::cost`] over the attacker's moves. Captures and defences are free.
    pub depth: u8,
}

impl Limit {
    pub const NONE: u8 = u8::MAX;

    pub fn plies(plies: u8) -> Limit {
        Limit {
            plies,
            depth: Limit::NONE,
        }
    }

    pub fn depth(depth: u8) -> Limit {
        Limit {
            plies: Limit::NONE,
            depth,
        }
    }

    /// The plies if they are limited, and otherwise the depth.
    pub fn reach(self) -> u8 {
        if self.plies == Limit::NONE {
            self.depth
        } else {
            self.plies
        }
    }

    pub fn with_reach(self, reach: u8) -> Limit {
        if self.plies == Limit::NONE {
            Limit::depth(reach)
        } else {
            Limit {
                plies: reach,
                ..self
            }
        }
    }

    #[inline(always)]
    pub fn is_within(self, other: Limit) -> bool {
        self.plies <= other.plies && self.depth <= other.depth
    }

    /// The limit that leaves this one after a turn of this cost.
    pub fn before(self, cost: u8) -> Limit {
        let more = |left: u8, by: u8| {
            if left == Limit::NONE {
                left
            } else {
                left.saturating_add(by).min(Limit::NONE - 1)
            }
        };
        Limit {
            plies: more(self.plies, 1),
            depth: more(self.depth, cost),
        }
    }

    /// What is left after a turn of this cost, if the turn is within the limit.
    #[inline(always)]
    pub fn after(self, cost: u8) -> Option<Limit> {
        let less = |left: u8, by: u8| {
            if left == Limit::NONE {
                Some(left)
            } else {
                left.checked_sub(by)
            }
        };
        Some(Limit {
            plies: less(self.plies, 1)?,
            depth: less(self.depth, cost)?,
        })
    }
}
