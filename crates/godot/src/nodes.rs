//! The two nodes, as Godot's scripts and inspector see them. `help/node.xml` says what each member does.

use std::cell::OnceCell;

use godot::classes::Engine;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::colliders::{self, Contact};
use crate::effect::SparkloomEffect;
use crate::inputs::{Declared, Inputs};
use crate::placement::Spatial;
use crate::playback::{Notice, Playback, Settings};

/// Godot has no class that both could extend.
macro_rules! effect_node {
    (
        $name:ident: $base:ident, $interface:ident, $notification:ident, $spatial:path, $vector:ident, $shapes:literal;
        { $($own_property:tt)* }
        |$node:ident| glows: $glows:expr, layers: $layers:expr
    ) => {
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub(crate) struct $name {
            base: Base<$base>,
            #[export]
            #[var(get, set)]
            effect: PhantomVar<Option<Gd<SparkloomEffect>>>,
            #[export]
            #[var(get = is_emitting, set)]
            emitting: PhantomVar<bool>,
            #[export]
            one_shot: bool,
            #[export(range = (0.0, 8.0, 0.01, or_greater))]
            #[init(val = 1.0)]
            speed_scale: f64,
            #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
            preprocess: f64,
            #[export]
            use_fixed_seed: bool,
            #[export]
            seed: i64,
            #[export]
            local_coords: bool,
            $($own_property)*
            #[export]
            #[var(set, hint = TYPE_STRING, hint_string = $shapes)]
            colliders: Array<NodePath>,
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = 0.5)]
            collision_bounce: f64,
            #[export(range = (0.0, 10.0, 0.01))]
            collision_friction: f64,
            #[init(val = Playback::new())]
            playback: Playback,
            /// This node, kept because each cast takes a lock.
            spatial: OnceCell<Spatial>,
            /// Whether it frees itself when it has finished.
            is_temporary: bool,
        }

        #[godot_api]
        impl $name {
            #[signal]
            fn finished();
            #[signal]
            fn cue(name: GString, position: $vector);
            #[signal]
            fn hit(position: $vector, velocity: $vector);

            #[func]
            fn spawn(effect: Option<Gd<SparkloomEffect>>, mut parent: Gd<Node>, global_position: $vector) -> Gd<Self> {
                if effect.is_none() {
                    godot_error!("spawn() was given no effect.");
                }
                let mut node = Self::new_alloc();
                {
                    let mut own = node.bind_mut();
                    own.playback.set_effect(effect);
                    own.playback.set_emitting(true);
                    (own.one_shot, own.is_temporary) = (true, true);
                }
                parent.add_child(&node);
                if node.is_inside_tree() {
                    node.set_global_position(global_position);
                } else {
                    node.set_position(global_position);
                }
                node
            }

            #[func]
            fn restart(&mut self, #[opt(default = false)] keep_seed: bool) {
                self.playback.clear(keep_seed);
                self.playback.set_emitting(true);
            }

            #[func]
            fn stop(&mut self) {
                self.playback.set_emitting(false);
            }

            #[func]
            fn set_input(&mut self, name: String, value: Variant) {
                match self.with_inputs(|declared| declared.check(&name, &value)) {
                    Ok(()) => self.playback.inputs.set_by_name(&name, value),
                    Err(cause) => godot_error!("{cause}"),
                }
            }

            #[func]
            fn add_collider(&mut self, shape: Gd<Node>) {
                self.colliders.push(&colliders::path_to(&shape.to_variant()));
            }

            #[func]
            fn get_particle_count(&self) -> i64 {
                self.playback.particle_count() as i64
            }

            #[func]
            fn get_problems(&self) -> PackedStringArray {
                self.playback.problems(&self.spatial(), &self.colliders).iter().map(GString::from).collect()
            }

            #[func]
            fn get_effect(&self) -> Option<Gd<SparkloomEffect>> {
                self.playback.effect()
            }

            #[func]
            fn set_effect(&mut self, effect: Option<Gd<SparkloomEffect>>) {
                self.playback.set_effect(effect);
                self.announce(Notice::Reloaded);
            }

            #[func]
            fn is_emitting(&self) -> bool {
                self.playback.is_emitting()
            }

            #[func]
            fn set_emitting(&mut self, emitting: bool) {
                self.playback.set_emitting(emitting);
            }

            #[func]
            fn set_colliders(&mut self, colliders: Array<NodePath>) {
                // Copies of a scene are all given the same array.
                self.colliders = colliders.duplicate_shallow();
                self.base_mut().update_configuration_warnings();
            }
        }

        #[godot_api]
        impl $interface for $name {
            /// Not `process`, which a script that extends the node would replace.
            fn on_notification(&mut self, what: $notification) {
                match what {
                    $notification::ENTER_TREE => self.base_mut().set_process_internal(true),
                    $notification::EXIT_TREE => self.playback.leave_tree(),
                    $notification::INTERNAL_PROCESS => self.play_frame(),
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.get_problems()
            }

            fn on_get(&self, property: StringName) -> Option<Variant> {
                let name = Some(property.to_string()).filter(|name| Inputs::is_property(name))?;
                self.with_inputs(|declared| self.playback.inputs.get(&name, declared))
            }

            fn on_set(&mut self, property: StringName, value: Variant) -> bool {
                let name = property.to_string();
                // An untyped array, which a script gives through an untyped variable, cannot reach the setter.
                if let Some(shapes) = (name == "colliders").then(|| value.try_to::<VarArray>().ok()).flatten() {
                    self.set_colliders(shapes.iter_shared().map(|shape| colliders::path_to(&shape)).collect());
                    return true;
                }
                if Inputs::is_property(&name) {
                    let is_in_editor = Engine::singleton().is_editor_hint();
                    Playback::with_inputs(self.get_effect().as_ref(), &self.spatial(), |declared| {
                        self.playback.inputs.set(&name, value, declared, is_in_editor);
                    });
                }
                Inputs::is_property(&name)
            }

            fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
                let name = Some(property.to_string()).filter(|name| Inputs::is_property(name))?;
                self.with_inputs(|declared| declared.usual(&name))
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                if Inputs::is_slot(&property.property_name.to_string()) {
                    self.with_inputs(|declared| self.playback.inputs.fill_slot(property, declared));
                }
            }
        }

        impl $name {
            fn spatial(&self) -> Spatial {
                self.spatial.get_or_init(|| $spatial(self.to_gd().upcast())).clone()
            }

            fn with_inputs<T>(&self, work: impl FnOnce(&Declared<'_>) -> T) -> T {
                Playback::with_inputs(self.get_effect().as_ref(), &self.spatial(), work)
            }

            fn play_frame(&mut self) {
                let (node, $node) = (self.spatial(), &*self);
                let (glows, layers) = ($glows, $layers);
                let settings = Settings {
                    one_shot: self.one_shot,
                    speed_scale: self.speed_scale,
                    preprocess: self.preprocess,
                    fixed_seed: self.use_fixed_seed.then_some(self.seed as u32),
                    local_coords: self.local_coords,
                    glows,
                    layers,
                    colliders: &self.colliders,
                    contact: Contact {
                        bounce: self.collision_bounce.clamp(0.0, 1.0),
                        friction: self.collision_friction.clamp(0.0, 10.0),
                    },
                };
                for notice in self.playback.process(&node, node.node().get_process_delta_time(), &settings) {
                    self.announce(notice);
                }
            }

            /// Signals wait until every node has been processed, so that a listener may do anything to this one.
            fn announce(&mut self, notice: Notice) {
                let (node, is_temporary) = (self.spatial(), self.is_temporary);
                let mut base = self.base_mut();
                let signal: &[Variant] = match notice {
                    Notice::Reloaded => {
                        base.notify_property_list_changed();
                        return base.update_configuration_warnings();
                    }
                    Notice::Cue(name, position) => vslice!["cue", name, node.vector(position)],
                    Notice::Hit(position, velocity) => vslice!["hit", node.vector(position), node.vector(velocity)],
                    Notice::Finished => {
                        if is_temporary {
                            base.queue_free();
                        }
                        vslice!["finished"]
                    }
                };
                base.call_deferred("emit_signal", signal);
            }
        }
    };
}

// The hints say that an element is a NodePath (22) to a node of some classes (26).
effect_node! {
    SparkloomEffect2D: Node2D, INode2D, CanvasItemNotification, Spatial::In2D, Vector2, "22/26:CollisionShape2D";
    {
        #[export]
        #[init(val = true)]
        glow_enabled: bool,
    }
    |node| glows: node.glow_enabled, layers: 1
}

effect_node! {
    SparkloomEffect3D: Node3D, INode3D, Node3DNotification, Spatial::In3D, Vector3, "22/26:CollisionShape3D";
    {
        #[export(flags_3d_render)]
        #[init(val = 1)]
        layers: u32,
    }
    |node| glows: false, layers: node.layers
}
