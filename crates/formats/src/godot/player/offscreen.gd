@tool
extends RefCounted
## A 2D effect's light in a picture of its own, its glow, and the rectangle that lays both over the game's picture.
##
## Each pass is a viewport. The glow's sizes and shares are those of `GlowPyramid` in Sparkloom's core.

const Materials := preload("materials.gd")
const BREADTH := 1.5
const WIDEST := 12.0
## The height in pixels of the picture that a 3D effect's glow is measured in.
const PICTURE_HEIGHT := 400.0
## How far smoothed edges and thickened sparks reach past the bounds, in pixels.
const EDGE_PIXELS := 4.0
## The picture's sides are multiples of at least this, so that it is seldom made anew.
const SIZE_STEP := 64

var _materials: Materials
var _glow: Dictionary
var _finish_switches: Array
var _light := Pass.new(0)
## The glow's passes, in the order in which they are drawn.
var _glow_passes: Array[Pass] = []
var _upsamples: Array[ShaderMaterial] = []
var _finish: ShaderMaterial
var _finish_item: RID
var _levels := -1
var _peak := -1.0
var _size := Vector2i.ZERO
var _is_shown := false


## A viewport of half floats, with rectangles that cover it.
class Pass:
	var viewport := RenderingServer.viewport_create()
	var canvas := RenderingServer.canvas_create()
	var texture := RenderingServer.viewport_get_texture(viewport)
	var items: Array[RID] = []
	var rectangles: Array[RID] = []
	## Kept alive for the rectangles.
	var materials: Array[ShaderMaterial] = []
	## How many times its sides are halved.
	var halvings: int

	func _init(own_halvings: int) -> void:
		halvings = own_halvings
		RenderingServer.viewport_set_disable_3d(viewport, true)
		RenderingServer.viewport_set_transparent_background(viewport, true)
		RenderingServer.viewport_set_use_hdr_2d(viewport, true)
		RenderingServer.viewport_set_update_mode(viewport, RenderingServer.VIEWPORT_UPDATE_ALWAYS)
		RenderingServer.viewport_attach_canvas(viewport, canvas)
		RenderingServer.viewport_set_size(viewport, 1, 1)

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			for rid: RID in items + [viewport, canvas]:
				RenderingServer.free_rid(rid)

	func add_item() -> RID:
		var item := RenderingServer.canvas_item_create()
		RenderingServer.canvas_item_set_parent(item, canvas)
		RenderingServer.canvas_item_set_draw_index(item, items.size())
		items.append(item)
		return item

	func add_rectangle(material: ShaderMaterial) -> void:
		materials.append(material)
		rectangles.append(add_item())
		RenderingServer.canvas_item_set_material(rectangles[-1], material.get_rid())
		RenderingServer.canvas_item_add_rect(rectangles[-1], Rect2(0, 0, 1, 1), Color.WHITE)

	func resize(picture: Vector2i) -> void:
		var size := (Vector2(picture) / (1 << halvings)).ceil()
		RenderingServer.viewport_set_size(viewport, int(size.x), int(size.y))
		for item: RID in rectangles:
			RenderingServer.canvas_item_set_transform(item, Transform2D().scaled(size))


func _init(materials: Materials, spaces: Array, blends_itself: bool, glows: bool) -> void:
	_materials = materials
	_glow = materials.description.glow if glows else {}
	_finish_switches = ["FINISH"] + spaces + (materials.description.tone_map if glows else [])
	_finish_switches += (["GLOWS"] if _glow else []) + (["BLENDS_ITSELF"] if blends_itself else [])


## Gives a canvas item in the light's picture, over those before it.
func add_item() -> RID:
	return _light.add_item()


## Adds a number to every colour that is in the light's picture so far.
func add_constant(value: float) -> void:
	_light.add_rectangle(_materials.for_rectangle(["ADDS_CONSTANT"], {}, value))


## Takes the item of the game's canvas that is to show the result.
func attach(item: RID) -> void:
	_finish_item = item
	RenderingServer.canvas_item_add_rect(item, Rect2(0, 0, 1, 1), Color.WHITE)
	RenderingServer.canvas_item_set_copy_to_backbuffer(item, "BLENDS_ITSELF" in _finish_switches, Rect2(0, 0, 1, 1))
	RenderingServer.canvas_item_set_visible(item, false)


func hide() -> void:
	_show(false)


