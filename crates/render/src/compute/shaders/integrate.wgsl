// One tick of free movement: the twin of `sim/integrate.rs`.

const MAX_DRAG = 100.0;
// The shortest time, in ticks, over which a change of position is more than rounding.
const INSTANT = 1.0 / 64.0;

// The effect of a drag over a time, with x = drag × time: the twin of `sim/drag.rs`.
struct Decay {
    // exp(-x): the share of velocity that is left.
    left: f32,
    // Its mean over the time.
    mean: f32,
    // The mean velocity that an acceleration adds, as a share of acceleration × time.
    gained: f32,
}

// From one power series, which needs no division and is exact without drag.
fn decay_of(x: f32) -> Decay {
    let tail = 1.0 / 5040.0 - x * (1.0 / 40320.0 - x * (1.0 / 362880.0 - x * (1.0 / 3628800.0 - x * (1.0 / 39916800.0))));
    let gained = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0 - x * tail))));
    let mean = 1.0 - x * gained;
    return Decay(1.0 - x * mean, mean, gained);
}

// Ages and moves a living particle, and gives its mean acceleration.
fn advance(row: ptr<function, Row>) -> vec3f {
    let key = (*row).key;
    let before = (*row).velocity;
    // The part of the tick that it is alive for.
    let ages = min(vec2f(max((*row).age, 0.0), (*row).age + 1.0), vec2f((*row).death_age));
    let seconds = max(min((*row).death_age - (*row).age, 1.0) + min((*row).age, 0.0), 0.0) * TICK_SECONDS;
    let per_life = 1.0 / (*row).life;
    let life_fractions = min(ages * per_life, vec2f(1.0));
    let middle_age = (ages.x + ages.y) * 0.5;
    let t = min(middle_age * per_life, 1.0);

    var sum: ForceSum;
    sum.acceleration = in_space(sample_vector(emitter.motion.gravity, key)) * tick.gravity;
    sum.drag = max(track_at(emitter.motion.drag, key, t), 0.0);
    if emitter.motion.needs_origin != 0u {
        sum.acceleration += radial_and_tangential((*row).position - (*row).origin, key, t);
    }
    sum = with_forces(sum, (*row).position, before, t);

    var change = vec3f();
    if emitter.motion.is_aimed != 0u {
        change = aimed((*row).aim, key, life_fractions.y) - aimed((*row).aim, key, life_fractions.x);
    }
    let kick = sum.acceleration * seconds;
    let decay = decay_of(min(sum.drag, MAX_DRAG) * seconds);
    let velocity = clamp_length(clamp_axes((before + change) * decay.left + kick * decay.mean), emitter.motion.max_speed);
    var travel = clamp_length((before + change * 0.5) * decay.mean + kick * decay.gained, emitter.motion.max_speed);
    travel = delayed(clamp_axes(travel + added_velocity(key, t) + sum.advection), middle_age);
    if emitter.motion.orbit_radius.is_present != 0u {
        let span = select(ages, max(ages.y - INSTANT, 0.0) + vec2f(0.0, INSTANT), seconds < INSTANT * TICK_SECONDS);
        let ends = min(span * per_life, vec2f(1.0));
        let moved = orbit_offset(key, span.y, ends.y) - orbit_offset(key, span.x, ends.x);
        travel += clamp_axes(moved * safe_recip(max(seconds, INSTANT * TICK_SECONDS)));
    }

    (*row).age += 1.0;
    (*row).aim *= decay.left;
    (*row).velocity = velocity;
    (*row).travel = travel;
    (*row).position += travel * seconds;
    return (velocity - before) * safe_recip(max(seconds, 1e-6));
}

// The radial and tangential acceleration at `offset` from the origin.
fn radial_and_tangential(offset: vec3f, key: u32, t: f32) -> vec3f {
    let swirl = cross_axis(offset, Y);
    return offset * (track_at(emitter.motion.radial, key, t) * safe_recip(length(offset)))
        + swirl * (track_at(emitter.motion.tangential, key, t) * safe_recip(length(swirl)));
}
