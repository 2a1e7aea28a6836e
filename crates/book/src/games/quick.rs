//! The hot loop: moves, numbers and comments in their commonest spelling. It only saves time, and
//! leaves anything else, and anything wrong, to the lexer.

use super::body::{Body, Cursor, Sink};
use super::numbering::Numbering;
use super::replay::Replay;
use crate::Action;

impl<R: Replay, S: Sink> Body<'_, '_, R, S> {
    #[inline(always)]
    pub(super) fn quick_moves(&mut self, line: &mut Cursor<R::Board>) {
        let bytes = self.lexer.text.as_bytes();
        let (mut done, mut count) = (self.lexer.at, 0);
        loop {
            let (mut at, mut numbering) = (done, line.numbering);
            let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
            while matches!(byte(at), b' ' | b'\n') {
                at += 1;
            }
            let (mut end, mut value) = (at, 0_u32);
            while byte(end).is_ascii_digit() {
                value = value.wrapping_mul(10).wrapping_add(u32::from(byte(end) - b'0'));
                end += 1;
            }
            if byte(end) == b'.' && end > at {
                if !numbering.expects(value, line.steps + count) {
                    break;
                }
                numbering = Numbering::at(value, line.steps + count);
                at = end;
                while matches!(byte(at), b'.' | b' ' | b'\n') {
                    at += 1;
                }
            }
            let before = line.board;
            let Some((played, length)) = self.rules.quick(&mut line.board, &bytes[at..]) else {
                break;
            };
            (line.before, line.numbering) = (before, numbering);
            self.sink.step(|| Action::Move(played.into()), at);
            (done, count) = (at + length, count + 1);
        }
        if count > 0 {
            self.lexer.at = done;
            self.count(line, count);
        }
    }
}