## Fits the pictures to what the effect can reach of a screen. `bounds` is in the effect's coordinates.
func update(
	parent: Viewport, screen: Vector2, pixel_from_effect: Transform2D, bounds: Rect2, pixel_from_node: Transform2D
) -> void:
	var zoom := screen.y / PICTURE_HEIGHT if _materials.description.is_3d else pixel_from_effect.y.length()
	var peak := clampf(_glow.peak + log(zoom) / log(2.0), 0.0, WIDEST) if _glow else 0.0
	var levels := int(peak + 2.0 * BREADTH) if _glow else 0
	var area := (pixel_from_effect * bounds).grow(EDGE_PIXELS + (4 << levels))
	# On the grid of the smallest level, so that the glow does not shimmer as the effect moves.
	var step := maxi(SIZE_STEP, 1 << levels)
	area = Rect2((area.position / step).floor() * step, Vector2.ZERO).expand((area.end / step).ceil() * step)
	area = area.intersection(Rect2(Vector2.ZERO, screen))
	if not area.has_area():
		hide()
		return
	if levels != _levels:
		_make_passes(levels, parent)
	if peak != _peak:
		_set_shares(peak)
	_resize(Vector2i(area.size), Vector2i(screen))
	var corner := area.position.clamp(Vector2.ZERO, ((screen - Vector2(_size)) / step).ceil() * step)
	for item: RID in _light.items:
		if item not in _light.rectangles:
			RenderingServer.canvas_item_set_transform(item, pixel_from_effect.translated(-corner))
	var pixel_from_picture := Transform2D(0.0, _size, 0.0, corner)
	RenderingServer.canvas_item_set_transform(_finish_item, pixel_from_node.affine_inverse() * pixel_from_picture)
	_show(true)


func _passes() -> Array:
	return [_light] + _glow_passes


func _show(is_shown: bool) -> void:
	if is_shown != _is_shown:
		_is_shown = is_shown
		RenderingServer.canvas_item_set_visible(_finish_item, is_shown)
		for each: Pass in _passes():
			RenderingServer.viewport_set_active(each.viewport, is_shown)


## A picture that is large enough is kept, unless it is far too large.
func _resize(needed: Vector2i, screen: Vector2i) -> void:
	var kept := _size.clamp(needed, screen)
	var size := needed if kept.x * kept.y > 2 * needed.x * needed.y else kept
	if size != _size:
		_size = size
		for each: Pass in _passes():
			each.resize(size)


func _make_passes(levels: int, parent: Viewport) -> void:
	hide()
	_levels = levels
	_peak = -1.0
	_size = Vector2i.ZERO
	_glow_passes.clear()
	_upsamples.clear()
	var last := _light
	for level: int in levels:
		last = _add_glow_pass(level, "DOWNSAMPLE" if level else "THRESHOLD", last)
	# A viewport is drawn once in a frame, so each level is copied to have the smaller ones mixed into it.
	for level: int in range(levels - 2, -1, -1):
		_upsamples.push_front(_materials.for_rectangle(["UPSAMPLE"], {"sparkloom_source": last.texture}, 0.0))
		last = _add_glow_pass(level, "COPY", _glow_passes[level])
		last.add_rectangle(_upsamples[0])
	var textures := {"sparkloom_source": _light.texture, "sparkloom_glow": last.texture}
	_finish = _materials.for_rectangle(_finish_switches, textures, _glow.get("strength", 0.0))
	RenderingServer.canvas_item_set_material(_finish_item, _finish.get_rid())
	# Godot draws a viewport before its parent.
	var passes := _passes()
	for index: int in passes.size():
		var next: RID = passes[index + 1].viewport if index + 1 < passes.size() else parent.get_viewport_rid()
		RenderingServer.viewport_set_parent_viewport(passes[index].viewport, next)


func _add_glow_pass(level: int, switch: String, source: Pass) -> Pass:
	_glow_passes.append(Pass.new(level + 1))
	_glow_passes[-1].add_rectangle(_materials.for_rectangle([switch], {"sparkloom_source": source.texture}, 0.0))
	return _glow_passes[-1]


func _set_shares(peak: float) -> void:
	_peak = peak
	var smaller := 0.0
	for level: int in range(_levels - 1, 0, -1):
		smaller += _weight(level)
		var params: PackedFloat32Array = _upsamples[level - 1].get_shader_parameter(&"sparkloom_params")
		params[-1] = smaller / (smaller + _weight(level - 1))
		_upsamples[level - 1].set_shader_parameter(&"sparkloom_params", params)


func _weight(level: int) -> float:
	return pow(2.0, -pow((level + 1 - _peak) / BREADTH, 2.0))
