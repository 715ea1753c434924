# Runs the guide's scene, from the project's folder or from its pack.
extends "res://suite.gd"


func test_a_click_casts_a_spell_that_hits_the_moving_enemy():
	enlarge()
	var level := add(load("res://level.tscn").instantiate())
	var enemy: Node2D = level.get_node("Enemy")
	await frames(15)
	var first_at := enemy.global_position
	click(Vector2.ZERO)
	var spell: Node2D = level.get_child(-1)
	var cues := heard(spell.cue, 2)
	await frames(47)
	await save_picture("godot-spell")
	var hit_at := Vector2()
	while cues.size() < 2:
		await frames()
		hit_at = enemy.global_position
	check(cues[0][0] == "release" and cues[1][0] == "hit", cues)
	check_near(cues[0][1], level.get_node("Wizard").global_position, 1.0)
	check_near(cues[1][1], hit_at, 5.0)
	check(hit_at.distance_to(first_at) > 50, hit_at)
	await frames(8)
	check_fire(await picture(), hit_at)
	await save_picture("godot-hit")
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
