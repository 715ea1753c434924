@tool
extends Resource
## An effect's particles at each tick, as Sparkloom's exporter wrote them.
##
## Its images are PNG files held as text, so that Godot's importer never compresses or changes them.

const Materials := preload("materials.gd")
## The words of a record that hold its x, y and z, and its style.
const POSITION_WORDS: PackedInt32Array = [0, 1, 8]
const STYLE_WORD := 6
## A sort key has a run's number, then a depth, then a place in the list.
const PLACE_BITS := 20
const DEPTH_BITS := 23

## The effect's draw calls, as JSON.
@export var description := ""
@export var images := PackedStringArray()
## Where each batch's records and each tick's indices are among the words, as JSON.
@export var index := ""
@export var words := ""
## Makes an export of chosen scenes take the scripts and the shader along.
@export var needs := []

var materials: Materials
var texture: ImageTexture
var bounds: AABB
## For each batch, the place of each word of its records.
var columns: Array[PackedInt32Array] = []
## For each seed: its "ticks", "cues", and for each batch the "starts" of each tick's indices.
var takes: Array
## The tick that follows the last one; -1 if it ends.
var loop_start: int
## How many ticks it takes to play out after a stop.
var stop_ticks: int

var _bytes: PackedByteArray
## For each style, how far it is moved toward the camera; null if it is not sorted.
var _sort_offsets: Array


## The inspector would hang over megabytes of text.
func _validate_property(property: Dictionary) -> void:
	if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
		property.usage &= ~PROPERTY_USAGE_EDITOR


## Decodes it, the first time that it is needed.
func unpack() -> void:
	if materials:
		return
	materials = Materials.new(description, Array(images).map(_decode))
	var image := _decode(words)
	texture = ImageTexture.create_from_image(image)
	var own: Dictionary = JSON.parse_string(index)
	var box: Array = own.bounds
	bounds = AABB(Vector3(box[0], box[1], box[2]), Vector3.ZERO).expand(Vector3(box[3], box[4], box[5]))
	for places: Array in own.columns:
		columns.append(PackedInt32Array(places))
	takes = own.takes
	loop_start = own.loop_start
	stop_ticks = own.stop_ticks
	_sort_offsets = own.sort_offsets
	if _sort_offsets.any(func(offset: Variant) -> bool: return offset != null):
		_bytes = image.get_data()


## A tick's indices with each run of sorted particles put in order from back to front.
func sorted(batch: int, first: int, count: int, toward_camera: Vector3) -> PackedInt32Array:
	var records := _bytes.slice(4 * first, 4 * (first + count)).to_int32_array()
	var places := columns[batch]
	var center := bounds.get_center()
	var steps := (1 << DEPTH_BITS) / (4.0 * maxf(bounds.size.length(), 1e-6))
	var keys := PackedInt64Array()
	var run := 0
	for record: int in records:
		var style := _bytes.decode_u16(4 * (places[2 * STYLE_WORD] + places[2 * STYLE_WORD + 1] * record))
		if _sort_offsets[style] == null:
			keys.append((run + 1) << (DEPTH_BITS + PLACE_BITS) | keys.size())
			run += 1
			continue
		var point := Vector3()
		for axis: int in 3:
			var word := 2 * POSITION_WORDS[axis]
			point[axis] = _bytes.decode_float(4 * (places[word] + places[word + 1] * record))
		var nearness: float = toward_camera.dot(point - center) + _sort_offsets[style]
		var depth := clampi(int(nearness * steps) + (1 << DEPTH_BITS - 1), 1, (1 << DEPTH_BITS) - 1)
		keys.append((run << DEPTH_BITS | depth) << PLACE_BITS | keys.size())
	keys.sort()
	var result := PackedInt32Array()
	for key: int in keys:
		result.append(records[key & (1 << PLACE_BITS) - 1])
	return result


static func _decode(text: String) -> Image:
	var image := Image.new()
	image.load_png_from_buffer(Marshalls.base64_to_raw(text))
	return image
