// Sparkloom in C with OpenGL, drawn exactly: a fire follows the mouse, and a click sets off an explosion.
// docs/c.md says how to build it. Run it from the top of the checkout. Name an effect's file to play that at each click.

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#include "painter.h"

enum { WIDTH = 640, HEIGHT = 480, PIXELS_PER_METRE = 100 };

static int fail(const char *why) {
    SDL_Log("%s", why);
    return 1;
}

int main(int argc, char *argv[]) {
    SparkloomWorld world = sparkloom_world_new();
    SparkloomEffect fire = sparkloom_load(world, "effects/fire.json");
    if (!fire.id) return fail(sparkloom_error());
    SparkloomEffect clicked = sparkloom_load(world, argc > 1 ? argv[1] : "effects/explosion.json");
    if (!clicked.id) return fail(sparkloom_error());
    double scale = sparkloom_effect_info(world, clicked).is_3d ? PIXELS_PER_METRE : 1;

    if (SDL_Init(SDL_INIT_VIDEO)) return fail(SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("Click for an explosion", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) return fail(SDL_GetError());
    SDL_GL_SetSwapInterval(1);

    // The world's y is up, so with this centre a pixel (x, y) is the point (x, -y).
    const SparkloomTarget target = {.view = {.pixels = {WIDTH, HEIGHT}, .center = {WIDTH / 2, -HEIGHT / 2}},
                                    .is_bottom_up = true, .has_scene_color = true};
    Painter painter = {0};
    SparkloomInstance flame = sparkloom_spawn(world, fire, &(SparkloomSpawn){.pose.position = {WIDTH / 2, -HEIGHT * 2 / 3}});
    Uint64 before = SDL_GetTicks64();
    for (bool is_open = true; is_open;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) is_open = false;
            if (event.type == SDL_MOUSEMOTION) {
                sparkloom_move(world, flame, &(SparkloomPose){.position = {event.motion.x, -event.motion.y}});
            }
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                SparkloomSpawn spawn = {.pose = {.position = {event.button.x, -event.button.y}, .scale = scale}};
                sparkloom_spawn(world, clicked, &spawn);
            }
        }
        Uint64 now = SDL_GetTicks64();
        sparkloom_update(world, (double)(now - before) / 1000);
        before = now;

        glClearColor(0.06f, 0.07f, 0.11f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        SparkloomDrawList list = sparkloom_draw_list(world, &target);
        painter_draw(&painter, &list, &target, 0);
        SDL_GL_SwapWindow(window);
    }

    painter_free(&painter);
    sparkloom_world_free(world);
    SDL_Quit();
    return 0;
}
