// Loads effects from files that the program gives, and compares them with the same files on disk, which it writes in
// its own folder.

#define _POSIX_C_SOURCE 200809L

#include <sys/stat.h>

#include "check.h"

#ifdef _WIN32
#define mkdir(path, mode) mkdir(path)
#define SEPARATOR "\\"
#else
#define SEPARATOR "/"
#endif

#define LOOK(fields) EMITTER(ONE "\"speed\": 0, \"size\": 40, \"look\": { " fields " }")
#define TEXTURE(path) LOOK("\"texture\": \"" path "\"")
#define MODEL(path) LOOK("\"geometry\": { \"type\": \"model\", \"file\": \"" path "\" }")
#define NESTS(path) "\"groups\": [{ \"name\": \"inner\", \"effect\": \"" path "\" }]"
#define GLTF(uri)                                                                                                 \
    "{ \"asset\": { \"version\": \"2.0\" }, \"scenes\": [{ \"nodes\": [0] }], \"nodes\": [{ \"mesh\": 0 }],"      \
    "\"meshes\": [{ \"primitives\": [{ \"attributes\": { \"POSITION\": 0 } }] }],"                                \
    "\"accessors\": [{ \"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\","             \
    "\"min\": [0, 0, 0], \"max\": [2, 1, 0] }], \"bufferViews\": [{ \"buffer\": 0, \"byteLength\": 36 }],"        \
    "\"buffers\": [{ \"byteLength\": 36, \"uri\": \"" uri "\" }] }"
#define TEXT(path, text) {path, text, sizeof text - 1}
#define COUNT(array) (sizeof array / sizeof *array)

// Two pixels, each blue first.
static const uint8_t TGA[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 0x28, 3, 2, 1, 4, 7, 6, 5, 8};
static const float TRIANGLE[] = {0, 0, 0, 2, 0, 0, 0, 1, 0};

static const struct {
    const char *path;
    const void *bytes;
    size_t length;
} ARCHIVE[] = {
    TEXT("fx/outer.json", EFFECT_2(TEXTURE("../art/./dot.tga") "," NESTS("parts/inner.json"))),
    TEXT("fx/parts/inner.json", EFFECT_2(MODEL("../../art/shard.gltf"))),
    TEXT("art/shard.gltf", GLTF("the%20shard.bin")),
    {"art/the shard.bin", TRIANGLE, sizeof TRIANGLE},
    {"art/dot.tga", TGA, sizeof TGA},
    TEXT("fx/plain.json", EFFECT(TEXTURE("../art/dot.tga"))),
    TEXT("fx/misspelt.json", EFFECT(EMITTER("\"sped\": 1"))),
    TEXT("fx/broken.json", EFFECT("\n" EMITTER("\"life\": \"long\""))),
    TEXT("fx/empty.json", ""),
    TEXT("fx/no-image.json", EFFECT(TEXTURE("../../above.png"))),
    TEXT("fx/bad-image.json", EFFECT(TEXTURE("empty.json"))),
    TEXT("fx/no-model.json", EFFECT_2(MODEL("none.obj"))),
    TEXT("fx/no-buffer.json", EFFECT_2(MODEL("lone.gltf"))),
    TEXT("fx/lone.gltf", GLTF("none.bin")),
    TEXT("fx/address.json", EFFECT_2(MODEL("address.gltf"))),
    TEXT("fx/address.gltf", GLTF("file:///none.bin")),
    TEXT("fx/zero.json", EFFECT_2(MODEL("zero.gltf"))),
    TEXT("fx/zero.gltf", GLTF("a%00b.bin")),
    TEXT("fx/no-inner.json", EFFECT_2(LOOK("") "," NESTS("none.json"))),
    TEXT("fx/bad-inner.json", EFFECT_2(LOOK("") "," NESTS("broken.json"))),
    TEXT("fx/cycle.json", EFFECT_2(LOOK("") "," NESTS("../fx/cycle.json"))),
};

