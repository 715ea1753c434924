# Compiles Sparkloom's shader for 2D and 3D, with no switch and with every switch, and draws a rectangle with each.
extends SceneTree

const WRAPPER := """shader_type %s;
%s
#include "res://sparkloom.gdshaderinc"
void vertex() { VERTEX.xy += sparkloom_vertex(sparkloom_no_attributes()).position.xy; }
void fragment() { %s.rgb = sparkloom_fragment(sparkloom_vertex(sparkloom_no_attributes()), true).color.rgb; }
"""


func _material(type: String, defines: String, output: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = WRAPPER % [type, defines, output]
	if material.shader.get_shader_uniform_list().is_empty():
		push_error("the shader has no uniforms")
	return material


func _initialize() -> void:
	var every := ""
	var text := FileAccess.get_file_as_string("res://sparkloom.gdshaderinc")
	for found: RegExMatch in RegEx.create_from_string("#ifdef (\\w+)").search_all(text):
		every += "#define %s\n" % found.get_string(1)
	for defines: String in ["", every]:
		var rectangle := ColorRect.new()
		rectangle.size = Vector2(8, 8)
		rectangle.material = _material("canvas_item", defines, "COLOR")
		root.add_child(rectangle)
		var quad := MeshInstance3D.new()
		quad.mesh = QuadMesh.new()
		quad.position.z = -2
		quad.material_override = _material("spatial", defines, "ALBEDO")
		root.add_child(quad)
	root.add_child(Camera3D.new())
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	quit()
