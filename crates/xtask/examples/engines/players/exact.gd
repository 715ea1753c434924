# Draws each line of plan.txt with the add-on, or from its recording. `exact/host.rs` says what the files hold.
# N.empty is the same picture without the effect, as Godot may not give a background back exactly.
extends SceneTree

const NEAR := 0.05
# Shows the background on whatever it is put on. Compatibility's ways to linear light and back are undone by bisection.
const BACKGROUND := """shader_type spatial;
render_mode unshaded, cull_disabled;
uniform sampler2D picture : filter_nearest;
void fragment() {
	vec3 color = texture(picture, SCREEN_UV).rgb;
	vec3 light = mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
	vec3 wanted = pow((color + 0.055) / 1.055, vec3(2.4));
	vec3 x = vec3(0.5);
	for (float change = 0.25; change > 1e-4; change /= 2.0) {
		x += change * sign(wanted - x * (0.012522878 + x * (0.682171111 + x * 0.305306011)));
	}
	ALBEDO = OUTPUT_IS_SRGB ? x : light;
}"""

var _background := Shader.new()
var _host := OS.get_cmdline_user_args()[0]


func _initialize() -> void:
	_background.code = BACKGROUND
	await process_frame
	for line: String in FileAccess.get_file_as_string("res://plan.txt").split("\n", false):
		await _draw(line.split(" "))
	quit()


func _draw(words: PackedStringArray) -> void:
	var stem := "res://" + words[0]
	var side := int(words[4])
	var camera := Array(words.slice(6)).map(func(word: String) -> float: return float(word))
	var bytes := FileAccess.get_file_as_bytes(stem + ".background")
	var background := ImageTexture.create_from_image(
		Image.create_from_data(side, side, false, Image.FORMAT_RGBA8, bytes)
	)
	var viewport := SubViewport.new()
	viewport.size = Vector2i(side, side)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.own_world_3d = true
	viewport.disable_3d = words[5] != "1"
	root.add_child(viewport)
	if viewport.disable_3d:
		_stage_2d(viewport, background, camera)
	else:
		_stage_3d(viewport, background, camera, FileAccess.file_exists(stem + ".depth"))
	await _save(viewport, stem + ".empty")
	_play(viewport, "res://" + words[1], int(words[2]), float(words[3]), stem)
	await _save(viewport, stem + ".picture")
	viewport.queue_free()


func _play(viewport: SubViewport, file: String, own_seed: int, seconds: float, stem: String) -> void:
	if _host.ends_with("recorded"):
		var recorded: Node = load(file.get_basename() + ".tscn").instantiate()
		recorded.speed_scale = 0.0
		viewport.add_child(recorded)
		recorded.play(0, seconds)
		return
	var node: Node = ClassDB.instantiate("SparkloomEffect2D" if viewport.disable_3d else "SparkloomEffect3D")
	node.effect = load(file)
	node.use_fixed_seed = true
	node.seed = own_seed
	node.preprocess = seconds
	node.speed_scale = 0.0
	viewport.add_child(node)
	if node.get_problems():
		FileAccess.open(stem + ".shortfall", FileAccess.WRITE).store_string("; ".join(node.get_problems()))


func _save(viewport: SubViewport, path: String) -> void:
	await process_frame
	await RenderingServer.frame_post_draw
	var image := viewport.get_texture().get_image()
	image.convert(Image.FORMAT_RGBA8)
	FileAccess.open(path, FileAccess.WRITE).store_buffer(image.get_data())


func _stage_2d(viewport: SubViewport, background: Texture2D, camera: Array) -> void:
	var layer := CanvasLayer.new()
	layer.layer = -1
	layer.add_child(TextureRect.new())
	layer.get_child(0).texture = background
	viewport.add_child(layer)
	var zoom: float = viewport.size.y / camera[3]
	var origin := Vector2(-camera[0], camera[1]) * zoom + viewport.size / 2.0
	viewport.canvas_transform = Transform2D(0.0, Vector2(zoom, zoom), 0.0, origin)


func _stage_3d(viewport: SubViewport, background: Texture2D, matrices: Array, has_ground: bool) -> void:
	var columns := range(0, 16, 4).map(
		func(at: int) -> Vector3: return Vector3(matrices[at], matrices[at + 1], matrices[at + 2])
	)
	var camera := Camera3D.new()
	camera.transform = Transform3D(columns[0], columns[1], columns[2], columns[3]).affine_inverse()
	var half_size: float = NEAR / matrices[21]
	camera.set_frustum(2.0 * half_size, Vector2(matrices[24], matrices[25]) * half_size, NEAR, 4000.0)
	viewport.add_child(camera)
	var material := ShaderMaterial.new()
	material.shader = _background
	material.set_shader_parameter("picture", background)
	var wall := _sheet(QuadMesh.new(), material, 1e4)
	wall.position.z = -2000.0
	camera.add_child(wall)
	if has_ground:
		viewport.add_child(_sheet(PlaneMesh.new(), material, 200.0))


func _sheet(mesh: PlaneMesh, material: Material, side: float) -> MeshInstance3D:
	mesh.size = Vector2(side, side)
	mesh.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	return instance
