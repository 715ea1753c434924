@tool
extends RefCounted
## The shaders, textures and meshes of one effect, which all nodes that play it share.

const SHADER := preload("sparkloom.gdshaderinc")
const QUAD_TRIANGLES: PackedInt32Array = [0, 1, 2, 2, 1, 3]
const TRIANGLE_WINDING: PackedVector2Array = [Vector2(0, 0), Vector2(1, 0), Vector2(0, 1)]
## The place of the exposure, threshold, strength and upsample share among a call's parameters.
const LIGHTING_PARAMS := 124

## By their first lines. They are kept, since compiling one takes long enough to drop a frame.
static var _shaders := {}

## The effect's batches and their draw calls, as Sparkloom describes them.
var description: Dictionary
## One for each batch.
var meshes: Array[ArrayMesh] = []

var _textures: Array[ImageTexture] = []


func _init(json: String, images: Array) -> void:
	description = JSON.parse_string(json)
	var tables := PackedInt32Array(description.tables)
	for image: Image in images:
		var size := image.get_size()
		if tables.has(_textures.size()):
			image = Image.create_from_data(size.x >> 2, size.y, false, Image.FORMAT_RGBAF, image.get_data())
		else:
			image.generate_mipmaps()
		_textures.append(ImageTexture.create_from_image(image))
	for batch: Dictionary in description.batches:
		meshes.append(_quads(batch.quads) if batch.indices.is_empty() else _model(batch.indices))


## A new material for one of a batch's draw calls.
func for_call(draw_call: Dictionary, switches: Array) -> ShaderMaterial:
	var names: Array = draw_call.textures.keys()
	if "DISTORT" in switches or "DISTORT_ALPHA" in switches:
		names.append("sparkloom_scene_color")
	if "SCENE_DEPTH" in switches:
		names.append("sparkloom_scene_depth")
	var material := _material(switches, names, PackedFloat32Array(draw_call.params))
	for name: String in draw_call.textures:
		material.set_shader_parameter(name, _textures[int(draw_call.textures[name])])
	return material


## A new material for a pass over a whole picture.
func for_rectangle(switches: Array, textures: Dictionary, strength: float) -> ShaderMaterial:
	var params := PackedFloat32Array()
	params.resize(LIGHTING_PARAMS)
	params.append_array([description.exposure, description.glow.get("threshold", 0.0), strength, 0.0])
	var names := textures.keys() + (["sparkloom_scene_color"] if "BLENDS_ITSELF" in switches else [])
	var material := _material(switches + ["RECTANGLE"], names, params)
	for name: String in textures:
		RenderingServer.material_set_param(material.get_rid(), name, textures[name])
	return material


static func _material(switches: Array, textures: Array, params: PackedFloat32Array) -> ShaderMaterial:
	var lines := "shader_type %s;\n" % ("spatial" if "SPATIAL" in switches else "canvas_item")
	for name: String in switches:
		lines += "#define SPARKLOOM_%s\n" % name
	for name: String in textures:
		lines += "#define HAS_%s\n" % name.to_upper()
	if lines not in _shaders:
		var shader := Shader.new()
		shader.code = lines + SHADER.code
		_shaders[lines] = shader
	var material := ShaderMaterial.new()
	material.shader = _shaders[lines]
	material.set_shader_parameter(&"sparkloom_params", params)
	return material


## The shader reads the rest of a vertex by its x, and tells its triangle's faces apart by its uv.
static func _mesh(corners: PackedVector3Array, winding: PackedVector2Array, indices: Variant) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_TEX_UV] = winding
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


static func _quads(count: int) -> ArrayMesh:
	var corners := PackedVector3Array()
	var winding := PackedVector2Array()
	var indices := PackedInt32Array()
	for corner: int in 4 * count:
		corners.append(Vector3(corner, 0, 0))
		winding.append(Vector2(corner & 1, corner >> 1 & 1))
	for quad: int in count:
		for corner: int in QUAD_TRIANGLES:
			indices.append(4 * quad + corner)
	return _mesh(corners, winding, indices)


static func _model(indices: Array) -> ArrayMesh:
	var corners := PackedVector3Array()
	var winding := PackedVector2Array()
	for index: float in indices:
		winding.append(TRIANGLE_WINDING[corners.size() % 3])
		corners.append(Vector3(index, 0, 0))
	return _mesh(corners, winding, null)
