//! A shape, flattened.

use glam::Vec3;

use super::layout::{self, Shape, matrix};
use super::program::Tables;
use crate::plan::shape::{Band, Form, ShapePlan};

impl Tables {
    pub(super) fn shape(&mut self, plan: &ShapePlan) -> Shape {
        let shape = Shape {
            stretch: matrix(plan.stretch),
            turn: matrix(plan.turn),
            steps: plan.steps.unwrap_or(0),
            is_closed: plan.form.is_closed().into(),
            first_point: self.points.len() as u32,
            ..Shape::default()
        };
        match plan.form {
            Form::Point => Shape { form: layout::FORM_POINT, ..shape },
            Form::Outline(ref outline) => {
                let pieces = self.pieces(&outline.edges.pieces);
                Shape { form: layout::FORM_OUTLINE, outside: outline.outside, pieces, ..shape }
            }
            Form::Area(ref area) => {
                Shape { form: layout::FORM_AREA, pieces: self.pieces(&area.strips.pieces), ..shape }
            }
            Form::Pixels(ref pixels) => {
                self.points.extend(pixels.cells.iter().map(|&[x, y]| [x.into(), y.into(), 0.0, 0.0]));
                let (cell_step, top_left) = (pixels.step.into(), pixels.top_left.into());
                Shape {
                    form: layout::FORM_PIXELS,
                    pieces: pixels.cells.len() as u32,
                    cell_step,
                    top_left,
                    ..shape
                }
            }
            Form::Box { size } => Shape { form: layout::FORM_BOX, size: size.into(), ..shape },
            Form::BoxSurface { size } => Shape { form: layout::FORM_BOX_SURFACE, size: size.into(), ..shape },
            Form::Band(Band { inner, outer: radius, start: angle, sweep, is_dense }) => Shape {
                form: layout::FORM_BAND,
                inner,
                radius,
                angle,
                sweep,
                is_dense: is_dense.into(),
                ..shape
            },
            Form::Ball { is_half: true, .. } | Form::Model(_) => unreachable!("these shapes stay on the CPU"),
            Form::Ball { radius, edge, is_half: false } => {
                Shape { form: layout::FORM_BALL, radius, edge: edge.into(), ..shape }
            }
            Form::Cone { radius, angle, length, edge, is_flat: _ } => {
                Shape { form: layout::FORM_CONE, radius, angle, length, edge: edge.into(), ..shape }
            }
        }
    }

    /// Adds each piece's corners, with its running weight as their fourth number, and gives how many pieces.
    fn pieces<const N: usize>(&mut self, pieces: &[(f32, [Vec3; N])]) -> u32 {
        let corners = pieces.iter().flat_map(|(total, corners)| corners.map(|corner| corner.extend(*total)));
        self.points.extend(corners.map(<[f32; 4]>::from));
        pieces.len() as u32
    }
}
