/* What released headers promise: each constant, layout and signature. It compiles only while the
 * header keeps them all. Lines are added at a release, and never changed or removed.
 * Sizes and offsets are those of 64-bit systems. A `reserved` field may be put to use, so none is listed. */

#include "sparkloom.h"

#define HAS_TYPE(expression, ...) _Generic(expression, __VA_ARGS__: 1, default: 0)

#define VALUE(name, value) _Static_assert(name == value, #name)
#define SIZE(type, bytes) _Static_assert(sizeof(type) == bytes, #type)
#define TYPE(name, type) _Static_assert(HAS_TYPE((name *)0, __typeof__(type) *), #name)
#define FIELD(record, name, type, offset) \
    _Static_assert(offsetof(record, name) == offset && HAS_TYPE(&((record *)0)->name, __typeof__(type) *), #record "." #name)
#define FUNCTION(name, result, ...) _Static_assert(HAS_TYPE(&name, result (*)(__VA_ARGS__)), #name)

VALUE(SPARKLOOM_STATUS_OK, 0);
VALUE(SPARKLOOM_STATUS_STALE, 1);
VALUE(SPARKLOOM_STATUS_BAD_ARGUMENT, 2);
VALUE(SPARKLOOM_STATUS_BAD_FILE, 3);
VALUE(SPARKLOOM_STATUS_BUG, 4);

VALUE(SPARKLOOM_EVENT_KIND_BIRTH, 0);
VALUE(SPARKLOOM_EVENT_KIND_HIT, 1);
VALUE(SPARKLOOM_EVENT_KIND_DEATH, 2);
VALUE(SPARKLOOM_EVENT_KIND_FINISH, 3);
VALUE(SPARKLOOM_EVENT_KIND_RELOAD, 4);

VALUE(SPARKLOOM_BLEND_ALPHA, 0);
VALUE(SPARKLOOM_BLEND_ADD, 1);
VALUE(SPARKLOOM_BLEND_PREMULTIPLIED, 2);
VALUE(SPARKLOOM_BLEND_MULTIPLY, 3);
VALUE(SPARKLOOM_BLEND_SCREEN, 4);

VALUE(SPARKLOOM_COLLIDER_KIND_PLANE, 0);
VALUE(SPARKLOOM_COLLIDER_KIND_SEGMENT, 1);
VALUE(SPARKLOOM_COLLIDER_KIND_CIRCLE, 2);
VALUE(SPARKLOOM_COLLIDER_KIND_BOX, 3);

VALUE(SPARKLOOM_FALLOFF_NONE, 0);
VALUE(SPARKLOOM_FALLOFF_LINEAR, 1);
VALUE(SPARKLOOM_FALLOFF_INVERSE_SQUARE, 2);

VALUE(SPARKLOOM_FORCE_KIND_VORTEX, 0);
VALUE(SPARKLOOM_FORCE_KIND_ATTRACTOR, 1);
VALUE(SPARKLOOM_FORCE_KIND_WIND, 2);
VALUE(SPARKLOOM_FORCE_KIND_TURBULENCE, 3);

SIZE(SparkloomWorld, 8);
FIELD(SparkloomWorld, id, uint64_t, 0);

SIZE(SparkloomEasing, 8);
FIELD(SparkloomEasing, fullness, float, 0);
FIELD(SparkloomEasing, births, float, 4);

SIZE(SparkloomBudget, 64);
FIELD(SparkloomBudget, particles, size_t, 0);
FIELD(SparkloomBudget, easing, const SparkloomEasing *, 8);
FIELD(SparkloomBudget, easing_count, size_t, 16);
FIELD(SparkloomBudget, hard, bool, 24);

SIZE(SparkloomBounds, 24);
FIELD(SparkloomBounds, min, float[3], 0);
FIELD(SparkloomBounds, max, float[3], 12);

SIZE(SparkloomEffect, 8);
FIELD(SparkloomEffect, id, uint64_t, 0);

SIZE(SparkloomInstance, 8);
FIELD(SparkloomInstance, id, uint64_t, 0);

SIZE(SparkloomPose, 80);
FIELD(SparkloomPose, position, double[3], 0);
FIELD(SparkloomPose, rotation, double, 24);
FIELD(SparkloomPose, tilt, double, 32);
FIELD(SparkloomPose, yaw, double, 40);
FIELD(SparkloomPose, scale, double, 48);

SIZE(SparkloomSpawn, 128);
FIELD(SparkloomSpawn, pose, SparkloomPose, 0);
FIELD(SparkloomSpawn, priority, int32_t, 80);
FIELD(SparkloomSpawn, seed, uint32_t, 84);
FIELD(SparkloomSpawn, has_seed, bool, 88);
FIELD(SparkloomSpawn, events, bool, 89);
FIELD(SparkloomSpawn, keep, bool, 90);

SIZE(SparkloomState, 144);
FIELD(SparkloomState, pose, SparkloomPose, 0);
FIELD(SparkloomState, time, double, 80);
FIELD(SparkloomState, particles, size_t, 88);
FIELD(SparkloomState, dropped, uint64_t, 96);
FIELD(SparkloomState, exists, bool, 104);
FIELD(SparkloomState, finished, bool, 105);

SIZE(SparkloomParticleId, 16);
FIELD(SparkloomParticleId, id, uint64_t, 0);
FIELD(SparkloomParticleId, emitter, size_t, 8);

SIZE(SparkloomLaunch, 72);
FIELD(SparkloomLaunch, position, float[3], 0);
FIELD(SparkloomLaunch, velocity, float[3], 12);
FIELD(SparkloomLaunch, seed, uint32_t, 24);
FIELD(SparkloomLaunch, size_scale, float, 28);
FIELD(SparkloomLaunch, life_scale, float, 32);
FIELD(SparkloomLaunch, has_position, bool, 36);
FIELD(SparkloomLaunch, has_velocity, bool, 37);
FIELD(SparkloomLaunch, has_seed, bool, 38);

SIZE(SparkloomParticle, 104);
FIELD(SparkloomParticle, instance, SparkloomInstance, 0);
FIELD(SparkloomParticle, id, SparkloomParticleId, 8);
FIELD(SparkloomParticle, age, float, 24);
FIELD(SparkloomParticle, life, float, 28);
FIELD(SparkloomParticle, position, float[3], 32);
FIELD(SparkloomParticle, velocity, float[3], 44);
FIELD(SparkloomParticle, size, float[2], 56);
FIELD(SparkloomParticle, rotation, float, 64);
FIELD(SparkloomParticle, color, float[4], 68);
FIELD(SparkloomParticle, intensity, float, 84);

SIZE(SparkloomParticles, 16);
FIELD(SparkloomParticles, items, const SparkloomParticle *, 0);
FIELD(SparkloomParticles, count, size_t, 8);

SIZE(SparkloomEvent, 96);
FIELD(SparkloomEvent, kind, SparkloomEventKind, 0);
FIELD(SparkloomEvent, instance, SparkloomInstance, 8);
FIELD(SparkloomEvent, effect, SparkloomEffect, 16);
FIELD(SparkloomEvent, particle, SparkloomParticleId, 24);
FIELD(SparkloomEvent, position, float[3], 40);
FIELD(SparkloomEvent, velocity, float[3], 52);

SIZE(SparkloomEvents, 16);
FIELD(SparkloomEvents, items, const SparkloomEvent *, 0);
FIELD(SparkloomEvents, count, size_t, 8);

SIZE(SparkloomForceId, 8);
FIELD(SparkloomForceId, id, uint64_t, 0);

SIZE(SparkloomForce, 216);
FIELD(SparkloomForce, kind, uint32_t, 0);
FIELD(SparkloomForce, is_3d, bool, 4);
FIELD(SparkloomForce, position, double[3], 8);
FIELD(SparkloomForce, axis, double[3], 32);
FIELD(SparkloomForce, velocity, double[3], 56);
FIELD(SparkloomForce, strength, double, 80);
FIELD(SparkloomForce, radius, double, 88);
FIELD(SparkloomForce, hold, double, 96);
FIELD(SparkloomForce, kill_radius, double, 104);
FIELD(SparkloomForce, gust, double, 112);
FIELD(SparkloomForce, period, double, 120);
FIELD(SparkloomForce, falloff, uint32_t, 128);
FIELD(SparkloomForce, octaves, uint32_t, 132);
FIELD(SparkloomForce, affects, const SparkloomText *, 136);
FIELD(SparkloomForce, affects_count, size_t, 144);

SIZE(SparkloomColliderId, 8);
FIELD(SparkloomColliderId, id, uint64_t, 0);

SIZE(SparkloomCollider, 224);
FIELD(SparkloomCollider, kind, uint32_t, 0);
FIELD(SparkloomCollider, is_3d, bool, 4);
FIELD(SparkloomCollider, container, bool, 5);
FIELD(SparkloomCollider, die, bool, 6);
FIELD(SparkloomCollider, position, double[3], 8);
FIELD(SparkloomCollider, normal, double[3], 32);
FIELD(SparkloomCollider, end, double[3], 56);
FIELD(SparkloomCollider, size, double[3], 80);
FIELD(SparkloomCollider, rotation, double, 104);
FIELD(SparkloomCollider, radius, double, 112);
FIELD(SparkloomCollider, bounce, double, 120);
FIELD(SparkloomCollider, friction, double, 128);
FIELD(SparkloomCollider, life_loss, double, 136);
FIELD(SparkloomCollider, affects, const SparkloomText *, 144);
FIELD(SparkloomCollider, affects_count, size_t, 152);

SIZE(SparkloomTexture, 40);
FIELD(SparkloomTexture, id, uint32_t, 0);
FIELD(SparkloomTexture, width, uint32_t, 4);
FIELD(SparkloomTexture, height, uint32_t, 8);
FIELD(SparkloomTexture, nearest, bool, 12);
FIELD(SparkloomTexture, rgba, const uint8_t *, 16);

SIZE(SparkloomVertex, 20);
FIELD(SparkloomVertex, position, float[2], 0);
FIELD(SparkloomVertex, color, uint8_t[4], 8);
FIELD(SparkloomVertex, uv, float[2], 12);

SIZE(SparkloomBatch, 112);
FIELD(SparkloomBatch, texture, SparkloomTexture, 0);
FIELD(SparkloomBatch, blend, SparkloomBlend, 40);
FIELD(SparkloomBatch, vertices, const SparkloomVertex *, 48);
FIELD(SparkloomBatch, vertex_count, size_t, 56);
FIELD(SparkloomBatch, indices, const uint16_t *, 64);
FIELD(SparkloomBatch, index_count, size_t, 72);

SIZE(SparkloomBatches, 16);
FIELD(SparkloomBatches, items, const SparkloomBatch *, 0);
FIELD(SparkloomBatches, count, size_t, 8);

SIZE(SparkloomView, 192);
FIELD(SparkloomView, pixels, float[2], 0);
FIELD(SparkloomView, center, float[2], 8);
FIELD(SparkloomView, size, float[2], 16);
FIELD(SparkloomView, has_matrices, bool, 24);
FIELD(SparkloomView, view_from_world, float[16], 28);
FIELD(SparkloomView, clip_from_view, float[16], 92);

TYPE(SparkloomText, const char *);

FUNCTION(sparkloom_status, SparkloomStatus, void);
FUNCTION(sparkloom_error, const char *, void);
FUNCTION(sparkloom_world_new, SparkloomWorld, void);
FUNCTION(sparkloom_world_free, bool, SparkloomWorld);
FUNCTION(sparkloom_update, bool, SparkloomWorld, double);
FUNCTION(sparkloom_set_longest_frame, bool, SparkloomWorld, double);
FUNCTION(sparkloom_set_threads, bool, SparkloomWorld, size_t);
FUNCTION(sparkloom_set_budget, bool, SparkloomWorld, const SparkloomBudget *);
FUNCTION(sparkloom_set_quality, bool, SparkloomWorld, float);
FUNCTION(sparkloom_set_kill_bounds, bool, SparkloomWorld, const SparkloomBounds *);
FUNCTION(sparkloom_instance_count, size_t, SparkloomWorld);
FUNCTION(sparkloom_particle_count, size_t, SparkloomWorld);
FUNCTION(sparkloom_load, SparkloomEffect, SparkloomWorld, SparkloomText);
FUNCTION(sparkloom_add, SparkloomEffect, SparkloomWorld, const void *, size_t);
FUNCTION(sparkloom_replace, bool, SparkloomWorld, SparkloomEffect, const void *, size_t);
FUNCTION(sparkloom_set_image, bool, SparkloomWorld, SparkloomText, uint32_t, uint32_t, const uint8_t *);
FUNCTION(sparkloom_unload, bool, SparkloomWorld, SparkloomEffect);
FUNCTION(sparkloom_find_emitter, int32_t, SparkloomWorld, SparkloomEffect, SparkloomText);
FUNCTION(sparkloom_watch, bool, SparkloomWorld);
FUNCTION(sparkloom_reload_problem, const char *, SparkloomWorld);
FUNCTION(sparkloom_spawn, SparkloomInstance, SparkloomWorld, SparkloomEffect, const SparkloomSpawn *);
FUNCTION(sparkloom_state, SparkloomState, SparkloomWorld, SparkloomInstance);
FUNCTION(sparkloom_move, bool, SparkloomWorld, SparkloomInstance, const SparkloomPose *);
FUNCTION(sparkloom_teleport, bool, SparkloomWorld, SparkloomInstance, const SparkloomPose *);
FUNCTION(sparkloom_set_velocity, bool, SparkloomWorld, SparkloomInstance, double, double, double);
FUNCTION(sparkloom_set_tint, bool, SparkloomWorld, SparkloomInstance, float, float, float, float);
FUNCTION(sparkloom_set_number, bool, SparkloomWorld, SparkloomInstance, SparkloomText, double);
FUNCTION(sparkloom_set_color, bool, SparkloomWorld, SparkloomInstance, SparkloomText, uint32_t);
FUNCTION(sparkloom_switch_force, bool, SparkloomWorld, SparkloomInstance, SparkloomText, bool);
FUNCTION(sparkloom_burst_again, bool, SparkloomWorld, SparkloomInstance);
FUNCTION(sparkloom_stop, bool, SparkloomWorld, SparkloomInstance);
FUNCTION(sparkloom_kill, bool, SparkloomWorld, SparkloomInstance);
FUNCTION(sparkloom_remove, bool, SparkloomWorld, SparkloomInstance);
FUNCTION(sparkloom_emit, SparkloomParticleId, SparkloomWorld, SparkloomInstance, SparkloomText, const SparkloomLaunch *);
FUNCTION(sparkloom_kill_particle, bool, SparkloomWorld, SparkloomInstance, SparkloomParticleId);
FUNCTION(sparkloom_particle, SparkloomParticle, SparkloomWorld, SparkloomInstance, SparkloomParticleId);
FUNCTION(sparkloom_particles, SparkloomParticles, SparkloomWorld, SparkloomInstance);
FUNCTION(sparkloom_tagged, SparkloomParticles, SparkloomWorld, SparkloomText);
FUNCTION(sparkloom_events, SparkloomEvents, SparkloomWorld);
FUNCTION(sparkloom_add_force, SparkloomForceId, SparkloomWorld, const SparkloomForce *);
FUNCTION(sparkloom_move_force, bool, SparkloomWorld, SparkloomForceId, const SparkloomPose *);
FUNCTION(sparkloom_remove_force, bool, SparkloomWorld, SparkloomForceId);
FUNCTION(sparkloom_add_collider, SparkloomColliderId, SparkloomWorld, const SparkloomCollider *);
FUNCTION(sparkloom_move_collider, bool, SparkloomWorld, SparkloomColliderId, const SparkloomPose *);
FUNCTION(sparkloom_remove_collider, bool, SparkloomWorld, SparkloomColliderId);
FUNCTION(sparkloom_draw, SparkloomBatches, SparkloomWorld, const SparkloomView *);
FUNCTION(sparkloom_set_batch_limit, bool, SparkloomWorld, size_t);
FUNCTION(sparkloom_keeps_texture, bool, SparkloomWorld, uint32_t);
