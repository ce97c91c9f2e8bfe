//! How much memory the process may have.

use std::sync::OnceLock;

/// In whole gigabytes, and at least 1. It is found out once, so that a record is
/// judged alike each time.
pub fn gigabytes() -> usize {
    /// Enough for any job on any record within the limit on size.
    const PLENTY: usize = 64;
    static GIGABYTES: OnceLock<usize> = OnceLock::new();
    // Memory that is reserved and never touched costs nothing.
    let can_reserve = |gigabytes: &usize| {
        let mut block = Vec::<u8>::new();
        let bytes = gigabytes.saturating_mul(1_000_000_000);
        let is_granted = block.try_reserve_exact(bytes).is_ok();
        std::hint::black_box(&block);
        is_granted
    };
    *GIGABYTES.get_or_init(|| {
        let most = container_gigabytes().map_or(PLENTY, |most| most.min(PLENTY));
        (2..=most).rev().find(can_reserve).unwrap_or(1)
    })
}

/// A Linux container grants any reservation, and ends the process that uses too much of it.
fn container_gigabytes() -> Option<usize> {
    let limit = std::fs::read_to_string("/sys/fs/cgroup/memory.max").ok()?;
    usize::try_from(limit.trim().parse::<u64>().ok()? / 1_000_000_000).ok()
}
