# Runs the manual's scripts that need no add-on.
extends "res://suite.gd"


func test_each_click_plays_a_recording_that_frees_itself():
	enlarge()
	var level := add(load("res://clicks.gd").new())
	for at in [Vector2(900, 380), Vector2(580, 360), Vector2(240, 360)]:
		await frames(4)
		click(at)
		await frames(11)
		check_fire(await picture(), at)
	await save_picture("godot-recording")
	await level.get_child(-1).finished
	await frames(2)
	check(level.get_child_count() == 0)


func test_a_sheet_plays_at_its_node():
	enlarge()
	var sprite := add(load("res://sheet.gd").new())
	sprite.position = Vector2(400, 400)
	await frames(10)
	check_fire(await picture(), sprite.position)
	check(sprite.frame > 0)
