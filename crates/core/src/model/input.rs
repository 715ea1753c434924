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
        /// A position, such as the target of a beam.
        Point(own: PointInput) = "point" since 2,
    }
}

record! {
    /// A named value that a game sets while the effect plays.
    pub struct Input(InputKind) {
        /// The name that the game uses to set the input. It must be unique in the effect.
        name: String = "input".to_owned(), required();
        /// The emitters that the input acts on. If unset, all of them.
        affects: Option<Vec<String>> = None, role(Role::Emitter), max_items(crate::limits::EMITTERS);
    }
}

choice! {
    /// A parameter that an input can multiply.
    pub enum Scaled {
        /// The spawn rate, both per second and per distance moved.
        Rate = "rate",
        /// The number of particles in each burst.
        Bursts = "bursts",
        /// The lifetime of new particles.
        Life = "life",
        /// The speed of new particles.
        Speed = "speed",
        /// The size of new particles.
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
        /// The input's value until the game sets another.
        value: f64 = 1.0, slider(0.0, 2.0), limits(0.0, 100.0);
        /// The lowest value that the input can be set to.
        min: f64 = 0.0, slider(0.0, 2.0), limits(0.0, 100.0);
        /// The highest value that the input can be set to.
        max: f64 = 2.0, slider(0.0, 10.0), limits(0.0, 100.0);
        /// The parameters that the input multiplies.
        scales: Vec<Scaled> = vec![Scaled::Rate];
    }
}

record! {
    /// A colour that multiplies the particles' colour.
    pub struct ColorInput {
        /// The input's value until the game sets another.
        value: Rgb = Rgb::WHITE;
    }
}

record! {
    /// A place that a game moves.
    pub struct PointInput {
        /// The point's position relative to the effect, until the game sets a position in the world.
        value: Vector = Vector::xy(200.0, 0.0), position();
        /// Makes `value` relative to this group instead of the effect. Only parts inside the group can then
        /// use the input.
        group: Option<String> = None, role(Role::Group), advanced();
    }
}
