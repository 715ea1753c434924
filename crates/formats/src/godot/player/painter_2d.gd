@tool
extends "painter.gd"
## Draws an effect in canvas items under its node's, so that it is sorted, hidden and modulated with that.

const Offscreen := preload("offscreen.gd")
## The shader places the particles, so Godot cannot know where they are.
const EVERYWHERE := Rect2(-1e7, -1e7, 2e7, 2e7)

var _node: Node2D
var _root: RID
## Those that draw into the game's canvas.
var _placed_materials: Array[ShaderMaterial] = []
var _offscreen: Offscreen


## `further` has switches for every call. Without `glows`, the effect's glow, tone map and colour space are left out.
func _init(node: Node2D, materials: Materials, further: Array, glows: bool) -> void:
	_node = node
	_add_batches(materials, MultiMesh.TRANSFORM_2D)
	_root = _add_item(node.get_canvas_item())
	RenderingServer.canvas_item_set_draw_index(_root, -1)
	var effect := materials.description
	var is_host_linear := node.get_viewport().use_hdr_2d and RenderingServer.get_rendering_device() != null
	var is_linear: bool = effect.is_linear if glows else is_host_linear
	var spaces := (["LINEAR"] if is_linear else []) + (["HOST_LINEAR"] if is_host_linear else [])
	var is_finished: bool = not (effect.glow.is_empty() and effect.tone_map.is_empty() and effect.exposure == 1.0)
	needs_bounds = is_linear != is_host_linear or (glows and is_finished) or _has_call(_screens)
	if needs_bounds:
		var blends_itself := is_linear != is_host_linear or _has_call(_subtracts)
		_offscreen = Offscreen.new(materials, spaces, blends_itself, glows)
		RenderingServer.frame_pre_draw.connect(_update_offscreen)
	for batch: int in _multimeshes.size():
		for draw_call: Dictionary in effect.batches[batch].calls:
			_add_call(batch, draw_call, draw_call.switches + further + spaces)
	if _offscreen:
		_offscreen.attach(_add_item(_root))


func place(placement: Transform3D, is_local: bool) -> void:
	super(placement, is_local)
	for material: ShaderMaterial in _placed_materials:
		material.set_shader_parameter(&"sparkloom_placement", placement)
		material.set_shader_parameter(&"sparkloom_is_local", is_local)


## A node's `self_modulate` does not reach the items under it by itself.
func set_self_modulate(color: Color) -> void:
	RenderingServer.canvas_item_set_modulate(_root, color)


static func _subtracts(switches: Array) -> bool:
	return "SUBTRACT" in switches


static func _screens(switches: Array) -> bool:
	return "SCREEN" in switches and not _subtracts(switches)


func _has_call(is_wanted: Callable) -> bool:
	for batch: Dictionary in _materials.description.batches:
		if is_wanted.call(batch.calls[0].switches):
			return true
	return false


func _add_call(batch: int, draw_call: Dictionary, switches: Array) -> void:
	var changes_behind := "MULTIPLY" in switches or "DISTORT" in switches or _screens(switches)
	if not _offscreen or changes_behind:
		var material := _add_material(batch, draw_call, switches + (["BEHIND"] if _offscreen else []))
		_placed_materials.append(material)
		_draw(_add_item(_root), batch, material, "DISTORT" in switches)
	if not _offscreen:
		return
	# Off screen a distortion must move alpha too.
	var own := switches.map(func(name: String) -> String: return "DISTORT_ALPHA" if name == "DISTORT" else name)
	# Godot has no screen blend, but in floats it is (d - 1) × (1 - s) + 1.
	if _screens(switches):
		_offscreen.add_constant(-1.0)
	var light := _add_material(batch, draw_call, own + ["OFFSCREEN"])
	_draw(_offscreen.add_item(), batch, light, "DISTORT" in switches)
	if _screens(switches):
		_offscreen.add_constant(1.0)


func _add_item(parent: RID) -> RID:
	var item := RenderingServer.canvas_item_create()
	RenderingServer.canvas_item_set_parent(item, parent)
	RenderingServer.canvas_item_set_draw_index(item, _owned.size())
	_owned.append(item)
	return item


func _draw(item: RID, batch: int, material: ShaderMaterial, reads_screen: bool) -> void:
	RenderingServer.canvas_item_set_material(item, material.get_rid())
	RenderingServer.canvas_item_set_custom_rect(item, true, EVERYWHERE)
	RenderingServer.canvas_item_set_copy_to_backbuffer(item, reads_screen, Rect2())
	RenderingServer.canvas_item_add_multimesh(item, _multimeshes[batch].get_rid())


func _update_offscreen() -> void:
	var global := _node.get_global_transform()
	if _is_empty() or not _node.is_visible_in_tree() or global.determinant() == 0.0:
		_offscreen.hide()
		return
	var viewport := _node.get_viewport()
	var screen := viewport.get_texture().get_size()
	var stretch := Transform2D().scaled(screen / viewport.get_visible_rect().size)
	var pixel_from_canvas := stretch * viewport.global_canvas_transform * _node.get_canvas_transform()
	var basis := _placement.basis
	var placement := Transform2D(_flat(basis.x), _flat(basis.y), _flat(_placement.origin))
	var pixel_from_effect := pixel_from_canvas * (global * placement if _is_local else placement)
	var box := Rect2(_flat(bounds.position), _flat(bounds.size))
	_offscreen.update(viewport, screen, pixel_from_effect, box, pixel_from_canvas * global)


static func _flat(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.y)
