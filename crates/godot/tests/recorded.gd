# The effects are those in `effects`, exported with --recorded. This project has no add-on.
extends "suite.gd"


func _recorded(name: String) -> Node:
	var node: Node = load("res://recorded/%s.tscn" % name).instantiate()
	if node is Node2D:
		node.position = Vector2(64, 64)
	return add(node)


func _at(node: Node, seconds: float, take := 0) -> PackedByteArray:
	node.speed_scale = 0.0
	node.play(take, seconds)
	return (await picture()).get_data()


func test_it_needs_no_addon():
	check(not ClassDB.class_exists("SparkloomEffect2D"))


func test_it_interpolates_between_ticks():
	var node := _recorded("dart")
	node.position.x = 10
	for ticks in [1.0, 1.25, 1.5, 2.75]:
		await _at(node, ticks / 60.0)
		await check_lit(Vector2(10 + 20 * ticks, 64), Vector2(8, 8))


func test_it_plays_once_with_its_cues_and_finishes():
	var node := _recorded("dart")
	var finishes := heard(node.finished)
	var cues := heard(node.cue, 2)
	await frames(10)
	check(cues == [["go", Vector2(64, 64)]] and node.is_playing(), cues)
	await frames(30)
	check(finishes.size() == 1 and cues.size() == 2 and not (await lit()).has_area(), [finishes, cues])
	node.position.x = 10
	node.play()
	check((await lit()).has_area())


func test_it_loops_exactly_and_each_seed_is_its_own():
	var node := _recorded("jet")
	var ticks: float = node.recording.takes[0].ticks
	var period: float = ticks - node.recording.loop_start
	check(period == 60 and node.recording.takes.size() == 3, period)
	check(await _at(node, (ticks - 10) / 60.0) == await _at(node, (ticks - 10 + 5 * period) / 60.0))
	check(await _at(node, 1.0) != await _at(node, 1.0, 1))
	# The last tick leads to the first as any tick leads to the next: all that differs is what is born or dies.
	var images := []
	for tick in [ticks - 0.001, ticks, ticks + 1]:
		await _at(node, tick / 60.0)
		images.append(await picture())
	var errors := [0, 2].map(func(index): return images[1].compute_image_metrics(images[index], true).mean)
	check(errors[0] < errors[1] / 10, errors)


func test_a_loop_has_its_cues_each_time_round():
	var node := _recorded("jet")
	node.speed_scale = 10.0
	var cues := heard(node.cue, 2)
	await frames(58)
	# At 1.1 s, and then in each second up to 9.67 s.
	check(cues.size() == 9, cues.size())


func test_a_stop_shows_no_new_particles_and_then_finishes():
	var node := _recorded("jet")
	var finishes := heard(node.finished)
	await frames(80)
	var running := await lit()
	node.stop()
	await frames(15)
	var stopped := await lit()
	check(
		running.end.y > 63 and stopped.end.y < 48 and absf(stopped.position.y - running.position.y) < 6,
		[running, stopped]
	)
	await frames(20)
	check(finishes.size() == 1 and not (await lit()).has_area())


func test_it_obeys_its_node():
	var node := _recorded("dart")
	node.scale = Vector2(-2, 4)
	node.modulate = Color.RED
	await _at(node, 1 / 60.0)
	await check_lit(Vector2(24, 64), Vector2(16, 32))
	check_near(await pixel(24, 64), Color.RED, 0.01)


func test_its_recording_can_be_changed_or_taken_away():
	var node := _recorded("dart")
	node.recording = load("res://recorded/jet.recording.tres")
	await frames(40)
	check(node.is_playing() and (await lit()).has_area())
	node.recording = null
	check(not node.is_playing() and not (await lit()).has_area())


func test_in_3d_it_is_sorted_from_any_side():
	camera_3d()
	var node := _recorded("pair")
	check_near(await pixel(), Color.RED, 0.02)
	node.rotation.y = PI
	check_near(await pixel(), Color.BLUE, 0.02)
	node.rotation.y = PI / 2
	check_near(await pixel(80, 64), Color.RED, 0.02)
