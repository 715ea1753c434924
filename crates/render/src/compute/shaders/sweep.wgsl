// One particle against the colliders, along the whole of its path in a tick: the twin of `sim/sweep.rs`.

const MOST_BOUNCES = 4;

struct Flight {
    start: vec3f,
    goal: vec3f,
    seconds: f32,
    velocity: vec3f,
    acceleration: vec3f,
    aim: vec3f,
    speed_slope: f32,
}

fn resting_speed(pressing_acceleration: f32) -> f32 {
    return abs(pressing_acceleration) * TICK_SECONDS * 1.5;
}

fn resolve(row: ptr<function, Row>, acceleration: vec3f) {
    let key = (*row).key;
    let first_age = max((*row).age - 1.0, 0.0);
    var final_age = last_age(*row);
    let seconds = max(final_age - first_age, 0.0) * TICK_SECONDS;
    let end = (*row).position;
    var flight = Flight(end - (*row).travel * seconds, end, seconds, (*row).velocity, acceleration, (*row).aim, 0.0);
    let skin = length(flight.start) * 2e-6 + select(1e-3, 1e-5, DEEP);
    let radius = draw(emitter.motion.body_radius, key) * track_peak(emitter.look.size, key) * (*row).scale;
    let clearance = skin + clamp(radius, 0.0, 1e9);
    if emitter.motion.is_aimed != 0u {
        let ends = min(vec2f(first_age, final_age) / (*row).life, vec2f(1.0));
        let gain = track_at(emitter.motion.speed, key, ends.y) - track_at(emitter.motion.speed, key, ends.x);
        flight.speed_slope = gain / max(seconds, 1e-6);
    }

    for (var index = 0u; index < tick.obstacles; index++) {
        let obstacle = obstacles[index];
        let gap = gap_to(obstacle, flight.start);
        if gap.distance < clearance - skin {
            if obstacle.kills != 0u {
                (*row).end = first_age;
                (*row).position = flight.start;
                strike(row, obstacle, first_age);
                return;
            }
            let out = gap.away * (clearance - gap.distance);
            flight.start += out;
            flight.goal += out;
        }
    }
    let start = flight.start;

    for (var bounce = 0; bounce <= MOST_BOUNCES; bounce++) {
        var share = UNTOUCHED;
        var touched = 0u;
        for (var index = 0u; index < tick.obstacles; index++) {
            let touch = first_touch(obstacles[index], flight.start, flight.goal - flight.start, clearance, skin);
            if touch < share {
                share = touch;
                touched = index;
            }
        }
        if share == UNTOUCHED {
            break;
        }
        let obstacle = obstacles[touched];
        let contact = flight.start + (flight.goal - flight.start) * share;
        if bounce == MOST_BOUNCES {
            flight.goal = contact;
            break;
        }
        let is_hit = rebound(&flight, obstacle, contact, share, skin);
        let age = max(final_age - flight.seconds * TICKS_PER_SECOND, first_age);
        if is_hit || obstacle.kills != 0u {
            strike(row, obstacle, age);
        }
        if obstacle.kills != 0u || (*row).end < final_age {
            (*row).end = age;
            flight.goal = contact;
            final_age = age;
            break;
        }
    }
    if any(flight.goal != end) {
        let flown = (final_age - first_age) * TICK_SECONDS;
        (*row).travel = select(flight.velocity, (flight.goal - start) / flown, flown > 1e-6);
        (*row).position = flight.goal;
        (*row).velocity = flight.velocity;
        (*row).aim = flight.aim;
    }
}

// Takes the life that a hit costs.
fn strike(row: ptr<function, Row>, obstacle: Obstacle, age: f32) {
    if obstacle.life_loss > 0.0 {
        let whole_life = draw(emitter.birth.life, (*row).key);
        (*row).life = max(max((*row).life - whole_life * obstacle.life_loss, age), 1e-3);
        (*row).end = min((*row).end, (*row).life);
    }
}

// Continues from `contact`, which is `share` of the way along. Gives whether that was a hit, not a rest.
fn rebound(whole: ptr<function, Flight>, obstacle: Obstacle, contact: vec3f, share: f32, skin: f32) -> bool {
    var flight = *whole;
    let normal = gap_to(obstacle, contact).away;
    let pull = dot(flight.acceleration, normal);
    let drop = max(dot(flight.start - contact, normal), 0.0);
    let early = dot(flight.start - flight.goal, normal) / max(flight.seconds, 1e-9) + 0.5 * pull * flight.seconds;
    let impact = sqrt(max(early * early - 2.0 * pull * drop, 0.0));
    var until = flight.seconds * share;
    if early > 0.0 && early + impact > 1e-9 {
        until = 2.0 * drop / (early + impact);
    } else if pull < -1e-9 {
        until = (impact - early) / -pull;
    }
    flight.seconds -= min(until, flight.seconds);
    flight.start = contact;

    let inward = max(pull * flight.seconds - dot(flight.velocity, normal), 0.0);
    let is_resting = inward <= resting_speed(pull);
    let bounce = select(obstacle.bounce, 0.0, is_resting);
    var impulse = inward * (1.0 + bounce);
    let aim_out = normal * dot(flight.aim, normal);
    let turned = aim_out * (-(1.0 + bounce) * flight.speed_slope * flight.seconds);
    flight.goal += (normal * impulse + turned * 0.5) * flight.seconds;
    flight.velocity += normal * impulse + turned;
    let sunk = dot(contact - flight.goal, normal);
    if sunk > 0.0 {
        let support = max(-dot(flight.velocity, normal), 0.0);
        flight.goal += normal * sunk;
        flight.velocity += normal * support;
        impulse += support;
    }

    let sliding = reject(flight.velocity, normal);
    let lost = min(obstacle.friction * impulse / max(length(sliding), 1e-9), 1.0);
    flight.velocity -= sliding * lost;
    let slowed = sliding * lost * flight.seconds * select(1.0, 0.5, is_resting);
    flight.goal -= select(slowed, reject(flight.goal - contact, normal), lost == 1.0);
    flight.aim = (flight.aim - aim_out) * (1.0 - lost) - aim_out * bounce;
    *whole = flight;
    return !is_resting || (drop > 2.0 * skin && impact > resting_speed(pull));
}
