// Sparkloom in C with SDL 2: fires follow the mouse, and a click sets off an explosion.
// docs/c.md says how to build it. Run it from the top of the checkout.

#include <SDL.h>
#include <sparkloom.h>

enum { WIDTH = 640, HEIGHT = 480, FIRES = 3, MOST_TEXTURES = 256 };

// The texture for a batch, uploaded the first time that it is seen.
static SDL_Texture *texture_for(SDL_Renderer *renderer, const SparkloomTexture *pixels) {
    static SDL_Texture *textures[MOST_TEXTURES];
    if (pixels->id >= MOST_TEXTURES) return NULL;
    SDL_Texture **texture = &textures[pixels->id];
    if (!*texture) {
        int width = (int)pixels->width, height = (int)pixels->height;
        *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
        SDL_UpdateTexture(*texture, NULL, pixels->rgba, width * 4);
        SDL_SetTextureScaleMode(*texture, pixels->nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    }
    return *texture;
}

static SDL_BlendMode one_and(SDL_BlendFactor behind, SDL_BlendOperation operation) {
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, behind, operation,
                                      SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

static SDL_BlendMode blend_mode(SparkloomBlend blend) {
    switch (blend) {
    case SPARKLOOM_BLEND_ADD: return SDL_BLENDMODE_ADD;
    case SPARKLOOM_BLEND_MULTIPLY: return SDL_BLENDMODE_MUL;
    case SPARKLOOM_BLEND_PREMULTIPLIED: return one_and(SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    case SPARKLOOM_BLEND_SCREEN: return one_and(SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, SDL_BLENDOPERATION_ADD);
    case SPARKLOOM_BLEND_SUBTRACT: return one_and(SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT);
    default: return SDL_BLENDMODE_BLEND;
    }
}

static void draw(SDL_Renderer *renderer, SparkloomWorld world) {
    // The world's y is up, so with this centre a pixel (x, y) is the point (x, -y).
    SparkloomView view = {.pixels = {WIDTH, HEIGHT}, .center = {WIDTH / 2, -HEIGHT / 2}};
    SparkloomBatches batches = sparkloom_draw(world, &view);
    for (size_t i = 0; i < batches.count; i++) {
        const SparkloomBatch *batch = &batches.items[i];
        const SDL_Vertex *vertices = (const SDL_Vertex *)batch->vertices;
        SDL_Texture *texture = texture_for(renderer, &batch->texture);
        SDL_SetTextureBlendMode(texture, blend_mode(batch->blend));
        // This form of SDL_RenderGeometry takes 16-bit indices.
        SDL_RenderGeometryRaw(renderer, texture, &vertices->position.x, sizeof *vertices, &vertices->color,
                              sizeof *vertices, &vertices->tex_coord.x, sizeof *vertices,
                              (int)batch->vertex_count, batch->indices, (int)batch->index_count, 2);
    }
}

// Each fire chases the one before it, and the first the mouse.
static void chase(SparkloomWorld world, const SparkloomInstance fires[FIRES], SDL_Point mouse, double seconds) {
    double x = mouse.x, y = -mouse.y, share = SDL_min(8 * seconds, 1);
    for (int i = 0; i < FIRES; i++) {
        SparkloomPose pose = sparkloom_state(world, fires[i]).pose;
        pose.position[0] += (x - pose.position[0]) * share;
        pose.position[1] += (y - pose.position[1]) * share;
        sparkloom_move(world, fires[i], &pose);
        x = pose.position[0] - 70 * pose.scale;
        y = pose.position[1];
    }
}

static SparkloomEffect load(SparkloomWorld world, const char *path) {
    SparkloomEffect effect = sparkloom_load(world, path);
    if (!effect.id) SDL_Log("%s", sparkloom_error());
    return effect;
}

int main(int argc, char *argv[]) {
    (void)argc, (void)argv;
    SparkloomWorld world = sparkloom_world_new();
    SparkloomEffect fire = load(world, "effects/fire.json");
    SparkloomEffect explosion = load(world, "effects/explosion.json");
    if (!fire.id || !explosion.id) return 1;

    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Click for an explosion");
    SDL_RenderSetVSync(renderer, 1);

    SDL_Point mouse = {WIDTH / 2, HEIGHT * 2 / 3};
    SparkloomInstance fires[FIRES];
    for (int i = 0; i < FIRES; i++) {
        SparkloomSpawn spawn = {.pose = {.position = {mouse.x, -mouse.y}, .scale = 0.9 - 0.25 * i}};
        fires[i] = sparkloom_spawn(world, fire, &spawn);
    }

    Uint64 before = SDL_GetTicks64();
    for (bool is_open = true; is_open;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) is_open = false;
            if (event.type == SDL_MOUSEMOTION) mouse = (SDL_Point){event.motion.x, event.motion.y};
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                SparkloomSpawn spawn = {.pose.position = {event.button.x, -event.button.y}};
                sparkloom_spawn(world, explosion, &spawn);
            }
        }
        Uint64 now = SDL_GetTicks64();
        double seconds = (double)(now - before) / 1000;
        before = now;
        chase(world, fires, mouse, seconds);
        sparkloom_update(world, seconds);

        SDL_SetRenderDrawColor(renderer, 16, 18, 28, 255);
        SDL_RenderClear(renderer);
        draw(renderer, world);
        SDL_RenderPresent(renderer);
    }

    sparkloom_world_free(world);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
