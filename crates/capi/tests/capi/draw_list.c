// Reads all that a draw list points to, as a painter does, so that valgrind sees any byte that is not there.

#include "check.h"

#define LOOK(fields) EMITTER(ONE "\"life\": 9, \"speed\": 0, \"size\": 40, \"look\": { " fields " }")

static const SparkloomTarget TARGET = {.view.pixels = {200, 100}, .has_scene_color = true};

static SparkloomInstance play(SparkloomWorld world, const char *json, double x) {
    SparkloomEffect effect = sparkloom_add(world, json, strlen(json));
    SparkloomInstance instance = sparkloom_spawn(world, effect, &(SparkloomSpawn){.pose.position = {x}});
    CHECK(instance.id && sparkloom_update(world, 0.1));
    return instance;
}

static void read_all(const void *bytes, size_t count) {
    static volatile unsigned odd;
    for (size_t i = 0; i < count; i++) {
        if (((const uint8_t *)bytes)[i] & 1) odd++;
    }
}

static void check_call(const SparkloomDrawList *list, const SparkloomDrawCall *call) {
    CHECK(call->target < list->texture_count && call->instance_count && call->index_buffer < list->buffer_count);
    read_all(call->params, call->param_count * 4 * sizeof(float));
    const char *shader = sparkloom_shader(SPARKLOOM_LANGUAGE_GLSL);
    for (size_t i = 0; i < call->binding_count; i++) {
        const SparkloomBinding *binding = &call->bindings[i];
        CHECK(strstr(shader, binding->name) && binding->texture < list->texture_count);
        // No GPU may read a texture that it is drawing into. The game's own target and its copy share an id.
        bool is_games = binding->texture <= SPARKLOOM_OWN_TEXTURE_SCENE_DEPTH;
        CHECK(is_games || (binding->texture != call->target && list->textures[binding->texture].kind));
    }
    const SparkloomBuffer *indices = &list->buffers[call->index_buffer];
    CHECK(call->first_index + call->index_count <= indices->count && indices->stride == sizeof(uint32_t));
    for (size_t i = 0; i < call->vertex_buffer_count; i++) {
        const SparkloomBuffer *buffer = &list->buffers[call->vertex_buffers[i]];
        read_all(buffer->items, buffer->count * buffer->stride);
        for (size_t j = 0; j < buffer->attribute_count; j++) CHECK(strstr(shader, buffer->attributes[j].name));
        CHECK(!buffer->is_per_instance || call->first_instance + call->instance_count <= buffer->count);
        for (size_t j = 0; j < call->index_count && !buffer->is_per_instance; j++) {
            CHECK(((const uint32_t *)indices->items)[call->first_index + j] < buffer->count);
        }
    }
}

static void every_kind_of_call_points_to_what_is_there(void) {
    SparkloomWorld world = sparkloom_world_new();
    play(world, EFFECT("\"glow\": {}," LOOK("\"blend\": \"multiply\"")), 0);
    play(world, EFFECT_2(LOOK("\"distortion\": 5")), 0);
    play(world, EFFECT_2("\"space\": \"3d\"," LOOK("\"geometry\": { \"type\": \"sphere\" }")), 0);
    play(world, EFFECT(EMITTER(ONE "\"speed\": 200, \"trail\": {}")), 0);
    SparkloomDrawList list = sparkloom_draw_list(world, &TARGET);
    CHECK(list.call_count > 8 && !list.shortfall && list.buffers[SPARKLOOM_BUFFER_KIND_STRIP_INDICES].count);
    for (size_t id = 0; id < list.texture_count; id++) {
        const SparkloomGpuTexture *texture = &list.textures[id];
        size_t pixel = texture->kind == SPARKLOOM_TEXTURE_KIND_TABLE ? 16 : 4;
        if (texture->pixels) read_all(texture->pixels, texture->width * texture->height * pixel);
    }
    for (size_t i = 0; i < list.call_count; i++) check_call(&list, &list.calls[i]);
    CHECK(strstr(sparkloom_draw_list(world, &(SparkloomTarget){.view = TARGET.view}).shortfall, "distortion"));
    sparkloom_world_free(world);
}

static void chosen_instances_are_drawn_in_their_order(void) {
    SparkloomWorld world = sparkloom_world_new();
    SparkloomInstance left = play(world, EFFECT(LOOK("")), -50), gone = play(world, EFFECT(LOOK("")), 0);
    SparkloomInstance chosen[] = {play(world, EFFECT(LOOK("")), 50), gone, left};
    play(world, EFFECT(LOOK("")), 10);
    sparkloom_remove(world, gone);

    SparkloomDrawList list = sparkloom_draw_list_instances(world, &TARGET, chosen, 3);
    const SparkloomBuffer *instances = &list.buffers[SPARKLOOM_BUFFER_KIND_INSTANCES];
    CHECK(instances->count == 2);
    NEAR(*(const float *)instances->items, 50);
    SparkloomBatches batches = sparkloom_draw_instances(world, &TARGET.view, chosen, 1);
    CHECK(batches.count == 1 && batches.items[0].vertex_count == 4);
    CHECK(!sparkloom_draw_list_instances(world, &TARGET, NULL, 0).call_count && sparkloom_status() == SPARKLOOM_STATUS_OK);
    REFUSED(sparkloom_draw_list_instances(world, &TARGET, NULL, 1).call_count, BAD_ARGUMENT, "instances");
    sparkloom_world_free(world);
}

static void bad_targets_are_refused(void) {
    SparkloomWorld world = sparkloom_world_new();
    play(world, EFFECT("\"glow\": {}," LOOK("")), 0);
    REFUSED(sparkloom_draw_list(world, NULL).call_count, BAD_ARGUMENT, "target");
    REFUSED(sparkloom_draw_list(world, &(SparkloomTarget){0}).call_count, BAD_ARGUMENT, "no area");
    REFUSED(sparkloom_draw_list(world, &(SparkloomTarget){.view.pixels = {1e6, 1}}).call_count, BAD_ARGUMENT, "pixels");
    SparkloomTarget target = {.view = TARGET.view, .has_transform = true};
    CHECK(!sparkloom_draw_list(world, &target).call_count && sparkloom_status() == SPARKLOOM_STATUS_OK);
    target.transform[0] = NAN;
    REFUSED(sparkloom_draw_list(world, &target).call_count, BAD_ARGUMENT, "transform");
    REFUSED(sparkloom_shader(99), BAD_ARGUMENT, "99 is not a language");
    sparkloom_world_free(world);
    REFUSED(sparkloom_draw_list(world, &TARGET).call_count, STALE, "world");
}

int main(void) {
    every_kind_of_call_points_to_what_is_there();
    chosen_instances_are_drawn_in_their_order();
    bad_targets_are_refused();
    return 0;
}
