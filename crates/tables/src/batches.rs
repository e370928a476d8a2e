//! Long loops, cut into calls.

pub(crate) const BATCH: usize = 4096;

/// Calls `work` with a batch size until it does fewer items than that. A browser starts on quickly
/// compiled code, and swaps in its optimised code only between calls, so that one loop over
/// millions of rows would stay slow to its end.
pub(crate) fn in_batches(mut work: impl FnMut(usize) -> usize) {
    #[inline(never)]
    fn call(work: &mut impl FnMut(usize) -> usize) -> usize {
        work(BATCH)
    }
    while call(&mut work) == BATCH {}
}
