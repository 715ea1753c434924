// What a binding asks about the library, and about an effect.

#include "check.h"

int main(void) {
    CHECK(sparkloom_interface_version() == SPARKLOOM_INTERFACE_VERSION);

    SparkloomWorld world = sparkloom_world_new();
    const char *flat = EFFECT(EMITTER("\"life\": 1"));
    const char *deep = EFFECT_2(EMITTER("\"life\": 1") ", \"space\": \"3d\", \"cues\": [{ \"time\": 1, \"name\": \"a\" }],"
                                "\"inputs\": [{ \"name\": \"aim\", \"type\": \"point\" },"
                                "{ \"name\": \"größe\", \"type\": \"number\" }, { \"name\": \"team\", \"type\": \"color\" }]");
    SparkloomEffect effect = sparkloom_add(world, flat, strlen(flat));
    SparkloomEffectInfo info = sparkloom_effect_info(world, effect);
    CHECK(info.exists && !info.is_3d && info.input_count == 0 && info.cue_count == 0);

    CHECK(sparkloom_replace(world, effect, deep, strlen(deep)));
    info = sparkloom_effect_info(world, effect);
    CHECK(info.is_3d && info.input_count == 3 && info.cue_count == 1);
    const char *names[] = {"aim", "größe", "team"};
    SparkloomInputKind kinds[] = {SPARKLOOM_INPUT_KIND_POINT, SPARKLOOM_INPUT_KIND_NUMBER, SPARKLOOM_INPUT_KIND_COLOR};
    for (size_t i = 0; i < 3; i++) {
        SparkloomInput input = sparkloom_input(world, effect, i);
        CHECK(!strcmp(input.name, names[i]) && input.kind == kinds[i]);
    }
    REFUSED(sparkloom_input(world, effect, 3).name, BAD_ARGUMENT, "no input 3");

    CHECK(sparkloom_unload(world, effect));
    REFUSED(sparkloom_effect_info(world, effect).exists, STALE, "effect");
    REFUSED(sparkloom_input(world, effect, 0).name, STALE, "effect");
    CHECK(sparkloom_world_free(world));
    return 0;
}
