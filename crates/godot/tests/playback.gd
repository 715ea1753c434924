extends "suite.gd"

const STREAM := {"emission": {"rate": 60}, "life": 0.5}


func test_a_one_shot_finishes_once_and_any_other_repeats():
	var once := node_2d({"life": 0.25})
	once.one_shot = true
	var again := node_2d({"life": 0.25})
	var finishes := [heard(once.finished), heard(again.finished)]
	await frames(10)
	check(once.emitting and once.get_particle_count() == 1)
	await frames(15)
	check(not once.emitting and once.get_particle_count() == 0 and again.get_particle_count() == 1)
	once.emitting = true
	await frames(2)
	check(once.get_particle_count() == 1 and finishes == [[[]], []], finishes)


func test_a_stop_lets_particles_play_out_and_a_restart_does_not():
	var node := node_2d(STREAM.duplicate())
	var finishes := heard(node.finished)
	await frames(40)
	node.stop()
	await frames(15)
	check_near(node.get_particle_count(), 15, 1)
	node.emitting = true
	await frames(5)
	check_near(node.get_particle_count(), 15, 1)
	node.restart()
	await frames(5)
	check_near(node.get_particle_count(), 5, 1)
	node.stop()
	await frames(35)
	check(finishes.size() == 1, finishes)


func test_speed_pause_time_scale_and_preprocess_set_the_time():
	var node := node_2d({"emission": {"rate": 60}})
	node.speed_scale = 2.0
	node.preprocess = 1.0
	await frames(10)
	check_near(node.get_particle_count(), 80, 2)
	paused = true
	await frames(10)
	check_near(node.get_particle_count(), 80, 2)
	paused = false
	node.speed_scale = 1.0
	Engine.time_scale = 12.0
	await frames(2)
	var before: int = node.get_particle_count()
	await frames(10)
	Engine.time_scale = 1.0
	check_near(node.get_particle_count() - before, 120, 1)
	await frames(2)


func test_a_fixed_or_kept_seed_gives_the_same_particles():
	var node := node_2d({"emission": {"bursts": [{"count": 30}]}, "shape": {"type": "circle", "radius": 50}, "size": 4})
	var first := (await picture()).get_data()
	node.restart(true)
	check((await picture()).get_data() == first)
	node.restart()
	check((await picture()).get_data() != first)
	node.use_fixed_seed = true
	node.restart()
	first = (await picture()).get_data()
	node.restart()
	check((await picture()).get_data() == first)


func test_spawn_frees_its_node_even_if_the_effect_is_endless_or_broken():
	var parent: Node2D = add(Node2D.new())
	parent.position = Vector2(10, 10)
	var texts := [text_of({"life": 0.2}), text_of(STREAM.duplicate()), '{"version": 1, "emitters": ']
	for text in texts:
		check(SparkloomEffect2D.spawn(load(write(text)), parent, Vector2(30, 40)).global_position == Vector2(30, 40))
	await frames(30)
	check(parent.get_child_count() == 1)
	await frames(70)
	check(parent.get_child_count() == 0)


func test_it_finishes_even_if_it_is_stopped_before_it_starts_or_loses_its_effect():
	var effect := load(write(text_of()))
	SparkloomEffect2D.spawn(effect, view, Vector2()).stop()
	SparkloomEffect2D.spawn(effect, view, Vector2()).effect = null
	var idle := node_2d()
	idle.emitting = false
	var finishes := heard(idle.finished)
	await frames(3)
	check(view.get_child_count() == 1 and finishes.is_empty())
	idle.restart()
	idle.stop()
	await frames(3)
	check(finishes.size() == 1)


func test_a_node_that_physics_moves_passes_on_its_true_velocity():
	var node := node_2d({"emission": {"rate": 120}, "life": 0.3, "size": 4, "inherit_velocity": 1})
	Engine.physics_ticks_per_second = 25
	await frames(5)
	var step := func(): node.position.x += 4
	node.position.x = 0
	node.restart()
	physics_frame.connect(step)
	await frames(60)
	var box := await lit()
	physics_frame.disconnect(step)
	Engine.physics_ticks_per_second = 60
	check(box.size.x < 9 and absf(box.get_center().x - node.position.x) < 5, [box, node.position])


