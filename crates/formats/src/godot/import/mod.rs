//! From a text scene of Godot 3 or 4 to an effect. No script or shader in it is ever run.

mod animation;
mod binary;
mod channel;
mod color;
mod curves;
mod emission;
mod launch;
mod links;
mod loader;
mod look;
mod material;
mod mesh;
mod motion;
mod placement;
mod surroundings;
mod syntax;
mod system;
mod texture;
mod tree;
mod unsupported;
mod value;

use std::collections::BTreeMap;

use glam::DVec3;
use sparkloom_core::model::{Child, ColorSpace, Emitter, Facing, Group, Range, Shape, Space, Trigger};
use sparkloom_core::transform::Scale;
use sparkloom_core::{Effect, limits};

use self::animation::Playing;
use self::emission::Cycle;
use self::loader::Loader;
use self::look::LookImporter;
use self::system::{System, space_of};
use self::tree::Tree;
use self::value::Value;
use crate::Report;
use crate::error::{Parsed, fault};
use crate::import::hierarchy::{Frame, part_name};
use crate::import::project::folder_of;
use crate::import::{Draft, InputFile, parts};

/// A scene, as its 2D or its 3D particles see it.
struct Scene<'a> {
    tree: &'a Tree,
    loader: &'a Loader,
    playing: &'a Playing,
    space: Space,
    color_space: ColorSpace,
    /// Whether a colour may be brighter than white until it has been blended.
    keeps_bright_light: bool,
    /// Whether a process material's own colour is turned into linear light. Its ramps never are.
    decodes_material_color: bool,
    /// Its attractors and colliders.
    surroundings: Vec<usize>,
    /// The points along each path node that something follows.
    paths: BTreeMap<usize, Vec<(f64, DVec3)>>,
}

/// Gives an effect for each space that the scene has particles in.
pub(crate) fn read(source: &mut InputFile<'_>) -> Parsed<Vec<Draft>> {
    let loader = Loader::new(source);
    let tree = Tree::of(&syntax::parse(source.text, &folder_of(source.path), &loader.budget)?, &loader)?;
    let systems = [Space::Flat, Space::Deep]
        .map(|space| (space, tree.of_class(|class| space_of(class) == Some(space))));
    if systems.iter().all(|(_, nodes)| nodes.is_empty()) {
        source.notes.extend(tree.unread);
        return Ok(Vec::new());
    }
    let mut report = Report::default();
    for cause in &tree.unread {
        report.on_effect().dropped("instance", cause);
    }
    let playing = Playing::of(&tree, &loader, &mut report.on_effect())?;
    let has_both = systems.iter().all(|(_, nodes)| !nodes.is_empty());
    let mut drafts = Vec::new();
    for (space, nodes) in systems.into_iter().filter(|(_, nodes)| !nodes.is_empty()) {
        if nodes.len() > limits::EMITTERS {
            fault!("it has {} particle nodes; the limit is {}", nodes.len(), limits::EMITTERS);
        }
        let name =
            if has_both { format!("{} {}", source.name, space.name()) } else { source.name.to_owned() };
        let mut draft = Draft::new(&name, Vec::new(), report.clone());
        Scene::new(&tree, &loader, &playing, space, nodes[0]).convert(nodes, &mut draft, source);
        drafts.push(draft);
    }
    source.notes.extend(unsupported::left_out(&tree));
    // A file that was left unread for want of budget must not pass for a small loss.
    loader.budget.spend(0)?;
    Ok(drafts)
}

