// Draws each picture of plan.txt with the OpenGL example's painter. exact/host.rs describes the files.

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>
#include <math.h>

#include "painter.h"

enum { MAX_SIDE = 256 };
static unsigned char pixels[4 * MAX_SIDE * MAX_SIDE];

static void require(bool holds, const char *why) {
    if (holds) return;
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static bool is_host(const char *name) { return !strcmp(getenv("SPARKLOOM_HOST"), name); }

static FILE *open_file(const char *stem, const char *ending, const char *mode) {
    char path[128];
    snprintf(path, sizeof path, "%s.%s", stem, ending);
    return fopen(path, mode);
}

static void read_floats(FILE *plan, float *floats, int count) {
    for (int i = 0; i < count; i++) require(fscanf(plan, "%f", &floats[i]) == 1, "the plan is cut short");
}

// 0 if there is no such file.
static GLuint load_texture(const char *stem, const char *ending, int side, GLint format, GLenum channels, GLenum type) {
    FILE *file = open_file(stem, ending, "rb");
    if (!file) return 0;
    require(fread(pixels, 4 * side, side, file) == (size_t)side, "a texture is cut short");
    fclose(file);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, side, side, 0, channels, type, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

static void draw(SparkloomWorld world, Painter *painter, SparkloomTarget target, const char *stem, int side) {
    GLint format = target.is_linear ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    GLuint color = load_texture(stem, "background", side, format, GL_RGBA, GL_UNSIGNED_BYTE), framebuffer, depth;
    painter->scene_depth = load_texture(stem, "depth", side, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT);
    target.has_scene_depth = painter->scene_depth;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color, 0);
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, side, side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glClear(GL_DEPTH_BUFFER_BIT);

    SparkloomDrawList list = sparkloom_draw_list(world, &target);
    require(sparkloom_status() == SPARKLOOM_STATUS_OK, sparkloom_error());
    require(!list.shortfall, list.shortfall);
    painter_draw(painter, &list, &target, framebuffer);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    require(glGetError() == GL_NO_ERROR, "OpenGL reports an error");
    FILE *picture = open_file(stem, "picture", "wb");
    require(picture && fwrite(pixels, 4 * side, side, picture) && !fclose(picture), "cannot write a picture");

    glDeleteTextures(2, (GLuint[]){color, painter->scene_depth});
    glDeleteRenderbuffers(1, &depth);
    glDeleteFramebuffers(1, &framebuffer);
}

int main(void) {
    Painter painter = {.is_es = is_host("opengl-es")};
    require(!SDL_Init(SDL_INIT_VIDEO), "SDL does not start");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, painter.is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, painter.is_es ? 0 : 3);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, 64, 64, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    require(window && SDL_GL_CreateContext(window), SDL_GetError());
    require(painter.is_es == !strncmp((const char *)glGetString(GL_VERSION), "OpenGL ES", 9), "the wrong OpenGL started");
    if (is_host("opengl-linear")) glEnable(GL_FRAMEBUFFER_SRGB);

    // One world draws them all, so its textures and buffers are freed and their ids used again.
    SparkloomWorld world = sparkloom_world_new();
    FILE *plan = open_file("plan", "txt", "r");
    char stem[32], path[256];
    unsigned seed;
    double seconds;
    for (int side, is_3d; fscanf(plan, "%31s %255s %u %lf %d %d", stem, path, &seed, &seconds, &side, &is_3d) == 6;) {
        SparkloomTarget target = {
            .view = {.pixels = {side, side}, .has_matrices = is_3d}, .is_bottom_up = true, .has_signed_depth = true,
            .has_scene_color = true, .is_linear = is_host("opengl-linear"), .has_depth_buffer = is_host("opengl-depth"),
        };
        read_floats(plan, is_3d ? target.view.view_from_world : target.view.center, is_3d ? 16 : 2);
        read_floats(plan, is_3d ? target.view.clip_from_view : target.view.size, is_3d ? 16 : 2);
        SparkloomEffect effect = sparkloom_load(world, path);
        require(effect.id, sparkloom_error());
        sparkloom_spawn(world, effect, &(SparkloomSpawn){.seed = seed, .has_seed = true});
        // A world shortens a long frame. This step is exact in binary, so the sum is too.
        for (; seconds > 0; seconds -= 1.0 / 64) sparkloom_update(world, fmin(seconds, 1.0 / 64));
        draw(world, &painter, target, stem, side);
        sparkloom_unload(world, effect);
    }
    painter_free(&painter);
    sparkloom_world_free(world);
    SDL_Quit();
    return 0;
}
