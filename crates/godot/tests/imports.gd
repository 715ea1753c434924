# Lays out the manual's picture of imported scenes, from the `side-by-side.png` of `cargo xtask engines`.
extends "res://suite.gd"

const GAP := 4
const LABEL_WIDTH := 96
# The label of each row, and the column of `side-by-side.png` that it shows.
const ROWS := [["In Godot", 1], ["Imported", 0]]


func test_lay_out():
	var source := Image.load_from_file(ProjectSettings.globalize_path("res://side-by-side.png"))
	var step := SIDE + GAP
	var scenes := floori(source.get_height() / float(step))
	view.size = Vector2i(LABEL_WIDTH + scenes * step, ROWS.size() * step + GAP)
	var backdrop := add(ColorRect.new())
	backdrop.color = Color("#22252d")
	backdrop.size = view.size
	for row in ROWS.size():
		var label := add(Label.new())
		label.text = ROWS[row][0]
		label.position = Vector2(12, row * step + 56)
		for scene in scenes:
			# A cell there has one moment, and then the average of all moments.
			var moment := Rect2i(GAP + ROWS[row][1] * (2 * SIDE + GAP), GAP + scene * step, SIDE, SIDE)
			var cell := add(TextureRect.new())
			cell.texture = ImageTexture.create_from_image(source.get_region(moment))
			cell.position = Vector2(LABEL_WIDTH + scene * step, GAP + row * step)
	await save_picture("godot-import")
