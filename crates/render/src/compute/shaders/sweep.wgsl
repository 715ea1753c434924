// One particle against the colliders, along the whole of its path in a tick: the twin of `sim/collide/sweep.rs`.

const MAX_BOUNCES = 4;

struct Sweep {
    start: vec3f,
    goal: vec3f,
    seconds: f32,
    velocity: vec3f,
    acceleration: vec3f,
    aim: vec3f,
    speed_slope: f32,
}

fn skin_at(position: vec3f) -> f32 {
    return length(position) * 2e-6 + select(1e-3, 1e-5, IS_3D);
}

fn resting_speed(pressing_acceleration: f32) -> f32 {
    return abs(pressing_acceleration) * TICK_SECONDS * 1.5;
}

fn collide_particle(row: ptr<function, Row>, acceleration: vec3f) {
    let key = (*row).key;
    let first_age = max((*row).age - 1.0, 0.0);
    var final_age = last_age(*row);
    let seconds = max(final_age - first_age, 0.0) * TICK_SECONDS;
    let end = (*row).position;
    var sweep = Sweep(end - (*row).travel * seconds, end, seconds, (*row).velocity, acceleration, (*row).aim, 0.0);
    let skin = skin_at(sweep.start);
    let radius = sample_range(emitter.motion.body_radius, key) * track_peak(emitter.look.size, key) * (*row).scale;
    let clearance = skin + clamp(radius, 0.0, 1e9);
    if emitter.motion.is_aimed != 0u {
        let ends = min(vec2f(first_age, final_age) / (*row).life, vec2f(1.0));
        let gain = track_at(emitter.motion.speed, key, ends.y) - track_at(emitter.motion.speed, key, ends.x);
        sweep.speed_slope = gain / max(seconds, 1e-6);
    }

    for (var index = 0u; index < tick.colliders; index++) {
        let collider = colliders[index];
        let gap = gap_to(collider, sweep.start);
        if gap.distance < clearance - skin {
            if collider.kills != 0u {
                (*row).death_age = first_age;
                (*row).position = sweep.start;
                record_hit(row, collider, first_age);
                return;
            }
            let out = gap.away * (clearance - gap.distance);
            sweep.start += out;
            sweep.goal += out;
        }
    }
    let start = sweep.start;

    for (var bounce = 0; bounce <= MAX_BOUNCES; bounce++) {
        var share = UNTOUCHED;
        var touched = 0u;
        for (var index = 0u; index < tick.colliders; index++) {
            let touch = first_touch(colliders[index], sweep.start, sweep.goal - sweep.start, clearance, skin);
            if touch < share {
                share = touch;
                touched = index;
            }
        }
        if share == UNTOUCHED {
            break;
        }
        let collider = colliders[touched];
        let contact = sweep.start + (sweep.goal - sweep.start) * share;
        if bounce == MAX_BOUNCES {
            sweep.goal = contact;
            break;
        }
        let is_hit = bounce_off(&sweep, collider, contact, share, skin);
        let age = max(final_age - sweep.seconds * TICKS_PER_SECOND, first_age);
        if is_hit || collider.kills != 0u {
            record_hit(row, collider, age);
        }
        if collider.kills != 0u || (*row).death_age < final_age {
            (*row).death_age = age;
            sweep.goal = contact;
            final_age = age;
            break;
        }
    }
    if any(sweep.goal != end) {
        let flown = (final_age - first_age) * TICK_SECONDS;
        (*row).travel = select(sweep.velocity, (sweep.goal - start) / flown, flown > 1e-6);
        (*row).position = sweep.goal;
        (*row).velocity = sweep.velocity;
        (*row).aim = sweep.aim;
    }
}

// Takes the life that a hit costs.
fn record_hit(row: ptr<function, Row>, collider: Collider, age: f32) {
    if collider.life_loss > 0.0 {
        let whole_life = sample_range(emitter.spawn.life, (*row).key);
        (*row).life = max(max((*row).life - whole_life * collider.life_loss, age), 1e-3);
        (*row).death_age = min((*row).death_age, (*row).life);
    }
}

// Continues from `contact`, which is `share` of the way along. Gives whether that was a hit, not a rest.
fn bounce_off(whole: ptr<function, Sweep>, collider: Collider, contact: vec3f, share: f32, skin: f32) -> bool {
    var sweep = *whole;
    let normal = gap_to(collider, contact).away;
    let pull = dot(sweep.acceleration, normal);
    let drop = max(dot(sweep.start - contact, normal), 0.0);
    let early = dot(sweep.start - sweep.goal, normal) / max(sweep.seconds, 1e-9) + 0.5 * pull * sweep.seconds;
    let impact = sqrt(max(early * early - 2.0 * pull * drop, 0.0));
    var until = sweep.seconds * share;
    if early > 0.0 && early + impact > 1e-9 {
        until = 2.0 * drop / (early + impact);
    } else if pull < -1e-9 {
        until = (impact - early) / -pull;
    }
    sweep.seconds -= min(until, sweep.seconds);
    sweep.start = contact;

    let inward = max(pull * sweep.seconds - dot(sweep.velocity, normal), 0.0);
    let is_resting = inward <= resting_speed(pull);
    let bounce = select(collider.bounce, 0.0, is_resting);
    var impulse = inward * (1.0 + bounce);
    let aim_out = normal * dot(sweep.aim, normal);
    let turned = aim_out * (-(1.0 + bounce) * sweep.speed_slope * sweep.seconds);
    sweep.goal += (normal * impulse + turned * 0.5) * sweep.seconds;
    sweep.velocity += normal * impulse + turned;
    let sunk = dot(contact - sweep.goal, normal);
    if sunk > 0.0 {
        let support = max(-dot(sweep.velocity, normal), 0.0);
        sweep.goal += normal * sunk;
        sweep.velocity += normal * support;
        impulse += support;
    }

    let sliding = reject(sweep.velocity, normal);
    let lost = min(collider.friction * impulse / max(length(sliding), 1e-9), 1.0);
    sweep.velocity -= sliding * lost;
    let slowed = sliding * lost * sweep.seconds * select(1.0, 0.5, is_resting);
    sweep.goal -= select(slowed, reject(sweep.goal - contact, normal), lost == 1.0);
    sweep.aim = (sweep.aim - aim_out) * (1.0 - lost) - aim_out * bounce;
    *whole = sweep;
    return !is_resting || (drop > 2.0 * skin && impact > resting_speed(pull));
}
