# The standard load in SparkloomEffect2D and in CPUParticles2D nodes, in turns. Whole frames are timed, with the real
# renderer, so both upload their particles. The window is not drawn, which in software would take all of the time.
extends SceneTree

const ROUNDS := 5
const EMITTER := {
	"life": [1, 2],
	"speed": [50, 150],
	"gravity": [0, -100],
	"drag": 0.5,
	"spin": [-90, 90],
	"size": {"start": [8, 16], "end": 2},
	"color": {"start": "#ffc83c", "end": "#e61e00"},
	"alpha": {"start": 1, "end": 0},
}


func _initialize():
	await process_frame
	RenderingServer.viewport_set_active(root.get_viewport_rid(), false)
	print("an empty frame: %.3f ms" % await _time(Node2D.new()))
	for crowd in [[1, 100000], [200, 50]]:
		var best := [INF, INF]
		for turn in 2 * ROUNDS:
			var parent := Node2D.new()
			var effect := _effect(crowd[1])
			for each in crowd[0]:
				parent.add_child(_theirs(crowd[1]) if turn % 2 else _ours(effect))
			best[turn % 2] = minf(best[turn % 2], await _time(parent))
		var line := "%d × %d particles: %.3f ms a frame, and CPUParticles2D %.3f ms: %.3f of that"
		print(line % (crowd + best + [best[0] / best[1]]))
	quit()


func _time(parent: Node2D) -> float:
	root.add_child(parent)
	for frame in 130:
		await process_frame
	var start := Time.get_ticks_usec()
	for frame in 60:
		await process_frame
	var milliseconds := (Time.get_ticks_usec() - start) / 60e3
	parent.free()
	return milliseconds


func _effect(count: int) -> Resource:
	var path := "user://standard-%d.json" % count
	var emitter := EMITTER.merged({"emission": {"rate": count / 1.5}})
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify({"version": 1, "emitters": [emitter]}))
	return load(path)


func _ours(effect: Resource) -> Node2D:
	var node := SparkloomEffect2D.new()
	node.effect = effect
	return node


func _theirs(count: int) -> Node2D:
	return load("res://load.gd").particles_of(count)
