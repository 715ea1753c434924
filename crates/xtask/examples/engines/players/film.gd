extends SceneTree
## Films each case of plan.json: all of its runs at once, each in a viewport of its own.


func _initialize() -> void:
	seed(1)
	await process_frame
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	for case: Dictionary in plan.cases:
		await film(case, int(plan.side), int(plan.runs))
	quit()


func film(case: Dictionary, side: int, runs: int) -> void:
	var path := "res://effects/%s/effect.tscn" % case.name
	check_properties(path)
	var scene: PackedScene = load(path)
	if scene == null:
		return
	var views := []
	for run in runs:
		views.append(new_view(case, side, scene.instantiate()))
	var shots := Image.create_empty(side * case.frames.size(), side * runs, false, Image.FORMAT_RGB8)
	var frame := 0
	for shot: int in case.frames.size():
		while frame < case.frames[shot]:
			await RenderingServer.frame_post_draw
			frame += 1
		for run in runs:
			var image: Image = views[run].get_texture().get_image()
			image.convert(Image.FORMAT_RGB8)
			shots.blit_rect(image, Rect2i(0, 0, side, side), Vector2i(shot, run) * side)
	shots.save_png("res://%s.png" % case.name)
	for view in views:
		check_finish(case.name, view.get_child(-1))
		view.free()
	await process_frame


func new_view(case: Dictionary, side: int, effect: Node) -> SubViewport:
	var view := SubViewport.new()
	view.size = Vector2i(side, side)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.disable_3d = case.orbit == null
	view.own_world_3d = case.orbit != null
	root.add_child(view)
	if case.orbit == null:
		var zoom: float = case.zoom
		view.canvas_transform = Transform2D(0.0, Vector2(zoom, zoom), 0.0, Vector2(case.origin[0], case.origin[1]))
	else:
		var camera := Camera3D.new()
		camera.rotation_degrees = Vector3(-case.orbit[4], case.orbit[3], 0.0)
		camera.position = Vector3(case.orbit[0], case.orbit[1], case.orbit[2]) + camera.basis.z * case.orbit[5]
		camera.fov = case.orbit[6]
		view.add_child(camera)
	view.add_child(effect)
	return view


## A stopped effect must say that it has finished, unless it has already.
func check_finish(name: String, effect: Node) -> void:
	var signals := []
	effect.finished.connect(func() -> void: signals.append(true))
	effect.stop()
	if effect.is_processing():
		effect._process(60.0)
		if signals.size() != 1:
			push_error("%s does not finish when it is stopped" % name)


## Godot passes over a property that it does not know, so a misspelt one would go unnoticed.
func check_properties(path: String) -> void:
	var header := RegEx.create_from_string('(?m)^\\[(?:node|sub_resource) .*type="(\\w+)"|^(\\w+) = ')
	var known := []
	for found in header.search_all(FileAccess.get_file_as_string(path)):
		if found.get_string(1):
			known = ClassDB.class_get_property_list(found.get_string(1)).map(func(it): return it.name)
			known.append("script")
		elif "script" in known and found.get_string(2) == "script":
			known = []
		elif known and found.get_string(2) not in known:
			push_error("%s: there is no property %s" % [path, found.get_string(2)])
