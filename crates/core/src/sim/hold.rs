//! Particles that wait at a life fraction until the effect is stopped.

use crate::pool::{Column, Columns, Line, Pool, Row, WAITING};

/// Has a newborn wait at this fraction of its life.
pub(crate) fn begin(row: &mut Row<'_, &mut [Line]>, fraction: f32) {
    row.set(Column::HoldAge, row.get(Column::Life) * fraction);
    row.set(Column::Wait, WAITING);
    row.set(Column::DeathAge, WAITING);
}

/// Ends every wait, at a moment of the coming tick.
#[inline(never)]
pub(super) fn release(pool: &mut Pool, moment: f32) {
    for index in 0..pool.len() {
        let mut row = pool.row_mut(index);
        let (age, death_age) = (row.get(Column::Age) + moment, row.get(Column::DeathAge));
        if row.get(Column::Wait) == WAITING && age < death_age {
            let wait = (age - row.get(Column::HoldAge)).max(0.0);
            row.set(Column::Wait, wait);
            // One that waited at its very end must still die within a tick, or its death would not be seen.
            row.set(Column::DeathAge, (row.get(Column::Life) + wait).max(age.next_up()).min(death_age));
        }
    }
}
