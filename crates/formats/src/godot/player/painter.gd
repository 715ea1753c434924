@tool
extends RefCounted
## Draws one node's particles. Its owner gives it each batch's records and count.
##
## A batch is a MultiMesh of identity transforms, whose shader reads the particles from a texture.

const Materials := preload("materials.gd")

## The box round the particles, in the effect's coordinates. Only if [member needs_bounds].
var bounds := AABB()
var needs_bounds := true

var _materials: Materials
## From the effect's coordinates to its node's if it is local, and otherwise to the world's.
var _placement := Transform3D()
var _is_local := true
var _multimeshes: Array[MultiMesh] = []
## For each batch, an array of its materials.
var _batch_materials: Array[Array] = []
var _owned: Array[RID] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for rid: RID in _owned:
			RenderingServer.free_rid(rid)


func place(placement: Transform3D, is_local: bool) -> void:
	_placement = placement
	_is_local = is_local


## Sets a uniform of all of a batch's draw calls.
func set_parameter(batch: int, name: StringName, value: Variant) -> void:
	for material: ShaderMaterial in _batch_materials[batch]:
		material.set_shader_parameter(name, value)


## Sets the texture that has a batch's records and indices.
func set_records(batch: int, texture: Texture2D) -> void:
	set_parameter(batch, &"sparkloom_records", texture)
	set_parameter(batch, &"sparkloom_indices", texture)


## Sets how many particles or strip segments a batch draws.
func set_count(batch: int, count: int) -> void:
	var multimesh := _multimeshes[batch]
	if count > multimesh.instance_count:
		var is_3d := multimesh.transform_format == MultiMesh.TRANSFORM_3D
		var transforms := PackedFloat32Array([1, 0, 0, 0, 0, 1, 0, 0] + ([0, 0, 1, 0] if is_3d else []))
		var room := 1
		while room < count:
			transforms += transforms
			room *= 2
		multimesh.instance_count = room
		multimesh.buffer = transforms
	multimesh.visible_instance_count = count


func _is_empty() -> bool:
	for multimesh: MultiMesh in _multimeshes:
		if multimesh.visible_instance_count > 0:
			return false
	return true


func _add_batches(materials: Materials, format: MultiMesh.TransformFormat) -> void:
	_materials = materials
	for mesh: ArrayMesh in materials.meshes:
		var multimesh := MultiMesh.new()
		multimesh.transform_format = format
		multimesh.mesh = mesh
		_multimeshes.append(multimesh)
		_batch_materials.append([])


func _add_material(batch: int, draw_call: Dictionary, switches: Array) -> ShaderMaterial:
	var material := _materials.for_call(draw_call, switches)
	_batch_materials[batch].append(material)
	return material
