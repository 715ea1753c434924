# Runs a script's `test_` methods, each in a viewport of its own. Godot is run at a fixed 60 frames a second.
extends SceneTree

const SIDE := 128
# The window of a new project.
const GAME := Vector2i(1152, 648)
const MAX_PICTURE_WIDTH := 896

var view: SubViewport
var _test := ""
var _files := 0


func _initialize():
	await process_frame
	var passed := 0
	for method in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			_test = method.name
			view = SubViewport.new()
			view.size = Vector2i(SIDE, SIDE)
			view.own_world_3d = true
			view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
			root.add_child(view)
			await call(method.name)
			view.free()
			RenderingServer.render_loop_enabled = true
			passed += 1
	print("ran ", passed, " tests")
	quit()


func check(holds: bool, found: Variant = ""):
	if not holds:
		push_error("%s fails: %s" % [_test, found])


func check_near(found: Variant, wanted: Variant, within: float):
	if found is Color:
		check_near(Vector3(found.r, found.g, found.b), Vector3(wanted.r, wanted.g, wanted.b), within)
		return
	var distance: float = absf(found - wanted) if found is float or found is int else found.distance_to(wanted)
	check(distance <= within, "%s is not %s" % [found, wanted])


func frames(count := 1):
	for frame in count:
		await process_frame


func add(node: Node, parent: Node = view) -> Node:
	parent.add_child(node)
	return node


# Gives the path of a new file, or of the one given.
func write(text: String, path := "") -> String:
	_files += 1
	path = path if path else "user://%s-%d.json" % [_test, _files]
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


# An effect with one emitter, and any further fields. It shows one white square for a long time, but for what is given.
func text_of(emitter := {}, fields := {}) -> String:
	var size := 1 if fields.get("space") == "3d" else 20
	emitter.merge({"emission": {"bursts": [{"count": 1}]}, "life": 100, "size": size, "look": {}})
	emitter.look.merge({"texture": "builtin:square"})
	fields.merge({"version": 2, "emitters": [emitter]})
	return JSON.stringify(fields, "  ")


# A node in the middle of the picture.
func node_2d(emitter := {}, fields := {}, parent: Node = view) -> Node2D:
	var node: Node2D = ClassDB.instantiate("SparkloomEffect2D")
	node.effect = load(write(text_of(emitter, fields)))
	node.position = Vector2(64, 64)
	return add(node, parent)


# A node at the origin, seen from +z at 32 pixels to the meter.
func node_3d(emitter := {}, fields := {"space": "3d"}) -> Node3D:
	camera_3d()
	var node: Node3D = ClassDB.instantiate("SparkloomEffect3D")
	node.effect = load(write(text_of(emitter, fields)))
	return add(node)


func camera_3d():
	if view.get_camera_3d() == null:
		var camera := Camera3D.new()
		camera.position.z = 4.0
		camera.fov = rad_to_deg(2.0 * atan(0.5))
		add(camera)


# Every emission of a signal, as an array of its arguments.
func heard(source: Signal, arguments := 0) -> Array:
	var all := []
	source.connect([func(): all.append([]), null, func(a, b): all.append([a, b])][arguments])
	return all


func click(at: Vector2):
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = true
	event.position = at
	view.push_input(event)


# Gives the view the size of a game's window. That is slow to draw in software, so only pictures are drawn.
func enlarge():
	view.size = GAME
	RenderingServer.render_loop_enabled = false


func picture() -> Image:
	var draws_all := RenderingServer.render_loop_enabled
	RenderingServer.render_loop_enabled = true
	await process_frame
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = draws_all
	return view.get_texture().get_image()


# Saves the view as one of the manual's pictures, if `cargo xtask pictures` is making them.
func save_picture(name: String):
	var image := await picture()
	if OS.has_environment("SPARKLOOM_PICTURES"):
		var size := view.size * minf(1.0, MAX_PICTURE_WIDTH / float(view.size.x))
		image.resize(roundi(size.x), roundi(size.y), Image.INTERPOLATE_LANCZOS)
		check(image.save_png(OS.get_environment("SPARKLOOM_PICTURES").path_join(name + ".png")) == OK)


func pixel(x := 64, y := 64) -> Color:
	return (await picture()).get_pixel(x, y)


# The box round the pixels that are at least half lit.
func lit() -> Rect2:
	var image := await picture()
	var box := Rect2()
	for y in SIDE:
		for x in SIDE:
			if image.get_pixel(x, y).v > 0.5:
				box = box.merge(Rect2(x, y, 1, 1)) if box.has_area() else Rect2(x, y, 1, 1)
	return box


func check_lit(center: Vector2, size: Vector2):
	var box := await lit()
	check_near(box.get_center(), center, 1.0)
	check_near(box.size, size, 2.0)


# Some pixel within 60 of a point must be orange or yellow.
func check_fire(image: Image, near: Vector2):
	for y in range(-60, 60, 2):
		for x in range(-60, 60, 2):
			var color := image.get_pixelv(Vector2i(near) + Vector2i(x, y))
			if color.r > 0.8 and color.b < 0.3:
				return
	check(false, "there is no fire near %s" % near)
