// The way that a particle points: the twin of `sim/direction.rs`.

const PROBES = 16;

// The direction of a particle that has just spawned and been moved.
fn first_direction(row: Row) -> vec3f {
    var travel = row.travel;
    for (var probe = 0; probe < PROBES && length(travel) <= emitter.motion.rest_speed; probe++) {
        let t = f32(probe) / f32(PROBES);
        var copy = row;
        copy.velocity += aimed(row.aim, row.key, t) - aimed(row.aim, row.key, saturate(row.age / row.life));
        copy.age = select(t * row.life, INSTANT - 1.0, probe == 0);
        advance(&copy);
        travel = copy.travel;
    }
    return select(row.direction, travel, length(travel) > emitter.motion.rest_speed);
}

// The direction at the end of a tick.
fn follow_travel(row: Row) -> vec3f {
    let contact_speed = select(0.0, skin_at(row.position) * (2.0 / TICK_SECONDS), tick.colliders > 0u);
    return select(row.direction, row.travel, length(row.travel) > emitter.motion.rest_speed + contact_speed);
}