func test_a_listener_may_restart_the_node_and_a_script_may_extend_it():
	var script := GDScript.new()
	script.source_code = "extends SparkloomEffect2D\nvar count = 0\nfunc _process(_delta):\n\tcount += 1"
	script.reload()
	var node := node_2d({"life": 0.1})
	view.remove_child(node)
	node.set_script(script)
	node.request_ready()
	add(node)
	node.one_shot = true
	node.finished.connect(node.restart)
	var finishes := heard(node.finished)
	await frames(30)
	check(finishes.size() >= 3 and node.count >= 29, finishes)


func test_a_cue_comes_with_its_place_in_the_world():
	var groups := [{"name": "hand", "position": [10, 20]}]
	var node := node_2d({}, {"groups": groups, "cues": [{"name": "bang", "time": 0.1, "group": "hand"}]})
	node.scale = Vector2(-2, 2)
	var cues := heard(node.cue, 2)
	await frames(12)
	check(cues.size() == 1 and cues[0][0] == "bang", cues)
	check_near(cues[0][1], Vector2(44, 24), 0.01)


func test_a_cue_at_the_start_comes_and_none_comes_in_a_preprocess():
	var fields := {"cues": [{"name": "first", "time": 0}, {"name": "late", "time": 0.45}]}
	var nodes := [node_2d({}, fields.duplicate()), node_2d({}, fields.duplicate())]
	nodes[1].preprocess = 0.5
	var cues := nodes.map(func(node): return heard(node.cue, 2))
	await frames(5)
	check(cues[0].size() == 1 and cues[1].is_empty(), cues)


func test_a_saved_file_plays_at_once_and_a_broken_one_is_a_warning_with_its_line():
	var node := node_2d()
	var path: String = node.effect.resource_path
	await check_lit(Vector2(64, 64), Vector2(20, 20))
	for text in ['{\n"version": 1,\n"emitters": [{ "size": true }]\n}', "", text_of({"size": 40})]:
		write(text, path)
		OS.delay_msec(300)
		await check_lit(Vector2(64, 64), Vector2.ONE * (40 if "40" in text else 20))
		check(node.get_problems().is_empty() == ("40" in text), node.get_problems())
		check(not "true" in text or (path + ":3:") in node.get_problems()[0], node.get_problems())


func test_a_file_as_people_save_it_plays_and_other_json_is_left_alone():
	var node := node_2d()
	node.effect = load(write(char(0xfeff) + "// Mine.\r\n" + text_of({"size": 40}).replace("\n", "\r\n")))
	await check_lit(Vector2(64, 64), Vector2(40, 40))
	check(load(write('{"version": 3, "levels": []}')) is JSON)
	check(load(write('{"meta": {"version": 3}, "audio": {"emitters": []}}')) is JSON)


func test_an_effect_loads_on_another_thread():
	var path := write(text_of())
	ResourceLoader.load_threaded_request(path)
	var node := node_2d({"size": 2})
	node.effect = ResourceLoader.load_threaded_get(path)
	await check_lit(Vector2(64, 64), Vector2(20, 20))


func test_nodes_of_one_effect_keep_their_own_particles_as_others_come_and_grow():
	var held := node_2d({"emission": {"rate": 600}, "life": 0.5, "size": 8})
	await frames(3)
	held.process_mode = Node.PROCESS_MODE_DISABLED
	for place in [Vector2(20, 20), Vector2(100, 20), Vector2(20, 100)]:
		var other := SparkloomEffect2D.spawn(held.effect, view, place)
		await frames(25)
		check((await pixel(place.x, place.y)).r > 0.9)
		other.free()
		await check_lit(Vector2(64, 64), Vector2(8, 8))


func test_a_thousand_effects_leave_nothing_behind():
	var effect := load(write(text_of({"life": 0.03, "intensity": 3}, {"glow": {"spread": 0}})))
	var used := []
	for batch in 50:
		for each in 20:
			SparkloomEffect2D.spawn(effect, view, Vector2(64, 64)).glow_enabled = each == 0
		await frames(8)
		var monitors := [Performance.OBJECT_COUNT, Performance.RENDER_TEXTURE_MEM_USED]
		used.append(monitors.map(Performance.get_monitor))
	check(used[-1] == used[1] and view.get_child_count() == 0, used)
