//! Values that a game sets while an effect plays.

use super::{Rgb, Vector};
use crate::param::{Role, choice, kinds, record};

kinds! {
    /// The kind of input.
    pub enum InputKind {
        /// A number that multiplies chosen parameters.
        Number(own: NumberInput) = "number",
        /// A colour that multiplies the particles' colour.
        Color(own: ColorInput) = "color",
        /// A place, such as the target of a beam.
        Point(own: PointInput) = "point" since 2,
    }
}

record! {
    /// A named value that a game sets while the effect plays.
    pub struct Input(InputKind) {
        /// What the game calls it; unique among the effect's inputs.
        name: String = "input".to_owned(), required();
        /// The emitters that it acts on. Absent, all of them.
        affects: Option<Vec<String>> = None, role(Role::Emitter), max_items(crate::limits::EMITTERS);
    }
}

choice! {
    /// A parameter that an input can multiply.
    pub enum Scaled {
        /// Births a second and for each unit of distance.
        Rate = "rate",
        /// The count of each burst.
        Bursts = "bursts",
        /// The life of newborns.
        Life = "life",
        /// The speed of newborns.
        Speed = "speed",
        /// The size of newborns.
        Size = "size",
        /// The opacity of every particle.
        Alpha = "alpha",
        /// The intensity of every particle.
        Intensity = "intensity",
        /// The gravity on every particle.
        Gravity = "gravity",
        /// The strength of every force.
        Forces = "forces",
    }
}

record! {
    /// A number that multiplies chosen parameters.
    pub struct NumberInput {
        /// Its value until the game sets another.
        value: f64 = 1.0, slider(0.0, 2.0), limits(0.0, 100.0);
        /// The least that it can be set to.
        min: f64 = 0.0, slider(0.0, 2.0), limits(0.0, 100.0);
        /// The most that it can be set to.
        max: f64 = 2.0, slider(0.0, 10.0), limits(0.0, 100.0);
        /// The parameters that it multiplies.
        scales: Vec<Scaled> = vec![Scaled::Rate];
    }
}

record! {
    /// A colour that multiplies the particles' colour.
    pub struct ColorInput {
        /// Its value until the game sets another.
        value: Rgb = Rgb::WHITE;
    }
}

record! {
    /// A place that a game moves.
    pub struct PointInput {
        /// Where it is in the effect's space, until the game gives it a place in the world.
        value: Vector = Vector::xy(200.0, 0.0), position();
        /// A group whose space the `value` is in, in place of the effect's. Only what is inside it may name the input.
        group: Option<String> = None, role(Role::Group), advanced();
    }
}
