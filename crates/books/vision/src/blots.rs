//! The stretches of ink that hang together.

use crate::grey::Grey;

/// The left, top, right and bottom of some ink.
pub(crate) type Blot = [usize; 4];

/// All that is darker than `ink`.
pub(crate) fn blots(page: &Grey, ink: u8) -> Vec<Blot> {
    let (mut blots, mut parents) = (Vec::<Blot>::new(), Vec::<usize>::new());
    let root = |parents: &mut [usize], mut at: usize| {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    };
    // The runs of the last two rows, so that a hairline's gap parts nothing.
    let mut above: [Vec<(usize, usize, usize)>; 2] = Default::default();
    for y in 0..page.height() {
        let (mut runs, mut end, mut passed) = (Vec::new(), 0, [0; 2]);
        for run in page.row(y).chunk_by(|a, b| (*a < ink) == (*b < ink)) {
            let start = end;
            end = start + run.len();
            if run[0] >= ink {
                continue;
            }
            let (mut own, mut blot) = (None, [start, y, end, y + 1]);
            for (row, passed) in above.iter().zip(&mut passed) {
                *passed += row[*passed..].iter().take_while(|it| it.1 < start).count();
                for other in row[*passed..].iter().take_while(|it| it.0 <= end) {
                    let other = root(&mut parents, other.2);
                    let [left, top, right, _] = blots[other];
                    blot = [blot[0].min(left), blot[1].min(top), blot[2].max(right), y + 1];
                    parents[other] = *own.get_or_insert(other);
                }
            }
            let own = own.unwrap_or_else(|| {
                parents.push(blots.len());
                blots.push(blot);
                blots.len() - 1
            });
            blots[own] = blot;
            runs.push((start, end, own));
        }
        above = [std::mem::take(&mut above[1]), runs];
    }
    blots.into_iter().enumerate().filter(|it| parents[it.0] == it.0).map(|it| it.1).collect()
}
