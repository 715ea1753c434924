# How effects sit in Godot's scenes. `cargo xtask engines` compares the pictures themselves with Sparkloom's.
extends "suite.gd"

# Drawn straight into the canvas, and through a picture of its own.
const WAYS := [{}, {"glow": {"strength": 0.01}}]


func _rectangle(color: Color, parent: Node = view) -> Polygon2D:
	var polygon := Polygon2D.new()
	polygon.polygon = [Vector2(-999, -999), Vector2(999, -999), Vector2(999, 999), Vector2(-999, 999)]
	polygon.color = color
	return add(polygon, parent)


func _wall(color: Color, z: float, size := Vector2(20, 20)) -> MeshInstance3D:
	var wall := MeshInstance3D.new()
	wall.mesh = QuadMesh.new()
	wall.mesh.size = size
	wall.material_override = StandardMaterial3D.new()
	wall.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	wall.material_override.albedo_color = color
	wall.position.z = z
	return add(wall)


func _environment() -> Environment:
	view.get_camera_3d().environment = Environment.new()
	view.get_camera_3d().environment.background_mode = Environment.BG_COLOR
	return view.get_camera_3d().environment


func test_it_obeys_transforms_in_2d():
	var places := {
		Transform2D(0, Vector2(1, 1), 0, Vector2(64, 64)): [Vector2(84, 54), Vector2(20, 10)],
		Transform2D(PI / 2, Vector2(1, 1), 0, Vector2(64, 64)): [Vector2(74, 84), Vector2(10, 20)],
		Transform2D(0, Vector2(-1, 1), 0, Vector2(64, 64)): [Vector2(44, 54), Vector2(20, 10)],
		Transform2D(0, Vector2(1, -1), 0, Vector2(64, 64)): [Vector2(84, 74), Vector2(20, 10)],
		Transform2D(0, Vector2(2, 0.6), 0, Vector2(50, 64)): [Vector2(90, 58), Vector2(40, 6)],
	}
	for fields in WAYS:
		var node := node_2d({"position": [20, 10], "height": 10}, fields.duplicate())
		for is_local in [false, true]:
			for transform in places:
				node.local_coords = is_local
				node.transform = transform
				node.restart()
				await check_lit(places[transform][0], places[transform][1])
		node.scale = Vector2.ZERO
		check(not (await lit()).has_area())
		node.free()


func test_a_moving_node_leaves_particles_behind_unless_they_are_local():
	for fields in WAYS:
		for is_local in [false, true]:
			var node := node_2d({}, fields.duplicate())
			node.local_coords = is_local
			await frames(2)
			node.position.x += 30
			await check_lit(Vector2(94 if is_local else 64, 64), Vector2(20, 20))
			node.free()


func test_what_follows_its_emitter_moves_with_a_node_that_stands_still_in_time():
	var node := node_2d({"follow": true})
	await frames(2)
	node.speed_scale = 0.0
	await frames(2)
	node.position.x += 30
	await check_lit(Vector2(94, 64), Vector2(20, 20))


func test_it_follows_a_camera_and_a_stretched_viewport():
	view.size_2d_override = Vector2i(64, 64)
	view.size_2d_override_stretch = true
	var camera: Camera2D = add(Camera2D.new())
	camera.position = Vector2(1010, 64)
	camera.zoom = Vector2(0.5, 0.5)
	for fields in WAYS:
		var node := node_2d({}, fields.duplicate())
		node.position.x = 1000
		await check_lit(Vector2(54, 64), Vector2(20, 20))
		node.free()


func test_a_glow_is_the_same_anywhere_on_a_large_screen():
	view.size = Vector2i(1000, 700)
	var node := node_2d({"intensity": 4, "follow": true}, {"glow": {"spread": 0.2}})
	var beside := []
	for place in [Vector2i(200, 200), Vector2i(840, 520), Vector2i(456, 328)]:
		node.position = place
		await frames(2)
		beside.append(await pixel(place.x + 15, place.y))
		check_near(beside[-1], beside[0], 0.01)
	check(beside[0].r > 0.1, beside)
	node.glow_enabled = false
	check_near(await pixel(471, 328), Color.BLACK, 0.0)


func test_it_obeys_z_index_and_y_sort():
	for fields in WAYS:
		var parent: Node2D = add(Node2D.new())
		var node := node_2d({}, fields.duplicate(), parent)
		var cover := _rectangle(Color.RED, parent)
		check_near(await pixel(), Color.RED, 0.01)
		node.z_index = 1
		check_near(await pixel(), Color.WHITE, 0.01)
		node.z_index = 0
		parent.y_sort_enabled = true
		check_near(await pixel(), Color.WHITE, 0.01)
		cover.position.y = 70
		check_near(await pixel(), Color.RED, 0.01)
		parent.free()


func test_it_obeys_modulate_and_visibility():
	_rectangle(Color.BLUE)
	for fields in WAYS + [{"color_space": "linear"}]:
		var parent: Node2D = add(Node2D.new())
		var node := node_2d({}, fields.duplicate(), parent)
		parent.modulate = Color(1, 0.5, 1)
		node.self_modulate = Color(1, 1, 0)
		check_near(await pixel(), Color(1, 0.5, 0), 0.02)
		node.modulate.a = 0.0
		check_near(await pixel(), Color.BLUE, 0.01)
		node.modulate.a = 1.0
		parent.hide()
		check_near(await pixel(), Color.BLUE, 0.01)
		parent.show()
		view.remove_child(parent)
		add(parent)
		check_near(await pixel(), Color(1, 0.5, 0), 0.02)
		parent.free()


