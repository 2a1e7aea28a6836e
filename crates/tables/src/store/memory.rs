//! Mapped memory: files to read, and large arrays that threads fill together.

use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use memmap2::{Mmap, MmapMut, MmapRaw};

use crate::value::Code;

pub(crate) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a table's file is never written in place, only replaced by renaming.
    unsafe { Mmap::map(file) }
}

/// One entry of a table that is being built. It starts as a hole.
#[repr(transparent)]
pub(crate) struct Entry(AtomicU16);

impl Entry {
    #[inline(always)]
    pub(crate) fn get(&self) -> Code {
        Code(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub(crate) fn set(&self, code: Code) {
        self.0.store(code.0, Relaxed);
    }
}

/// Types that are changed through shared references, and for which zero bytes are a value.
pub(crate) trait Shared: Sync {}

impl Shared for Entry {}

/// A zeroed array, in huge pages where the system has them.
pub(crate) struct Array<T> {
    memory: MmapRaw,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Shared> Array<T> {
    /// There is none if memory is short.
    pub(crate) fn zeroed(len: usize) -> Option<Self> {
        let memory = MmapMut::map_anon(len.max(1) * size_of::<T>()).ok()?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Some(Self { memory: memory.into(), len, items: PhantomData })
    }
}

impl<T: Shared> Deref for Array<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is page-aligned, ours alone and large enough, and it began as
        // zeroes, which are a valid `T`.
        unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), self.len) }
    }
}
