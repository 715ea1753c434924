@tool
extends "painter.gd"
## Draws an effect in instances of its node's 3D world.

## How much nearer each draw call counts than the last, in metres, so that Godot keeps them in order.
const SORTING_STEP := 0.001
## Godot copies its picture once, before anything transparent is drawn. A distortion puts that back, so it is first.
const DISTORTION_PRIORITY := Material.RENDER_PRIORITY_MIN
const SOLID_PRIORITY := DISTORTION_PRIORITY + 1

var _node: Node3D
var _is_compatibility := RenderingServer.get_rendering_device() == null
var _is_mobile := not _is_compatibility and _rendering_method() == "mobile"
## By their names, the uniforms that follow the camera and the environment.
var _surroundings := {}


## `further` has switches for every call.
func _init(node: Node3D, materials: Materials, further: Array) -> void:
	_node = node
	_add_batches(materials, MultiMesh.TRANSFORM_3D)
	var host := ["SPATIAL"] + further + ([] if _is_compatibility else ["LINEAR"])
	for batch: int in _multimeshes.size():
		for draw_call: Dictionary in materials.description.batches[batch].calls:
			_add_instance(batch, _add_material(batch, draw_call, draw_call.switches + host), draw_call.switches)
	RenderingServer.frame_pre_draw.connect(_update_instances)


## The visual layers that it is on.
func set_layers(layers: int) -> void:
	for instance: RID in _owned:
		RenderingServer.instance_set_layer_mask(instance, layers)


## The direction toward the camera in the effect's coordinates, to sort by.
func toward_camera() -> Vector3:
	var camera := _camera()
	return (camera.global_basis.z * _world_from_effect().basis).normalized() if camera else Vector3.BACK


static func _rendering_method() -> String:
	if RenderingServer.has_method(&"get_current_rendering_method"):
		return RenderingServer.call(&"get_current_rendering_method")
	return ProjectSettings.get_setting_with_override("rendering/renderer/rendering_method")


func _add_instance(batch: int, material: ShaderMaterial, switches: Array) -> void:
	if "DISTORT" in switches:
		material.render_priority = DISTORTION_PRIORITY
	elif "WRITES_DEPTH" in switches:
		material.render_priority = SOLID_PRIORITY
	var instance := RenderingServer.instance_create2(_multimeshes[batch].get_rid(), _node.get_world_3d().scenario)
	RenderingServer.instance_geometry_set_material_override(instance, material.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)
	RenderingServer.instance_set_pivot_data(instance, SORTING_STEP * _owned.size(), true)
	_owned.append(instance)


func _camera() -> Camera3D:
	if Engine.is_editor_hint() and _node.get_viewport() == _node.get_tree().edited_scene_root.get_viewport():
		return Engine.get_singleton(&"EditorInterface").call(&"get_editor_viewport_3d").get_camera_3d()
	return _node.get_viewport().get_camera_3d()


func _world_from_effect() -> Transform3D:
	return _node.global_transform * _placement if _is_local else _placement


func _update_instances() -> void:
	var is_shown := _node.is_visible_in_tree() and not _is_empty()
	var transform := _world_from_effect()
	for instance: RID in _owned:
		RenderingServer.instance_set_visible(instance, is_shown)
		if is_shown:
			RenderingServer.instance_set_transform(instance, transform)
			RenderingServer.instance_set_custom_aabb(instance, bounds)
	if not is_shown:
		return
	var camera := _camera()
	var surroundings := _of_environment(camera) if _is_compatibility else {}
	if _is_mobile:
		surroundings[&"sparkloom_headroom"] = 1.0 if _node.get_viewport().use_hdr_2d else 2.0
	surroundings[&"WITH_PERSPECTIVE"] = camera == null or camera.projection != Camera3D.PROJECTION_ORTHOGONAL
	if surroundings != _surroundings:
		_surroundings = surroundings
		for batch: int in _multimeshes.size():
			for name: StringName in surroundings:
				set_parameter(batch, name, surroundings[name])


## In Compatibility the shader applies the environment's fog itself, and a glow changes how light is stored.
func _of_environment(camera: Camera3D) -> Dictionary:
	var world := _node.get_world_3d()
	var own := camera.environment if camera and camera.environment else world.environment
	var environment := own if own else world.fallback_environment
	var headroom := 4.0 if environment and environment.glow_enabled else 1.0
	if environment == null or not environment.fog_enabled:
		return {
			&"sparkloom_headroom": headroom, &"sparkloom_fog_color": Vector4.ZERO, &"sparkloom_fog_height": Vector2.ZERO
		}
	var color := environment.fog_light_color.srgb_to_linear() * environment.fog_light_energy
	var depth := Vector4(
		environment.fog_depth_begin, environment.fog_depth_end, environment.fog_depth_curve, environment.fog_mode
	)
	return {
		&"sparkloom_headroom": headroom,
		&"sparkloom_fog_color": Vector4(color.r, color.g, color.b, environment.fog_density),
		&"sparkloom_fog_depth": depth,
		&"sparkloom_fog_height": Vector2(environment.fog_height, environment.fog_height_density),
	}
