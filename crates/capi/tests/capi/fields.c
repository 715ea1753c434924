// Height and distance fields, and colliders that strike particles.

#include "check.h"

static SparkloomWorld world;

static SparkloomInstance start(const char *json) {
    return sparkloom_spawn(world, sparkloom_add(world, json, strlen(json)), NULL);
}

static SparkloomParticle after(SparkloomInstance instance, double seconds) {
    CHECK(sparkloom_update(world, seconds));
    SparkloomParticles particles = sparkloom_particles(world, instance);
    CHECK(particles.count == 1);
    return particles.items[0];
}

// Where a particle that flies from the origin at 100 a second is after half a second.
#define FLOWN(angle) after(start(EFFECT(EMITTER(ONE "\"life\": 1, \"speed\": 100, \"angle\": " #angle))), 0.5).position

static void heights(void) {
    SparkloomCollider ground = {
        .kind = SPARKLOOM_COLLIDER_KIND_HEIGHT_FIELD, .position = {0, -60}, .size = {200, 40}};
    SparkloomField field = {.values = (float[]){0, 0.75f, 0.75f, 0.75f, 0}, .value_count = 5, .columns = 5};
    SparkloomColliderId id = sparkloom_add_field_collider(world, &ground, &field);
    CHECK(id.id && fabs(FLOWN(270)[1] + 30) < 0.5);
    CHECK(sparkloom_move_collider(world, id, &(SparkloomPose){.position = {0, 10}}) && fabs(FLOWN(270)[1] + 20) < 0.5);
    CHECK(sparkloom_remove_collider(world, id));
    NEAR(FLOWN(270)[1], -50);
}

static void distances(void) {
    // Samples are 40 apart, and the solid begins at x = 30.
    SparkloomCollider wall = {.kind = SPARKLOOM_COLLIDER_KIND_DISTANCE_FIELD, .size = {120}};
    float values[] = {2.25f, 1.25f, 0.25f, -0.75f, 2.25f, 1.25f, 0.25f, -0.75f};
    SparkloomField field = {.values = values, .value_count = 8, .columns = 4, .rows = 2};
    CHECK(sparkloom_add_field_collider(world, &wall, &field).id);
    memset(values, 0, sizeof values);
    CHECK(fabs(FLOWN(0)[0] - 30) < 0.5);
}

static void striking(void) {
    for (int strikes = 0; strikes < 2; strikes++) {
        SparkloomCollider bat = {.position = {-10}, .normal = {1}, .gives_speed = strikes};
        SparkloomColliderId id = sparkloom_add_collider(world, &bat);
        SparkloomInstance ball = start(EFFECT(EMITTER(ONE "\"life\": 1, \"speed\": 0")));
        CHECK(sparkloom_update(world, 0.1) && sparkloom_move_collider(world, id, &(SparkloomPose){.position = {20}}));
        CHECK((after(ball, 0.1).velocity[0] > 100) == strikes && sparkloom_remove_collider(world, id));
    }
}

static void mistakes(void) {
    SparkloomCollider ground = {.kind = SPARKLOOM_COLLIDER_KIND_HEIGHT_FIELD, .size = {9, 9}};
    SparkloomField good = {.values = (float[]){0, 1}, .value_count = 2, .columns = 2};
    REFUSED(sparkloom_add_collider(world, &ground).id, BAD_ARGUMENT, "sparkloom_add_field_collider");
    REFUSED(sparkloom_add_field_collider(world, &(SparkloomCollider){0}, &good).id, BAD_ARGUMENT, "no samples");
    REFUSED(sparkloom_add_field_collider(world, NULL, &good).id, BAD_ARGUMENT, "the collider is null");
    REFUSED(sparkloom_add_field_collider(world, &ground, NULL).id, BAD_ARGUMENT, "the field is null");
    struct {
        SparkloomField field;
        const char *words;
    } cases[] = {
        {{0}, "from 1 to"},
        {{.value_count = 2, .columns = 2}, "`values` is null"},
        {{.values = good.values, .value_count = 2, .columns = 2, .layers = 3}, "needs 6 values"},
        {{.values = good.values, .value_count = 2, .columns = SIZE_MAX, .rows = SIZE_MAX}, "from 1 to"},
        {{.values = (float[]){0, NAN}, .value_count = 2, .columns = 2}, "NaN"},
        {{.values = good.values, .value_count = 2, .columns = 2, .reserved = {1}}, "reserved"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        REFUSED(sparkloom_add_field_collider(world, &ground, &cases[i].field).id, BAD_ARGUMENT, cases[i].words);
}

int main(void) {
    void (*tests[])(void) = {heights, distances, striking, mistakes};
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        world = sparkloom_world_new();
        CHECK(sparkloom_set_longest_frame(world, 10));
        tests[i]();
        CHECK(sparkloom_world_free(world));
    }
    return 0;
}
