//! Groups, the paths that they travel, and the other effects that they play.

use super::{Animation, Ease, KillBounds, Point, Rgb, Vector};
use crate::param::{Role, kinds, record};

record! {
    /// A transform and a delay, shared by the parts inside it. One that a link or a path names is a sub-effect: it
    /// does not play by itself, but once for each event.
    pub struct Group {
        /// The group's name, which must be unique in the effect.
        name: String = "group".to_owned();
        /// Whether the group's contents play.
        enabled: bool = true, since(2);
        /// The group that contains this group.
        parent: Option<String> = None, role(Role::Group), advanced();
        /// The position of the group's origin. For a sub-effect, this is an offset from where it was
        /// triggered.
        position: Vector = Vector::ZERO, position(), animatable();
        /// Rotates the group anticlockwise: its emitters' positions, shapes and headings, and in 2D their
        /// sprites.
        rotation: f64 = 0.0, angle(), animatable();
        /// Tilts the group around the x axis, after its rotation.
        tilt: f64 = 0.0, angle(), only_3d(), animatable();
        /// Rotates the group around the y axis, after its tilt.
        yaw: f64 = 0.0, angle(), only_3d(), animatable();
        /// Resizes the group, by multiplying every length, speed and acceleration of its emitters.
        scale: f64 = 1.0, slider(0.1, 4.0), limits(0.01, 100.0), animatable();
        /// Delays all of the group's emitters, paths and cues by this time.
        delay: f64 = 0.0, seconds(0.0, 5.0);
        /// Multiplies the colour of every particle in the group.
        tint: Rgb = Rgb::WHITE, since(2);
        /// A path that the group travels along, starting after its delay.
        path: Option<GroupPath> = None, since(2), aliases(&["spline", "arc", "projectile"]);
        /// Another effect file to play inside this group. The path is relative to this effect's file.
        effect: Option<String> = None, role(Role::Effect), since(2), aliases(&["nested", "prefab"]);
        /// The playback speed of the nested effect: at 2 it takes half as long.
        time_scale: f64 = 1.0, slider(0.25, 4.0), limits(0.01, 100.0), since(2);
        /// Values for the nested effect's inputs.
        inputs: Vec<InputSetting> = Vec::new(), since(2);
        /// A box that moves with the group. The group's particles are removed when they leave it.
        kill_bounds: Option<KillBounds> = None, since(2), advanced();
        /// Keyframes that change the group's settings over time.
        animate: Animation = Animation::default(), since(2);
    }
}

record! {
    /// A smooth curve that a group travels along.
    pub struct GroupPath {
        /// The points that the path passes through, relative to the group's position. Repeat the first point
        /// last to close the path.
        points: Vec<Vector> = vec![Vector::ZERO, Vector::xy(100.0, 70.0), Vector::xy(200.0, 0.0)], position(), required();
        /// How long the group takes to travel the whole path.
        duration: f64 = 1.0, seconds(0.001, 5.0);
        /// How the group speeds up and slows down along the path.
        ease: Ease = Ease::Linear;
        /// Whether the group rotates so that its +x points along the path.
        face: bool = false, aliases(&["align", "orient"]);
        /// A point input for the path to end at. The path stretches to reach it, and keeps its bulge.
        to: Option<String> = None, role(Role::Point), aliases(&["target"]);
        /// A group to play at the end of the path on arrival, such as an impact.
        then: Option<String> = None, role(Role::Group), aliases(&["impact"]);
        /// Whether the group stops on arrival: its endless emitters end, and its held particles finish their
        /// lifetimes.
        stop: bool = false;
        /// Whether the group restarts the path each time it arrives. Once the effect is stopped, the group
        /// keeps moving but no longer plays `then`.
        r#loop: bool = false, advanced();
        /// After this many loops, the `then` group repeats the same random particles. If unset, every play is
        /// new.
        variations: Option<u32> = None, count(1.0, 16.0, 1e6), advanced();
    }
}

kinds! {
    /// The kind of input.
    pub enum InputSettingKind {
        /// Sets a number input. The value is clamped to that input's `min` and `max`.
        Number(own: NumberSetting) = "number",
        /// Sets a colour input.
        Color(own: ColorSetting) = "color",
        /// Sets a point input.
        Point(own: PointSetting) = "point",
    }
}

record! {
    /// A value for one input of a nested effect.
    pub struct InputSetting(InputSettingKind) {
        /// The name of the nested effect's input to set.
        name: String = "input".to_owned(), required();
    }
}

record! {
    /// A value for a number input.
    pub struct NumberSetting {
        /// The number to give the nested effect's input.
        value: f64 = 1.0, slider(0.0, 2.0), limits(0.0, 100.0);
    }
}

record! {
    /// A value for a colour input.
    pub struct ColorSetting {
        /// The colour to give the nested effect's input.
        value: Rgb = Rgb::WHITE;
    }
}

record! {
    /// A value for a point input.
    pub struct PointSetting {
        /// A position in the group, or a point input of this effect for the nested input to follow.
        value: Point = Point::At(Vector::xy(200.0, 0.0)), position();
    }
}
