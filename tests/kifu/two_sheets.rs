//! Both players' score sheets make one game.
