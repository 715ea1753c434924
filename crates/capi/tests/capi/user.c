// Plays, steers and draws effects through the C interface, rightly and wrongly. It writes files in its own folder.

#define _POSIX_C_SOURCE 200809L

#include <time.h>

#include "check.h"

// One particle that flies right for a second.
static const char DOT[] = EFFECT(EMITTER(ONE "\"life\": 1, \"angle\": 0, \"speed\": 100, \"size\": 10"));
static const char STREAM[] = EFFECT(EMITTER("\"emission\": { \"rate\": 1000 }, \"life\": 1, \"speed\": 100"));

static SparkloomWorld world;

static SparkloomEffect add(const char *json) {
    SparkloomEffect effect = sparkloom_add(world, json, strlen(json));
    CHECK(effect.id && sparkloom_status() == SPARKLOOM_STATUS_OK && !*sparkloom_error());
    return effect;
}

static SparkloomInstance start(const char *json) { return sparkloom_spawn(world, add(json), NULL); }

static SparkloomParticle only(SparkloomInstance instance) {
    SparkloomParticles particles = sparkloom_particles(world, instance);
    CHECK(particles.count == 1);
    return particles.items[0];
}

// Where DOT's particle is after half a second.
static SparkloomParticle flown(void) {
    SparkloomInstance instance = start(DOT);
    sparkloom_update(world, 0.5);
    return only(instance);
}

static void write_file(const char *text) {
    FILE *file = fopen("effect.json", "w");
    CHECK(file && fputs(text, file) >= 0 && !fclose(file));
}

static void placing(void) {
    SparkloomSpawn spawn = {.pose = {.position = {5, 7}, .rotation = 90, .scale = 2}};
    SparkloomInstance dot = sparkloom_spawn(world, add(DOT), &spawn);
    CHECK(sparkloom_set_tint(world, dot, 1, 0.5f, 0, 0.25f) && sparkloom_update(world, 0.5));
    SparkloomParticle particle = only(dot);
    NEAR(particle.position[0], 5), NEAR(particle.position[1], 107), NEAR(particle.velocity[1], 200);
    NEAR(particle.size[0], 20), NEAR(particle.age, 0.5), NEAR(particle.color[1], 0.5), NEAR(particle.color[3], 0.25);

    CHECK(sparkloom_teleport(world, dot, &(SparkloomPose){.position = {50}}));
    CHECK(sparkloom_set_velocity(world, dot, 0, 10, 0) && sparkloom_update(world, 0.1));
    SparkloomState state = sparkloom_state(world, dot);
    CHECK(state.exists && !state.finished && state.particles == 1 && state.pose.scale == 1);
    NEAR(state.time, 0.6), NEAR(state.pose.position[0], 50), NEAR(state.pose.position[1], 1);
    CHECK(sparkloom_move(world, dot, &(SparkloomPose){.position = {-9}}) && sparkloom_update(world, 0.1));
    NEAR(sparkloom_state(world, dot).pose.position[0], -9);
}

static void inputs_and_own_forces(void) {
    SparkloomInstance dot = start(EFFECT(
        EMITTER(ONE "\"life\": 1, \"speed\": 0, \"size\": 10") ","
        "\"inputs\": [{ \"name\": \"big\", \"type\": \"number\", \"scales\": [\"size\"] },"
        "             { \"name\": \"team\", \"type\": \"color\" }],"
        "\"forces\": [{ \"name\": \"gale\", \"type\": \"wind\" }]"));
    CHECK(sparkloom_set_number(world, dot, "big", 1.5) && sparkloom_set_color(world, dot, "team", 0xff3300));
    CHECK(sparkloom_switch_force(world, dot, "gale", false) && sparkloom_update(world, 0.5));
    NEAR(only(dot).size[0], 15), NEAR(only(dot).color[1], 0.2), NEAR(only(dot).color[2], 0);
    NEAR(only(dot).position[0], 0);
    CHECK(sparkloom_switch_force(world, dot, "gale", true) && sparkloom_update(world, 0.4));
    CHECK(only(dot).position[0] > 1);
    REFUSED(sparkloom_set_number(world, dot, "team", 1), BAD_ARGUMENT, "no number input called \"team\"");
    REFUSED(sparkloom_switch_force(world, dot, "calm", true), BAD_ARGUMENT, "no force called \"calm\"");
}

