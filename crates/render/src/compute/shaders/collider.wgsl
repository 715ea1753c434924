// Colliders as geometry: the twin of `plan/collider/`.

// Stands for no touch, among shares of a path.
const UNTOUCHED = 2.0;

struct Gap {
    // From the surface, negative inside.
    distance: f32,
    away: vec3f,
}

fn gap_along(offset: vec3f) -> Gap {
    return Gap(length(offset), normalize_or(offset, Y));
}

fn gap_to(collider: Collider, place: vec3f) -> Gap {
    let offset = place - collider.point;
    switch collider.shape {
        case COLLIDER_CAPSULE: {
            let along = collider.vector;
            let gap = gap_along(offset - along * saturate(dot(offset, along) / max(dot(along, along), 1e-18)));
            return Gap(gap.distance - collider.radius, gap.away);
        }
        case COLLIDER_HOLLOW: {
            let gap = gap_along(offset);
            return Gap(collider.radius - gap.distance, -gap.away);
        }
        case COLLIDER_BOX: {
            let local = offset * collider.basis;
            let beyond = abs(local) - collider.vector;
            let depth = max(max(beyond.x, beyond.y), beyond.z);
            var gap = Gap(depth, select(select(Z, Y, beyond.y == depth), X, beyond.x == depth));
            if depth > 0.0 {
                gap = gap_along(max(beyond, vec3f()));
            }
            return Gap(gap.distance, collider.basis * select(gap.away, -gap.away, local < vec3f()));
        }
        case COLLIDER_PLANE, default: {
            return Gap(dot(offset, collider.vector), collider.vector);
        }
    }
}

// How far along `path` from `start`, as a share of it, the distance first falls to `clearance`.
fn first_touch(collider: Collider, start: vec3f, path: vec3f, clearance: f32, slack: f32) -> f32 {
    if collider.shape == COLLIDER_HOLLOW {
        let offset = start - collider.point;
        let room = max(collider.radius - clearance, 0.0);
        let a = dot(path, path);
        let b = dot(offset, path);
        let c = dot(offset, offset) - room * room;
        let leaves = length(offset + path) > room + slack * 0.25 && a > 0.0;
        return select(UNTOUCHED, saturate((sqrt(max(b * b - a * c, 0.0)) - b) / a), leaves);
    }
    var share = 0.0;
    for (var attempt = 0; attempt < 16; attempt++) {
        let found = gap_to(collider, start + path * share);
        let gap = found.distance - clearance;
        let approach = -dot(found.away, path);
        if approach <= 0.0 || approach * (1.0 - share) <= gap + slack * 0.25 {
            return UNTOUCHED;
        }
        share += max(gap, 0.0) / approach;
        if gap <= slack {
            break;
        }
    }
    return share;
}
