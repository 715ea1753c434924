//! Groups, the paths that they travel, and the other effects that they play.

use super::{Animation, Ease, KillBounds, Point, Rgb, Vector};
use crate::param::{Role, kinds, record};

record! {
    /// A transform and a delay, shared by the parts inside it. One that a link or a path names is a sub-effect: it
    /// does not play by itself, but once for each event.
    pub struct Group {
        /// Unique among the effect's groups.
        name: String = "group".to_owned();
        /// Whether anything inside it plays.
        enabled: bool = true, since(2);
        /// The group that this one is inside.
        parent: Option<String> = None, role(Role::Group), advanced();
        /// Where its origin is. For a sub-effect, an offset from the event.
        position: Vector = Vector::ZERO, position(), animatable();
        /// Turns its emitters' positions, shapes and headings, and in 2D their sprites, anticlockwise.
        rotation: f64 = 0.0, angle(), animatable();
        /// Tips it round the x axis, after its rotation.
        tilt: f64 = 0.0, angle(), only_3d(), animatable();
        /// Turns it round the y axis, after its tilt.
        yaw: f64 = 0.0, angle(), only_3d(), animatable();
        /// Multiplies every length, speed and acceleration of its emitters.
        scale: f64 = 1.0, slider(0.1, 4.0), limits(0.01, 100.0), animatable();
        /// Added to the delay of its emitters, paths and cues.
        delay: f64 = 0.0, seconds(0.0, 5.0);
        /// Multiplies the colour of all its particles.
        tint: Rgb = Rgb::WHITE, since(2);
        /// A curve that it travels along, once its delay is over.
        path: Option<GroupPath> = None, since(2), aliases(&["spline", "arc", "projectile"]);
        /// Another effect's file, relative to this one, which is played as its contents.
        effect: Option<String> = None, role(Role::Effect), since(2), aliases(&["nested", "prefab"]);
        /// How fast that effect plays: at 2 it takes half as long.
        time_scale: f64 = 1.0, slider(0.25, 4.0), limits(0.01, 100.0), since(2);
        /// Values for that effect's inputs.
        inputs: Vec<InputSetting> = Vec::new(), since(2);
        /// A box, fixed to the group, outside which its particles vanish.
        kill_bounds: Option<KillBounds> = None, since(2), advanced();
        /// Keyframes.
        animate: Animation = Animation::default(), since(2);
    }
}

record! {
    /// A smooth curve that a group travels along.
    pub struct GroupPath {
        /// The points that it passes through, from the group's position. If the last is the first, it is closed.
        points: Vec<Vector> = vec![Vector::ZERO, Vector::xy(100.0, 70.0), Vector::xy(200.0, 0.0)], position(), required();
        /// How long it takes from end to end.
        duration: f64 = 1.0, seconds(0.001, 5.0);
        /// How the distance grows over that time.
        ease: Ease = Ease::Linear;
        /// Whether the group's +x turns to point along the curve.
        face: bool = false, aliases(&["align", "orient"]);
        /// A point input at which it ends. The curve is stretched to reach it, and keeps its bulge.
        to: Option<String> = None, role(Role::Point), aliases(&["target"]);
        /// A group that is played where and when it arrives.
        then: Option<String> = None, role(Role::Group), aliases(&["impact"]);
        /// Whether arriving stops the group: its endless emitters end, and its held particles play out.
        stop: bool = false;
        /// Whether it sets off again on each arrival. Once the effect is stopped, it still moves but plays no more.
        r#loop: bool = false, advanced();
        /// After this many loops, `then` plays the same particles again. Absent, every play is new.
        variations: Option<u32> = None, count(1.0, 16.0, 1e6), advanced();
    }
}

kinds! {
    /// The kind of input.
    pub enum InputSettingKind {
        /// For a number input. It is kept within that input's `min` and `max`.
        Number(own: NumberSetting) = "number",
        /// For a colour input.
        Color(own: ColorSetting) = "color",
        /// For a point input.
        Point(own: PointSetting) = "point",
    }
}

record! {
    /// A value for one input of a nested effect.
    pub struct InputSetting(InputSettingKind) {
        /// The name of the input, in the nested effect.
        name: String = "input".to_owned(), required();
    }
}

record! {
    /// A value for a number input.
    pub struct NumberSetting {
        /// The number that it takes.
        value: f64 = 1.0, slider(0.0, 2.0), limits(0.0, 100.0);
    }
}

record! {
    /// A value for a colour input.
    pub struct ColorSetting {
        /// The colour that it takes.
        value: Rgb = Rgb::WHITE;
    }
}

record! {
    /// A value for a point input.
    pub struct PointSetting {
        /// A place in the group, or a point input of this effect that it is to follow.
        value: Point = Point::At(Vector::xy(200.0, 0.0)), position();
    }
}