static void single_particles(void) {
    SparkloomEffect effect = add(STREAM);
    CHECK(sparkloom_find_emitter(world, effect, "dot") == 0 && sparkloom_find_emitter(world, effect, "x") == -1);
    SparkloomInstance stream = sparkloom_spawn(world, effect, NULL);
    SparkloomLaunch launch = {
        .position = {3, 4}, .has_position = true, .velocity = {0, -20}, .has_velocity = true, .life_scale = 3};
    SparkloomParticleId id = sparkloom_emit(world, stream, "dot", &launch);
    CHECK(id.id && sparkloom_update(world, 0.5));
    SparkloomParticle particle = sparkloom_particle(world, stream, id);
    NEAR(particle.position[0], 3), NEAR(particle.position[1], -6), NEAR(particle.life, 3);

    SparkloomParticles lit = sparkloom_tagged(world, "lit");
    CHECK(lit.count == 501 && lit.items[0].instance.id == stream.id && lit.items[0].id.id == id.id);
    CHECK(sparkloom_tagged(world, "dark").count == 0 && sparkloom_kill_particle(world, stream, id));
    REFUSED(sparkloom_particle(world, stream, id).id.id, STALE, "particle");
    REFUSED(sparkloom_kill_particle(world, stream, (SparkloomParticleId){0}), STALE, "particle");
}

static void endings(void) {
    SparkloomInstance kept = sparkloom_spawn(world, add(DOT), &(SparkloomSpawn){.keep = true});
    SparkloomInstance stopped = start(STREAM), killed = start(STREAM);
    CHECK(sparkloom_update(world, 0.1) && sparkloom_stop(world, stopped) && sparkloom_kill(world, killed));
    CHECK(sparkloom_update(world, 0.1) && sparkloom_instance_count(world) == 2);
    CHECK(sparkloom_state(world, stopped).particles == 100 && !sparkloom_state(world, killed).exists);
    CHECK(sparkloom_update(world, 2) && sparkloom_instance_count(world) == 1);
    CHECK(sparkloom_state(world, kept).finished && sparkloom_burst_again(world, kept));
    CHECK(sparkloom_update(world, 0.1) && sparkloom_particle_count(world) == 1);
    CHECK(sparkloom_remove(world, kept) && sparkloom_particle_count(world) == 0);
}

static void events(void) {
    SparkloomCollider wall = {.position = {50}, .normal = {-1}, .bounce = 0.5};
    CHECK(sparkloom_add_collider(world, &wall).id);
    SparkloomInstance dot = sparkloom_spawn(world, add(DOT), &(SparkloomSpawn){.events = true});
    sparkloom_update(world, 2);
    SparkloomEvents heard = sparkloom_events(world);
    CHECK(heard.count == 4 && heard.items[0].kind == SPARKLOOM_EVENT_KIND_BIRTH);
    SparkloomEvent hit = heard.items[1], death = heard.items[2], finish = heard.items[3];
    CHECK(hit.kind == SPARKLOOM_EVENT_KIND_HIT && hit.instance.id == dot.id && hit.particle.id);
    NEAR(hit.position[0], 50), NEAR(hit.velocity[0], -50);
    CHECK(death.kind == SPARKLOOM_EVENT_KIND_DEATH && death.particle.id == hit.particle.id);
    CHECK(finish.kind == SPARKLOOM_EVENT_KIND_FINISH && !finish.particle.id);
}

static void cues(void) {
    SparkloomEffect effect = add(EFFECT_2(
        EMITTER(ONE "\"life\": 1") ", \"groups\": [{ \"name\": \"far\", \"position\": [30, 4] }],"
        "\"cues\": [{ \"time\": 0.9, \"name\": \"late\" }, { \"time\": 0.25, \"name\": \"boom\", \"group\": \"far\" }]"));
    SparkloomInstance instance = sparkloom_spawn(world, effect, NULL);
    CHECK(sparkloom_update(world, 0.2) && sparkloom_events(world).count == 0 && sparkloom_update(world, 0.2));
    SparkloomEvents heard = sparkloom_events(world);
    CHECK(heard.count == 1 && heard.items[0].kind == SPARKLOOM_EVENT_KIND_CUE && heard.items[0].instance.id == instance.id);
    CHECK(heard.items[0].cue == 1 && !strcmp(sparkloom_cue_name(world, effect, heard.items[0].cue), "boom"));
    NEAR(heard.items[0].position[0], 30), NEAR(heard.items[0].position[1], 4);
    REFUSED(sparkloom_cue_name(world, effect, 2), BAD_ARGUMENT, "no cue 2");
}

