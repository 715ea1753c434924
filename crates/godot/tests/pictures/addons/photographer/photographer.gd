# Saves the manual's pictures of Godot's editor, and closes the editor.
@tool
extends EditorPlugin

const WINDOW := Vector2i(1250, 750)
const PICTURE := Vector2i(1000, 600)


func _enter_tree():
	_take_all.call_deferred()


func _take_all():
	await _wait(2.0)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _wait(0.1)
	get_window().mode = Window.MODE_WINDOWED
	get_window().position = Vector2i.ZERO
	get_window().size = WINDOW
	await _take("godot-scene", "res://level.tscn", "Enemy", Rect2(0, 0, 1152, 648))
	await _take("godot", "res://addons/photographer/showcase.tscn", "Fireball", Rect2(20, 0, 620, 570))
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)


# `area` is the part of the scene that the 2D view is to show.
func _take(picture: String, scene: String, selected: String, area: Rect2):
	EditorInterface.open_scene_from_path(scene)
	await _wait(1.0)
	EditorInterface.set_main_screen_editor("2D")
	var node := EditorInterface.get_edited_scene_root().get_node(selected)
	EditorInterface.get_selection().add_node(node)
	EditorInterface.get_file_system_dock().navigate_to_path(node.effect.resource_path)
	await _wait(1.0)
	await _frame(area)
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await _wait(4.0)
	if node.get_particle_count() == 0:
		push_error(selected + " shows nothing")
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	image.resize(PICTURE.x, PICTURE.y, Image.INTERPOLATE_LANCZOS)
	if image.save_png(OS.get_environment("SPARKLOOM_PICTURES").path_join(picture + ".png")) != OK:
		push_error("cannot save " + picture)


# Godot has no call that moves its 2D view, so this uses the menu's Frame Selection on a rectangle.
func _frame(area: Rect2):
	var box := Control.new()
	box.position = area.position
	box.size = area.size
	var root := EditorInterface.get_edited_scene_root()
	root.add_child(box)
	box.owner = root
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(box)
	await _wait(0.5)
	var view := EditorInterface.get_editor_main_screen().find_children("*", "CanvasItemEditor", false, false)[0]
	for menu: PopupMenu in view.find_children("*", "PopupMenu", true, false):
		for item in menu.item_count:
			if menu.get_item_text(item) == "Frame Selection":
				menu.id_pressed.emit(menu.get_item_id(item))
	await _wait(0.5)
	box.free()


func _wait(seconds: float):
	await get_tree().create_timer(seconds).timeout
