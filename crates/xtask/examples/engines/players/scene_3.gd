extends SceneTree
## As scene.gd, for Godot 3.


func _initialize() -> void:
	seed(1)
	yield(self, "idle_frame")
	var file := File.new()
	file.open("res://plan.json", File.READ)
	var plan: Dictionary = parse_json(file.get_as_text())
	var shoot: Dictionary = plan.cases[0]
	var side := int(plan.side)
	var views := []
	for _run in range(plan.runs):
		var scene: Node = load(plan.scene).instance()
		prepare(scene, driven(scene))
		scene.set("position", Vector2.ZERO)
		scene.set("translation", Vector3.ZERO)
		views.append(new_view(shoot, side, scene))
	var shots := Image.new()
	shots.create(side * shoot.frames.size(), side * views.size(), false, Image.FORMAT_RGB8)
	var frame := 0
	for shot in range(shoot.frames.size()):
		while frame < shoot.frames[shot]:
			yield(VisualServer, "frame_post_draw")
			frame += 1
		for run in range(views.size()):
			var image: Image = views[run].get_texture().get_data()
			image.convert(Image.FORMAT_RGB8)
			image.flip_y()
			shots.blit_rect(image, Rect2(0, 0, side, side), Vector2(shot, run) * side)
	shots.save_png("res://%s.png" % shoot.name)
	quit()


## The nodes that an animation which plays by itself switches on or off.
func driven(node: Node) -> Array:
	var found := []
	if node is AnimationPlayer and node.has_animation(node.autoplay):
		var animation: Animation = node.get_animation(node.autoplay)
		for track in range(animation.get_track_count()):
			var parts := str(animation.track_get_path(track)).split(":")
			if parts[-1] == "emitting":
				found.append(node.get_node(node.root_node).get_node(parts[0]))
	for child in node.get_children():
		found += driven(child)
	return found


## Hides all but the particles, and starts those that no animation does.
func prepare(node: Node, switched: Array) -> void:
	if "emitting" in node:
		node.emitting = node.emitting or not node in switched
	elif node is Light2D:
		node.range_item_cull_mask = 0
	elif node is Camera2D:
		node.current = false
	elif node is CanvasItem:
		node.material = ShaderMaterial.new()
		node.material.shader = Shader.new()
		node.material.shader.code = "shader_type canvas_item; void fragment() { discard; }"
	elif node is GeometryInstance:
		node.layers = 0
	for child in node.get_children():
		prepare(child, switched)


func new_view(shoot: Dictionary, side: int, scene: Node) -> Viewport:
	var view := Viewport.new()
	view.size = Vector2(side, side)
	view.render_target_update_mode = Viewport.UPDATE_ALWAYS
	view.own_world = true
	root.add_child(view)
	view.add_child(scene)
	if shoot.orbit == null:
		var origin := Vector2(shoot.origin[0], shoot.origin[1])
		view.canvas_transform = Transform2D(Vector2.RIGHT * shoot.zoom, Vector2.DOWN * shoot.zoom, origin)
		return view
	var camera := Camera.new()
	camera.rotation_degrees = Vector3(-shoot.orbit[4], shoot.orbit[3], 0.0)
	var target := Vector3(shoot.orbit[0], shoot.orbit[1], shoot.orbit[2])
	camera.translation = target + camera.transform.basis.z * shoot.orbit[5]
	camera.fov = shoot.orbit[6]
	view.add_child(camera)
	camera.make_current()
	return view
