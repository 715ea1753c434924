# The standard load as CPUParticles2D. A whole headless frame is timed, which fills the instance buffer but draws nothing.
extends SceneTree

static func particles_of(count: int) -> CPUParticles2D:
	var particles := CPUParticles2D.new()
	particles.amount = count
	# Godot keeps a slot for the longest life, so a fixed life is what keeps this many alive.
	particles.lifetime = 1.5
	particles.spread = 180
	particles.initial_velocity_min = 50
	particles.initial_velocity_max = 150
	particles.gravity = Vector2(0, 100)
	particles.damping_min = 20
	particles.damping_max = 20
	particles.angular_velocity_min = -90
	particles.angular_velocity_max = 90
	particles.scale_amount_min = 8
	particles.scale_amount_max = 16
	particles.scale_amount_curve = Curve.new()
	particles.scale_amount_curve.add_point(Vector2(0, 1))
	particles.scale_amount_curve.add_point(Vector2(1, 0.2))
	particles.color_ramp = Gradient.new()
	particles.color_ramp.colors = PackedColorArray([Color("ffc83cff"), Color("e61e0000")])
	return particles

func _initialize():
	var count := int(OS.get_cmdline_user_args()[0])
	root.add_child(particles_of(count))
	for frame in 95:
		await process_frame
	var best := INF
	var frames := maxi(2, 400000 / count)
	for batch in 5:
		var start := Time.get_ticks_usec()
		for frame in frames:
			await process_frame
		best = minf(best, (Time.get_ticks_usec() - start) / 1e6 / frames)
	print("seconds ", best)
	quit()
