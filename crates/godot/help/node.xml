<?xml version="1.0" encoding="UTF-8"?>
<class name="SparkloomEffect{D}D" inherits="Node{D}D">
	<brief_description>Plays a Sparkloom particle effect in {D}D.</brief_description>
	<description>
		Drop an effect's JSON file on [member effect], and the effect plays as it does in Sparkloom. Saving the file in Sparkloom updates the node.
		Each of the effect's inputs is a property called [code]inputs/NAME[/code], which an [AnimationPlayer] can key. A point is in global coordinates. To make a point follow a node, set [code]targets/NAME[/code] or call [method set_input].
2D		A 3D effect is seen from the front, at 100 pixels to the meter.
3D		A 2D effect lies in the node's XY plane, at 100 pixels to the meter. Light past white goes to the environment's glow.
		[codeblock]
		var spell = SparkloomEffect{D}D.spawn(preload("res://effects/fireball.json"), self, global_position)
		spell.set_input("target", enemy)
		[/codeblock]
	</description>
	<methods>
		<method name="add_collider">
			<return type="void" />
			<param index="0" name="shape" type="Node" />
			<description>Adds a [CollisionShape{D}D] that is in the tree to the [member colliders].</description>
		</method>
		<method name="get_particle_count" qualifiers="const">
			<return type="int" />
			<description>Returns the number of particles shown.</description>
		</method>
		<method name="get_problems" qualifiers="const">
			<return type="PackedStringArray" />
			<description>Returns the node's configuration warnings: the errors in the effect's file with their lines, what Godot cannot draw exactly, and colliders that cannot be used.</description>
		</method>
		<method name="restart">
			<return type="void" />
			<param index="0" name="keep_seed" type="bool" default="false" />
			<description>Removes every particle, and plays the effect from its beginning. With [param keep_seed], the same particles spawn again.</description>
		</method>
		<method name="set_input">
			<return type="void" />
			<param index="0" name="name" type="String" />
			<param index="1" name="value" type="Variant" />
			<description>Sets one of the effect's inputs to a number, a [Color], or a [Vector{D}] in global coordinates. A point can also be set to a [Node{D}D], which it then follows. Unlike [code]targets/NAME[/code], that node is not saved with the scene.</description>
		</method>
		<method name="spawn" qualifiers="static">
			<return type="SparkloomEffect{D}D" />
			<param index="0" name="effect" type="SparkloomEffect" />
			<param index="1" name="parent" type="Node" />
			<param index="2" name="global_position" type="Vector{D}" />
			<description>Plays an effect once, in a new child of [param parent] that frees itself when it has finished. The effect starts in the node's first frame, so there is time to set its inputs. An endless effect is stopped as [member one_shot] says.</description>
		</method>
		<method name="stop">
			<return type="void" />
			<description>Turns [member emitting] off. Endless emission stops, and everything else plays to its end: a spell still arrives. To cancel an effect, free its node.</description>
		</method>
	</methods>
	<members>
		<member name="colliders" type="NodePath[]" setter="set_colliders" getter="get_colliders" default="[]">The [CollisionShape{D}D] nodes that particles bounce off. The colliders follow their nodes and shapes.
2D			A shape can be a rectangle, circle, capsule, segment or world boundary.
3D			A shape can be a box, sphere, capsule or world boundary.
		</member>
		<member name="collision_bounce" type="float" setter="set_collision_bounce" getter="get_collision_bounce" default="0.5">The fraction of its speed into the surface that a particle keeps when it bounces off one of the [member colliders].</member>
		<member name="collision_friction" type="float" setter="set_collision_friction" getter="get_collision_friction" default="0.0">How strongly the [member colliders] resist sliding.</member>
		<member name="effect" type="SparkloomEffect" setter="set_effect" getter="get_effect">The effect's JSON file.</member>
		<member name="emitting" type="bool" setter="set_emitting" getter="is_emitting" default="true">Whether the effect plays. When this is turned off, live particles play to their end. When it is turned on again, the effect restarts. It turns off by itself when a [member one_shot] has finished.</member>
2D		<member name="glow_enabled" type="bool" setter="set_glow_enabled" getter="get_glow_enabled" default="true">Whether the effect's own glow, tone mapping and colour space are drawn. They need off-screen passes for each node, so turn this off when many nodes play at once.</member>
3D		<member name="layers" type="int" setter="set_layers" getter="get_layers" default="1">The render layers that the effect is drawn on. See [member Camera3D.cull_mask].</member>
		<member name="local_coords" type="bool" setter="set_local_coords" getter="get_local_coords" default="false">Whether all particles move with the node. If not, particles that the effect leaves in the world stay behind.</member>
		<member name="one_shot" type="bool" setter="set_one_shot" getter="get_one_shot" default="false">Whether the effect plays once. If not, an effect that ends starts again. An endless effect emits for as long as its particles can live, and for at least a second. In the editor the effect repeats either way.</member>
		<member name="preprocess" type="float" setter="set_preprocess" getter="get_preprocess" default="0.0">How many seconds into the effect playback starts. During the skipped time no cues fire, and the [member colliders] are ignored.</member>
		<member name="seed" type="int" setter="set_seed" getter="get_seed" default="0">The seed that the effect starts with, if [member use_fixed_seed] is on.</member>
		<member name="speed_scale" type="float" setter="set_speed_scale" getter="get_speed_scale" default="1.0">The playback speed. At 0 the effect is frozen.</member>
		<member name="use_fixed_seed" type="bool" setter="set_use_fixed_seed" getter="get_use_fixed_seed" default="false">Whether the effect always starts with [member seed]. If not, each start is different.</member>
	</members>
	<signals>
		<signal name="cue">
			<param index="0" name="name" type="String" />
			<param index="1" name="position" type="Vector{D}" />
			<description>Emitted when one of the effect's cues fires, with the global position of its group.</description>
		</signal>
		<signal name="finished">
			<description>Emitted when a [member one_shot] or a stopped effect has nothing left to show.</description>
		</signal>
		<signal name="hit">
			<param index="0" name="position" type="Vector{D}" />
			<param index="1" name="velocity" type="Vector{D}" />
			<description>Emitted when a particle strikes a collider, with its global position and its velocity after the bounce.</description>
		</signal>
	</signals>
</class>
