@tool
extends Node
## Replays a recorded Sparkloom effect. It goes on a Node2D or a Node3D.

## Emitted when nothing is left to see.
signal finished
## Emitted when one of the effect's cues comes, with its place in the world: a Vector2 or a Vector3.
signal cue(cue_name: String, position: Variant)

const Recording := preload("recording.gd")
const Painter := preload("painter.gd")
const Painter2D := preload("painter_2d.gd")
const Painter3D := preload("painter_3d.gd")
const _TICKS_PER_SECOND := 60.0
## How long what would never end takes to fade after a stop.
const _FADE_TICKS := 15.0
const _PIXELS_PER_METER := 100.0
## Less than this share of a tick is rounding.
const _ROUNDING := 1e-6
const _ORDER_WIDTH := 256

@export var recording: Recording:
	set(value):
		recording = value
		var was_playing := is_playing()
		_take = {}
		_make_painter()
		if was_playing:
			play()
## Whether it plays when it enters the tree.
@export var autoplay := true
@export_range(0.0, 8.0, 0.01, "or_greater") var speed_scale := 1.0
## On a Node2D: whether the effect's own glow and tone mapping are drawn, which takes passes off screen.
@export var glow_enabled := true:
	set(value):
		glow_enabled = value
		_make_painter()

var _painter: Painter
## The seed that is playing; empty if none is.
var _take := {}
## In ticks.
var _time := 0.0
## The ticks since it was stopped; negative until then.
var _stopped_for := -1.0
## By batch, the texture of its sorted indices.
var _orders := {}


func _enter_tree() -> void:
	_make_painter()


func _exit_tree() -> void:
	_painter = null


func _ready() -> void:
	if autoplay and not is_playing():
		play()


func _process(delta: float) -> void:
	if is_playing():
		_advance(delta * maxf(speed_scale, 0.0) * _TICKS_PER_SECOND)
	if is_playing():
		_show()


## Plays one of the recorded seeds, counted from 0, or else any of them. It starts this many seconds in.
func play(seed_index := -1, from_seconds := 0.0) -> void:
	if recording == null:
		return
	recording.unpack()
	_take = recording.takes.pick_random() if seed_index < 0 else recording.takes[seed_index % recording.takes.size()]
	_stopped_for = -1.0
	_time = _wrapped(maxf(from_seconds, 0.0) * _TICKS_PER_SECOND)
	_show()


## Shows no new particles, and lets the rest play out.
func stop() -> void:
	_stopped_for = maxf(_stopped_for, 0.0)


func is_playing() -> bool:
	return not _take.is_empty()


func _make_painter() -> void:
	_painter = null
	_orders.clear()
	if recording == null or not is_inside_tree():
		return
	recording.unpack()
	var node: Node = self
	if node is Node2D:
		_painter = Painter2D.new(node, recording.materials, ["RECORDED"], glow_enabled)
	else:
		_painter = Painter3D.new(node, recording.materials, ["RECORDED"])
	_painter.place(_placement(), true)
	_painter.bounds = recording.bounds
	for batch: int in recording.columns.size():
		_painter.set_records(batch, recording.texture)
		_painter.set_parameter(batch, &"sparkloom_columns", recording.columns[batch])
	_show()


## From the effect's coordinates to the node's.
func _placement() -> Transform3D:
	var is_3d: bool = recording.materials.description.is_3d
	if is_class("Node2D"):
		return Transform3D().scaled(Vector3(1, -1, 1) * (_PIXELS_PER_METER if is_3d else 1.0))
	return Transform3D().scaled(Vector3.ONE / (1.0 if is_3d else _PIXELS_PER_METER))


func _wrapped(time: float) -> float:
	var loops: bool = recording.loop_start >= 0 and time >= _take.ticks
	return wrapf(time, recording.loop_start, _take.ticks) if loops else time


func _advance(ticks: float) -> void:
	var take := _take
	var cues := _cues_within(ticks) if _stopped_for < 0.0 else []
	_time = _wrapped(_time + ticks)
	if _stopped_for >= 0.0:
		_stopped_for += ticks
	var has_ended: bool = _time >= take.ticks or _stopped_for >= maxf(recording.stop_ticks, _FADE_TICKS)
	if has_ended:
		_take = {}
		_show()
	# Signals wait until every node has been processed, so that a listener may do anything to this one.
	for fired: Dictionary in cues:
		var point := _placement() * Vector3(fired.position[0], fired.position[1], fired.position[2])
		var local: Variant = point
		if is_class("Node2D"):
			local = Vector2(point.x, point.y)
		cue.emit.call_deferred(fired.name, call(&"to_global", local))
	if has_ended and Engine.is_editor_hint():
		play()
	elif has_ended:
		finished.emit.call_deferred()


## Those that come in the next ticks, in order, also after the loop has started again.
func _cues_within(ticks: float) -> Array:
	var found := []
	var from := _time
	var to := _time + ticks
	while true:
		for each: Dictionary in _take.cues:
			# One may come at the very end.
			var tick := minf(each.tick, _take.ticks - _ROUNDING)
			if from <= tick and tick < to:
				found.append(each)
		if recording.loop_start < 0 or to < _take.ticks:
			break
		from = recording.loop_start
		to -= _take.ticks - from
	return found


func _show() -> void:
	if _painter == null:
		return
	if _painter is Painter2D:
		(_painter as Painter2D).set_self_modulate(get(&"self_modulate"))
	var tick := int(_time + _ROUNDING)
	var stopping := Vector2(tick - floorf(_time - _stopped_for), maxf(1.0 - _stopped_for / _FADE_TICKS, 0.0))
	for batch: int in recording.columns.size():
		if not is_playing() or tick >= _take.ticks:
			_painter.set_count(batch, 0)
			continue
		var own: Dictionary = recording.materials.description.batches[batch]
		var first: int = _take.starts[batch][tick]
		var count: int = _take.starts[batch][tick + 1] - first
		if own.is_sorted and count > 0:
			_sort(batch, first, count)
			first = 0
		_painter.set_count(batch, count >> 2 if own.is_strips else count)
		_painter.set_parameter(batch, &"sparkloom_first_index", first)
		_painter.set_parameter(batch, &"sparkloom_tick_share", maxf(_time - tick, 0.0))
		_painter.set_parameter(batch, &"sparkloom_stopping", stopping if _stopped_for >= 0.0 else Vector2(0, 1))


func _sort(batch: int, first: int, count: int) -> void:
	var toward_camera := (_painter as Painter3D).toward_camera() if _painter is Painter3D else Vector3.BACK
	var order := recording.sorted(batch, first, count, toward_camera)
	var rows := nearest_po2(ceili(float(count) / _ORDER_WIDTH))
	order.resize(rows * _ORDER_WIDTH)
	var image := Image.create_from_data(_ORDER_WIDTH, rows, false, Image.FORMAT_RGBA8, order.to_byte_array())
	var texture: ImageTexture = _orders.get(batch)
	if texture and texture.get_height() == rows:
		texture.update(image)
	else:
		_orders[batch] = ImageTexture.create_from_image(image)
		_painter.set_parameter(batch, &"sparkloom_indices", _orders[batch])
