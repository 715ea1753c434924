//! What new things start as. Each shows something at once, which a bare default would not.

use sparkloom_core::model::{
    Beam, Blend, Builtin, Burst, Collider, ColliderKind, ColorSetting, ColorTrack, Emission, Emitter, Force,
    ForceKind, GeometryKind, Group, GroupPath, Input, InputKind, InputSetting, InputSettingKind, Keys,
    Lightning, Look, Material, MaterialKind, NumberSetting, ParticleGeometry, Point, PointSetting, Range,
    Rgb, RingGeometry, Space, Spark, Texture, Track, Vector,
};
use sparkloom_core::param::{self, Choice, Field, FieldPath, Param, Record};
use sparkloom_core::transform;

/// An entry in the menu of new emitters.
pub(crate) struct Starter {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    make: fn() -> Emitter,
}

pub(crate) const EMITTERS: &[Starter] = &[
    Starter { name: "stream", doc: "Particles born steadily, for ever.", make: stream },
    Starter { name: "burst", doc: "Many particles at one moment, in all directions.", make: burst },
    Starter { name: "flash", doc: "One bright sprite that swells and is gone.", make: flash },
    Starter { name: "sparks", doc: "A burst of streaks, stretched by their speed.", make: sparks },
    Starter { name: "smoke", doc: "A few puffs that grow and thin out.", make: smoke },
    Starter { name: "slash", doc: "An arc that sweeps round and thins away.", make: slash },
    Starter { name: "ring", doc: "One ring that widens and thins.", make: ring },
    Starter { name: "shockwave", doc: "A ring that bends what is behind it.", make: shockwave },
    Starter { name: "laser", doc: "A beam to a point that a game moves.", make: laser },
    Starter {
        name: "lightning",
        doc: "A jagged, forked beam to a point that a game moves.",
        make: lightning,
    },
];

impl Starter {
    pub(crate) fn emitter(&self, space: Space) -> Emitter {
        in_space(Emitter { name: self.name.to_owned(), ..(self.make)() }, space)
    }
}

/// An emitter that has no births of its own, for a parent to give birth in.
pub(crate) fn child(name: &str, space: Space) -> Emitter {
    let speed = Range::new(10.0, 40.0).into();
    let emitter = Emitter { name: name.to_owned(), speed, emission: Emission::default(), ..burst() };
    in_space(emitter, space)
}

/// Changes a record that has just been added as this field, where its defaults would show nothing. The defaults
/// themselves are what a file means by leaving a key out, and so cannot change.
pub(crate) fn liven(record: &mut dyn Record, field: &Field) {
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

fn once(count: f64) -> Emission {
    Emission { bursts: vec![Burst { count: count.into(), ..Burst::default() }], ..Emission::default() }
}

fn fading(from: f64) -> Track {
    let curve = Keys::through([(0.0, 1.0), (0.5, 0.8), (1.0, 0.0)]);
    Track { curve: Some(curve), ..Track::fixed(from) }
}

fn look(texture: Builtin, blend: Blend) -> Look {
    Look { texture: Texture::Builtin(texture), blend, ..Look::default() }
}

fn stream() -> Emitter {
    Emitter {
        emission: Emission { rate: Track::fixed(30.0), ..Emission::default() },
        life: Range::new(0.8, 1.2),
        angle: Range::new(70.0, 110.0),
        speed: Range::new(80.0, 140.0).into(),
        alpha: fading(1.0),
        ..Emitter::default()
    }
}

fn burst() -> Emitter {
    Emitter {
        emission: once(20.0),
        life: Range::new(0.5, 0.9),
        speed: Range::new(80.0, 220.0).into(),
        alpha: fading(1.0),
        ..Emitter::default()
    }
}

fn flash() -> Emitter {
    Emitter {
        emission: once(1.0),
        life: Range::fixed(0.2),
        size: Track::between(120.0, 220.0),
        alpha: fading(1.0),
        look: look(Builtin::Flare, Blend::Add),
        ..Emitter::default()
    }
}

fn sparks() -> Emitter {
    let material = Material::from(MaterialKind::Spark(Spark::default()));
    Emitter {
        life: Range::new(0.25, 0.5),
        speed: Range::new(250.0, 600.0).into(),
        drag: Track::fixed(3.0),
        size: Track::fixed(5.0),
        color: ColorTrack::between(Rgb([255, 225, 150]), Rgb([255, 110, 30])),
        look: Look { material, ..look(Builtin::Spark, Blend::Add) },
        ..burst()
    }
}

fn smoke() -> Emitter {
    Emitter {
        emission: once(6.0),
        life: Range::new(0.7, 1.1),
        speed: Track::between(Range::new(30.0, 80.0), 5.0),
        size: Track::between(Range::new(30.0, 45.0), Range::new(80.0, 110.0)),
        rotation: Range::new(0.0, 360.0).into(),
        color: ColorTrack::fixed(Rgb([140, 140, 150])),
        alpha: fading(0.4),
        look: look(Builtin::Smoke, Blend::Alpha),
        ..Emitter::default()
    }
}

fn ring() -> Emitter {
    let kind =
        GeometryKind::Ring(RingGeometry { inner: Track::between(0.4, 0.95), ..RingGeometry::default() });
    let geometry = ParticleGeometry { kind, ..ParticleGeometry::default() };
    Emitter {
        emission: once(1.0),
        life: Range::fixed(0.6),
        size: Track::between(40.0, 320.0),
        alpha: fading(1.0),
        look: Look { geometry, ..Look::default() },
        ..Emitter::default()
    }
}

fn slash() -> Emitter {
    let kind = GeometryKind::Ring(RingGeometry {
        inner: Track::between(0.5, 1.0),
        taper: [0.8, 0.2],
        ..RingGeometry::default()
    });
    let geometry = ParticleGeometry { kind, arc: Range::new(200.0, 0.0), ..ParticleGeometry::default() };
    Emitter {
        life: Range::fixed(0.35),
        size: Track::fixed(260.0),
        spin: Range::fixed(-300.0),
        look: Look { geometry, ..look(Builtin::Square, Blend::Alpha) },
        ..ring()
    }
}

fn shockwave() -> Emitter {
    let mut emitter = ring();
    // A shift near the width of the band would tear the picture instead of bending it.
    emitter.look.geometry.kind = GeometryKind::Ring(RingGeometry::default());
    emitter.look.distortion = Track::between(4.0, 16.0);
    emitter
}

fn laser() -> Emitter {
    Emitter {
        emission: once(1.0),
        life: Range::fixed(0.4),
        life_hold: Some(0.2),
        size: Track::fixed(20.0),
        color: ColorTrack::fixed(Rgb([90, 190, 255])),
        alpha: fading(1.0),
        look: look(Builtin::Soft, Blend::Add),
        beam: Some(Beam { to: Point::Input("target".to_owned()), ..Beam::default() }),
        ..Emitter::default()
    }
}

fn lightning() -> Emitter {
    let lightning = Some(Lightning { forks: 3, ..Lightning::default() });
    let laser = laser();
    Emitter {
        size: Track::fixed(7.0),
        beam: laser.beam.clone().map(|beam| Beam { lightning, ..beam }),
        ..laser
    }
}