static void playback(void) {
    SparkloomInstance dot = start(DOT);
    CHECK(sparkloom_set_mirrored(world, dot, true) && sparkloom_set_speed(world, dot, 2) && sparkloom_update(world, 0.2));
    NEAR(only(dot).position[0], -40);
    CHECK(sparkloom_set_paused(world, dot, true) && sparkloom_update(world, 5));
    NEAR(only(dot).position[0], -40);
    CHECK(sparkloom_set_paused(world, dot, false) && sparkloom_update(world, 0.1));
    NEAR(only(dot).position[0], -60);
    REFUSED(sparkloom_set_speed(world, dot, NAN), BAD_ARGUMENT, "not finite");
}

static void forces(void) {
    SparkloomForce pull = {.kind = SPARKLOOM_FORCE_KIND_ATTRACTOR, .position = {0, 999}, .strength = 200};
    SparkloomForceId id = sparkloom_add_force(world, &pull);
    CHECK(flown().position[1] > 20 && sparkloom_move_force(world, id, &(SparkloomPose){.rotation = 180}));
    CHECK(flown().position[1] < -20);
    REFUSED(sparkloom_move_force(world, id, NULL), BAD_ARGUMENT, "pose");
    CHECK(sparkloom_set_threads(world, 1));
    CHECK(sparkloom_remove_force(world, id) && flown().position[1] == 0);
    REFUSED(sparkloom_move_force(world, id, &(SparkloomPose){0}), STALE, "force");

    SparkloomForce others[] = {
        {.kind = SPARKLOOM_FORCE_KIND_VORTEX, .strength = 0.02, .radius = 100},
        {.kind = SPARKLOOM_FORCE_KIND_WIND, .velocity = {0, 90}, .strength = 2},
        {.kind = SPARKLOOM_FORCE_KIND_TURBULENCE, .strength = 90, .radius = 300},
    };
    for (int i = 0; i < 6; i++) {
        SparkloomForce force = others[i / 2];
        force.affects = (SparkloomText[]){"none", "lit"};
        force.affects_count = 1 + i % 2;
        id = sparkloom_add_force(world, &force);
        CHECK((fabs(flown().position[1]) > 1) == i % 2 && sparkloom_remove_force(world, id));
    }
}

static void colliders(void) {
    SparkloomCollider walls[] = {
        {.kind = SPARKLOOM_COLLIDER_KIND_SEGMENT, .position = {30, -9}, .end = {30, 9}},
        {.kind = SPARKLOOM_COLLIDER_KIND_CIRCLE, .radius = 30, .container = true},
        {.kind = SPARKLOOM_COLLIDER_KIND_BOX, .position = {40}, .size = {20, 20}},
    };
    for (int i = 0; i < 3; i++) {
        SparkloomColliderId id = sparkloom_add_collider(world, &walls[i]);
        CHECK(fabs(flown().position[0] - 30) < 0.5 && sparkloom_move_collider(world, id, &(SparkloomPose){.position = {10}}));
        CHECK(fabs(flown().position[0] - 40) < 0.5 && sparkloom_remove_collider(world, id));
        REFUSED(sparkloom_remove_collider(world, id), STALE, "collider");
    }
}

static size_t settled_count(void) {
    for (int frame = 0; frame < 40; frame++) sparkloom_update(world, 0.05);
    return sparkloom_particle_count(world);
}

static void limits(void) {
    start(STREAM);
    CHECK(sparkloom_set_budget(world, &(SparkloomBudget){.particles = 1200, .hard = true}) && settled_count() > 990);
    CHECK(sparkloom_set_budget(world, &(SparkloomBudget){.particles = 1200}) && settled_count() < 600);
    SparkloomBudget tenth = {.particles = 1200, .easing = &(SparkloomEasing){0, 0.1f}, .easing_count = 1};
    CHECK(sparkloom_set_budget(world, &tenth) && labs((long)settled_count() - 100) < 35);
    CHECK(sparkloom_set_budget(world, NULL) && sparkloom_set_quality(world, 0.5f));
    CHECK(labs((long)settled_count() - 375) < 60);
    CHECK(sparkloom_set_kill_bounds(world, &(SparkloomBounds){{500, 0}, {600, 0}}) && settled_count() == 0);
    CHECK(sparkloom_set_kill_bounds(world, NULL) && settled_count() > 300);
}

