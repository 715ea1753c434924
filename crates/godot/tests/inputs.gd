extends "suite.gd"

const INPUTS := [
	{"type": "number", "name": "power", "max": 4, "scales": ["size"]},
	{"type": "color", "name": "tint"},
	{"type": "point", "name": "target", "value": [40, 0]},
]
const BEAM := {"size": 4, "beam": {"from": [0, 0], "to": "target"}}


func _listed(node: Node, usage: int) -> Array:
	var own := node.get_property_list().filter(func(each): return each.usage & usage and "/" in each.name)
	return own.map(func(each): return each.name).filter(func(name): return not name.begins_with("metadata"))


func test_inputs_are_properties_and_only_those_that_are_set_are_saved():
	var node := node_2d({}, {"inputs": INPUTS})
	var shown := _listed(node, PROPERTY_USAGE_EDITOR)
	check(shown == ["inputs/power", "inputs/tint", "inputs/target", "targets/target"], shown)
	check(node.get("inputs/power") == 1.0 and node.get("inputs/target") == Vector2(104, 64))
	node.set("inputs/power", 2.0)
	node.set("inputs/tint", Color.RED)
	node.set("inputs/tint", node.property_get_revert("inputs/tint"))
	check(_listed(node, PROPERTY_USAGE_STORAGE) == ["inputs/power"])
	var scene := PackedScene.new()
	scene.pack(node)
	ResourceSaver.save(scene, "user://saved.tscn")
	for copy in [node.duplicate(), load("user://saved.tscn").instantiate()]:
		check(copy.get("inputs/power") == 2.0)
		copy.free()


func test_inputs_are_kept_while_the_file_is_broken():
	var node := node_2d()
	node.effect = load(write('{"version": 2, "emitters": '))
	node.set("inputs/power", 2.0)
	check(_listed(node, PROPERTY_USAGE_STORAGE) == ["inputs/power"])


func test_an_animation_player_keys_an_input():
	var node := node_2d({"emission": {"rate": 60}, "life": 0.05}, {"inputs": INPUTS})
	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "%s:inputs/power" % node.name)
	animation.track_insert_key(0, 0.0, 1.0)
	animation.track_insert_key(0, 0.2, 3.0)
	var player: AnimationPlayer = add(AnimationPlayer.new())
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("grow", animation)
	player.play("grow")
	await frames(20)
	await check_lit(Vector2(64, 64), Vector2(60, 60))


func test_a_point_is_in_the_world_and_follows_a_node():
	var node := node_2d(BEAM.duplicate(), {"inputs": INPUTS})
	await check_lit(Vector2(84, 64), Vector2(40, 4))
	node.set_input("target", Vector2(64, 14))
	await frames(2)
	await check_lit(Vector2(64, 39), Vector2(4, 50))
	var marker: Node2D = add(Node2D.new())
	for way in 2:
		node.local_coords = way == 1
		if node.local_coords:
			node.set_input("target", marker)
		else:
			node.set("targets/target", node.get_path_to(marker))
		marker.position = Vector2(24 + 10 * way, 64)
		await frames(2)
		await check_lit(Vector2(44 + 5 * way, 64), Vector2(40 - 10 * way, 4))
	marker.free()
	await frames(2)
	await check_lit(Vector2(49, 64), Vector2(30, 4))


func test_a_point_can_be_a_controls_middle_or_whole_numbers():
	var node := node_2d(BEAM.duplicate(), {"inputs": INPUTS})
	var button: Control = add(Control.new())
	button.position = Vector2(54, 4)
	button.size = Vector2(20, 20)
	for target in [button, Vector2i(64, 14)]:
		node.restart()
		node.set_input("target", target)
		await frames(2)
		await check_lit(Vector2(64, 39), Vector2(4, 50))


func test_a_point_follows_a_node_in_3d():
	var inputs := [{"type": "point", "name": "target"}]
	var node := node_3d({"size": 0.125, "beam": BEAM.beam}, {"space": "3d", "inputs": inputs})
	var marker: Node3D = add(Node3D.new())
	marker.position.y = 1.0
	node.set_input("target", marker)
	await frames(2)
	await check_lit(Vector2(64, 48), Vector2(4, 32))


# Where a particle that falls from the node first hits a shape.
func _hit(node: Node, holder: Node, shape: Resource) -> Variant:
	holder.shape = shape
	node.colliders = [node.get_path_to(holder)] if holder is Node2D else []
	if holder is Node3D:
		node.add_collider(holder)
	node.restart()
	var hits := heard(node.hit, 2)
	await frames(30)
	check(not hits.is_empty() and node.get_problems().is_empty(), shape)
	return hits[0]


func _shape(shape: Resource, properties: Dictionary) -> Resource:
	for name in properties:
		shape.set(name, properties[name])
	return shape


func test_2d_shapes_are_colliders_that_follow_their_nodes():
	var node := node_2d({"angle": -90, "speed": 200, "size": 2})
	var holder: CollisionShape2D = add(CollisionShape2D.new())
	holder.position = Vector2(64, 120)
	var tops := {
		_shape(RectangleShape2D.new(), {"size": Vector2(60, 20)}): 110,
		_shape(CircleShape2D.new(), {"radius": 15}): 105,
		_shape(CapsuleShape2D.new(), {"radius": 5, "height": 40}): 100,
		_shape(SegmentShape2D.new(), {"a": Vector2(-9, -4), "b": Vector2(9, -4)}): 116,
		_shape(WorldBoundaryShape2D.new(), {"distance": 8}): 112,
	}
	for shape in tops:
		var hit = await _hit(node, holder, shape)
		check_near(hit[0], Vector2(64, tops[shape]), 1.5)
		check_near(hit[1], Vector2(0, -100), 1.0)
	holder.transform = Transform2D(PI / 2, Vector2(0.5, 1), 0.0, Vector2(64, 130))
	check_near((await _hit(node, holder, tops.keys()[0]))[0], Vector2(64, 115), 1.5)
	holder.rotation = PI / 4
	holder.scale = Vector2.ONE
	check((await _hit(node, holder, tops.keys()[4]))[1].x > 100)
	holder.shape = ConvexPolygonShape2D.new()
	check("must be a box" in node.get_problems()[0])
	holder.free()
	await frames(2)
	check("not in the scene" in node.get_problems()[0])


func test_3d_shapes_are_colliders():
	var node := node_3d({"gravity": [0, -40, 0], "size": 0.01})
	var holder: CollisionShape3D = add(CollisionShape3D.new())
	holder.position.y = -2.0
	var tops := {
		_shape(BoxShape3D.new(), {"size": Vector3(3, 1, 3)}): -1.5,
		_shape(SphereShape3D.new(), {"radius": 0.8}): -1.2,
		_shape(CapsuleShape3D.new(), {"radius": 0.2, "height": 2}): -1.0,
		_shape(WorldBoundaryShape3D.new(), {"plane": Plane(Vector3.UP, 0.1)}): -1.9,
	}
	for shape in tops:
		check_near((await _hit(node, holder, shape))[0], Vector3(0, tops[shape], 0), 0.02)
	holder.rotation.x = PI / 2
	check_near((await _hit(node, holder, tops.keys()[0]))[0], Vector3(0, -0.5, 0), 0.02)
