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
    // WebAssembly never gives back what it has reserved.
    if cfg!(target_family = "wasm") {
        return 1;
    }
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

/// Runs a job that recurses deeply on a thread with room for that, where there are threads.
pub fn with_large_stack<T: Send>(job: impl Fn() -> T + Sync) -> T {
    if cfg!(target_family = "wasm") {
        return job();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(16 << 20);
        match thread.spawn_scoped(scope, &job) {
            Ok(thread) => (thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => job(),
        }
    })
}
