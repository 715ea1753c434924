# Compiles Sparkloom's shader for a canvas item, with no switch and with every switch, and draws a rectangle with each.
extends SceneTree

const WRAPPER := """
#include "res://sparkloom.gdshaderinc"
void vertex() { VERTEX += sparkloom_vertex(sparkloom_no_attributes()).position.xy; }
void fragment() { COLOR = sparkloom_fragment(sparkloom_vertex(sparkloom_no_attributes()), true).color; }
"""


func _initialize() -> void:
	var every := ""
	var text := FileAccess.get_file_as_string("res://sparkloom.gdshaderinc")
	for found: RegExMatch in RegEx.create_from_string("#ifdef (\\w+)").search_all(text):
		every += "#define %s\n" % found.get_string(1)
	for defines: String in ["", every]:
		var material := ShaderMaterial.new()
		material.shader = Shader.new()
		material.shader.code = "shader_type canvas_item;\n" + defines + WRAPPER
		if material.shader.get_shader_uniform_list().is_empty():
			push_error("the shader has no uniforms")
		var rectangle := ColorRect.new()
		rectangle.size = Vector2(8, 8)
		rectangle.material = material
		root.add_child(rectangle)
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	quit()
