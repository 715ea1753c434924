extends Node2D
## Plays a baked sheet on the sprites below.

## Emitted when the last frame has been shown.
signal finished

@export var autoplay := true
@export var fps := 30.0
@export var loops := false
## Each frame's page, and the corner of its cell there.
@export var cells := PackedVector3Array()

var _frame := 0.0
var _repeats := false


func _ready() -> void:
	_set_playing(false)
	if autoplay:
		play()


## Plays the effect from its beginning.
func play() -> void:
	_frame = 0.0
	_repeats = loops
	_set_playing(true)
	_process(0.0)


## Lets a loop play to its end.
func stop() -> void:
	_repeats = false


func _process(delta: float) -> void:
	_frame += delta * fps
	if _repeats:
		_frame = fmod(_frame, cells.size())
	if _frame >= cells.size():
		_set_playing(false)
		finished.emit()
		return
	var cell := cells[int(_frame)]
	for sprite in _sprites():
		sprite.texture = sprite.get_meta("pages")[int(cell.x)]
		sprite.region_rect.position = Vector2(cell.y, cell.z)


func _sprites() -> Array:
	return get_children().filter(func(node: Node) -> bool: return node.has_meta("pages"))


func _set_playing(is_playing: bool) -> void:
	set_process(is_playing)
	for sprite in _sprites():
		sprite.visible = is_playing
