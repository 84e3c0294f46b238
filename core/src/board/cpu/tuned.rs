//! The path for 64-bit hosts: 137 KiB of tables and, on x86-64, its bit and vector instructions.

use super::super::bits::FILE_A;
use super::super::{Square, attacks};
use super::Cpu;

/// Proof that this processor has the instructions that the path uses.
#[derive(Clone, Copy)]
pub(crate) struct Tuned(());

impl Tuned {
    #[cfg(not(target_arch = "x86_64"))]
    pub(crate) fn detect() -> Option<Self> {
        Some(Self(()))
    }

    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "std's feature detection is not in core")]
    pub(crate) fn detect() -> Option<Self> {
        use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};
        use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

        // A virtual machine traps CPUID, which then costs more than a short search.
        static ANSWER: AtomicU8 = AtomicU8::new(0);
        const ABSENT: u8 = 1;
        const PRESENT: u8 = 2;
        if ANSWER.load(Relaxed) == 0 {
            let (popcnt_xgetbv_avx, bmi1_avx2_bmi2) =
                (1 << 23 | 1 << 27 | 1 << 28, 1 << 3 | 1 << 5 | 1 << 8);
            let (lzcnt, vector_registers_saved) = (1 << 5, 0b110);
            let present = __cpuid(0).eax >= 7
                && __cpuid(1).ecx & popcnt_xgetbv_avx == popcnt_xgetbv_avx
                && __cpuid_count(7, 0).ebx & bmi1_avx2_bmi2 == bmi1_avx2_bmi2
                && __cpuid(0x8000_0001).ecx & lzcnt != 0
                // SAFETY: CPUID has just said that the instruction is enabled.
                && unsafe { _xgetbv(0) } & vector_registers_saved == vector_registers_saved;
            ANSWER.store(if present { PRESENT } else { ABSENT }, Relaxed);
        }
        (ANSWER.load(Relaxed) == PRESENT).then_some(Self(()))
    }
}

/// Folds the six inner squares of a diagonal into a number below 64.
#[inline(always)]
const fn diagonal_index(blockers: u64) -> usize {
    (blockers.wrapping_mul(FILE_A << 1) >> 58) as usize
}

/// Folds the six inner squares of a file into a number below 64.
#[inline(always)]
const fn file_index(square: Square, occupied: u64) -> usize {
    ((occupied >> square.file() & FILE_A).wrapping_mul(0x0080_4020_1008_0400) >> 58) as usize
}

type Slides = [[u64; 64]; 64];

/// Fills a table of slides along the line `$line`, which `$index` numbers the blockers of.
macro_rules! slides {
    ($line:path, |$square:pat_param, $blockers:ident| $index:expr) => {{
        let mut table = [[0; 64]; 64];
        let mut number = 0;
        while number < 64 {
            let square = Square::at(number);
            let ($square, line) = (square, $line(square));
            let mut $blockers = line;
            loop {
                table[square.index()][$index] = attacks::slide(square, line, $blockers);
                if $blockers == 0 {
                    break;
                }
                $blockers = ($blockers - 1) & line;
            }
            number += 1;
        }
        table
    }};
}

macro_rules! pairs {
    ($set:path) => {{
        let mut table = [[0; 64]; 64];
        let mut pair = 0;
        while pair < 64 * 64 {
            let (a, b) = (Square::at(pair / 64), Square::at(pair));
            table[a.index()][b.index()] = $set(a, b);
            pair += 1;
        }
        table
    }};
}

static RISING: Slides = slides!(attacks::rising, |_, blockers| diagonal_index(blockers));
static FALLING: Slides = slides!(attacks::falling, |_, blockers| diagonal_index(blockers));
static LINE: [[u64; 64]; 64] = pairs!(attacks::line);
static BETWEEN: [[u64; 64]; 64] = pairs!(attacks::between);

/// Slides along the a-file and along the first rank; shifts give the others.
static EDGES: [[[u64; 64]; 8]; 2] = {
    let mut table = [[[0; 64]; 8]; 2];
    let mut case = 0;
    while case < 8 * 256 {
        let (place, pattern) = (case / 256, case as u64 % 256);
        let (on_file, on_rank) = (Square::at(place * 8), Square::at(place));
        let column = ((pattern & 127) * 0x0002_0408_1020_4081) & FILE_A;
        table[0][place as usize][file_index(on_file, column)] =
            attacks::slide(on_file, attacks::file(on_file), column);
        table[1][place as usize][pattern as usize >> 1 & 63] =
            attacks::slide(on_rank, attacks::rank(on_rank), pattern);
        case += 1;
    }
    table
};

static OPEN: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut number = 0;
    while number < 64 {
        let at = Square::at(number);
        table[at.index()] =
            [attacks::rising(at) | attacks::falling(at), attacks::file(at) | attacks::rank(at)];
        number += 1;
    }
    table
};

impl Cpu for Tuned {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    #[expect(unsafe_code)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        #[inline(never)]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: a `Tuned` exists only after `detect` has seen these features.
        unsafe { with_features(work) }
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: u64) -> u64 {
        RISING[square.index()][diagonal_index(occupied & attacks::rising(square))]
            | FALLING[square.index()][diagonal_index(occupied & attacks::falling(square))]
    }

    #[inline(always)]
    fn rook(self, square: Square, occupied: u64) -> u64 {
        let (file, rank_start) = (square.index() & 7, square.index() & 56);
        EDGES[0][rank_start >> 3][file_index(square, occupied)] << file
            | EDGES[1][file][(occupied >> rank_start >> 1) as usize & 63] << rank_start
    }

    #[inline(always)]
    fn diagonals(self, square: Square) -> u64 {
        OPEN[square.index()][0]
    }

    #[inline(always)]
    fn straights(self, square: Square) -> u64 {
        OPEN[square.index()][1]
    }

    #[inline(always)]
    fn line(self, a: Square, b: Square) -> u64 {
        LINE[a.index()][b.index()]
    }

    #[inline(always)]
    fn between(self, a: Square, b: Square) -> u64 {
        BETWEEN[a.index()][b.index()]
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    #[expect(unsafe_code)]
    fn extract(self, set: u64, mask: u64) -> u64 {
        // SAFETY: a `Tuned` exists only after `detect` has seen BMI2.
        unsafe { core::arch::x86_64::_pext_u64(set, mask) }
    }

    /// The compiler does not keep the portable form's sums in registers.
    #[cfg(all(feature = "finder", target_arch = "x86_64"))]
    #[inline(always)]
    #[expect(unsafe_code)]
    fn combine<const N: usize>(
        self,
        rows: &[[i16; super::LANES]; N],
        factors: &[i16; N],
    ) -> [i16; super::LANES] {
        use core::arch::x86_64::{
            __m256i, _mm256_add_epi16, _mm256_mullo_epi16, _mm256_set1_epi16,
        };
        use core::mem::transmute;
        type Row = [i16; super::LANES];
        type Vectors = [__m256i; super::LANES / 16];

        // SAFETY: a `Tuned` exists only after `detect` has seen AVX2, and any bits are valid both
        // as a row and as vectors.
        unsafe {
            let mut sums = transmute::<Row, Vectors>([0; super::LANES]);
            for (&row, &factor) in rows.iter().zip(factors) {
                for (sum, weights) in sums.iter_mut().zip(transmute::<Row, Vectors>(row)) {
                    *sum = _mm256_add_epi16(
                        *sum,
                        _mm256_mullo_epi16(weights, _mm256_set1_epi16(factor)),
                    );
                }
            }
            transmute::<Vectors, Row>(sums)
        }
    }
}
