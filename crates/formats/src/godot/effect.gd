extends Node2D
## Starts and stops the particle nodes below on time. Each has metadata in seconds: its starts,
## the period at which they repeat (0 for never), and its duration (-1 for endless).

## Emitted when the last particle has died.
signal finished

@export var autoplay := true

var _time := 0.0
var _ends_at := 0.0
var _is_emitting := false


func _ready() -> void:
	stop()
	set_process(false)
	if autoplay:
		play()


## Plays the effect from its beginning.
func play() -> void:
	_time = 0.0
	_ends_at = 0.0
	_is_emitting = true
	for node in _emitters():
		node.emitting = false
		var duration: float = node.get_meta("duration")
		var is_endless: bool = duration < 0.0 or node.get_meta("period") > 0.0
		var last: float = node.get_meta("starts")[-1]
		_ends_at = INF if is_endless else maxf(_ends_at, last + duration + node.lifetime)
	_switch(-1.0, 0.0)
	set_process(true)


## Ends the births. Live particles finish their lives.
func stop() -> void:
	_is_emitting = false
	_ends_at = _time
	for node in _emitters():
		node.emitting = false
		_ends_at = maxf(_ends_at, _time + node.lifetime)


func _process(delta: float) -> void:
	if _is_emitting:
		_switch(_time, _time + delta)
	_time += delta
	if _time > _ends_at:
		set_process(false)
		finished.emit()


func _emitters() -> Array:
	return get_children().filter(func(node: Node) -> bool: return node.has_meta("starts"))


func _switch(from: float, to: float) -> void:
	for node in _emitters():
		var period: float = node.get_meta("period")
		var duration: float = node.get_meta("duration")
		for first: float in node.get_meta("starts"):
			if first > to:
				continue
			var start := first + (floorf((to - first) / period) * period if period > 0.0 else 0.0)
			if not node.one_shot:
				var is_on := duration < 0.0 or to < start + duration
				if node.emitting != is_on:
					node.emitting = is_on
			elif start > from:
				node.restart()