impl<'a> Scene<'a> {
    fn new(tree: &'a Tree, loader: &'a Loader, playing: &'a Playing, space: Space, first: usize) -> Self {
        let (rendering, is_godot_3) = (&loader.rendering, tree.settings(first).is_godot_3);
        let renderer = rendering
            .get(if is_godot_3 { "quality/driver/driver_name" } else { "renderer/rendering_method" })
            .text();
        let is_basic = ["GLES2", "gl_compatibility"].contains(&renderer);
        let is_linear = !is_basic && (space == Space::Deep || rendering.is_on("viewport/hdr_2d", false));
        let acts = |class: &str| match space {
            Space::Flat => class == "LightOccluder2D",
            _ => class.starts_with("GPUParticlesCollision") || class.starts_with("GPUParticlesAttractor"),
        };
        let followers = tree.of_class(|class| class.starts_with("PathFollow")).into_iter();
        let followed =
            followers.filter(|&node| playing.channels(node).next().is_some()).take(limits::EMITTERS);
        let path = |node: usize| {
            let curve = loader.open(tree.settings(node).get("curve")).ok()??;
            Some((node, placement::path_points(curve.get("_data"), space.axes())?))
        };
        Self {
            tree,
            loader,
            playing,
            space,
            color_space: if is_linear { ColorSpace::Linear } else { ColorSpace::Srgb },
            keeps_bright_light: is_linear || (is_godot_3 && !is_basic),
            // Forward+ and Mobile do so in 2D too, which darkens it. There it counts only if the project names one of them.
            decodes_material_color: !is_godot_3
                && !is_basic
                && (space == Space::Deep || !renderer.is_empty() || loader.names_forward_plus),
            surroundings: tree.of_class(acts).into_iter().take(2 * limits::LIST_ITEMS).collect(),
            paths: followed.filter_map(|node| path(tree.nodes[node].parent?)).collect(),
        }
    }

    fn convert(&self, mut nodes: Vec<usize>, draft: &mut Draft, source: &mut InputFile<'_>) {
        let Draft { effect, report, .. } = draft;
        effect.space = self.space;
        effect.color_space = Some(self.color_space).filter(|&own| own != effect.blend_space());
        nodes.sort_by_key(|&node| self.layer(node));
        let links = links::sub_emitters(self, &nodes, report);
        let parent_link = |node: usize| links.values().find(|link| link.0 == node).map(|link| &link.1);
        let free: Vec<_> = nodes.iter().copied().filter(|&node| parent_link(node).is_none()).collect();
        let frames = self.frames(&free, effect, report);
        let is_shown = |node: usize| self.is_shown(node) || !nodes.iter().any(|&node| self.is_shown(node));
        let mut names = BTreeMap::new();
        for &node in &nodes {
            let frame = frames.get(&node).filter(|_| parent_link(node).is_none()).cloned();
            let frame =
                frame.unwrap_or_else(|| Frame::default().then(self.global(node, 0.0)).at_parent_particle());
            let name = effect.unused_emitter_name(&part_name(self.tree.telling_name(node)));
            let emitter = Emitter { name, enabled: is_shown(node), ..Emitter::default() };
            names
                .insert(node, self.add(node, emitter, (&frame, parent_link(node)), (effect, report), source));
        }
        for (parent, (child, link)) in links {
            let Some(index) = effect.emitter_index(&names[&parent][0]) else { continue };
            let can_hit = effect
                .colliders
                .iter()
                .any(|own| own.affects.iter().flatten().any(|name| names[&parent].contains(name)));
            // With nothing to hit, the nearest moment is the parent's death.
            let on = if link.on == Trigger::Hit && !can_hit { Trigger::Death } else { link.on };
            let passes = names[&child].iter().map(|name| Child { on, emitter: name.clone(), ..link.clone() });
            effect.emitters[index].children.extend(passes);
        }
        unsupported::apply(self, &nodes, effect, &mut report.on_effect());
    }