static void drawing(void) {
    const char *json = EFFECT(EMITTER(ONE "\"speed\": 0, \"size\": 10, \"color\": \"#ff8000\", \"look\": "
                                          "{ \"texture\": \"a.png\", \"blend\": \"add\", \"filter\": \"nearest\" }"));
    REFUSED(sparkloom_add(world, json, strlen(json)).id, BAD_FILE, "\"a.png\" has not been given");
    const uint8_t pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};
    CHECK(sparkloom_set_image(world, "a.png", 2, 1, pixels));
    SparkloomEffect effect = add(json);
    sparkloom_spawn(world, effect, NULL), sparkloom_spawn(world, effect, NULL), sparkloom_update(world, 0.1);

    SparkloomView view = {.pixels = {200, 100}, .center = {10, 0}, .size = {100, 50}};
    SparkloomBatches batches = sparkloom_draw(world, &view);
    CHECK(batches.count == 1);
    SparkloomBatch batch = batches.items[0];
    CHECK(batch.blend == SPARKLOOM_BLEND_ADD && batch.vertex_count == 8 && batch.index_count == 12);
    CHECK(batch.indices[11] == 7 && batch.vertices[7].color[1] == 128 && batch.vertices[7].uv[0] == 1);
    NEAR(batch.vertices[7].position[0], 90), NEAR(batch.vertices[7].position[1], 45);
    CHECK(batch.texture.nearest && batch.texture.width == 2 && !memcmp(batch.texture.rgba, pixels, 8));
    CHECK(sparkloom_set_batch_limit(world, 4) && sparkloom_draw(world, &view).count == 2);

    SparkloomView deep = {.pixels = {200, 100}, .has_matrices = true,
                          .view_from_world = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -50, 1},
                          .clip_from_view = {1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0}};
    NEAR(sparkloom_draw(world, &deep).items[0].vertices[3].position[0], 110);
    view.center[0] = 500;
    CHECK(sparkloom_draw(world, &view).count == 0 && sparkloom_keeps_texture(world, batch.texture.id));
    CHECK(sparkloom_unload(world, effect) && !sparkloom_draw(world, &view).count);
    CHECK(!sparkloom_keeps_texture(world, batch.texture.id));
}

// The only batch, in a picture of one pixel to a unit, with the origin at (100, 100).
static SparkloomBatch only_batch(void) {
    SparkloomBatches batches = sparkloom_draw(world, &(SparkloomView){.pixels = {200, 200}});
    CHECK(batches.count == 1);
    return batches.items[0];
}

static void beams(void) {
    SparkloomInstance laser = start(EFFECT_2(
        EMITTER(ONE "\"speed\": 0, \"size\": 10, \"beam\": { \"to\": \"aim\" }, \"look\": { \"blend\": \"subtract\" }") ","
        "\"inputs\": [{ \"name\": \"aim\", \"type\": \"point\" }]"));
    CHECK(sparkloom_set_point(world, laser, "aim", 0, 60, 0) && sparkloom_update(world, 0.1));
    SparkloomBatch batch = only_batch();
    CHECK(batch.blend == SPARKLOOM_BLEND_SUBTRACT && batch.vertex_count == 4);
    NEAR(batch.vertices[0].position[0], 95), NEAR(batch.vertices[0].position[1], 40);
    NEAR(batch.vertices[3].position[0], 105), NEAR(batch.vertices[3].position[1], 100);
    REFUSED(sparkloom_set_point(world, laser, "foe", 0, 0, 0), BAD_ARGUMENT, "no point input called \"foe\"");
    REFUSED(sparkloom_set_point(world, laser, "aim", NAN, 0, 0), BAD_ARGUMENT, "not finite");
}

static void models(void) {
    const char *json = EFFECT_2(
        EMITTER(ONE "\"speed\": 0, \"size\": 40, \"look\": { \"geometry\": { \"type\": \"model\", \"file\": \"a.obj\" } }"));
    const char *obj = "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n";
    SparkloomEffect effect = add(json);
    sparkloom_spawn(world, effect, NULL), sparkloom_update(world, 0.1);
    // The stand-in is an octahedron.
    CHECK(only_batch().index_count == 24 && sparkloom_unload(world, effect));
    CHECK(sparkloom_set_model(world, "a.obj", obj, strlen(obj)));
    REFUSED(sparkloom_set_model(world, "a.obj", obj, 8), BAD_FILE, "no triangles");
    REFUSED(sparkloom_set_model(world, "a.obj", NULL, 8), BAD_ARGUMENT, "null");
    start(json), sparkloom_update(world, 0.1);
    SparkloomBatch batch = only_batch();
    CHECK(batch.index_count == 3);
    NEAR(batch.vertices[1].position[0], 120), NEAR(batch.vertices[1].position[1], 110);
}

static void seeds(void) {
    SparkloomEffect effect = add(EFFECT(EMITTER(ONE "\"life\": [1, 9]")));
    SparkloomSpawn seeded = {.seed = 4, .has_seed = true};
    SparkloomInstance all[4];
    for (int i = 0; i < 4; i++) all[i] = sparkloom_spawn(world, effect, i < 2 ? &seeded : NULL);
    sparkloom_update(world, 0.1);
    CHECK(only(all[0]).life == only(all[1]).life && only(all[2]).life != only(all[3]).life);
}