func test_it_blends_in_its_own_colour_space_on_an_hdr_canvas():
	view.use_hdr_2d = true
	_rectangle(Color.BLUE)
	node_2d({"color": "#ff0000", "alpha": 0.5})
	var found := await pixel()
	check_near(found.linear_to_srgb() if RenderingServer.get_rendering_device() else found, Color(0.5, 0, 0.5), 0.02)


func test_each_node_plays_the_other_kind_of_effect():
	var flat := node_2d({"size": 0.2, "position": [0.1, 0.2, 0]}, {"space": "3d"})
	await check_lit(Vector2(74, 44), Vector2(20, 20))
	flat.free()
	var plane := node_3d({"size": 100, "position": [50, 100]}, {})
	await check_lit(Vector2(80, 32), Vector2(32, 32))
	plane.rotation.y = PI
	await check_lit(Vector2(48, 32), Vector2(32, 32))


func test_it_obeys_transforms_visibility_and_layers_in_3d():
	var node := node_3d({"position": [1, 0.5, 0], "size": 0.5})
	for is_local in [false, true]:
		node.local_coords = is_local
		for turn in [[Basis(Vector3.BACK, PI / 2), Vector2(48, 32)], [Basis.FLIP_X, Vector2(32, 48)]]:
			node.basis = turn[0]
			node.restart()
			await check_lit(turn[1], Vector2(16, 16))
		node.basis = Basis(Vector3.UP, PI).scaled(Vector3.ONE / 2)
		node.restart()
		await check_lit(Vector2(48, 56), Vector2(8, 8))
	view.get_camera_3d().set_orthogonal(8.0, 0.05, 100.0)
	await check_lit(Vector2(56, 60), Vector2(4, 4))
	node.hide()
	check(not (await lit()).has_area())
	node.show()
	view.get_camera_3d().cull_mask = 2
	check(not (await lit()).has_area())
	node.layers = 2
	check((await lit()).has_area())


func test_solid_things_hide_it_and_soften_it():
	node_3d({"look": {"soft": 1}})
	var wall := _wall(Color.BLACK, 1.0)
	check_near(await pixel(), Color.BLACK, 0.01)
	wall.position.z = -2.0
	check_near(await pixel(), Color.WHITE, 0.01)
	wall.position.z = -0.5
	var half := Color(0.5, 0.5, 0.5)
	check_near(await pixel(), half.linear_to_srgb() if RenderingServer.get_rendering_device() else half, 0.03)


func test_fog_acts_on_it_as_on_a_wall_and_only_dims_added_light():
	var node := node_3d({"look": {"texture": "builtin:circle"}, "color": "#ff8000"})
	var environment := _environment()
	environment.fog_enabled = true
	environment.fog_light_color = Color(0.2, 0.3, 0.9)
	environment.fog_density = 0.2
	environment.fog_sky_affect = 0.0
	var fogged := await pixel()
	check_near(await pixel(50, 50), await pixel(2, 2), 0.01)
	node.free()
	var wall := _wall(Color("#ff8000"), 0.0)
	check_near(fogged, await pixel(), 0.03)
	wall.free()
	node = node_3d({"look": {"blend": "add"}, "color": "#ff0000"})
	var added := await pixel()
	check(added.r > 0.5 and added.r < 0.8 and added.b < 0.1, added)
	node.free()
	node_3d({"look": {"fogged": false}, "color": "#ff8000"})
	check_near(await pixel(), Color("#ff8000"), 0.02)


func test_light_past_white_goes_to_the_environments_glow():
	var beside := []
	for intensity in [0.5, 8]:
		var node := node_3d({"intensity": intensity, "look": {"blend": "add"}})
		var environment := _environment()
		environment.glow_enabled = true
		environment.glow_blend_mode = Environment.GLOW_BLEND_MODE_ADDITIVE
		beside.append((await pixel(83, 64)).r)
		node.free()
	check(beside[0] < 0.02 and beside[1] > 0.05, beside)


func test_a_distortion_bends_the_scene_and_keeps_its_brightness_under_a_glow():
	var node := node_3d({"size": 3, "look": {"texture": "builtin:soft", "distortion": 0.5}})
	_environment().glow_enabled = true
	_wall(Color.GRAY, -1.0, Vector2(1, 20))
	var bent := await lit()
	var color := await pixel(66, 64)
	node.free()
	check(absf(bent.size.x - (await lit()).size.x) > 4, bent)
	check_near(color, await pixel(66, 64), 0.03)


func test_multiply_and_subtract_darken_in_3d_with_and_without_a_glow():
	camera_3d()
	_wall(Color(0.8, 0.8, 0.8), -1.0)
	for blend in ["multiply", "subtract"]:
		var node := node_3d({"color": "#00ffff" if blend == "multiply" else "#ff0000", "look": {"blend": blend}})
		for glows in [false, true]:
			_environment().glow_enabled = glows
			check_near(await pixel(), Color(0, 0.8, 0.8), 0.03)
		node.free()


func test_a_parent_masks_it_and_a_canvas_group_fades_it():
	for fields in WAYS:
		var mask := _rectangle(Color.BLACK)
		mask.position.x = 64 - 999
		mask.clip_children = CanvasItem.CLIP_CHILDREN_ONLY
		node_2d({}, fields.duplicate(), mask).global_position = Vector2(64, 64)
		await check_lit(Vector2(59, 64), Vector2(10, 20))
		mask.free()
		var group: CanvasGroup = add(CanvasGroup.new())
		group.self_modulate.a = 0.5
		node_2d({}, fields.duplicate(), group)
		check_near(await pixel(), Color(0.5, 0.5, 0.5), 0.02)
		group.free()
