//! A system's Trails module, as a trail or a ribbon.

use glam::DVec4;
use serde_json::Value;
use sparkloom_core::model::{Builtin, Facing, Flip, Keys, Look, Ribbon, Strip, Texture, Trail};

use super::curves::{self, Colors};
use super::look::LookImporter;
use super::material::Material;
use super::texture;
use super::yaml::Read;
use crate::curve;
use crate::import::{colors, tracks};

impl LookImporter<'_, '_, '_> {
    /// `particles` is their material, if they are drawn too.
    pub(super) fn trails(&mut self, module: &Value, material: &Material, particles: Option<&Material>) {
        let mut look = Look::default();
        texture::apply(material, &mut look, self.system.assets, &mut self.source.textures, self.notes);
        let mut width = curves::track(&module["widthOverTrail"], 1.0);
        let size = tracks::mean(&self.emitter.size).max(1e-6);
        // A strip's width multiplies its particle's, which for a stretched billboard is its length.
        let own = self
            .emitter
            .height
            .as_ref()
            .filter(|_| self.emitter.look.facing == Facing::Velocity)
            .map_or(size, tracks::mean);
        let takes_size = module["sizeAffectsWidth"].is_on(true);
        width = tracks::scaled(&width, if takes_size { own } else { self.system.mean_scale() } / size);
        self.notes.approximated_if(
            !takes_size && self.emitter.size.bounds().min() < 0.9 * size,
            "sizeAffectsWidth",
            "a trail's width follows its particle's",
        );
        self.notes.approximated_if(
            !module["inheritParticleColor"].is_on(true),
            "inheritParticleColor",
            "a trail takes its particle's colour",
        );
        self.notes.approximated_if(module["ratio"].number(1.0) < 1.0, "ratio", "every particle has a trail");

        let mut tint = DVec4::ONE;
        if let Some(particles) = particles {
            let over_life = Colors::of(&module["colorOverLifetime"]);
            self.notes.approximated_if(
                !over_life.is_steady(),
                "colorOverLifetime",
                "trails use the gradient's average colour",
            );
            self.notes.approximated_if(
                particles.blend != material.blend,
                "m_Materials",
                "a trail uses its particles' blend mode",
            );
            let mean = curve::moments().map(|t| over_life.mean_at(t)).sum::<DVec4>() / 64.0;
            tint = mean * material.tint / particles.tint.max(DVec4::splat(0.01));
        }
        let along = Colors::of(&module["colorOverTrail"]);
        let at = |t: f64| (along.mean_at(t) * tint).min(DVec4::ONE);
        let strip = Strip {
            width: Keys::through(curve::trace_one(&curve::corners(&width), |t| width.mean_at(t).max(0.0))),
            color: colors::gradient(&along.corners(), |t| at(t).truncate()),
            alpha: Keys::through(curve::trace_one(&along.corners(), |t| at(t).w)),
            sprites: particles.is_some(),
            // Unity has the left edge of the image at the head.
            flip: matches!(look.texture, Texture::File(_)).then(|| Flip { x: 1.0, ..Flip::default() }),
            tile: (module["textureMode"].whole(0) == 1)
                .then(|| material.tiling[0].x.abs().max(0.001).recip()),
            texture: if look.texture == Texture::Builtin(Builtin::Soft) {
                Texture::Builtin(Builtin::Beam)
            } else {
                look.texture
            },
            ..Strip::default()
        };
        if module["mode"].whole(0) == 1 {
            self.notes.approximated_if(
                module["ribbonCount"].whole(1) > 1,
                "ribbonCount",
                "one ribbon joins all the particles",
            );
            self.emitter.ribbon = Some(Ribbon { strip, ..Ribbon::default() });
        } else {
            let length = tracks::mean(&curves::track(&module["lifetime"], 1.0)) * self.emitter.life.mean();
            self.emitter.trail = Some(Trail {
                length,
                drain: !module["dieWithParticles"].is_on(true),
                strip,
                ..Trail::default()
            });
        }
    }
}
