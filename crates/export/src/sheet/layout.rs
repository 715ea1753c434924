//! Where on which page each frame goes.

use sparkloom_core::model::{SheetLayout, SheetSettings};

use crate::error::{ExportError, Result};

/// Pages, and a place on them for each frame.
pub(crate) struct Layout {
    pub(crate) page_sizes: Vec<[u32; 2]>,
    /// For each frame, its page and its top left corner.
    pub(crate) places: Vec<(usize, [u32; 2])>,
}

impl Layout {
    /// Lays out frames of these sizes, in rows: in order for a grid, or else tallest first.
    pub(crate) fn new(sizes: &[[u32; 2]], settings: &SheetSettings) -> Result<Self> {
        let is_grid = settings.layout == SheetLayout::Grid;
        let padding = settings.padding.unwrap_or(if is_grid { 0 } else { 2 });
        let side = if settings.power_of_two { 1 << settings.max_page.ilog2() } else { settings.max_page };
        if let Some([width, height]) =
            sizes.iter().find(|size| size[0].max(size[1]) + 2 * settings.extrude > side)
        {
            return Err(ExportError::Refused(format!(
                "a frame of {width} × {height}, with its extrusion, does not fit on a page of {side} × {side}; \
                 raise \"max_page\""
            )));
        }
        // Each cell has padding after it, and each page has room for that of its last cells.
        let cells: Vec<_> =
            sizes.iter().map(|size| size.map(|side| side + 2 * settings.extrude + padding)).collect();
        let mut order: Vec<_> = (0..cells.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(cells[index][1]));
        let (room, widest) = (side + padding, cells.iter().map(|cell| cell[0]).max().unwrap_or(1));
        let in_rows = |width: u32| {
            let mut layout = Self::in_rows(&cells, &order, [width.clamp(widest, room), room]);
            for side in layout.page_sizes.as_flattened_mut() {
                *side -= padding;
                *side = if settings.power_of_two { side.next_power_of_two() } else { *side };
            }
            for (_, corner) in &mut layout.places {
                *corner = corner.map(|at| at + settings.extrude);
            }
            layout
        };
        let widths: Vec<_> = match settings.columns {
            Some(columns) if is_grid => vec![columns * widest],
            _ if is_grid => {
                (1..=(room / widest).min(cells.len() as u32)).map(|columns| columns * widest).collect()
            }
            _ => (1..=64)
                .map(|part| side * part / 64 + padding)
                .chain((1..64).map(|part| widest * part / 2))
                .collect(),
        };
        let best = widths.into_iter().map(in_rows).min_by(|a, b| a.cost().total_cmp(&b.cost()));
        Ok(best.expect("at least one width is tried"))
    }

    /// The pages' pixels, in all.
    pub(crate) fn area(&self) -> u64 {
        self.page_sizes.iter().map(|&[width, height]| u64::from(width) * u64::from(height)).sum()
    }

    /// Few pages matter most, then small and squarish ones.
    fn cost(&self) -> f64 {
        let [width, height] = self.page_sizes[0].map(f64::from);
        let oblong = (width / height).max(height / width);
        self.page_sizes.len() as f64 * 1e12 + self.area() as f64 * oblong.powf(0.2)
    }

    fn in_rows(cells: &[[u32; 2]], order: &[usize], room: [u32; 2]) -> Self {
        let mut layout = Self { page_sizes: Vec::new(), places: vec![(0, [0; 2]); cells.len()] };
        let (mut used, mut x, mut y) = ([0, 0], 0, 0);
        for &index in order {
            let [width, height] = cells[index];
            if x + width > room[0] {
                (x, y) = (0, used[1]);
            }
            if y + height > room[1] {
                layout.page_sizes.push(used);
                (used, x, y) = ([0, 0], 0, 0);
            }
            layout.places[index] = (layout.page_sizes.len(), [x, y]);
            x += width;
            used = [used[0].max(x), used[1].max(y + height)];
        }
        layout.page_sizes.push(used);
        layout
    }
}