static SparkloomWorld world;

// Gives all that an effect wants from the archive, and lists it.
static const char *give_all(const char *effect) {
    static char asked[500];
    *asked = 0;
    for (const char *path; (path = sparkloom_wanted_file(world, effect));) {
        CHECK(strlen(asked) + strlen(path) + 2 < sizeof asked);
        strcat(strcat(asked, path), ";");
        size_t i = 0;
        while (i < COUNT(ARCHIVE) && strcmp(ARCHIVE[i].path, path)) i++;
        CHECK(i < COUNT(ARCHIVE) ? sparkloom_give_file(world, path, ARCHIVE[i].bytes, ARCHIVE[i].length)
                                 : sparkloom_give_file(world, path, NULL, 0));
    }
    CHECK(sparkloom_status() == SPARKLOOM_STATUS_OK);
    return asked;
}

static SparkloomBatches draw(void) { return sparkloom_draw(world, &(SparkloomView){.pixels = {200, 200}}); }

static void nested_files(void) {
    CHECK(!strcmp(give_all("./fx//outer.json"),
                  "fx/outer.json;art/dot.tga;fx/parts/inner.json;art/shard.gltf;art/the shard.bin;"));
    SparkloomEffect effect = sparkloom_load_given(world, "fx/outer.json");
    CHECK(effect.id && !sparkloom_reload_problem(world));
    sparkloom_spawn(world, effect, NULL), sparkloom_update(world, 0.1);
    SparkloomBatches batches = draw();
    CHECK(batches.count == 2 && batches.items[1].index_count == 3);
    CHECK(!memcmp(batches.items[0].texture.rgba, (uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8}, 8));
    REFUSED(sparkloom_load_given(world, "fx/outer.json").id, BAD_FILE, "fx/outer.json: this file has not been given");
}

static void replacing(void) {
    give_all("fx/outer.json");
    SparkloomEffect effect = sparkloom_load_given(world, "fx/outer.json");
    sparkloom_spawn(world, effect, NULL), sparkloom_update(world, 0.1), give_all("fx/broken.json");
    REFUSED(sparkloom_replace_given(world, effect, "fx/broken.json"), BAD_FILE, "fx/broken.json:2:");
    CHECK(draw().count == 2 && sparkloom_wanted_file(world, "fx/broken.json"));
    give_all("fx/plain.json");
    REFUSED(sparkloom_replace_given(world, (SparkloomEffect){0}, "fx/plain.json"), STALE, "effect");
    CHECK(!strcmp(give_all("fx/plain.json"), "fx/plain.json;art/dot.tga;"));
    CHECK(sparkloom_replace_given(world, effect, "fx/plain.json") && draw().count == 1);
}

static void wanting(void) {
    CHECK(!strcmp(give_all("fx/no-image.json"), "fx/no-image.json;../above.png;"));
    CHECK(!strcmp(give_all("fx/cycle.json"), "fx/cycle.json;"));
    CHECK(!strcmp(give_all("fx/address.json"), "fx/address.json;fx/address.gltf;"));
    CHECK(!strcmp(give_all("fx/zero.json"), "fx/zero.json;fx/zero.gltf;"));

    const char *first = EFFECT(TEXTURE("a.png")), *second = EFFECT(TEXTURE("b.png"));
    CHECK(sparkloom_give_file(world, "own.json", first, strlen(first)));
    CHECK(!strcmp(sparkloom_wanted_file(world, "own.json"), "a.png"));
    CHECK(!strcmp(sparkloom_wanted_file(world, "other.json"), "other.json"));
    CHECK(!strcmp(sparkloom_wanted_file(world, "own.json"), "a.png"));
    CHECK(sparkloom_give_file(world, "./own.json", second, strlen(second)));
    CHECK(!strcmp(sparkloom_wanted_file(world, "own.json"), "b.png"));
}

