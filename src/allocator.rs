//! Small things come from mimalloc: readers make many on one thread and drop them on another, at
//! which the system's allocator is slow. Large ones come from the system, which lets them grow in
//! place and takes them back at once.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::{c_int, c_long};
use std::sync::Once;

use mimalloc::MiMalloc;

/// Below this, glibc keeps a freed block for its thread, and a server has many threads.
const LARGE_BYTES: usize = 32 << 20;
/// `mi_option_arena_reserve`. Its default of 1 GiB would use up a cap on memory at the start.
const RESERVE_OPTION: c_int = 23;
const RESERVE_KIBIBYTES: c_long = 64 << 10;

unsafe extern "C" {
    safe fn mi_option_set(option: c_int, value: c_long);
}

struct BySize;

#[global_allocator]
static ALLOCATOR: BySize = BySize;

#[inline(always)]
fn source(bytes: usize) -> &'static dyn GlobalAlloc {
    // The first allocation comes before `main`.
    static SET_UP: Once = Once::new();
    SET_UP.call_once(|| mi_option_set(RESERVE_OPTION, RESERVE_KIBIBYTES));
    if bytes < LARGE_BYTES { &MiMalloc } else { &System }
}

// SAFETY: a block's size decides its source, so it always goes back to the one that made it.
unsafe impl GlobalAlloc for BySize {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        unsafe { source(layout.size()).alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        unsafe { source(layout.size()).alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as for `alloc`.
        unsafe { source(layout.size()).dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: the caller promises a live block and a valid size. Both blocks hold what is copied.
        unsafe {
            if (layout.size() < LARGE_BYTES) == (bytes < LARGE_BYTES) {
                return source(bytes).realloc(block, layout, bytes);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(bytes, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, bytes.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

/// Huge pages make a search 6% faster, but double the memory of a process with many threads.
/// Programs that this one starts do without them too.
pub(crate) fn decline_huge_pages() {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}

#[test]
fn a_block_keeps_its_bytes_when_it_changes_source() {
    let mut bytes = b"kept".to_vec();
    bytes.resize(2 * LARGE_BYTES, 7);
    assert_eq!((&bytes[..4], bytes[LARGE_BYTES]), (&b"kept"[..], 7));
    bytes.truncate(5);
    bytes.shrink_to_fit();
    assert_eq!(bytes, b"kept\x07");
}