    /// Adds an emitter for each of a node's passes, and gives their names. `parent_link` is present for a sub-emitter.
    fn add(
        &self,
        node: usize,
        mut emitter: Emitter,
        (frame, parent_link): (&Frame, Option<&Child>),
        (effect, report): (&mut Effect, &mut Report),
        source: &mut InputFile<'_>,
    ) -> Vec<String> {
        let (settings, notes) = (self.tree.settings(node), &mut report.on(&emitter.name));
        let system = &System {
            scene: self,
            index: node,
            node: settings,
            process: system::process_of(self, settings, notes),
            is_gpu: !settings.class.starts_with("CPU"),
            pose: frame.place(effect, &mut emitter),
        };
        launch::shape(system, &mut emitter, &mut source.models, notes);
        launch::heading(system, &mut emitter, notes);
        if let Some(link) = parent_link {
            (emitter.shape, emitter.capacity) = (Shape::default(), Some(system.amount() as u32));
            if link.inherit_velocity > 0.0 {
                emitter.speed = Range::fixed(0.0).into();
            }
        }
        motion::apply(system, &mut emitter, notes);
        let mut turbulence = motion::turbulence(system, &mut emitter, notes);
        parts::retime(Scale::time(system.speed_scale().recip()), &mut emitter, turbulence.as_mut());
        let is_full = turbulence.is_some_and(|force| {
            !parts::share(&mut effect.forces, force, &emitter.name, |own| &mut own.affects)
        });
        notes.dropped_if(is_full, "turbulence_enabled", parts::FULL);

        let cycle = Cycle::of(system);
        let divisor = links::trail_divisor(system, cycle);
        if parent_link.is_none() {
            let share = divisor.unwrap_or(1.0);
            emission::apply(
                system,
                Cycle { births: (cycle.births / share).round(), gap: cycle.gap * share, ..cycle },
                &mut emitter,
                notes,
            );
        }
        unsupported::report_unsupported(system, notes);
        let passes = self.passes(system);
        if passes.len() > 1 {
            // With one seed, each pass's emitter has the same particles.
            emitter.seed = Some(emitter.effective_seed());
        }
        let mut names = Vec::new();
        for key in passes {
            let mut own = Emitter { name: effect.unused_emitter_name(&emitter.name), ..emitter.clone() };
            let mut importer = LookImporter { system, emitter: &mut own, source, notes };
            if self.space == Space::Flat {
                importer.sprite();
            } else {
                importer.solid(&key);
            }
            let turns = |group: &Group| {
                ["rotation", "tilt", "yaw"].iter().any(|path| group.animate.field(path).is_some())
            };
            let is_left_behind =
                !own.follow && own.look.facing == Facing::Flat && effect.groups_of(&own).any(turns);
            notes.dropped_if(
                is_left_behind,
                "rotation",
                "its keyframes rotate a quad only if the quad is a billboard",
            );
            own.look.newest_behind =
                system.is_gpu && !settings.is_godot_3 && settings.whole("draw_order", 0) == 2;
            surroundings::apply(system, &mut own, effect, &mut source.textures, notes);
            for force in effect.forces.iter_mut().filter_map(|force| force.affects.as_mut()) {
                if force.contains(&emitter.name) && !force.contains(&own.name) {
                    force.push(own.name.clone());
                }
            }
            let marks =
                divisor.map(|divisor| links::marks(system, cycle.gap, divisor, &mut own, effect, notes));
            names.push(own.name.clone());
            effect.emitters.push(own);
            effect.emitters.extend(marks);
        }
        self.loader.report(notes);
        names
    }

    /// The properties that have a 3D node's meshes. There is at least one.
    fn passes(&self, system: &System<'_>) -> Vec<String> {
        let count = if system.is_gpu && self.space == Space::Deep {
            system.node.whole("draw_passes", 1).min(4)
        } else {
            0
        };
        let keys = (1..=count).map(|pass| format!("draw_pass_{pass}"));
        let passes: Vec<_> = keys.filter(|key| matches!(system.node.get(key), Value::Resource(_))).collect();
        if passes.is_empty() {
            vec![if system.is_gpu { "draw_pass_1" } else { "mesh" }.to_owned()]
        } else {
            passes
        }
    }

    /// What Godot sorts a node by, before its place in the tree.
    fn layer(&self, node: usize) -> [i64; 2] {
        let own = self.tree.settings(node);
        if self.space == Space::Deep {
            let open = |value: &Value| self.loader.open(value).ok().flatten();
            let mesh = open(own.get("draw_pass_1")).or_else(|| open(own.get("mesh"))).unwrap_or_default();
            let material = open(own.get("material_override")).or_else(|| open(mesh::material_of(&mesh)));
            return [0, material.map_or(0.0, |material| material.number("render_priority", 0.0)) as i64];
        }
        let mut layer = 0.0;
        let lineage = || self.tree.lineage(node).map(|node| self.tree.settings(node));
        for settings in lineage() {
            layer += settings.number("z_index", 0.0);
            if !settings.is_on("z_as_relative", true) {
                break;
            }
        }
        let canvas = lineage().find(|own| own.class == "CanvasLayer");
        [canvas.map_or(0.0, |canvas| canvas.number("layer", 1.0)) as i64, layer as i64]
    }

    /// A root that is hidden is shown by the game.
    fn is_shown(&self, node: usize) -> bool {
        let is_visible = |node: usize| {
            let is_switched_on = self
                .playing
                .channel(node, "visible")
                .is_some_and(|channel| channel.switches().any(|key| key.1));
            self.tree.settings(node).is_on("visible", true) || is_switched_on
        };
        self.tree.lineage(node).filter(|&node| node > 0).all(is_visible)
    }
}
