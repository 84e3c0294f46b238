//! The solutions of helpplay and of proof games.

use matein_core::board;

/// What a line takes beside its moves: its place in a list that grows by doubling, and the
/// allocator's own notes.
const OVERHEAD: usize = 2 * size_of::<Box<[board::Move]>>() + 24;

/// Lines of play on the 8×8 board: the shortest first, and otherwise in the ASCII order of UCI.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solutions {
    lines: Vec<Box<[board::Move]>>,
    bytes: usize,
}

impl Solutions {
    /// The number of lines.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there is no line.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The lines, of which none is without a move.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[board::Move]> {
        self.lines.iter().map(|line| &**line)
    }

    /// Adds a line and tells true, unless all lines would then take more than `room` bytes.
    pub(crate) fn push_within(&mut self, line: &[board::Move], room: usize) -> bool {
        let bytes = self.bytes + size_of_val(line) + OVERHEAD;
        if bytes <= room {
            self.bytes = bytes;
            self.lines.push(line.into());
        }
        bytes <= room
    }

    /// Puts the lines in their order, which depends on neither the search nor its threads.
    pub(crate) fn sort(&mut self) {
        let spelling = |mv: &board::Move| {
            let (from, to) = (mv.from(), mv.to());
            let file = match to.file() {
                0 if mv.is_castling() && from.file() == 4 => 2,
                7 if mv.is_castling() && from.file() == 4 => 6,
                file => file,
            };
            (from.file(), from.rank(), file, to.rank(), mv.promotion().map(|role| role.letter()))
        };
        self.lines.sort_unstable_by(|a, b| {
            a.len().cmp(&b.len()).then_with(|| a.iter().map(spelling).cmp(b.iter().map(spelling)))
        });
    }
}
