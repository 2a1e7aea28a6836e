//! Chess endings.

use dufresne_chess::Position;

use crate::endgame::Indexed;
use crate::material::Force;
use crate::{Endgame, Material, Value};

pub(crate) fn entries(_: Material) -> usize {
    0
}

pub(crate) fn force_number(_: Force) -> usize {
    0
}

impl Endgame for Position {
    fn piece_count(&self) -> u32 {
        self.occupied().len()
    }

    fn material(&self) -> Option<Material> {
        None
    }
}

impl Indexed for Position {
    fn look_up(&self, _: &impl Fn(Material, usize) -> Option<Value>) -> Option<Value> {
        None
    }

    fn without_moves(&self) -> Value {
        if self.is_check() { Value::Loss(0) } else { Value::Draw }
    }

    fn at(_: Material, _: usize) -> Option<Self> {
        None
    }
}