// Waits a moment, and gives up after two minutes in all.
static void wait_and_update(void) {
    static int waits;
    CHECK(waits++ < 6000 && !nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL) && sparkloom_update(world, 0));
}

static void reloading(void) {
    write_file(DOT);
    SparkloomEffect effect = sparkloom_load(world, "effect.json");
    SparkloomInstance instance = sparkloom_spawn(world, effect, NULL);
    CHECK(sparkloom_watch(world) && sparkloom_update(world, 0.5) && !sparkloom_reload_problem(world));

    write_file(EFFECT(EMITTER("\"life\": \"long\"")));
    const char *problem;
    while (!(problem = sparkloom_reload_problem(world)) || !strstr(problem, "life")) wait_and_update();
    CHECK(strstr(problem, "effect.json:1:") && sparkloom_state(world, instance).particles == 1);
    write_file(STREAM);
    while (sparkloom_state(world, instance).particles != 500) wait_and_update();

    REFUSED(sparkloom_replace(world, effect, "{", 1), BAD_FILE, "line 1");
    CHECK(sparkloom_replace(world, effect, DOT, strlen(DOT)));
    NEAR(only(instance).position[0], 50);
    CHECK(sparkloom_update(world, 0) && sparkloom_events(world).count == 1);
    SparkloomEvent reload = sparkloom_events(world).items[0];
    CHECK(reload.kind == SPARKLOOM_EVENT_KIND_RELOAD && reload.effect.id == effect.id);
}

static void mistakes(void) {
    SparkloomEffect effect = add(DOT);
    SparkloomInstance dot = sparkloom_spawn(world, effect, NULL);
    REFUSED(sparkloom_load(world, "missing.json").id, BAD_FILE, "missing.json");
    REFUSED(sparkloom_load(world, NULL).id, BAD_ARGUMENT, "the path is null");
    REFUSED(sparkloom_load(world, "\xff").id, BAD_ARGUMENT, "not UTF-8");
    const char *misspelt = "{ \"version\": 1, \"emitters\": [{ \"sped\": 1 }] }";
    CHECK(sparkloom_add(world, misspelt, strlen(misspelt)).id && strstr(sparkloom_reload_problem(world), "sped"));
    REFUSED(sparkloom_add(world, NULL, 9).id, BAD_ARGUMENT, "null");
    REFUSED(sparkloom_add(world, DOT, (size_t)-1).id, BAD_ARGUMENT, "long");
    REFUSED(sparkloom_set_image(world, "a", 99999, 99999, (const uint8_t *)""), BAD_ARGUMENT, "8192");
    REFUSED(sparkloom_update(world, NAN), BAD_ARGUMENT, "not finite");
    REFUSED(sparkloom_move(world, dot, NULL), BAD_ARGUMENT, "the pose is null");
    REFUSED(sparkloom_move(world, dot, &(SparkloomPose){.scale = INFINITY}), BAD_ARGUMENT, "not finite");
    REFUSED(sparkloom_move(world, dot, &(SparkloomPose){.reserved = {1}}), BAD_ARGUMENT, "reserved");
    REFUSED(sparkloom_add_force(world, &(SparkloomForce){.kind = 77}).id, BAD_ARGUMENT, "77");
    REFUSED(sparkloom_add_collider(world, &(SparkloomCollider){.bounce = -1}).id, BAD_ARGUMENT, "bounce");
    REFUSED(sparkloom_draw(world, &(SparkloomView){0}).items, BAD_ARGUMENT, "no area");

    REFUSED(sparkloom_stop(world, (SparkloomInstance){0}), STALE, "instance");
    CHECK(sparkloom_remove(world, dot) && sparkloom_spawn(world, effect, NULL).id != dot.id);
    REFUSED(sparkloom_stop(world, dot), STALE, "instance");
    CHECK(sparkloom_unload(world, effect));
    REFUSED(sparkloom_spawn(world, effect, NULL).id, STALE, "effect");
    REFUSED(sparkloom_update((SparkloomWorld){0}, 0), STALE, "world");
}

int main(void) {
    void (*tests[])(void) = {placing, inputs_and_own_forces, single_particles, endings, events, cues, playback, forces,
                             colliders, limits, drawing, beams, models, seeds, reloading, mistakes};
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        SparkloomWorld freed = world;
        world = sparkloom_world_new();
        REFUSED(sparkloom_world_free(freed), STALE, "world");
        CHECK(sparkloom_set_longest_frame(world, 10));
        tests[i]();
        CHECK(sparkloom_world_free(world));
    }
    return 0;
}
