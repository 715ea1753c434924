<?xml version="1.0" encoding="UTF-8"?>
<class name="SparkloomEffect" inherits="Resource">
	<brief_description>A particle effect that was made in Sparkloom.</brief_description>
	<description>
		An effect's JSON file loads as this resource, with its textures, models and nested effects. Play it with a [SparkloomEffect2D] or a [SparkloomEffect3D].
		In the editor, and in a game that is run from the editor, the effect is reloaded whenever one of its files is saved. If the file then has an error, the last good effect plays on.
	</description>
	<members>
		<member name="file" type="String" setter="set_file" getter="get_file" default="&quot;&quot;">The effect's file. Loading sets it, and setting it reads the file.</member>
	</members>
</class>
