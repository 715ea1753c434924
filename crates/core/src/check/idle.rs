//! Settings that do nothing in their context. The editor hides them, and `check` warns of those that are set.
//!
//! Each rule needs something of format version 2, so that an older file gets no new warning.

use crate::model::{
    Blend, Child, Effect, Emitter, ForceKind, GeometryKind, Group, InputKind, Look, MaterialKind, Playback,
    ShapeKind,
};
use crate::param::{FieldPath, Param, Record, Slot};

/// A field that does nothing where it stands.
#[derive(Debug, Clone, PartialEq)]
pub struct IdleSetting {
    /// From the effect down.
    pub field: FieldPath,
    /// Follows "not used, as".
    pub reason: &'static str,
    /// Whether it is off its default.
    pub is_set: bool,
}

impl Effect {
    /// Every field that does nothing where it stands.
    #[doc(hidden)]
    pub fn idle_settings(&self) -> Vec<IdleSetting> {
        let mut found = Vec::new();
        for (index, input) in self.inputs.iter().enumerate() {
            let mut rules =
                Rules { record: input, path: FieldPath::item("inputs", index), found: &mut found };
            let is_point = matches!(input.kind, InputKind::Point(_));
            rules.idle_if(is_point, "affects", "a point input applies wherever it is used");
        }
        for (index, emitter) in self.emitters.iter().enumerate() {
            let path = FieldPath::item("emitters", index);
            for (key, strip) in emitter.strips() {
                let path = path.join(key).join("strip");
                Rules { record: strip, path, found: &mut found }.surface(&strip.look(&emitter.look));
            }
            Rules { record: &emitter.look, path: path.join("look"), found: &mut found }
                .surface(&emitter.look);
            for (index, link) in emitter.children.iter().enumerate() {
                Rules { record: link, path: path.join("children").join(index), found: &mut found }.link(link);
            }
            let mut rules = Rules { record: emitter, path, found: &mut found };
            let is_played = self.sub_effect_around(emitter.group.as_deref()).is_some();
            rules.idle_if(is_played, "emission.prewarm", "a sub-effect starts when it is triggered");
            rules.motion(emitter);
            rules.emitter(emitter);
        }
        for (index, group) in self.groups.iter().enumerate() {
            Rules { record: group, path: FieldPath::item("groups", index), found: &mut found }.group(group);
        }
        for (index, force) in self.forces.iter().enumerate() {
            let has_target =
                matches!(&force.kind, ForceKind::Attractor(attractor) if attractor.target.is_some());
            let mut rules =
                Rules { record: force, path: FieldPath::item("forces", index), found: &mut found };
            rules.idle_if(has_target, "position", "the attractor follows its \"target\"");
        }
        found
    }
}

/// Notes the idle fields under one record.
struct Rules<'a> {
    record: &'a dyn Record,
    path: FieldPath,
    found: &'a mut Vec<IdleSetting>,
}

