extends SceneTree
## Films the particles of a Godot 4 scene, as plan.json says: all of its runs at once, each in a viewport of its own.


func _initialize() -> void:
	seed(1)
	await process_frame
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	var case: Dictionary = plan.cases[0]
	var side: int = plan.side
	var runs: int = plan.runs
	var views: Array[SubViewport] = []
	for run in runs:
		var scene: Node = (load(plan.scene) as PackedScene).instantiate()
		prepare(scene)
		scene.set("position", Vector2.ZERO if case.orbit == null else Vector3.ZERO)
		views.append(new_view(case, side, scene))
	var shots := Image.create_empty(side * case.frames.size(), side * runs, false, Image.FORMAT_RGB8)
	var frame := 0
	for shot: int in case.frames.size():
		while frame < case.frames[shot]:
			await RenderingServer.frame_post_draw
			frame += 1
		for run in runs:
			var image := views[run].get_texture().get_image()
			image.convert(Image.FORMAT_RGB8)
			shots.blit_rect(image, Rect2i(0, 0, side, side), Vector2i(shot, run) * side)
	shots.save_png("res://%s.png" % case.name)
	for view in views:
		view.free()
	quit()


## Hides all but the particles, and starts those that no animation does.
func prepare(scene: Node) -> void:
	var nodes := scene.find_children("*", "", true, false)
	nodes.append(scene)
	var driven: Array[Node] = []
	for player: AnimationPlayer in scene.find_children("*", "AnimationPlayer", true, false):
		if player.has_animation(player.autoplay):
			var animation := player.get_animation(player.autoplay)
			for track in animation.get_track_count():
				var path := animation.track_get_path(track)
				if path.get_concatenated_subnames() == "emitting":
					driven.append(player.get_node(player.root_node).get_node(path))
	var unseen := ShaderMaterial.new()
	unseen.shader = Shader.new()
	unseen.shader.code = "shader_type canvas_item; void fragment() { discard; }"
	for node in nodes:
		if "emitting" in node:
			node.set("emitting", node.get("emitting") or node not in driven)
		elif node is Light2D:
			node.range_item_cull_mask = 0
		elif node is Camera2D:
			node.enabled = false
		elif node is CanvasItem:
			node.material = unseen
		elif node is GeometryInstance3D or node is Decal:
			node.layers = 0
		elif node is WorldEnvironment:
			node.environment = null
		elif node is RigidBody3D:
			node.freeze = true


func new_view(case: Dictionary, side: int, scene: Node) -> SubViewport:
	var view := SubViewport.new()
	view.size = Vector2i(side, side)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.canvas_item_default_texture_filter = root.canvas_item_default_texture_filter
	view.own_world_3d = true
	root.add_child(view)
	view.add_child(scene)
	if case.orbit == null:
		var origin := Vector2(case.origin[0], case.origin[1])
		view.canvas_transform = Transform2D(0.0, Vector2.ONE * case.zoom, 0.0, origin)
		return view
	var camera := Camera3D.new()
	camera.rotation_degrees = Vector3(-case.orbit[4], case.orbit[3], 0.0)
	camera.position = Vector3(case.orbit[0], case.orbit[1], case.orbit[2]) + camera.basis.z * case.orbit[5]
	camera.fov = case.orbit[6]
	# A material that is lit would be black without this.
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	view.add_child(camera)
	camera.make_current()
	return view