// Each effect that is asked for nests one that has not been seen, for ever.
static void endless_nesting(void) {
    const char *json = EFFECT_2(LOOK("") "," NESTS("deeper/next.json"));
    int count = 0;
    for (const char *path; (path = sparkloom_wanted_file(world, "next.json"));)
        CHECK(count++ < 20 && sparkloom_give_file(world, path, json, strlen(json)));
    REFUSED(sparkloom_load_given(world, "next.json").id, BAD_FILE, "8");
}

// The error, or the warnings, of the load that has just been tried.
static void report(char *text, size_t room) {
    snprintf(text, room, "%d %s", sparkloom_status(), sparkloom_error());
    for (const char *problem; (problem = sparkloom_reload_problem(world));)
        snprintf(text + strlen(text), room - strlen(text), "; %s", problem);
}

static void as_from_disk(void) {
    CHECK(!mkdir("art", 0700) && !mkdir("fx", 0700) && !mkdir("fx/parts", 0700));
    for (size_t i = 0; i < COUNT(ARCHIVE); i++) {
        FILE *file = fopen(ARCHIVE[i].path, "wb");
        CHECK(file && fwrite(ARCHIVE[i].bytes, 1, ARCHIVE[i].length, file) == ARCHIVE[i].length && !fclose(file));
    }
    const char *cases[][2] = {
        {"fx/none.json", "3 fx/none.json: there is no such file"},
        {"fx/empty.json", "3 fx/empty.json"},
        {"fx/broken.json", "3 fx/broken.json:2:"},
        {"fx/misspelt.json", "0 ; fx/misspelt.json:1:"},
        {"fx/no-image.json", "above.png: there is no such file"},
        {"fx/bad-image.json", "3 fx/bad-image.json"},
        {"fx/no-model.json", "a placeholder is drawn"},
        {"fx/no-buffer.json", "its buffer none.bin: there is no such file"},
        {"fx/address.json", "no address is fetched"},
        {"fx/no-inner.json", "the group plays without it"},
        {"fx/bad-inner.json", "fx" SEPARATOR "broken.json:2:"},
        {"fx/cycle.json", "3 fx/cycle.json"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char from_disk[2000], from_memory[2000];
        sparkloom_load(world, cases[i][0]), report(from_disk, sizeof from_disk);
        give_all(cases[i][0]), sparkloom_load_given(world, cases[i][0]), report(from_memory, sizeof from_memory);
        bool agrees = !strcmp(from_disk, from_memory) && strstr(from_memory, cases[i][1]);
        if (!agrees) fprintf(stderr, "from disk: %s\nfrom memory: %s\n", from_disk, from_memory);
        CHECK(agrees);
    }
}

static void mistakes(void) {
    REFUSED(sparkloom_wanted_file(world, NULL), BAD_ARGUMENT, "the path is null");
    REFUSED(sparkloom_wanted_file((SparkloomWorld){0}, "a"), STALE, "world");
    REFUSED(sparkloom_give_file(world, "\xff", "", 0), BAD_ARGUMENT, "not UTF-8");
    REFUSED(sparkloom_give_file(world, "a", "", (size_t)-1), BAD_ARGUMENT, "long");
    REFUSED(sparkloom_load_given(world, NULL).id, BAD_ARGUMENT, "the path is null");

    size_t lengths[] = {(16 << 20) + 1, (256 << 20) + 1};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        void *bytes = calloc(lengths[i], 1);
        CHECK(bytes && sparkloom_give_file(world, "a", bytes, lengths[i]) && !sparkloom_wanted_file(world, "a"));
        free(bytes);
        REFUSED(sparkloom_load_given(world, "a").id, BAD_FILE, "a: the file is larger than the limit of 16 MB");
    }
}

int main(void) {
    void (*tests[])(void) = {nested_files, replacing, wanting, endless_nesting, as_from_disk, mistakes};
    for (size_t i = 0; i < COUNT(tests); i++) {
        world = sparkloom_world_new();
        tests[i]();
        CHECK(sparkloom_world_free(world));
    }
    return 0;
}