impl Rules<'_> {
    fn link(&mut self, link: &Child) {
        let plays_group = link.group.is_some();
        self.idle_if(
            plays_group,
            "emitter count rate inherit_velocity inherit_size",
            "the link plays a whole group",
        );
        self.idle_if(!plays_group, "attach turn inherit_scale", "the link has no \"group\"");
    }

    fn group(&mut self, group: &Group) {
        self.idle_if(group.effect.is_none(), "time_scale inputs", "the group has no \"effect\"");
        if let Some(path) = &group.path {
            self.idle_if(path.r#loop, "path.stop", "a path that loops never ends");
            self.idle_if(
                !path.r#loop || path.then.is_none(),
                "path.variations",
                "there is no \"then\" that repeats",
            );
        }
    }

    fn motion(&mut self, emitter: &Emitter) {
        let placed = "deceleration speed_limit flow velocity.radial velocity.orbital";
        self.idle_if(emitter.pattern.is_some(), placed, "the pattern positions the particles");
        let has_orbital = emitter.velocity.as_ref().is_some_and(|velocity| !velocity.orbital.is_zero());
        self.idle_if(!has_orbital, "velocity.axis", "there is no \"orbital\" velocity");
        let is_model = matches!(emitter.shape.kind, ShapeKind::Model(_));
        self.idle_if(is_model, "shape.edge", "particles always spawn on a model's surface");
        let is_over_life = emitter.look.flipbook.as_ref().is_some_and(|book| book.play == Playback::Life);
        self.idle_if(!is_over_life, "look.flipbook.curve", "the cells do not play over \"life\"");
    }

    fn emitter(&mut self, emitter: &Emitter) {
        let (look, kind) = (&emitter.look, &emitter.look.geometry.kind);
        self.idle_if(emitter.pattern.is_some(), "life_hold", "a pattern's particles never die");
        if let Some(beam) = &emitter.beam {
            self.idle_if(
                true,
                "height align look.geometry look.pivot look.facing look.axis look.sorted look.light look.rim",
                "each particle is drawn as a beam",
            );
            let has_no_forks = beam.lightning.as_ref().is_some_and(|lightning| lightning.forks == 0);
            self.idle_if(has_no_forks, "beam.lightning.fork_length", "there are no \"forks\"");
            return;
        }
        let is_quad = *kind == GeometryKind::Quad;
        let arc = "look.geometry.arc look.geometry.color look.geometry.alpha look.geometry.segments";
        self.idle_if(is_quad || matches!(kind, GeometryKind::Model(_)), arc, "this geometry has no arc");
        self.idle_if(
            is_quad,
            "look.geometry.back_faces look.geometry.opaque",
            "the geometry is a quad, not a mesh",
        );
        let covers = matches!(look.blend, Blend::Alpha | Blend::Premultiplied) && look.distortion.is_zero();
        self.idle_if(!covers, "look.geometry.opaque", "this look cannot hide what is behind it");
        self.idle_if(!look.geometry.is_flat(), "look.facing look.axis", "only quads and rings have a facing");
        let is_turned = emitter.orientation.is_some() || emitter.tumble.is_some();
        self.idle_if(
            is_quad && !is_turned,
            "look.light look.rim",
            "a quad is lit only if it has an orientation or tumble",
        );
        let distorts = !look.distortion.is_zero();
        self.idle_if(distorts, "look.light look.rim", DISTORTS);
        // A strip takes its particle's colour and blend.
        self.idle_if(distorts && emitter.strips().next().is_none(), "color intensity look.blend", DISTORTS);
    }

    fn surface(&mut self, look: &Look) {
        let distorts = !look.distortion.is_zero();
        self.idle_if(!distorts, "normal_map", "there is no \"distortion\"");
        self.idle_if(distorts, "remap remap_alpha steps cutoff outline dissolve.edge", DISTORTS);
        let has_ramp = look.remap.is_some() || look.remap_alpha.is_some();
        self.idle_if(!has_ramp, "steps", "there is no \"remap\" to cut into tones");
        let has_map = look.dissolve.as_ref().is_some_and(|dissolve| dissolve.texture.is_some());
        self.idle_if(!has_map, "dissolve.uv", "the dissolve has no \"texture\"");
        self.idle_if(look.erosion.is_zero(), "dissolve", "the \"erosion\" is 0");
        self.idle_if(look.material.kind == MaterialKind::Mote, "alpha_from", "a mote has no texture");
    }

    /// `fields` are paths with dots in them, and spaces between them. One inside an absent record is passed over.
    fn idle_if(&mut self, is_idle: bool, fields: &str, reason: &'static str) {
        for keys in fields.split(' ').filter(|_| is_idle) {
            let (outer, key) = keys.rsplit_once('.').unwrap_or(("", keys));
            let mut outer = outer.split('.').filter(|key| !key.is_empty());
            let Some(record) = outer.try_fold(self.record, |record, key| inner_record(record.get(key)?))
            else {
                continue;
            };
            let field = keys.split('.').fold(self.path.clone(), |path, key| path.join(key));
            self.found.push(IdleSetting { field, reason, is_set: !record.is_default(key) });
        }
    }
}

const DISTORTS: &str = "a distortion only bends the background";

fn inner_record(param: &dyn Param) -> Option<&dyn Record> {
    match param.slot() {
        Slot::Optional(optional) => inner_record(optional.get()?),
        slot => slot.as_record(),
    }
}
