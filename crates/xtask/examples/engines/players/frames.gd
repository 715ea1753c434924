extends Node2D
## Plays a sheet's SpriteFrames as the manual says to, with what film.gd asks of an effect.

signal finished

@export var frames: SpriteFrames


func _ready() -> void:
	# A pixel of the sheet is a pixel of the view.
	scale /= get_viewport().canvas_transform.get_scale()
	for animation: StringName in [&"default", &"light"]:
		var sprite := AnimatedSprite2D.new()
		var blend := CanvasItemMaterial.new()
		if animation == &"light":
			blend.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
		sprite.material = blend
		sprite.sprite_frames = frames
		sprite.offset = frames.get_meta("offset")
		add_child(sprite)
		sprite.play(animation)


func stop() -> void:
	finished.emit()
