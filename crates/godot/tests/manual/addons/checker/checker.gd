# Opens a scene in the editor, checks the add-on there, and closes the editor.
@tool
extends EditorPlugin

const FIREBALL := "res://effects/fireball.json"


func _enter_tree():
	if "check" in OS.get_cmdline_user_args():
		_check_all.call_deferred()


func _check_all():
	await _until(func(): return not EditorInterface.get_resource_filesystem().is_scanning(), "the scan")
	await _wait(2.0)
	_check(EditorInterface.get_resource_filesystem().get_file_type(FIREBALL) == "SparkloomEffect", "the file's type")
	EditorInterface.open_scene_from_path("res://placed.tscn")
	await _until(EditorInterface.get_edited_scene_root, "the scene")
	var placed := EditorInterface.get_edited_scene_root().get_node("Placed")
	EditorInterface.edit_node(placed)
	await _until(func(): return placed.get_particle_count() > 0, "particles")
	await _until(_shows_property.bind("inputs/power"), "an input in the inspector")
	await _check_saves(placed)
	await _check_help()
	print("ran 1 tests")
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)


func _check_saves(placed: Node):
	var text := FileAccess.get_file_as_string(FIREBALL)
	_save(text.replace('"min": 0.5', '"min": true'))
	await _until(
		func(): return RegEx.create_from_string("fireball.json:\\d+").search(str(placed.get_problems())), "a line"
	)
	_save(text.replace('"power"', '"might"'))
	await _until(_shows_property.bind("inputs/might"), "the renamed input")
	_check(placed.get_problems().is_empty() and placed.emitting, "the mended effect")
	_save(text)


func _check_help():
	for name in ["SparkloomEffect", "SparkloomEffect2D", "SparkloomEffect3D"]:
		EditorInterface.get_script_editor().goto_help("class_name:" + name)
		await _until(func(): return _help_of(name), "the help of " + name)
		var page := _help_of(name)
		var members := ClassDB.class_get_property_list(name, true).filter(func(own): return not "slot" in own.name)
		var methods := ClassDB.class_get_method_list(name, true).filter(
			func(own): return not members.any(func(member): return own.name.ends_with("_" + member.name))
		)
		for own in members + methods + ClassDB.class_get_signal_list(name, true):
			_check(own.name in page, "help on " + own.name)
		_check(not "no description" in page and not "slot" in page, page)


func _help_of(name: String) -> String:
	for label in EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false):
		if (
			label.is_visible_in_tree()
			and name + "\n" in label.get_parsed_text()
			and "Description" in label.get_parsed_text()
		):
			return label.get_parsed_text()
	return ""


func _shows_property(name: String) -> bool:
	var rows := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	return rows.any(func(row): return row.get_edited_property() == name)


func _save(text: String):
	FileAccess.open(FIREBALL, FileAccess.WRITE).store_string(text)


func _wait(seconds: float):
	await get_tree().create_timer(seconds).timeout


func _until(holds: Callable, what: String):
	for attempt in 600:
		if holds.call():
			return
		await _wait(0.1)
	_check(false, what)


func _check(holds: bool, what: String):
	if not holds:
		push_error("wrong or missing: " + what)
