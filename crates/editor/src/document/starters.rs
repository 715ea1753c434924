//! What new things start as. Each shows something at once, which a bare default would not.

use std::sync::LazyLock;

use sparkloom_core::model::{
    Collider, ColliderKind, ColorSetting, Emission, Emitter, Force, ForceKind, Group, GroupPath, Input,
    InputKind, InputSetting, InputSettingKind, Keys, NumberSetting, Point, PointSetting, ProceduralTexture,
    Range, Space, Vector,
};
use sparkloom_core::param::{self, Choice, Field, FieldPath, Param, Record};
use sparkloom_core::{Effect, transform};

/// Every starter's emitter and textures, in 2D. The file opens in the editor, to be tuned there.
static ALL: LazyLock<Effect> = LazyLock::new(|| {
    Effect::from_json(include_str!("starters.json")).expect("the starters are checked by the tests").effect
});

/// The menu of new emitters: each one's name, and what it is.
pub(crate) const EMITTERS: &[(&str, &str)] = &[
    ("stream", "Particles that spawn continuously."),
    ("burst", "Many particles at one moment, in all directions."),
    ("flash", "A star of uneven spikes that swells and is gone."),
    ("sparks", "A burst of streaks, stretched by their speed."),
    ("smoke", "A few puffs that grow and dissolve."),
    ("flames", "Tongues of fire that cool as they burn away."),
    ("toon puff", "A cloud in flat tones, which breaks up with a crisp edge."),
    ("debris", "Chips that are thrown up, tumble and fall."),
    ("trails", "Points of light that each draw a smooth trail."),
    ("slash", "An arc of flowing streaks, which dissolves from tail to head."),
    ("ring", "One ring that widens, thins and tears."),
    ("shockwave", "A ring that bends what is behind it."),
    ("shield", "A sphere with a bright rim, which lasts until the effect is stopped."),
    ("laser", "A flowing beam to a point that a game moves."),
    ("lightning", "A jagged, forked beam to a point that a game moves."),
];

/// The starter with one of those names, and the textures that it needs.
pub(crate) fn emitter(name: &str, space: Space) -> (Emitter, Vec<ProceduralTexture>) {
    let emitter = &ALL.emitters[ALL.emitter_index(name).expect("the file has every starter")];
    (in_space(emitter.clone(), space), ALL.textures_for(emitter))
}

/// An emitter that has no births of its own, for a parent to give birth in.
pub(crate) fn child(name: &str, space: Space) -> Emitter {
    let (burst, _) = emitter("burst", Space::Flat);
    let speed = Range::new(10.0, 40.0).into();
    in_space(Emitter { name: name.to_owned(), speed, emission: Emission::default(), ..burst }, space)
}

/// Changes a record that has just been added as this field, where its defaults would show nothing. The defaults
/// themselves are what a file means by leaving a key out, and so cannot change.
pub(crate) fn set_visible_defaults(record: &mut dyn Record, field: &Field) {
    let mut set = |keys: &[&str], value: &dyn Param| {
        let path = keys.iter().fold(FieldPath::default(), |path, key| path.join(*key));
        param::set(record, &path, value).expect("the field has such a part");
    };
    match field.key {
        "ribbon" => set(&["strip", "smooth"], &true),
        "trail" => {
            set(&["strip", "smooth"], &true);
            // Or its square end would show across a soft sprite.
            set(&["strip", "alpha"], &Keys::through([(0.0, 0.0), (0.2, 1.0), (1.0, 0.0)]));
        }
        "path" => set(&["stop"], &true),
        "flip" => set(&["x"], &0.5),
        "tumble" => ["x", "y"].into_iter().for_each(|axis| set(&[axis], &Range::new(-180.0, 180.0))),
        _ => {}
    }
}

/// An empty group, which may have a path.
pub(crate) fn group(has_path: bool, space: Space) -> Group {
    let path = has_path.then(|| GroupPath { stop: true, ..GroupPath::default() });
    let mut group =
        Group { name: if has_path { "flight" } else { "group" }.to_owned(), path, ..Group::default() };
    transform::convert(&mut group, Space::Flat, space);
    group
}

/// A setting for an input of a nested effect, which leaves it as its file has it.
pub(crate) fn setting(input: &Input) -> Option<InputSetting> {
    let kind = match &input.kind {
        InputKind::Number(own) => {
            InputSettingKind::Number(NumberSetting { value: own.value, ..NumberSetting::default() })
        }
        InputKind::Color(own) => {
            InputSettingKind::Color(ColorSetting { value: own.value, ..ColorSetting::default() })
        }
        InputKind::Point(own) => {
            InputSettingKind::Point(PointSetting { value: Point::At(own.value), ..PointSetting::default() })
        }
        _ => return None,
    };
    Some(InputSetting { name: input.name.clone(), ..kind.into() })
}

/// A force of the kind with this index.
pub(crate) fn force(kind: usize, space: Space) -> Force {
    let mut force = Force::default();
    force.kind.select(kind);
    match &mut force.kind {
        ForceKind::Vortex(vortex) => {
            (vortex.position, vortex.speed, vortex.scale) = (Vector::xy(0.0, 80.0), 0.1, 3600.0);
        }
        ForceKind::Attractor(attractor) => attractor.position = Vector::xy(100.0, 80.0),
        _ => {}
    }
    transform::convert(&mut force, Space::Flat, space);
    force
}

/// A collider of the kind with this index, clear of the origin so that nothing is born inside it.
pub(crate) fn collider(kind: usize, space: Space) -> Collider {
    let mut collider = Collider::default();
    collider.kind.select(kind);
    let above = Vector::xy(0.0, 120.0);
    match &mut collider.kind {
        ColliderKind::Plane(plane) if space == Space::Flat => plane.position.y = -60.0,
        ColliderKind::Segment(segment) => (segment.from.y, segment.to.y) = (-60.0, -60.0),
        ColliderKind::Circle(round) | ColliderKind::Sphere(round) => round.position = above,
        ColliderKind::Box(block) => block.position = above,
        ColliderKind::HeightField(field) => field.position.y = -140.0,
        ColliderKind::DistanceField(field) => field.position.y = 160.0,
        _ => {}
    }
    transform::convert(&mut collider, Space::Flat, space);
    give_depth(&mut collider, space);
    collider
}

/// In 3D, makes a height field that has no depth as deep as it is wide.
pub(crate) fn give_depth(collider: &mut Collider, space: Space) {
    if let ColliderKind::HeightField(field) = &mut collider.kind
        && space != Space::Flat
        && field.size.z == 0.0
    {
        field.size.z = field.size.x;
    }
}

fn in_space(mut emitter: Emitter, space: Space) -> Emitter {
    transform::convert(&mut emitter, Space::Flat, space);
    if space != Space::Flat {
        emitter.yaw = Range::new(0.0, 360.0);
    }
    emitter
}
