# Runs the manual's scene, from the project's folder or from its pack.
extends "res://suite.gd"


func test_the_spell_hits_a_moving_enemy():
	view.size = Vector2i(640, 360)
	var level := add(load("res://level.tscn").instantiate())
	var spell: Node2D = level.cast()
	var cues := heard(spell.cue, 2)
	var hit_at := Vector2()
	while cues.size() < 2:
		await frames()
		hit_at = level.get_node("Enemy").global_position
	check(cues[1][0] == "hit" and hit_at.distance_to(Vector2(500, 100)) > 50, [cues, hit_at])
	check_near(cues[1][1], hit_at, 5.0)
	await frames(8)
	check((await pixel(int(hit_at.x), int(hit_at.y))).r > 0.8)
	await spell.finished
	await frames(2)
	check(not is_instance_valid(spell))


func test_images_models_and_nested_effects_are_read():
	for name in ["beam", "model-2d", "outer"]:
		var node := add(load("res://effects/%s.tscn" % name).instantiate())
		node.position = Vector2(64, 64)
		check((await lit()).has_area() and not " ".join(node.get_problems()).contains("file"), node.get_problems())
		node.free()


func test_a_recording_plays_beside_the_addon():
	add(load("res://recorded/dart.tscn").instantiate()).position = Vector2(14, 64)
	check((await lit()).has_area())
