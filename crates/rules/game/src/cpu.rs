//! Chooses at run time between portable code and code compiled for newer processors.

use std::mem::MaybeUninit;
use std::sync::LazyLock;

/// Proof that this processor has AVX2, BMI2 and their companions, and runs them quickly.
#[derive(Debug, Clone, Copy)]
pub struct Modern(());

impl Modern {
    /// Asks the processor once. Setting `DUFRESNE_PORTABLE` forces the answer to no.
    #[inline]
    pub fn detect() -> Option<Self> {
        static PRESENT: LazyLock<bool> =
            LazyLock::new(|| std::env::var_os("DUFRESNE_PORTABLE").is_none() && is_modern());
        PRESENT.then_some(Self(()))
    }

    /// Runs `work` with the newer instructions. Only code inlined into `work` gains from them,
    /// so the closure and its hot callees should be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_features<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: a `Modern` exists only after each of these features was detected.
            unsafe { with_features(work) }
        }
        #[cfg(not(target_arch = "x86_64"))]
        work()
    }

    /// Gathers the bits of `word` that `mask` selects into the low bits of the result.
    #[inline(always)]
    pub fn extract_bits(self, word: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Modern` exists only after BMI2 was detected.
        unsafe {
            std::arch::x86_64::_pext_u64(word, mask)
        }
        #[cfg(not(target_arch = "x86_64"))]
        unreachable!("only x86-64 is detected as modern: {word} {mask}")
    }
}

/// Proof that this processor is [`Modern`], and has AVX-512 for bytes and words too.
#[derive(Debug, Clone, Copy)]
pub struct Wide(());

impl Wide {
    /// Asks the processor once.
    #[inline]
    pub fn detect() -> Option<Self> {
        static PRESENT: LazyLock<bool> = LazyLock::new(|| Modern::detect().is_some() && is_wide());
        PRESENT.then_some(Self(()))
    }
}

/// A way to run hot code: with the newer instructions, or [`Portable`].
pub trait Processor: Copy {
    /// Runs `work` as a function of its own, compiled for this processor.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

impl Processor for Modern {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        Modern::run(self, work)
    }
}

impl Processor for Wide {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl")]
            fn with_features<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: a `Wide` exists only after each of these features was detected.
            unsafe { with_features(work) }
        }
        #[cfg(not(target_arch = "x86_64"))]
        work()
    }
}

/// Any processor.
#[derive(Debug, Clone, Copy)]
pub struct Portable;

impl Processor for Portable {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Runs a hot loop with the newest instructions that this processor has. Only code that is
/// inlined into `job` gains from them.
#[inline(always)]
pub fn quickly<T>(job: impl FnOnce() -> T) -> T {
    match Modern::detect() {
        Some(modern) => modern.run(job),
        None => Portable.run(job),
    }
}

/// A default value after `fill` has changed it. The compiler copies a large value that is filled
/// and then returned; written like this, it is filled where the caller keeps it.
#[inline(always)]
pub fn filled_in_place<T: Default>(fill: impl FnOnce(&mut T)) -> T {
    #[inline(never)]
    fn write<T: Default>(place: &mut MaybeUninit<T>, fill: impl FnOnce(&mut T)) {
        fill(place.write(T::default()));
    }
    let mut place = MaybeUninit::uninit();
    write(&mut place, fill);
    // SAFETY: `write` has initialised it.
    unsafe { place.assume_init() }
}

#[cfg(target_arch = "x86_64")]
fn is_modern() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2")
        && has!("bmi1")
        && has!("bmi2")
        && has!("lzcnt")
        && has!("popcnt")
        && !is_early_zen()
}

/// The processors that slow down for AVX-512 are those from before VBMI2, so that is asked for too.
#[cfg(target_arch = "x86_64")]
fn is_wide() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx512f") && has!("avx512bw") && has!("avx512vl") && has!("avx512vbmi2")
}

#[cfg(not(target_arch = "x86_64"))]
fn is_wide() -> bool {
    false
}

/// AMD's processors before Zen 3 have BMI2, but run it in microcode, slower than portable code.
#[cfg(target_arch = "x86_64")]
fn is_early_zen() -> bool {
    use std::arch::x86_64::__cpuid;
    const ZEN_3: u32 = 0x19;
    let is_amd = __cpuid(0).ebx.to_le_bytes() == *b"Auth";
    let signature = __cpuid(1).eax;
    is_amd && (signature >> 8 & 0xF) + (signature >> 20 & 0xFF) < ZEN_3
}

#[cfg(not(target_arch = "x86_64"))]
fn is_modern() -> bool {
    false
}
